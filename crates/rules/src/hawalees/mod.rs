//! Al-Hawalees, the Omani four-row mancala with relay sowing.
//!
//! ```text
//! North outer   g f e d c b a
//! North inner   h i j k l m n
//! South inner   N M L K J I H
//! South outer   A B C D E F G
//! ```

#[cfg(feature = "std")]
mod notation;
mod sowing;
#[cfg(target_arch = "x86_64")]
mod vector;

use core::ops::RangeInclusive;

pub use sowing::Direction;

use crate::cpu::{Cpu, Portable};
use crate::game::mix;
use crate::{Game, Hole, Holes, Outcome, Side};

/// The board widths that the rules allow.
pub const COLUMNS: RangeInclusive<u8> = 4..=8;
/// The starting seeds of a hole that the rules allow.
pub const SEEDS: RangeInclusive<u8> = 2..=4;
/// Holes in the largest ring.
pub const MAX_HOLES: usize = 16;

/// Seeds that may go either way can dodge each other for thousands of plies. docs/games.md says how this was chosen.
const LONGEST_LULL: usize = 100;

/// One player's holes in sowing order, outer row first. Holes beyond the board stay empty.
pub(crate) type Ring = [u8; MAX_HOLES];

/// For each hole, the mask that empties it.
const ALL_BUT: [Ring; MAX_HOLES] = {
    let mut masks = [[u8::MAX; MAX_HOLES]; MAX_HOLES];
    let mut hole = 0;
    while hole < MAX_HOLES {
        masks[hole][hole] = 0;
        hole += 1;
    }
    masks
};

/// Which holes may be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// A single seed moves only when nothing else can, and only into an empty hole.
    Traditional,
    /// Any hole with seeds, as Sharieh and Bremananth describe the game.
    Paper,
}

/// The rules of Al-Hawalees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hawalees {
    columns: u8,
    seeds: u8,
    /// Which holes may be played.
    pub rules: Rules,
    /// Whether the mover may also sow clockwise.
    pub sows_either_way: bool,
    /// Whether each side's first move must start from its outer row.
    pub opens_outer: bool,
}

impl Default for Hawalees {
    fn default() -> Hawalees {
        Hawalees {
            columns: 7,
            seeds: 2,
            rules: Rules::Traditional,
            sows_either_way: false,
            opens_outer: false,
        }
    }
}

/// A position as the mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(16))]
pub struct Position {
    rings: [Ring; 2],
    seeds: [u8; 2],
    to_move: Side,
}

impl Position {
    /// The mover's ring, then the opponent's.
    #[inline(always)]
    pub fn rings(&self) -> &[Ring; 2] {
        &self.rings
    }

    /// The seeds in the mover's ring, then in the opponent's.
    #[inline(always)]
    pub fn seeds(&self) -> [u8; 2] {
        self.seeds
    }
}

impl Hawalees {
    /// The same rules on another board. `None` unless `columns` is in [`COLUMNS`] and `seeds` in [`SEEDS`].
    pub fn with_board(self, columns: u8, seeds: u8) -> Option<Hawalees> {
        (COLUMNS.contains(&columns) && SEEDS.contains(&seeds)).then_some(Hawalees { columns, seeds, ..self })
    }

    /// The same rules with a free opening.
    pub fn opening_freely(self) -> Hawalees {
        Hawalees { opens_outer: false, ..self }
    }

    /// How many of the two options that about double a player's choice are on: any hole, and either direction.
    pub fn freedoms(&self) -> usize {
        usize::from(self.rules == Rules::Paper) + usize::from(self.sows_either_way)
    }

    /// Holes in one row.
    #[inline(always)]
    pub fn columns(&self) -> usize {
        self.columns.into()
    }

    /// Holes in one player's ring.
    #[inline(always)]
    pub fn holes(&self) -> usize {
        2 * self.columns()
    }

    /// The seeds that each player starts with.
    #[inline(always)]
    pub fn seeds_per_side(&self) -> u8 {
        2 * self.columns * self.seeds
    }

    /// `rings` starts with the mover's. `None` if a ring has more seeds than it started with, or
    /// has seeds beyond the board.
    pub fn position(&self, rings: [Ring; 2], to_move: Side) -> Option<Position> {
        let count = |ring: &Ring| {
            let (board, beyond) = ring.split_at(self.holes());
            let total = board.iter().try_fold(0u8, |sum, &seeds| sum.checked_add(seeds))?;
            (total <= self.seeds_per_side() && beyond.iter().all(|&seeds| seeds == 0)).then_some(total)
        };
        Some(Position { rings, seeds: [count(&rings[0])?, count(&rings[1])?], to_move })
    }

    /// For an inner hole: the opponent's inner hole that faces it, and the outer hole behind that.
    #[inline(always)]
    pub fn facing(&self, hole: usize) -> Option<[usize; 2]> {
        let outer = hole.checked_sub(self.columns())?;
        Some([self.holes() - 1 - outer, outer])
    }

    /// The holes of `ring` with more than `seeds` seeds, a bit each.
    #[inline(always)]
    fn above(_cpu: impl Cpu, ring: &Ring, seeds: u8) -> u16 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = _cpu.avx2() {
            return vector::above(avx2, ring, seeds);
        }
        Holes::filter(ring, |_, count| count > seeds).0
    }

    /// The holes from which the mover may sow in that direction, whatever the opening allows.
    #[inline(always)]
    fn playable(&self, cpu: impl Cpu, ring: &Ring, direction: Direction) -> u16 {
        let occupied = Hawalees::above(cpu, ring, 0);
        if self.rules == Rules::Paper {
            return occupied;
        }
        let several = Hawalees::above(cpu, ring, 1);
        let last = self.holes() - 1;
        let next_occupied = match direction {
            Direction::Anticlockwise => occupied >> 1 | (occupied & 1) << last,
            Direction::Clockwise => occupied << 1 | occupied >> last,
        };
        if several != 0 { several } else { occupied & !next_occupied }
    }

    /// The moves under the options that the paper adds, a bit each.
    #[cold]
    fn optional_moves(&self, position: &Position) -> u32 {
        let rows = if self.keeps_to_outer_row(position) { (1 << self.columns) - 1 } else { u16::MAX };
        let moves = |direction| u32::from(self.playable(Portable, &position.rings[0], direction) & rows);
        let clockwise = if self.sows_either_way { moves(Direction::Clockwise) } else { 0 };
        moves(Direction::Anticlockwise) | clockwise << MAX_HOLES
    }

    /// Whether the rule of the opening binds the mover: at the start, and in any position one move after it.
    pub fn keeps_to_outer_row(&self, position: &Position) -> bool {
        let may_be_unmoved = position.rings[0].iter().all(|&seeds| seeds == 0 || seeds == self.seeds);
        if !self.opens_outer || !may_be_unmoved {
            return false;
        }
        let start = self.start();
        let mut openings = self.opening_freely().moves(Portable, &start);
        *position == start || openings.any(|mv| self.play(Portable, &start, mv) == *position)
    }
}

impl Game for Hawalees {
    type Position = Position;
    /// See [`Direction::of`].
    type Move = Hole;
    type Moves = Holes<u32>;
    type PerMove<T: Copy> = [T; 2 * MAX_HOLES];

    #[inline(always)]
    fn per_move<T: Copy>(value: T) -> [T; 2 * MAX_HOLES] {
        [value; 2 * MAX_HOLES]
    }

    fn start(&self) -> Position {
        let ring = core::array::from_fn(|hole| if hole < self.holes() { self.seeds } else { 0 });
        Position { rings: [ring; 2], seeds: [self.seeds_per_side(); 2], to_move: Side::First }
    }

    #[inline(always)]
    fn to_move(&self, position: &Position) -> Side {
        position.to_move
    }

    #[inline(always)]
    fn moves(&self, cpu: impl Cpu, position: &Position) -> Holes<u32> {
        Holes(if position.seeds[1] == 0 {
            0
        } else if self.sows_either_way || self.opens_outer {
            self.optional_moves(position)
        } else {
            self.playable(cpu, &position.rings[0], Direction::Anticlockwise).into()
        })
    }

    /// A mover with seeds has a move, unless they lie one in each hole. No option changes that.
    #[inline(always)]
    fn is_over(&self, cpu: impl Cpu, position: &Position) -> bool {
        let [own, other] = position.seeds;
        let is_stuck = || self.playable(cpu, &position.rings[0], Direction::Anticlockwise) == 0;
        own == 0 || other == 0 || usize::from(own) == self.holes() && is_stuck()
    }

    #[inline(always)]
    fn play(&self, cpu: impl Cpu, position: &Position, mv: Hole) -> Position {
        let [own, other] = &position.rings;
        let [own_seeds, other_seeds] = position.seeds;
        let to_move = !position.to_move;
        let Some((own, last)) = self.relay(cpu, own, mv) else {
            return Position { rings: [*other, [0; MAX_HOLES]], seeds: [other_seeds, 0], to_move };
        };
        match self.facing(last) {
            Some([inner, outer]) if other[inner] != 0 => {
                // Whole-ring masking keeps the ring in a register.
                let kept =
                    core::array::from_fn(|hole| other[hole] & ALL_BUT[inner][hole] & ALL_BUT[outer][hole]);
                let seeds = [other_seeds - other[inner] - other[outer], own_seeds];
                Position { rings: [kept, own], seeds, to_move }
            }
            _ => Position { rings: [*other, own], seeds: [other_seeds, own_seeds], to_move },
        }
    }

    #[inline]
    fn verdict(&self, position: &Position) -> Outcome {
        if position.seeds[1] == 0 {
            Outcome::Win(position.to_move)
        } else if self.is_over(Portable, position) {
            Outcome::Win(!position.to_move)
        } else {
            Outcome::Draw
        }
    }

    #[inline(always)]
    fn is_irreversible(&self, before: &Position, after: &Position) -> bool {
        before.seeds[1] != after.seeds[0]
    }

    fn longest_lull(&self) -> Option<usize> {
        self.sows_either_way.then_some(LONGEST_LULL)
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        let side = (position.to_move as u64).wrapping_neg();
        mix(mix(0, position.rings[1]) ^ side, position.rings[0])
    }
}
