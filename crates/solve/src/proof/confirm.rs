//! Checking a book that has no checksum, without the proof that it was taken from.
//!
//! A book is connected: its moves lead from its root to each of its records. A damaged move therefore cuts off the
//! records that only it led to. A move that has no such record behind it is proved again.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use makool_engine::features::Learnable;
use makool_engine::proof_cost::HIGHEST_LABEL;
use makool_engine::score::plies_to_end;
use makool_rules::History;
use makool_rules::cpu::Portable;

use super::{Goal, Guides, ProofError, ProofFile, Prover, Store, Tally, next_choices};

/// The most steps of the prover for one book. They take a few seconds at most.
const MOST_STEPS: usize = 20_000;

/// The move of one record, and what the rules say of it.
struct BookMove<P> {
    record: usize,
    /// The position before it.
    from: P,
    /// The position after it.
    to: P,
    /// The records that the defender's replies lead to.
    replies: Vec<usize>,
}

/// For each record of a book, whether its move could not be confirmed. Fails if the book is damaged.
pub fn doubtful_moves<G: Learnable>(
    game: G,
    book: &ProofFile,
    guides: &Guides<G>,
) -> Result<Vec<bool>, ProofError> {
    let game = game.until_decided();
    let (claim, root) = book.claim(&game)?;
    let damaged = |flaw: String| book.refusal(format!("it is damaged: {flaw}; make it again from its proof"));
    let goal = Goal::win(claim.winner().ok_or_else(|| damaged("a draw has no book".into()))?);
    let mut arrivals = vec![0; book.header.records];
    let moves = follow(game, book, goal, root, &mut arrivals).map_err(damaged)?;

    let steps = AtomicUsize::new(0);
    let is_up = || steps.fetch_add(1, Relaxed) >= MOST_STEPS;
    let (wins, tally) = (Store::default(), Tally::until(&is_up));
    let prover = Prover::new(goal, &wins, guides, &tally);
    let mut doubtful = vec![false; book.header.records];
    for mv in moves.iter().filter(|mv| mv.replies.iter().all(|&reply| arrivals[reply] > 1)) {
        let after = History::new(game, mv.to);
        let is_tried = !tally.is_stopped();
        doubtful[mv.record] = prover.prove(&after, HIGHEST_LABEL, 0.0).is_err();
        let loses = || {
            let (favourite, score) = guides.own().favourite(&after);
            favourite != goal.prover && plies_to_end(score).is_some()
        };
        if doubtful[mv.record] && (after.outcome().is_some() || is_tried && loses()) {
            return Err(damaged(format!("its move does not win in {}", game.position_text(&mv.from))));
        }
    }
    Ok(doubtful)
}

/// Plays the book against every defence. Gives its moves, and counts the ways into each record in `arrivals`.
fn follow<G: Learnable>(
    game: G,
    book: &ProofFile,
    goal: Goal,
    root: G::Position,
    arrivals: &mut [u32],
) -> Result<Vec<BookMove<G::Position>>, String> {
    let mut moves = Vec::new();
    let mut waiting = next_choices(Portable, game, goal, root);
    while let Some(from) = waiting.pop() {
        let Some((record, mv)) = book.find(&game, &from) else { continue };
        arrivals[record] += 1;
        if arrivals[record] == 1 {
            let mv = mv.ok_or_else(|| format!("its move is not legal in {}", game.position_text(&from)))?;
            let to = game.play(Portable, &from, mv);
            let choices = next_choices(Portable, game, goal, to);
            let replies = choices.iter().filter_map(|reply| Some(book.find(&game, reply)?.0)).collect();
            moves.push(BookMove { record, from, to, replies });
            waiting.extend(choices);
        }
    }
    match book.header.records - moves.len() {
        0 => Ok(moves),
        unreached => Err(format!("no line comes to {unreached} of its records")),
    }
}
