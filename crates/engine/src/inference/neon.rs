//! NEON for the two operations that the compiler leaves partly scalar on 64-bit ARM. It vectorises the others.
//!
//! Each `unsafe` block is sound for two reasons: the module is compiled only for processors with NEON, and a
//! transmute is between integers of one size, for which all bits are valid.
#![expect(clippy::undocumented_unsafe_blocks, reason = "the module gives the reasons for all of them")]

use std::arch::aarch64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::vector::{Block, Plain, SUMS, Vectors, WORDS};

/// The vector instructions of every 64-bit ARM processor.
#[derive(Clone, Copy)]
pub struct Neon;

impl Vectors for Neon {
    type Words = [i16; WORDS];
    /// The two products of each sum stay apart until it is stored.
    type Sums = [int32x4_t; 8];

    #[inline(always)]
    fn load(self, block: &Block) -> Self::Words {
        Plain.load(block)
    }

    #[inline(always)]
    fn store(self, words: Self::Words) -> Block {
        Plain.store(words)
    }

    #[inline(always)]
    fn add(self, left: Self::Words, right: Self::Words) -> Self::Words {
        Plain.add(left, right)
    }

    #[inline(always)]
    fn subtract(self, left: Self::Words, right: Self::Words) -> Self::Words {
        Plain.subtract(left, right)
    }

    #[inline(always)]
    fn clip_and_square(self, words: Self::Words, factor: i16) -> Self::Words {
        Plain.clip_and_square(words, factor)
    }

    #[inline(always)]
    fn no_sums(self) -> Self::Sums {
        unsafe { [vdupq_n_s32(0); 8] }
    }

    #[inline(always)]
    fn add_products(self, mut sums: Self::Sums, weights: &Block, pair: [i16; 2]) -> Self::Sums {
        unsafe {
            let pairs = vreinterpretq_s16_s32(vdupq_n_s32(transmute::<[i16; 2], i32>(pair)));
            let weights = transmute::<Block, [int16x8_t; 4]>(*weights);
            for ([low, high], weights) in sums.as_chunks_mut::<2>().0.iter_mut().zip(weights) {
                *low = vmlal_s16(*low, vget_low_s16(weights), vget_low_s16(pairs));
                *high = vmlal_high_s16(*high, weights, pairs);
            }
        }
        sums
    }

    #[inline(always)]
    fn store_sums(self, sums: Self::Sums) -> [i32; SUMS] {
        unsafe {
            let joined = from_fn(|quarter| vpaddq_s32(sums[2 * quarter], sums[2 * quarter + 1]));
            transmute::<[int32x4_t; 4], [i32; SUMS]>(joined)
        }
    }

    #[inline(always)]
    fn differences(self, left: &[u8; 32], right: &[u8; 32]) -> u32 {
        unsafe {
            let [left, right] = transmute::<[[u8; 32]; 2], [[uint8x16_t; 2]; 2]>([*left, *right]);
            // Each place gets its own bit of a byte, and three pairwise sums bring each eight into one byte.
            let bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let [low, high] = [0, 1].map(|half| vbicq_u8(bits, vceqq_u8(left[half], right[half])));
            let twos = vpaddq_u8(low, high);
            let fours = vpaddq_u8(twos, twos);
            vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
        }
    }
}
