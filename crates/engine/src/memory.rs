//! What a search remembers: results by position, and how well each move has done.

use crate::Score;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at least this.
    Lower = 1,
    /// The true score is at most this.
    Upper = 2,
    /// It is the true score.
    Exact = 3,
}

/// The result of searching one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transposition {
    /// Wins count their plies from this position, not from the root.
    pub score: Score,
    /// What the score proves.
    pub bound: Bound,
    /// The depth searched, below 128.
    pub depth: u8,
    /// The best move's index among the legal moves.
    pub best: u8,
}

/// A search's memory. It may forget anything, and rarely confuses two positions.
pub trait Memory {
    /// What is known about the position with this key.
    fn probe(&self, key: u64) -> Option<Transposition>;

    /// Records a result.
    fn store(&mut self, key: u64, entry: Transposition);

    /// How often moves in this slot have refuted others of late: from -1024 to 1024.
    fn history(&self, slot: usize) -> i32;

    /// Raises or lowers a slot's history score.
    fn reward(&mut self, slot: usize, bonus: i32);
}

/// Remembers nothing, and takes no room.
#[derive(Clone, Copy, Debug)]
pub struct NoMemory;

impl Memory for NoMemory {
    fn probe(&self, _: u64) -> Option<Transposition> {
        None
    }

    fn store(&mut self, _: u64, _: Transposition) {}

    fn history(&self, _: usize) -> i32 {
        0
    }

    fn reward(&mut self, _: usize, _: i32) {}
}
