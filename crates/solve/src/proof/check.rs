//! The checker. It plays out every line of a proof by the rules, and shares nothing else with the prover.

use makool_data::Progress;
use makool_rules::cpu::Portable;
use makool_rules::{Notation, Outcome};

use super::{Claim, Extent, Goal, ProofError, ProofFile};

/// How far the walk has come with one record.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Unseen,
    /// It is on the line that is being played.
    OnLine,
    /// Every line from it has been played.
    Done,
}

/// What the walk has yet to do.
enum Step<P> {
    Enter(P),
    Leave(usize),
    /// Every line from the last of the defender's positions has been played.
    LeaveDefended,
}

/// What a file proves, and the number of positions that it takes. `progress` counts those.
pub fn check<G: Notation>(
    game: &G,
    proof: &ProofFile,
    progress: Progress,
) -> Result<(Claim, usize), ProofError> {
    let game = &game.until_decided();
    let (claim, root) = proof.claim(game)?;
    if proof.header.extent == Extent::Book {
        return Err(proof.refusal("it is a book, which is only the top of a proof"));
    }
    let flawed = |flaw| ProofError::Flawed { path: proof.path.clone(), flaw };
    let mut positions = 0;
    for goal in claim.goals() {
        positions += walk(game, proof, goal, root, progress).map_err(flawed)?;
    }
    // A player would trust such records as much as the others.
    if positions < proof.header.records {
        return Err(flawed(format!("no line comes to {} of its records", proof.header.records - positions)));
    }
    proof.is_intact()?;
    Ok((claim, positions))
}

/// Plays the strategy for one goal against every defence. Gives the records used, or the first flaw.
fn walk<G: Notation>(
    game: &G,
    proof: &ProofFile,
    goal: Goal,
    root: G::Position,
    progress: Progress,
) -> Result<usize, String> {
    let may_return = goal.draw_suffices && G::REPETITION_DRAWS;
    let mut states = vec![State::Unseen; proof.header.records];
    let mut steps = vec![Step::Enter(root)];
    // The defender's positions on the line. One that moves again and again could return without meeting a record.
    let mut defended = Vec::new();
    while let Some(step) = steps.pop() {
        let position = match step {
            Step::Enter(position) => position,
            Step::Leave(record) => {
                states[record] = State::Done;
                progress(1);
                continue;
            }
            Step::LeaveDefended => {
                defended.pop();
                continue;
            }
        };
        let flaw = |what: &str| format!("{what} {}", game.position_text(&position));
        let enter = |mv| Step::Enter(game.play(Portable, &position, mv));

        if game.is_over(Portable, &position) {
            match game.verdict(&position) {
                Outcome::Win(winner) if winner == goal.prover => {}
                Outcome::Draw if goal.draw_suffices => {}
                outcome => return Err(flaw(&format!("{}, where a line ends in", G::outcome_text(outcome)))),
            }
        } else if defended.contains(&position) {
            if !may_return {
                return Err(flaw("a line returns to"));
            }
        } else if game.to_move(&position) != goal.prover {
            if !G::ALTERNATES {
                defended.push(position);
                steps.push(Step::LeaveDefended);
            }
            steps.extend(game.moves(Portable, &position).map(enter));
        } else {
            let (record, mv) = proof.find(game, &position).ok_or_else(|| flaw("it has no move for"))?;
            let mv = mv.ok_or_else(|| flaw("its move is not legal in"))?;
            if states[record] == State::OnLine && !may_return {
                return Err(flaw("a line returns to"));
            } else if states[record] == State::Unseen {
                states[record] = State::OnLine;
                steps.extend([Step::Leave(record), enter(mv)]);
            }
        }
    }
    Ok(states.into_iter().filter(|&state| state == State::Done).count())
}
