//! Relay sowing in one vector register: a table look-up and an addition for each lift.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::sowing::MAX_LIFTS;
use super::{COLUMNS, MAX_HOLES, Ring, SEEDS};
use crate::cpu::Avx2;

const NARROWEST: usize = *COLUMNS.start() as usize;
const WIDTHS: usize = *COLUMNS.end() as usize - NARROWEST + 1;
const MAX_SEEDS: usize = MAX_HOLES * *SEEDS.end() as usize;

/// Every lift on one board, by seeds lifted and hole.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Lifts {
    /// What the lift adds to each hole, modulo 256.
    change: [[Ring; MAX_HOLES]; MAX_SEEDS + 1],
    /// Where its last seed lands.
    last: [[u8; MAX_HOLES]; MAX_SEEDS + 1],
}

static LIFTS: [Lifts; WIDTHS] = {
    let empty =
        Lifts { change: [[[0; MAX_HOLES]; MAX_HOLES]; MAX_SEEDS + 1], last: [[0; MAX_HOLES]; MAX_SEEDS + 1] };
    let mut boards = [empty; WIDTHS];
    let mut entry = 0;
    while entry < WIDTHS * MAX_HOLES {
        let width = entry / MAX_HOLES;
        let from = entry % MAX_HOLES;
        let mut change = [0u8; MAX_HOLES];
        let mut seeds = 1;
        while seeds <= MAX_SEEDS {
            let last = (from + seeds) % (2 * (NARROWEST + width));
            change[from] = change[from].wrapping_sub(1);
            change[last] = change[last].wrapping_add(1);
            boards[width].change[seeds][from] = change;
            boards[width].last[seeds][from] = last as u8;
            seeds += 1;
        }
        entry += 1;
    }
    boards
};

#[inline(always)]
fn load(ring: &Ring) -> __m128i {
    // SAFETY: both types are sixteen plain bytes.
    unsafe { transmute(*ring) }
}

#[inline(always)]
pub(super) fn above(_: Avx2, ring: &Ring, seeds: u8) -> u16 {
    // SAFETY: the `Avx2` value proves that the instructions exist; none touches memory.
    unsafe { _mm_movemask_epi8(_mm_cmpgt_epi8(load(ring), _mm_set1_epi8(seeds as i8))) as u16 }
}

#[inline(always)]
pub(super) fn relay(_: Avx2, columns: usize, start: &Ring, first: usize) -> Option<(Ring, usize)> {
    let lifts = &LIFTS[columns - NARROWEST];
    let mut ring = load(start);
    let mut hole = first;
    let mut seeds = usize::from(start[first]);
    for _ in 0..MAX_LIFTS {
        // SAFETY: the `Avx2` value proves that the instructions exist; none touches memory. The
        // transmute is between two types of sixteen plain bytes.
        unsafe {
            ring = _mm_add_epi8(ring, load(&lifts.change[seeds][hole]));
            hole = usize::from(lifts.last[seeds][hole]) % MAX_HOLES;
            seeds =
                usize::from(_mm_cvtsi128_si32(_mm_shuffle_epi8(ring, _mm_cvtsi32_si128(hole as i32))) as u8);
            if seeds == 1 {
                return Some((transmute::<__m128i, Ring>(ring), hole));
            }
            if _mm_movemask_epi8(_mm_cmpeq_epi8(ring, load(start))) == 0xffff && hole == first {
                break;
            }
        }
    }
    None
}
