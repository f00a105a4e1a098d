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
#[cfg(target_arch = "x86_64")]
mod vector;

use core::ops::RangeInclusive;

use crate::cpu::Cpu;
use crate::game::mix;
use crate::{Game, Hole, Holes, Outcome, Side, Sowing};

/// The board widths that the rules allow.
pub const COLUMNS: RangeInclusive<u8> = 4..=8;
/// The starting seeds of a hole that the rules allow.
pub const SEEDS: RangeInclusive<u8> = 2..=4;
/// Holes in the largest ring.
pub const MAX_HOLES: usize = 16;
/// A relay that has not ended after this many lifts, the first included, counts as endless.
const MAX_LIFTS: u16 = 10_000;

/// One player's holes in sowing order, outer row first. Holes beyond the board stay empty.
pub type Ring = [u8; MAX_HOLES];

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
    rules: Rules,
}

impl Default for Hawalees {
    fn default() -> Hawalees {
        Hawalees { columns: 7, seeds: 2, rules: Rules::Traditional }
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
    /// `None` unless `columns` is in [`COLUMNS`] and `seeds` in [`SEEDS`].
    pub fn new(columns: u8, seeds: u8, rules: Rules) -> Option<Hawalees> {
        (COLUMNS.contains(&columns) && SEEDS.contains(&seeds)).then_some(Hawalees { columns, seeds, rules })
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

    /// Which holes may be played.
    pub fn rules(&self) -> Rules {
        self.rules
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

    /// Sows from `hole` until a seed lands in an empty hole, and returns the ring and that hole.
    /// `None` for an endless relay.
    #[inline(always)]
    fn relay(&self, _cpu: impl Cpu, start: &Ring, first: usize) -> Option<(Ring, usize)> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = _cpu.avx2() {
            return vector::relay(avx2, self.columns(), start, first);
        }
        self.watch_relay(start, first, |_| {})
    }

    /// The relay from hole `first`, with every step shown to `watch`. Gives the ring after it and
    /// the hole where it ends, unless it is endless.
    #[inline]
    pub fn watch_relay(
        &self,
        start: &Ring,
        first: usize,
        mut watch: impl FnMut(Sowing),
    ) -> Option<(Ring, usize)> {
        let mut ring = *start;
        let mut hole = first;
        for _ in 0..MAX_LIFTS {
            watch(Sowing::Lift(hole));
            for _ in 0..core::mem::take(&mut ring[hole]) {
                hole = if hole + 1 == self.holes() { 0 } else { hole + 1 };
                ring[hole] += 1;
                watch(Sowing::Drop(hole));
            }
            if ring[hole] == 1 {
                return Some((ring, hole));
            }
            if hole == first && ring == *start {
                break;
            }
        }
        None
    }
}

impl Game for Hawalees {
    type Position = Position;
    type Move = Hole;
    type Moves = Holes;
    type PerMove<T: Copy> = [T; MAX_HOLES];

    #[inline(always)]
    fn per_move<T: Copy>(value: T) -> [T; MAX_HOLES] {
        [value; MAX_HOLES]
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
    fn moves(&self, cpu: impl Cpu, position: &Position) -> Holes {
        if position.seeds[1] == 0 {
            return Holes(0);
        }
        let occupied = Hawalees::above(cpu, &position.rings[0], 0);
        if self.rules == Rules::Paper {
            return Holes(occupied);
        }
        let several = Hawalees::above(cpu, &position.rings[0], 1);
        let next_occupied = occupied >> 1 | (occupied & 1) << (self.holes() - 1);
        Holes(if several != 0 { several } else { occupied & !next_occupied })
    }

    #[inline(always)]
    fn play(&self, cpu: impl Cpu, position: &Position, Hole(hole): Hole) -> Position {
        let [own, other] = &position.rings;
        let [own_seeds, other_seeds] = position.seeds;
        let to_move = !position.to_move;
        let Some((own, last)) = self.relay(cpu, own, hole.into()) else {
            return Position { rings: [*other, [0; MAX_HOLES]], seeds: [other_seeds, 0], to_move };
        };
        match self.facing(last) {
            Some([inner, outer]) if other[inner] != 0 => {
                // Whole-ring masking keeps the ring in a register.
                let kept = core::array::from_fn(|hole| {
                    if hole as u8 == inner as u8 || hole as u8 == outer as u8 { 0 } else { other[hole] }
                });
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
        } else if self.is_over(crate::cpu::Portable, position) {
            Outcome::Win(!position.to_move)
        } else {
            Outcome::Draw
        }
    }

    #[inline(always)]
    fn is_irreversible(&self, before: &Position, after: &Position) -> bool {
        before.seeds[1] != after.seeds[0]
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        let side = (position.to_move as u64).wrapping_neg();
        mix(mix(0, position.rings[1]) ^ side, position.rings[0])
    }
}
