//! What decides the order of the moves, and how deep each is searched.

use super::Parameters;
use crate::Replies;
use crate::score::{Score, is_decided};

/// A position with this many moves is *wide*. No mancala position is.
const WIDE: usize = 17;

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
    /// Whether the mover is to move again after it.
    pub keeps_turn: bool,
    /// The evaluation after it, if the moves were ordered by that.
    pub value: Option<Score>,
    /// More about it, if it has a value and the policy [is curious](Policy::is_curious).
    pub details: Details,
}

/// What takes a little work to find out about a [`LateMove`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Details {
    /// Its history score.
    pub history: i32,
    /// What it captures.
    pub gain: i32,
    /// What the opponent can do after it.
    pub replies: Replies,
    /// The seeds or pieces that the mover is ahead before it.
    pub lead: i32,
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
    pub(crate) const FULL: Effort = Effort { reduction: 0, pruned: false };
}

/// The choices of a search that leave its rules alone. The defaults are the hand-set formulas.
pub trait Policy {
    /// Whether ordering keeps each child and its evaluation, which takes room on the stack. Every use
    /// of the children must test it, or the compiler keeps that room, and an Arduino has none to spare.
    const KEEPS_CHILDREN: bool = true;

    /// The numbers in the formulas.
    fn parameters(&self) -> &Parameters;

    /// From this depth on, moves are ordered by their children's evaluations.
    #[inline(always)]
    fn evaluates_from(&self) -> i16 {
        self.parameters().evaluate_from
    }

    /// Whether it wants the [`Details`] of moves.
    #[inline(always)]
    fn is_curious(&self) -> bool {
        false
    }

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

    /// How a position off the principal variation loses depth, if it can.
    #[inline(always)]
    fn position_reduction(&self, depth: i16) -> Option<GapReduction> {
        let Parameters { gap_per_ply, gap_plies, .. } = *self.parameters();
        Some(GapReduction { gap_per_ply, most: gap_plies.min(depth / 2) })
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

/// Samples the moves that a [`Policy`] is asked about, for a model to learn from.
pub trait Trace {
    /// Whether to record this move. It is then searched to its full depth, whatever the policy says.
    fn samples(&mut self, late: &LateMove) -> bool;

    /// Takes a sampled move once it has been searched.
    fn record(&mut self, late: &LateMove, raised_alpha: bool);
}

/// A position whose evaluation is far from the bound is unlikely to cross it, and loses depth.
#[derive(Clone, Copy, Debug)]
pub struct GapReduction {
    /// The distance that costs one ply.
    pub gap_per_ply: i16,
    /// The most plies.
    pub most: i16,
}

impl GapReduction {
    /// The plies lost by a position whose evaluation is `gap` above the bound.
    #[inline(always)]
    pub(super) fn plies(self, gap: Score) -> i16 {
        (gap.abs() / Score::from(self.gap_per_ply)).min(self.most.into()) as i16
    }
}

impl LateMove {
    /// Whether it may be left out. A loss is only believed once every move has been tried.
    #[inline(always)]
    pub(crate) fn is_dispensable(&self) -> bool {
        !self.open_window && !is_decided(self.best_score)
    }

    /// Whether its position is wide.
    #[inline(always)]
    pub(crate) fn is_wide(&self) -> bool {
        self.moves >= WIDE
    }

    /// Whether it is a quiet move of a wide position, and comes after this many for each ply of depth.
    #[inline(always)]
    pub(crate) fn is_too_late(&self, moves_per_ply: i16) -> bool {
        !self.irreversible && self.is_wide() && self.place >= (moves_per_ply * self.depth) as usize
    }
}

impl Parameters {
    /// Late move reductions and, in wide positions, late move pruning.
    #[inline(always)]
    pub(crate) fn hand_set_effort(&self, late: &LateMove) -> Effort {
        if late.irreversible {
            return Effort::FULL;
        }
        let reduction = i16::from(late.depth >= self.reduce_from)
            + i16::from(late.depth >= self.reduce_late_from && late.place >= 2)
            + i16::from(late.depth >= self.reduce_more_from);
        Effort { reduction, pruned: late.is_too_late(self.moves_per_ply) && late.is_dispensable() }
    }
}

/// The hand-set formulas, with these numbers.
impl Policy for Parameters {
    #[inline(always)]
    fn parameters(&self) -> &Parameters {
        self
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
