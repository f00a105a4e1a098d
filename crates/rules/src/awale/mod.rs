//! Awale, by the Oware Abapa tournament rules.
//!
//! ```text
//! North   f e d c b a
//! South   A B C D E F
//! ```

#[cfg(feature = "std")]
mod notation;
#[cfg(target_arch = "x86_64")]
mod vector;

use core::cmp::Ordering;

use crate::cpu::Cpu;
use crate::game::mix;
use crate::{Game, Hole, Holes, Outcome, Side, Sowing};

/// Pits in one row.
pub const ROW: usize = 6;
/// Pits on the board.
pub const PITS: usize = 2 * ROW;
/// Seeds in the game.
pub const SEEDS: u8 = 48;
/// The smallest store that wins.
pub const MAJORITY: u8 = SEEDS / 2 + 1;

const OWN_STORE: usize = 12;
const OTHER_STORE: usize = 13;
const SIDE: usize = 14;

/// The rules of Awale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Awale {
    /// Whether play goes on after one side has a majority of the seeds.
    pub playout: bool,
}

/// A position as the mover sees it: own row, other row, own store, other store, side, a zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(16))]
pub struct Position([u8; 16]);

impl Position {
    /// `pits` and `stores` start with the mover's. `None` unless they hold 48 seeds in all.
    pub fn new(pits: [u8; PITS], stores: [u8; 2], to_move: Side) -> Option<Position> {
        let mut bytes = [0; 16];
        bytes[..PITS].copy_from_slice(&pits);
        bytes[OWN_STORE..=OTHER_STORE].copy_from_slice(&stores);
        let total: u16 = bytes.iter().map(|&seeds| u16::from(seeds)).sum();
        bytes[SIDE] = to_move as u8;
        (total == u16::from(SEEDS)).then_some(Position(bytes))
    }

    /// The mover's row, then the opponent's, in sowing order.
    #[inline(always)]
    pub fn pits(&self) -> &[u8; PITS] {
        self.0.first_chunk().expect("12 of 16 bytes")
    }

    /// The mover's store, then the opponent's.
    #[inline(always)]
    pub fn stores(&self) -> [u8; 2] {
        [self.0[OWN_STORE], self.0[OTHER_STORE]]
    }

    /// The seeds not yet captured.
    #[inline(always)]
    pub fn seeds_on_board(&self) -> u8 {
        SEEDS - self.0[OWN_STORE] - self.0[OTHER_STORE]
    }

    /// What the mover and the opponent would have if each took the own row now.
    #[inline]
    pub fn harvest(&self) -> [u8; 2] {
        let own = self.0[OWN_STORE] + self.0[..ROW].iter().sum::<u8>();
        [own, SEEDS - own]
    }

    fn playable(&self) -> Holes {
        let must_feed = self.0[ROW..PITS].iter().all(|&seeds| seeds == 0);
        Holes::filter(&self.0[..ROW], |pit, seeds| {
            usize::from(seeds) >= if must_feed { ROW - pit } else { 1 }
        })
    }

    /// The position after a legal move, whose every step `watch` is shown.
    pub fn sow(&self, from: usize, mut watch: impl FnMut(Sowing)) -> Position {
        let mut bytes = self.0;
        let mut last = from;
        watch(Sowing::Lift(from));
        for _ in 0..core::mem::take(&mut bytes[from]) {
            last = (last + 1) % PITS;
            if last == from {
                last = (last + 1) % PITS;
            }
            bytes[last] += 1;
            watch(Sowing::Drop(last));
        }

        let run = (ROW..=last).rev().take_while(|&pit| matches!(bytes[pit], 2 | 3)).count();
        let run = last + 1 - run..last + 1;
        let captured: u8 = bytes[run.clone()].iter().sum();
        let grand_slam = captured == bytes[ROW..PITS].iter().sum::<u8>();
        if !grand_slam {
            bytes[run].fill(0);
            bytes[OWN_STORE] += captured;
        }

        bytes[SIDE] ^= 1;
        Position(TURN.map(|source| bytes[usize::from(source)]))
    }
}

/// For each byte of a position, where it was before the turn passed.
const TURN: [u8; 16] = [6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 13, 12, 14, 15];

impl Awale {
    /// Whether a store has more than half the seeds, and these rules end the game at that.
    #[inline(always)]
    pub fn is_won_by_majority(&self, position: &Position) -> bool {
        let [own, other] = position.stores();
        own.max(other) >= MAJORITY && !self.playout
    }

    /// The mover's and the opponent's seeds if the game stops here. A majority in a store leaves
    /// the board as it is; at any other ending each side takes its own row.
    pub fn final_seeds(&self, position: &Position) -> [u8; 2] {
        if self.is_won_by_majority(position) { position.stores() } else { position.harvest() }
    }
}

impl Game for Awale {
    const REPETITION_DRAWS: bool = false;

    type Position = Position;
    type Move = Hole;
    type Moves = Holes;
    type PerMove<T: Copy> = [T; ROW];

    #[inline(always)]
    fn per_move<T: Copy>(value: T) -> [T; ROW] {
        [value; ROW]
    }

    fn start(&self) -> Position {
        Position([4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 0, 0, 0, 0])
    }

    #[inline(always)]
    fn to_move(&self, position: &Position) -> Side {
        if position.0[SIDE] == 0 { Side::First } else { Side::Second }
    }

    #[inline(always)]
    fn moves(&self, _cpu: impl Cpu, position: &Position) -> Holes {
        if self.is_won_by_majority(position) {
            return Holes(0);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = _cpu.avx2() {
            return vector::playable(avx2, position);
        }
        position.playable()
    }

    #[inline(always)]
    fn play(&self, _cpu: impl Cpu, position: &Position, Hole(pit): Hole) -> Position {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = _cpu.avx2() {
            return vector::sow(avx2, position, pit.into());
        }
        position.sow(pit.into(), |_| {})
    }

    #[inline]
    fn verdict(&self, position: &Position) -> Outcome {
        // A majority in a store is still one after the harvest.
        let [own, other] = position.harvest();
        match own.cmp(&other) {
            Ordering::Greater => Outcome::Win(self.to_move(position)),
            Ordering::Less => Outcome::Win(!self.to_move(position)),
            Ordering::Equal => Outcome::Draw,
        }
    }

    #[inline(always)]
    fn is_irreversible(&self, before: &Position, after: &Position) -> bool {
        before.0[OWN_STORE] != after.0[OTHER_STORE]
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        mix(0, position.0)
    }
}
