//! Where the pieces can go.

use super::PIECES;
use super::squares::{self, Squares};

/// A piece's step between two squares. In a pass, they are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// The square that it leaves, from 0 for a1 along the ranks.
    pub from: u8,
    /// The square that it lands on.
    pub to: u8,
}

impl Move {
    /// The move of a side that has no other, by the Olympiad's rules.
    pub const PASS: Move = Move { from: 0, to: 0 };
}

/// A rank, file or diagonal, as seen from one square on it.
#[derive(Clone, Copy)]
struct Ray {
    /// Its squares with lower numbers.
    below: Squares,
    /// Those with higher ones.
    above: Squares,
    /// The squares that are 1, 2 ... 8 steps away.
    at: [Squares; 8],
}

static LINES: [[Ray; 4]; 64] = {
    const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    const fn bit(square: usize, (files, ranks): (i32, i32), steps: i32) -> Squares {
        match (square as i32 % 8 + files * steps, square as i32 / 8 + ranks * steps) {
            (file @ 0..8, rank @ 0..8) => 1 << (8 * rank + file),
            _ => 0,
        }
    }
    let mut lines = [[Ray { below: 0, above: 0, at: [0; 8] }; 4]; 64];
    let mut entry = 0;
    while entry < 64 * 4 * 8 {
        let square = entry / 32;
        let way = entry / 8 % 4;
        let steps = entry % 8;
        let below = bit(square, STEPS[way], -1 - steps as i32);
        let above = bit(square, STEPS[way], 1 + steps as i32);
        let line = &mut lines[square][way];
        line.below |= below;
        line.above |= above;
        line.at[steps] = below | above;
        entry += 1;
    }
    lines
};

/// The squares that the piece of `own` on `square` can move to.
#[inline(always)]
pub fn targets(square: usize, own: Squares, other: Squares) -> Squares {
    let mut targets = 0;
    for line in &LINES[square % 64] {
        let company = ((own | other) & (line.below | line.above)).count_ones() as usize;
        // The subtraction borrows from the nearest opponent below up to the nearest above.
        let below = other & line.below;
        let above = other & line.above;
        let open = above ^ above.wrapping_sub(1 << (below | 1).ilog2());
        targets |= line.at[company % 8] & open;
    }
    targets & !own
}

/// The legal moves, by the square left and then by the square reached.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    from: [u8; PIECES],
    targets: [Squares; PIECES],
    /// The piece whose moves come next.
    piece: usize,
    len: usize,
}

impl Moves {
    /// Every move of `own`, which has no more than [`PIECES`].
    #[inline(always)]
    pub(super) fn of(own: Squares, other: Squares) -> Moves {
        let mut moves = Moves::default();
        for (piece, square) in (0..PIECES).zip(squares::each(own)) {
            moves.from[piece] = square as u8;
            moves.targets[piece] = targets(square, own, other);
            moves.len += moves.targets[piece].count_ones() as usize;
        }
        moves
    }

    /// Nothing but [`Move::PASS`].
    pub(super) fn pass() -> Moves {
        let mut moves = Moves { len: 1, ..Moves::default() };
        moves.targets[0] = 1 << Move::PASS.to;
        moves
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        self.len = self.len.checked_sub(1)?;
        while self.targets[self.piece] == 0 {
            self.piece += 1;
        }
        let targets = &mut self.targets[self.piece];
        let to = targets.trailing_zeros() as u8;
        *targets &= *targets - 1;
        Some(Move { from: self.from[self.piece], to })
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }
}

impl ExactSizeIterator for Moves {}
