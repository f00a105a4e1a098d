//! What decides the order of the moves, and how deep each is searched.

use super::{Parameters, Trace};
use crate::score::{Score, is_decided};

/// What is known of a move when it is put in order.
#[derive(Clone, Copy, Debug)]
pub enum Promise {
    /// Near the leaves: only what it captures.
    Gain(i32),
    /// It ends the game, with this score for the mover.
    Ending(Score),
    /// The move classifier's D, from 0 to 1.
    Rating(f32),
    /// The evaluation after it, for the mover.
    Value(Score),
}

/// A move that is about to be searched, after at least one other. Scores are the mover's.
#[derive(Clone, Copy, Debug, Default)]
pub struct LateMove {
    /// The plies still to search, this move included.
    pub depth: i16,
    /// How many moves came before it.
    pub place: usize,
    /// The legal moves of the position.
    pub moves: usize,
    /// The score to beat.
    pub alpha: Score,
    /// Whether the window is wider than a null window, as it is on the principal variation.
    pub open_window: bool,
    /// The best score of the moves before it.
    pub best_score: Score,
    /// Whether no earlier position can come again after it, as after a capture.
    pub irreversible: bool,
    /// The evaluation after it, if the moves were ordered by that.
    pub value: Option<Score>,
}

/// How much of a search a move gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// It is first searched this many plies less deep, and in full only if it then beats alpha.
    pub reduction: i16,
    /// It is not searched at all, unless it ends the game.
    pub pruned: bool,
}

impl Effort {
    /// The full depth.
    pub const FULL: Effort = Effort { reduction: 0, pruned: false };
}

/// The choices of a search that leave its rules alone. The defaults are the hand-set formulas.
pub trait Policy {
    /// Whether ordering keeps each child and its evaluation, which takes room on the stack.
    const KEEPS_CHILDREN: bool = true;

    /// The numbers in the formulas.
    fn parameters(&self) -> &Parameters;

    /// Moves are tried from the highest rank down. `history` is that of [`Memory`](crate::Memory).
    #[inline(always)]
    fn rank(&self, promise: Promise, history: i32) -> i32 {
        match promise {
            Promise::Gain(gain) => 1024 * gain + history,
            Promise::Ending(score) => score,
            Promise::Rating(rating) => (1000.0 * rating) as i32 + history / 32,
            Promise::Value(value) => value + history / 16,
        }
    }

    /// The plies that a position off the principal variation loses, since one that is far from the
    /// bound is unlikely to cross it. `gap` is its evaluation less the bound.
    #[inline(always)]
    fn position_reduction(&self, depth: i16, gap: Score) -> i16 {
        let plies = (gap.abs() / self.parameters().gap_per_ply).min(2);
        (plies as i16).min(depth / 2)
    }

    /// How deep a move after the first is searched.
    #[inline(always)]
    fn effort(&self, late: &LateMove) -> Effort {
        self.parameters().hand_set_effort(late)
    }

    /// Whatever records what the moves did.
    #[inline(always)]
    fn trace(&mut self) -> Option<&mut dyn Trace> {
        None
    }
}

impl Parameters {
    /// Late move reductions and, in wide positions, late move pruning.
    #[inline(always)]
    pub(super) fn hand_set_effort(&self, late: &LateMove) -> Effort {
        if late.irreversible {
            return Effort::FULL;
        }
        let [once, twice, thrice] = self.reduce_from.map(|from| late.depth >= from);
        let reduction = i16::from(once) + i16::from(twice && late.place >= 2) + i16::from(thrice);
        // A loss is only believed once every move has been tried.
        let pruned = late.moves >= self.wide
            && late.place >= self.moves_per_ply * late.depth as usize
            && !late.open_window
            && !is_decided(late.best_score);
        Effort { reduction, pruned }
    }
}

/// The policy of Makool's agents.
pub struct Selective<'a> {
    /// Its numbers.
    pub parameters: Parameters,
    /// Records what the moves did.
    pub trace: Option<&'a mut dyn Trace>,
}

impl From<Parameters> for Selective<'_> {
    fn from(parameters: Parameters) -> Self {
        Selective { parameters, trace: None }
    }
}

impl Policy for Selective<'_> {
    #[inline(always)]
    fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    #[inline(always)]
    fn trace(&mut self) -> Option<&mut dyn Trace> {
        Some(&mut **self.trace.as_mut()?)
    }
}

/// An exact search in the least memory: the policy takes no room, and keeps no children.
#[derive(Clone, Copy, Debug)]
pub struct Exact;

impl Policy for Exact {
    const KEEPS_CHILDREN: bool = false;

    #[inline(always)]
    fn parameters(&self) -> &Parameters {
        &Parameters::EXACT
    }
}
