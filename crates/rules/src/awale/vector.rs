//! Awale sowing in one vector register: a table look-up, an addition and a shuffle.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::{OWN_STORE, PITS, Position, ROW, SEEDS, SIDE, TURN};
use crate::Holes;
use crate::cpu::Avx2;

/// The lane of a [`SOWING`] entry that holds the pit of the last seed.
const LAST: usize = 15;
/// One bit for each pit of the opponent's row.
const OTHER_ROW: u32 = 0b1111_1100_0000;

/// By pit and seeds: what sowing adds to each lane, modulo 256.
static SOWING: [[Position; 64]; ROW] = {
    let mut table = [[Position([0; 16]); 64]; ROW];
    let mut from = 0;
    while from < ROW {
        let mut lanes = [0u8; 16];
        let mut last = from;
        let mut seeds = 1;
        while seeds <= SEEDS {
            last = (last + 1 + ((last + 1) % PITS == from) as usize) % PITS;
            lanes[last] += 1;
            lanes[from] = seeds.wrapping_neg();
            lanes[LAST] = last as u8;
            table[from][seeds as usize] = Position(lanes);
            seeds += 1;
        }
        from += 1;
    }
    table
};

#[inline(always)]
fn load(bytes: [u8; 16]) -> __m128i {
    // SAFETY: both types are sixteen plain bytes.
    unsafe { transmute(bytes) }
}

#[inline(always)]
pub(super) fn playable(_: Avx2, position: &Position) -> Holes {
    // SAFETY: the `Avx2` value proves that the instructions exist; none touches memory.
    unsafe {
        let board = load(position.0);
        let occupied = _mm_movemask_epi8(_mm_cmpgt_epi8(board, _mm_setzero_si128())) as u32;
        let too_few_to_feed = load([5, 4, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        let feeding = _mm_movemask_epi8(_mm_cmpgt_epi8(board, too_few_to_feed)) as u32;
        let playable = if occupied & OTHER_ROW == 0 { feeding } else { occupied };
        Holes(playable as u16 & 0b11_1111)
    }
}

#[inline(always)]
pub(super) fn sow(_: Avx2, position: &Position, from: usize) -> Position {
    let change = &SOWING[from][usize::from(position.0[from] % 64)].0;
    let last = u32::from(change[LAST]);
    // SAFETY: the `Avx2` value proves that the instructions exist; none touches memory. The last
    // transmute is between two types of sixteen plain bytes.
    unsafe {
        let mut board = _mm_add_epi8(load(position.0), load(*change));
        let two_or_three = _mm_cmpeq_epi8(_mm_or_si128(board, _mm_set1_epi8(1)), _mm_set1_epi8(3));
        let ripe = _mm_movemask_epi8(two_or_three) as u32 & OTHER_ROW;
        if ripe >> last & 1 != 0 {
            let first = last + 1 - (ripe << (31 - last)).leading_ones();
            let run = (2 << last) - (1 << first);
            let occupied = _mm_movemask_epi8(_mm_cmpgt_epi8(board, _mm_setzero_si128())) as u32;
            if occupied & OTHER_ROW != run {
                let lane = load([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
                let before = _mm_cmpgt_epi8(_mm_set1_epi8(first as i8), lane);
                let after = _mm_cmpgt_epi8(lane, _mm_set1_epi8(last as i8));
                let captured = _mm_andnot_si128(_mm_or_si128(before, after), board);
                let halves = _mm_sad_epu8(captured, _mm_setzero_si128());
                let total = _mm_add_epi8(halves, _mm_srli_si128::<8>(halves));
                board = _mm_sub_epi8(board, captured);
                board = _mm_add_epi8(board, _mm_slli_si128::<{ OWN_STORE as i32 }>(total));
            }
        }
        let mut turn = TURN;
        let mut side = [0; 16];
        turn[LAST] = 0x80; // A shuffle clears this lane.
        side[SIDE] = 1;
        Position(transmute::<__m128i, [u8; 16]>(_mm_xor_si128(
            _mm_shuffle_epi8(board, load(turn)),
            load(side),
        )))
    }
}
