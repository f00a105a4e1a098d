//! Tic-tac-toe.
//!
//! ```text
//! 1 2 3
//! 4 5 6
//! 7 8 9
//! ```

#[cfg(feature = "std")]
mod notation;

use crate::cpu::Cpu;
use crate::{Game, Hole, Holes, Outcome, Side};

/// The cells of the board.
pub const CELLS: usize = 9;
/// The rows, columns and diagonals. A set of cells has a bit for each, so an octal digit is a row.
pub const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// The rules of tic-tac-toe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TicTacToe;

/// A position as the mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    own: u16,
    other: u16,
    to_move: Side,
    /// Whether the last move made a line.
    lost: bool,
}

impl Position {
    /// The mover's cells, then the opponent's.
    pub fn marks(&self) -> [u16; 2] {
        [self.own, self.other]
    }

    /// Whose mark is in a cell, counted from 0.
    pub fn owner(&self, cell: usize) -> Option<Side> {
        let sides = [(self.own, self.to_move), (self.other, !self.to_move)];
        sides.into_iter().find(|(set, _)| set >> cell & 1 == 1).map(|(_, side)| side)
    }
}

/// The cells of every whole line in a set.
#[inline]
pub fn completed(set: u16) -> u16 {
    LINES.iter().filter(|&&line| set & line == line).fold(0, |cells, line| cells | line)
}

impl Game for TicTacToe {
    const LONGEST: Option<u8> = Some(CELLS as u8);

    type Position = Position;
    type Move = Hole;
    type Moves = Holes;
    type PerMove<T: Copy> = [T; CELLS];

    fn per_move<T: Copy>(value: T) -> [T; CELLS] {
        [value; CELLS]
    }

    fn start(&self) -> Position {
        Position { own: 0, other: 0, to_move: Side::First, lost: false }
    }

    #[inline]
    fn to_move(&self, position: &Position) -> Side {
        position.to_move
    }

    #[inline]
    fn moves(&self, _: impl Cpu, position: &Position) -> Holes {
        Holes(if position.lost { 0 } else { 0o777 & !(position.own | position.other) })
    }

    #[inline]
    fn play(&self, _: impl Cpu, position: &Position, Hole(cell): Hole) -> Position {
        let marks = position.own | 1 << cell;
        Position {
            own: position.other,
            other: marks,
            to_move: !position.to_move,
            lost: completed(marks) != 0,
        }
    }

    #[inline]
    fn verdict(&self, position: &Position) -> Outcome {
        if position.lost { Outcome::Win(!position.to_move) } else { Outcome::Draw }
    }

    #[inline]
    fn is_irreversible(&self, _: &Position, _: &Position) -> bool {
        true
    }

    /// One 32-bit product in both halves: an 8-bit chip takes long over wider ones.
    #[inline]
    fn key(&self, position: &Position) -> u64 {
        let product = (u32::from(position.own) << 16 | u32::from(position.other)).wrapping_mul(0x9e37_79b9);
        u64::from(product) << 32 | u64::from(product.swap_bytes())
    }
}
