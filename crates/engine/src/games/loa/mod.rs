//! Lines of Action: the paper's evaluations, and a baseline after Winands.

#[cfg(feature = "std")]
mod features;
mod shape;

use makool_rules::Game;
use makool_rules::loa::squares::{Squares, euler};
use makool_rules::loa::{Loa, Move, Position};

use crate::score::MAX_EVALUATION;
use crate::{Heuristics, Score};
use shape::{Mobility, Shape, centralisation, count};

/// What the paper's evaluations lose for each step from an Euler number of 1.
const EULER_STEP: Score = 40;
/// What it is worth to have the move.
const TEMPO: Score = 60;

/// The paper's quad score, which is best where the Euler number says one group.
#[inline(always)]
fn quad(set: Squares) -> Score {
    -EULER_STEP * (euler(set) - 1).abs()
}

/// One side's share of the baseline evaluation.
#[inline(always)]
fn standing(own: Squares, other: Squares) -> Score {
    let (shape, mobility) = (Shape::of(own), Mobility::of(own, own, other));
    let per_piece = 8 * centralisation(own) - 300 * shape.spread + 300 * shape.links;
    per_piece / shape.pieces + 30 * shape.solid + 12 * mobility.moves - 6 * mobility.to_edge
        + 15 * count(mobility.reach & other)
        + quad(own) / 2
}

impl Heuristics for Loa {
    const VARIANTS: &'static [&'static str] = &["central", "quad", "combined"];

    #[inline(always)]
    fn evaluate(&self, position: &Position) -> Score {
        let [own, other] = position.pieces();
        (TEMPO + standing(own, other) - standing(other, own)).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    #[inline(always)]
    fn evaluate_variant(&self, variant: usize, position: &Position) -> Score {
        let [own, other] = position.pieces();
        let (central, quad) = (centralisation(own) - centralisation(other), quad(own) - quad(other));
        [central, quad, central + quad][variant]
    }

    #[inline(always)]
    fn lead(&self, position: &Position) -> i32 {
        let [own, other] = position.pieces();
        count(own) - count(other)
    }

    #[inline(always)]
    fn move_slot(&self, position: &Position, Move { from, to }: Move) -> usize {
        (self.to_move(position) as usize * 64 + usize::from(from)) * 64 + usize::from(to)
    }
}
