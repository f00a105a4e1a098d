//! What the move classifier sees: each move against its siblings, a reply and an answer ahead.
//!
//! The features come from static evaluations alone, never from a search. Where a side may move again, the
//! reply and the answer are the next two moves, whoever makes them.

use makool_rules::cpu::Cpu;

use crate::Evaluator;
use crate::features::{Feature, Learnable, Row};
use crate::score::{INFINITE, Score, expected_result};

/// The name and version of this feature set.
pub const NAME: &str = "moves-1";
/// Unless the user gives another margin, a move is good if its expected result is this close to the best.
pub const GOOD_MARGIN: f32 = 0.1;

/// A quick look at one move and the replies to it, from the mover's point of view.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveLookahead {
    /// What the move captures: the Al-Hawalees paper's f.
    captured: i32,
    /// The most that a reply captures: the paper's h.
    exposed: i32,
    /// The number of replies.
    replies: usize,
    /// The expected result by the evaluation after the move.
    after_move: f32,
    /// The same after the reply that the evaluation likes best.
    after_reply: f32,
    /// The same after the mover's best answer, to the worst of the three likeliest replies.
    after_answer: f32,
}

impl MoveLookahead {
    /// Looks at `mv`.
    #[inline(always)]
    fn at<G: Learnable>(
        cpu: impl Cpu,
        game: &G,
        evaluator: &mut impl Evaluator<G>,
        position: &G::Position,
        mv: G::Move,
    ) -> MoveLookahead {
        let mover = game.to_move(position);
        let mut value = |later: &G::Position| {
            let score = static_score(cpu, game, evaluator, later);
            if game.to_move(later) == mover { score } else { -score }
        };
        // The mover seeks high values, and the opponent low ones.
        let appeal = |position: &G::Position, value: Score| {
            if game.to_move(position) == mover { value } else { -value }
        };
        let child = game.play(cpu, position, mv);
        let after_move = value(&child);
        let replies = game.moves(cpu, &child);
        let mut exposed = 0;
        let mut likeliest = [(appeal(&child, -INFINITE), child); 3];
        for reply in replies.clone() {
            let grandchild = game.play(cpu, &child, reply);
            exposed = exposed.max(game.gain(&child, &grandchild));
            let found = (value(&grandchild), grandchild);
            let is_likelier = |known: &(Score, _)| appeal(&child, found.0) > appeal(&child, known.0);
            if let Some(place) = likeliest.iter().position(is_likelier) {
                likeliest[place..].rotate_right(1);
                likeliest[place] = found;
            }
        }
        let mut after_answer = None;
        for (score, grandchild) in likeliest.iter().take(replies.len()) {
            let mut best = None;
            for answer in game.moves(cpu, grandchild) {
                best = best.max(Some(appeal(grandchild, value(&game.play(cpu, grandchild, answer)))));
            }
            let answered = best.map_or(*score, |best| appeal(grandchild, best));
            after_answer = after_answer.max(Some(appeal(&child, answered)));
        }
        let keeps_turn = game.keeps_turn(position, &child);
        MoveLookahead {
            captured: game.gain(position, &child),
            exposed: if keeps_turn { 0 } else { exposed },
            replies: if keeps_turn { 0 } else { replies.len() },
            after_move: expected_result(after_move),
            after_reply: expected_result(if replies.len() == 0 { after_move } else { likeliest[0].0 }),
            after_answer: expected_result(after_answer.map_or(after_move, |best| appeal(&child, best))),
        }
    }

    /// Looks at every legal move, in their order, and returns the part of `room` that it filled.
    pub fn at_all<'a, G: Learnable>(
        cpu: impl Cpu,
        game: &G,
        evaluator: &mut impl Evaluator<G>,
        position: &G::Position,
        room: &'a mut [MoveLookahead],
    ) -> &'a [MoveLookahead] {
        cpu.run(
            #[inline(always)]
            || {
                let moves = game.moves(cpu, position);
                let lookaheads = &mut room[..moves.len()];
                for (lookahead, mv) in lookaheads.iter_mut().zip(moves) {
                    *lookahead = MoveLookahead::at(cpu, game, evaluator, position, mv);
                }
                &*lookaheads
            },
        )
    }

    /// The three looks together, which cancels much of their noise.
    fn value(&self) -> f32 {
        0.15 * self.after_move + 0.35 * self.after_reply + 0.5 * self.after_answer
    }
}

/// The mover's score without any search, also where the game is over.
#[inline(never)]
pub fn static_score<G: Learnable>(
    cpu: impl Cpu,
    game: &G,
    evaluator: &mut impl Evaluator<G>,
    position: &G::Position,
) -> Score {
    cpu.run(
        #[inline(always)]
        || {
            if game.is_over(cpu, position) {
                game.final_score(position, 0)
            } else {
                evaluator.evaluate(cpu, game, position)
            }
        },
    )
}

/// The columns that [`write()`] fills.
pub fn columns() -> Vec<Feature> {
    Row::columns(|row| write(&[MoveLookahead::default()], 0, 0, row))
}

/// Writes the features of move `index`, given a lookahead at every legal move and the seeds in play.
pub fn write(lookaheads: &[MoveLookahead], index: usize, material: u32, row: &mut Row) {
    let this = &lookaheads[index];
    // How far the move is ahead of the best other one. The root spreads out the small
    // differences, on which the label turns, and makes the classes rounder.
    let edge = |measure: fn(&MoveLookahead) -> f32| {
        let others = lookaheads.iter().enumerate().filter(|other| other.0 != index);
        let edge =
            others.map(|other| measure(other.1)).reduce(f32::max).map_or(0.0, |best| measure(this) - best);
        edge.abs().sqrt().copysign(edge)
    };
    row.number("edge_after_move", edge(|lookahead| lookahead.after_move));
    row.number("edge_after_reply", edge(|lookahead| lookahead.after_reply));
    row.number("edge_after_answer", edge(|lookahead| lookahead.after_answer));
    row.number("edge_combined", edge(MoveLookahead::value));
    row.number("shortfall", edge(MoveLookahead::value).min(0.0));
    row.number("edge_in_seeds", edge(|lookahead| (lookahead.captured - lookahead.exposed) as f32));
    row.number("value", this.value());
    row.number("certainty", this.value().abs());
    row.number("rank", lookaheads.iter().filter(|other| other.value() > this.value()).count() as f32);
    row.number("moves", lookaheads.len() as f32);
    row.number("replies", this.replies as f32);
    row.number("material", material as f32);
}
