//! The value network's inputs for a game that only says what is on its board.

use makool_engine::features::{MAX_COUNTS, Row};
use makool_rules::Side;

use super::{Game, for_mover};

/// The squares in a *run*, which is a straight line of them. Each way to fill one with a single side's pieces has an input.
const RUN: usize = 4;
/// The runs that are worked out together, as one vector of bytes.
const LANES: usize = 16;
/// A piece of the second side's. One of the first side's is 1, so that a run's two patterns are the two halves of a byte.
const SECOND: u8 = 1 << RUN;
/// The counts of a pit that are told apart.
const PIT_LEVELS: u8 = 20;

/// Whether the game's board is a grid, and one that is small enough for each square to have a column.
pub(super) fn has_grid<G: Game>() -> bool {
    let squares = G::START.squares();
    (1..MAX_COUNTS).contains(&(squares.len() * width(&squares)))
}

/// Whether it has pits, and few enough for that.
pub(super) fn has_pits<G: Game>() -> bool {
    (1..MAX_COUNTS - 2).contains(&G::START.pits().iter().map(|pits| pits.len()).sum())
}

fn width(squares: &[Vec<Option<Side>>]) -> usize {
    squares.iter().map(Vec::len).max().unwrap_or(0)
}

/// Writes the side to move, each square, and each run if there is room for all of them.
///
/// Pieces are the first and the second side's, not the mover's and the opponent's. What a pattern is worth often
/// depends on whose it is, and a network learns much faster if it need not work that out from the side to move.
pub(super) fn of_grid(position: &impl Game, row: &mut Row) {
    let squares = position.squares();
    let [height, width] = [squares.len(), width(&squares)];
    let mut pieces = [0; MAX_COUNTS + LANES];
    for (pieces, owners) in pieces.chunks_mut(width).zip(&squares) {
        for (piece, &owner) in pieces.iter_mut().zip(owners) {
            *piece = u8::from(owner == Some(Side::First)) + SECOND * u8::from(owner == Some(Side::Second));
        }
    }
    row.one_hot("side", &[position.to_move() as u8], 2);
    // With three levels, the second side's piece counts as 2.
    row.one_hot("square", &pieces[..height * width], 3);

    let length = RUN.min(height.max(width));
    let [rows, columns] = [height, width].map(|squares| (squares + 1).saturating_sub(length));
    // Across, down and along the two diagonals: the rows and columns in which a run can start, and the step along it.
    let directions = [
        (height, 0..columns, 1),
        (rows, 0..width, width),
        (rows, 0..columns, width + 1),
        (rows, length - 1..length - 1 + columns, width - 1),
    ];
    let runs: usize = directions.iter().map(|(rows, columns, _)| rows * columns.len()).sum();
    if 1 + height * width + runs > MAX_COUNTS {
        return;
    }
    let mut levels = [0; MAX_COUNTS + LANES];
    let mut written = 0;
    for (rows, columns, step) in directions {
        for start in (0..rows).map(|row| row * width) {
            for column in columns.clone().step_by(LANES) {
                levels[written..][..LANES].copy_from_slice(&run_levels(
                    &pieces[start + column..],
                    step,
                    length,
                ));
                written += LANES.min(columns.end - column);
            }
        }
    }
    row.one_hot("run", &levels[..runs], 2 * SECOND - 1);
}

/// For the runs that start on the first squares: 0 if a run is empty or has pieces of both sides, the first
/// side's pattern from 1 to 15, or else 15 more than the second side's.
#[inline(always)]
fn run_levels(pieces: &[u8], step: usize, length: usize) -> [u8; LANES] {
    let mut patterns = [0u8; LANES];
    for place in 0..length {
        for (pattern, &piece) in patterns.iter_mut().zip(&pieces[place * step..][..LANES]) {
            *pattern = pattern.wrapping_add(*pattern).wrapping_add(piece);
        }
    }
    for pattern in &mut patterns {
        let [first, second] = [*pattern % SECOND, *pattern / SECOND];
        *pattern = if second == 0 { first } else { u8::from(first == 0) * (second + SECOND - 1) };
    }
    patterns
}

/// Writes the seeds in the mover's pits, in the opponent's, and in the two stores.
pub(super) fn of_pits<G: Game>(position: &G, row: &mut Row) {
    let [own, other] = for_mover(position, position.pits());
    row.one_hot("own", own, PIT_LEVELS);
    row.one_hot("other", other, PIT_LEVELS);
    if let Some(stores) = position.stores() {
        let levels = (seeds_in_pits(&G::START) + 1).min(u8::MAX.into()) as u8;
        row.one_hot("store", &for_mover(position, stores), levels);
    }
}

/// The seeds that are still in play.
pub(super) fn seeds_in_pits(position: &impl Game) -> u32 {
    position.pits().into_iter().flatten().map(|&seeds| u32::from(seeds)).sum()
}
