//! What every game offers to the search, the generator and the arena.

use core::fmt::Debug;
use core::ops::{Neg, Not};

use crate::cpu::Cpu;

/// A player: `First` is South, Black or X.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Moves first.
    First,
    /// Moves second.
    Second,
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

/// How a game ended, from nobody's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// That side won.
    Win(Side),
    /// Neither side won.
    Draw,
}

impl Outcome {
    /// 1, 0 or -1: a win, a draw or a loss for `side`.
    #[doc(hidden)]
    #[inline]
    pub fn sign_for(self, side: Side) -> i8 {
        match self {
            Outcome::Win(winner) if winner == side => 1,
            Outcome::Win(_) => -1,
            Outcome::Draw => 0,
        }
    }

    /// `first`, `second` or `draw`.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Win(Side::First) => "first",
            Outcome::Win(Side::Second) => "second",
            Outcome::Draw => "draw",
        }
    }
}

/// A game for two players. The value itself holds the rule options.
pub trait Game: Copy + Debug + PartialEq + Send + Sync + 'static {
    /// The game ends when a position is reached for this many times.
    const OCCURRENCES: usize = 2;
    /// Whether that ending is always a draw.
    const REPETITION_DRAWS: bool = true;
    /// The plies of the longest game, if that is so short that a search can always see its end.
    const LONGEST: Option<u8> = None;
    /// Whether the turn passes with every move. If it does not, a side may move several times in a row.
    const ALTERNATES: bool = true;

    /// The board and the side to move, without any history.
    type Position: Copy + Debug + Eq + Send + Sync + 'static;
    /// A move. It means something only beside the position it is played from.
    type Move: Copy + Debug + Default + Eq + Send + Sync;
    /// The legal moves of one position, in a fixed order. There are never more than 127.
    type Moves: ExactSizeIterator<Item = Self::Move> + Clone;
    /// An array with room for a `T` for each legal move of any position.
    type PerMove<T: Copy>: AsMut<[T]>;

    /// A [`Game::PerMove`] array filled with `value`.
    fn per_move<T: Copy>(value: T) -> Self::PerMove<T>;

    /// The position before the first move.
    fn start(&self) -> Self::Position;

    /// Whose turn it is.
    fn to_move(&self, position: &Self::Position) -> Side;

    /// Whether the side that made the move from `before` to `after` is to move again.
    #[inline(always)]
    fn keeps_turn(&self, before: &Self::Position, after: &Self::Position) -> bool {
        !Self::ALTERNATES && self.to_move(before) == self.to_move(after)
    }

    /// Turns a value for the side to move `after` a move into one for the side that made it, or back.
    #[inline(always)]
    fn backed_up<T: Neg<Output = T>>(&self, before: &Self::Position, after: &Self::Position, value: T) -> T {
        if self.keeps_turn(before, after) { value } else { -value }
    }

    /// The legal moves: none exactly when the game is over. Repetition is not considered.
    fn moves(&self, cpu: impl Cpu, position: &Self::Position) -> Self::Moves;

    /// Whether there is no legal move. A game may have a quicker way to tell than to list them.
    #[inline(always)]
    fn is_over(&self, cpu: impl Cpu, position: &Self::Position) -> bool {
        self.moves(cpu, position).len() == 0
    }

    /// The position after `mv`, which must be legal.
    fn play(&self, cpu: impl Cpu, position: &Self::Position, mv: Self::Move) -> Self::Position;

    /// The result if the game stops here, because no move is left or because of a repetition.
    fn verdict(&self, position: &Self::Position) -> Outcome;

    /// Whether a move from `before` to `after` rules out a return to any earlier position.
    fn is_irreversible(&self, before: &Self::Position, after: &Self::Position) -> bool;

    /// The plies without a capture after which a referee calls a draw, if it ever does. It is no rule of the game,
    /// so searches, tables, proofs and perft know nothing of it.
    fn longest_lull(&self) -> Option<usize> {
        None
    }

    /// A well-mixed hash of the position, side to move included.
    fn key(&self, position: &Self::Position) -> u64;

    /// These rules, except that a game ends as soon as its winner is certain. Proofs go no further than that.
    fn until_decided(&self) -> Self {
        *self
    }
}

/// Hashes sixteen bytes by folding a wide product; `seed` chains several calls.
#[inline(always)]
pub(crate) fn mix(seed: u64, bytes: [u8; 16]) -> u64 {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let words = u128::from_le_bytes(bytes);
    let low = words as u64 ^ 0x9e37_79b9_7f4a_7c15 ^ seed;
    let high = (words >> 64) as u64 ^ 0xd1b5_4a32_d192_ed03;
    fold(fold(low, high), 0xa076_1d64_78bd_642f)
}
