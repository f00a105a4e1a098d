//! The numbers that decide where the search spends its effort.

use crate::Score;

/// Every number of the hand-set [`Policy`](super::Policy). Depths are the plies still to search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameters {
    /// Whether any move or position is reduced or pruned.
    pub reductions: bool,
    /// Whether a stored result of a deeper search stands in for a shallower one.
    pub deeper_hits: bool,
    /// From this depth on, every child is evaluated before any is searched.
    pub evaluate_from: i16,
    /// From this depth on, moves are ordered by the move classifier, if there is one.
    pub rate_from: u8,
    /// The distance between evaluation and bound that costs a position one ply.
    pub gap_per_ply: Score,
    /// From each of these depths on, a late quiet move is reduced by one more ply.
    pub reduce_from: [i16; 3],
    /// A position with this many moves is *wide*. No mancala position is.
    pub wide: usize,
    /// Off the principal variation, a wide position tries this many moves for each ply of depth,
    /// and after those only captures and moves that end the game.
    pub moves_per_ply: usize,
}

impl Parameters {
    /// Everything that gains in matches.
    pub const SELECTIVE: Parameters = Parameters {
        reductions: true,
        deeper_hits: true,
        evaluate_from: 3,
        rate_from: 14,
        gap_per_ply: 150,
        reduce_from: [3, 5, 9],
        wide: 17,
        moves_per_ply: 3,
    };

    /// The score is that of plain minimax to the same depth.
    pub const EXACT: Parameters =
        Parameters { reductions: false, deeper_hits: false, ..Parameters::SELECTIVE };
}
