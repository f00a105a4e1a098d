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

// The baseline's weights are a least-squares fit to the values of 200,000 self-play positions.

/// Brings the centralisation table to the scale of scores.
const CENTRAL_SCALE: Score = 3;
/// What a side loses for each step from an Euler number of 1.
const EULER_STEP: Score = 20;
/// What it is worth to have the move.
const TEMPO: Score = 100;

/// The paper's quad score, which is best where the Euler number says one group.
#[inline(always)]
fn quad(set: Squares) -> Score {
    -EULER_STEP * (euler(set) - 1).abs()
}

/// One side's share of the baseline evaluation.
#[inline(always)]
fn standing(own: Squares, other: Squares) -> Score {
    let Mobility { moves, to_edge, reach } = Mobility::of(own, own, other);
    form(own, [9, 37]) + 15 * moves - 14 * to_edge + 33 * count(reach & other)
}

/// What a side's own pieces are worth, with these weights of mean centralisation and of a piece.
#[inline(always)]
fn form(set: Squares, [central, piece]: [Score; 2]) -> Score {
    let Shape { pieces, spread, links, solid, .. } = Shape::of(set);
    (central * centralisation(set) - 335 * spread + 115 * links) / pieces
        + piece * pieces
        + 54 * solid
        + 3 * quad(set) / 2
}

impl Heuristics for Loa {
    /// The paper's three, and the baseline without mobility, which is much of its cost.
    const VARIANTS: &'static [&'static str] = &["central", "quad", "combined", "shape"];

    #[inline(always)]
    fn evaluate(&self, position: &Position) -> Score {
        let [own, other] = position.pieces();
        (TEMPO + standing(own, other) - standing(other, own)).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    #[inline(always)]
    fn evaluate_variant(&self, variant: usize, position: &Position) -> Score {
        let [own, other] = position.pieces();
        let central = CENTRAL_SCALE * (centralisation(own) - centralisation(other));
        let quad = quad(own) - quad(other);
        match variant {
            0 => central,
            1 => quad,
            2 => central + quad,
            _ => (TEMPO + form(own, [14, 70]) - form(other, [14, 70])).clamp(-MAX_EVALUATION, MAX_EVALUATION),
        }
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
