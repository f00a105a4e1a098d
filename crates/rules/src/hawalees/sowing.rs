//! Relay sowing round one ring.

use super::{Hawalees, MAX_HOLES, Ring};
use crate::cpu::Cpu;
use crate::{Hole, Sowing};

/// A relay that has not ended after this many lifts, the first included, counts as endless.
pub(super) const MAX_LIFTS: u16 = 10_000;

/// The way round a ring that all the seeds of one move go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From A to B: the only way, unless the rules allow either.
    Anticlockwise,
    /// From B to A.
    Clockwise,
}

impl Direction {
    /// A move's direction and its first hole. A clockwise move is [`MAX_HOLES`] more than that hole.
    #[inline(always)]
    pub fn of(Hole(number): Hole) -> (Direction, usize) {
        match usize::from(number).checked_sub(MAX_HOLES) {
            None => (Direction::Anticlockwise, number.into()),
            Some(hole) => (Direction::Clockwise, hole),
        }
    }
}

impl Hawalees {
    /// The hole that comes after this one.
    #[inline(always)]
    pub fn next_hole(&self, hole: usize, direction: Direction) -> usize {
        match direction {
            Direction::Anticlockwise if hole + 1 == self.holes() => 0,
            Direction::Anticlockwise => hole + 1,
            Direction::Clockwise => hole.checked_sub(1).unwrap_or(self.holes() - 1),
        }
    }

    /// As [`Hawalees::watch_relay`], with nobody watching.
    #[inline(always)]
    pub(super) fn relay(&self, _cpu: impl Cpu, start: &Ring, mv: Hole) -> Option<(Ring, usize)> {
        #[cfg(target_arch = "x86_64")]
        if let (Some(avx2), (Direction::Anticlockwise, first)) = (_cpu.avx2(), Direction::of(mv)) {
            return super::vector::relay(avx2, self.columns(), start, first);
        }
        self.watch_relay(start, mv, |_| {})
    }

    /// Sows until a seed lands in an empty hole, and shows every step to `watch`. Gives the ring
    /// and that hole, unless the relay is endless.
    #[inline]
    pub fn watch_relay(
        &self,
        start: &Ring,
        mv: Hole,
        mut watch: impl FnMut(Sowing),
    ) -> Option<(Ring, usize)> {
        let (direction, first) = Direction::of(mv);
        let mut ring = *start;
        let mut hole = first;
        for _ in 0..MAX_LIFTS {
            watch(Sowing::Lift(hole));
            for _ in 0..core::mem::take(&mut ring[hole]) {
                hole = self.next_hole(hole, direction);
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
