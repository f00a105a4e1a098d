//! Two clipped hidden layers on one-hot inputs, in 16-bit integers.
//!
//! The first layer adds up the weights of the inputs that are on. Where rows have many columns it
//! keeps its sums, and only exchanges the weights of the columns that have changed. Sums of integers
//! do not depend on their order, so that changes no score.

use std::array::from_fn;
use std::sync::Arc;

use makool_rules::cpu::Cpu;

use super::LayerWeights;
#[cfg(target_arch = "aarch64")]
use super::neon::Neon as Baseline;
#[cfg(target_arch = "x86_64")]
use super::vector::Avx512;
#[cfg(not(target_arch = "aarch64"))]
use super::vector::Plain as Baseline;
use super::vector::{Block, Plain, SUMS, Vectors, WORDS};
use crate::features::{MAX_COUNTS, Row};

/// The first layer's units go through the registers this many at a time.
const STRIP: usize = 2 * WORDS;
/// What 1 may be in the first layer's sums, from the finest scale on.
const FIRST_SCALES: [i16; 5] = [4096, 2048, 1024, 512, 256];
/// What 1 is in its outputs.
const OUTPUT_SCALE: f32 = (1 << 14) as f32;
/// With fewer columns, a move changes too many of them for an update to pay.
const UPDATE_FROM: usize = 64;

/// One input's weights for a strip of units, or their sums, or their outputs.
type Strip = [Block; STRIP / WORDS];

/// [`SUMS`] units of the second layer.
#[derive(Debug)]
struct SecondUnits {
    /// For each pair of inputs, each unit's two weights.
    weights: Vec<Block>,
    /// What brings each unit's sum back to a real number.
    factors: [f32; SUMS],
    biases: [f32; SUMS],
    /// Their weights in the output.
    output: [f32; SUMS],
}

#[derive(Debug)]
struct Weights {
    /// The first input of each column.
    firsts: Vec<u16>,
    /// By strip and input. The first column's weights hold the biases too.
    first: Vec<Vec<Strip>>,
    /// 2¹⁵ over the first layer's scale.
    factor: i16,
    second: Vec<SecondUnits>,
    output_bias: f32,
}

/// The first layer's sums for one row.
#[derive(Clone, Debug)]
struct Accumulator {
    levels: [u8; MAX_COUNTS],
    sums: Vec<Strip>,
    /// Room for the inputs that go on and off in an update.
    changes: [[u16; MAX_COUNTS]; 2],
}

/// See the [module](self).
#[derive(Clone, Debug)]
pub(crate) struct QuantisedNetwork {
    weights: Arc<Weights>,
    /// One for each [view](Row::view), where sums are updated.
    accumulators: Option<Box<[Accumulator; 2]>>,
    outputs: Vec<Strip>,
    #[cfg(target_arch = "x86_64")]
    avx512: Option<Avx512>,
}

impl SecondUnits {
    /// The units from `first` on. Each gets the finest scale at which no sum can overflow.
    fn new(layer: &LayerWeights, first: usize, output: &[f32]) -> SecondUnits {
        let inputs = layer.inputs();
        let scales: [f32; SUMS] = from_fn(|lane| {
            let sizes = || (0..inputs).map(|input| layer.weight(input, first + lane).abs());
            // Rounding may add a half to each weight.
            let room = i32::MAX as f32 / OUTPUT_SCALE - inputs as f32;
            (room / sizes().sum::<f32>()).min(f32::from(i16::MAX) / sizes().fold(1e-3, f32::max))
        });
        let weight = |input: usize, lane: usize| {
            if input < inputs { (scales[lane] * layer.weight(input, first + lane)).round() as i16 } else { 0 }
        };
        let pairs = 0..inputs.next_multiple_of(STRIP) / 2;
        SecondUnits {
            weights: pairs.map(|pair| Block(from_fn(|word| weight(2 * pair + word % 2, word / 2)))).collect(),
            factors: scales.map(|scale| 1.0 / (scale * OUTPUT_SCALE)),
            biases: from_fn(|lane| layer.weight(inputs, first + lane)),
            output: from_fn(|lane| output[..layer.units].get(first + lane).copied().unwrap_or(0.0)),
        }
    }

    /// What these units add to the output.
    #[inline(always)]
    fn run(&self, vectors: impl Vectors, inputs: &[Strip]) -> f32 {
        let mut sums = vectors.no_sums();
        for (block, weights) in inputs.as_flattened().iter().zip(self.weights.as_chunks::<SUMS>().0) {
            for (&pair, weights) in block.0.as_chunks::<2>().0.iter().zip(weights) {
                sums = vectors.add_products(sums, weights, pair);
            }
        }
        let mut terms = [0.0; SUMS];
        for (lane, sum) in vectors.store_sums(sums).into_iter().enumerate() {
            let clipped = (sum as f32 * self.factors[lane] + self.biases[lane]).clamp(0.0, 1.0);
            terms[lane] = clipped * clipped * self.output[lane];
        }
        for half in [8, 4, 2, 1] {
            for lane in 0..half {
                terms[lane] += terms[lane + half];
            }
        }
        terms[0]
    }
}

impl QuantisedNetwork {
    /// For columns with these `levels`. `None` if some row could overflow the first layer's sums.
    pub fn new(levels: &[u8], first: &LayerWeights, second: &LayerWeights, output: &[f32]) -> Option<Self> {
        let starts: Vec<usize> = (0..=levels.len())
            .map(|column| levels[..column].iter().map(|&levels| usize::from(levels)).sum())
            .collect();
        let weight = |input: usize, unit: usize| {
            first.weight(input, unit)
                + if input < starts[1] { first.weight(first.inputs(), unit) } else { 0.0 }
        };
        let reach = |unit: usize, sign: f32| -> f32 {
            let most = |column: &[usize]| {
                (column[0]..column[1]).map(|input| sign * weight(input, unit)).fold(f32::MIN, f32::max)
            };
            starts.windows(2).map(most).sum()
        };
        let largest =
            (0..first.units).map(|unit| reach(unit, 1.0).max(reach(unit, -1.0))).fold(0.0, f32::max);
        let fits = |&scale: &i16| f32::from(scale) * largest + (levels.len() as f32) < f32::from(i16::MAX);
        let scale = FIRST_SCALES
            .into_iter()
            .find(fits)
            .filter(|_| second.inputs() < 1 << 12 && first.inputs() < 1 << 16)?;

        // A single weight may wrap round, as long as the whole sum does not.
        let whole = |input, unit| (f32::from(scale) * weight(input, unit)).round() as i32 as i16;
        let strip = |unit: usize| -> Vec<Strip> {
            let weights =
                |input| from_fn(|block| Block(from_fn(|word| whole(input, unit + block * WORDS + word))));
            (0..first.inputs()).map(weights).collect()
        };
        let weights = Weights {
            firsts: starts[..levels.len()].iter().map(|&start| start as u16).collect(),
            first: (0..first.units).step_by(STRIP).map(strip).collect(),
            factor: (32_768 / i32::from(scale)) as i16,
            second: (0..second.units)
                .step_by(SUMS)
                .map(|unit| SecondUnits::new(second, unit, output))
                .collect(),
            output_bias: output[second.units],
        };
        let at_lowest_levels = |weights_of_strip: &Vec<Strip>| {
            exchange(Plain, &Strip::default(), weights_of_strip, &weights.firsts, &[]).map(Block)
        };
        let blank = Accumulator {
            levels: [0; MAX_COUNTS],
            changes: [[0; MAX_COUNTS]; 2],
            sums: weights.first.iter().map(at_lowest_levels).collect(),
        };

        Some(QuantisedNetwork {
            accumulators: (levels.len() >= UPDATE_FROM).then(|| Box::new([blank.clone(), blank])),
            outputs: vec![Strip::default(); weights.first.len()],
            weights: Arc::new(weights),
            #[cfg(target_arch = "x86_64")]
            avx512: Avx512::detect(),
        })
    }

    /// The output unit's weighted sum.
    #[inline(always)]
    pub fn run(&mut self, cpu: impl Cpu, row: &Row) -> f32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = cpu.avx2() {
            return self.run_on_x86(avx2, row);
        }
        let _ = cpu;
        self.run_plainly(row)
    }

    #[cfg(target_arch = "x86_64")]
    fn run_on_x86(&mut self, avx2: makool_rules::cpu::Avx2, row: &Row) -> f32 {
        match self.avx512 {
            Some(avx512) => avx512.run(
                #[inline(always)]
                || self.run_with(avx512, row),
            ),
            None => avx2.run(
                #[inline(always)]
                || self.run_with(avx2, row),
            ),
        }
    }

    /// With the instructions that every processor of this kind has.
    fn run_plainly(&mut self, row: &Row) -> f32 {
        self.run_with(Baseline, row)
    }

    #[inline(always)]
    fn run_with(&mut self, vectors: impl Vectors, row: &Row) -> f32 {
        let weights = &*self.weights;
        if let Some(accumulators) = &mut self.accumulators {
            let accumulator = &mut accumulators[row.view()];
            accumulator.update(vectors, weights, row);
            for (outputs, sums) in
                self.outputs.as_flattened_mut().iter_mut().zip(accumulator.sums.as_flattened())
            {
                *outputs = vectors.store(vectors.clip_and_square(vectors.load(sums), weights.factor));
            }
        } else {
            for (outputs, by_input) in self.outputs.iter_mut().zip(&weights.first) {
                let mut sums = [vectors.load(&Block::default()); STRIP / WORDS];
                for (&first, &level) in weights.firsts.iter().zip(row.values().0) {
                    for (sums, weights) in
                        sums.iter_mut().zip(&by_input[usize::from(first) + usize::from(level)])
                    {
                        *sums = vectors.add(*sums, vectors.load(weights));
                    }
                }
                for (outputs, sums) in outputs.iter_mut().zip(sums) {
                    *outputs = vectors.store(vectors.clip_and_square(sums, weights.factor));
                }
            }
        }
        let mut total = weights.output_bias;
        for units in &weights.second {
            total += units.run(vectors, &self.outputs);
        }
        total
    }
}

impl Accumulator {
    /// Makes the sums those of `row`.
    #[inline(always)]
    fn update(&mut self, vectors: impl Vectors, weights: &Weights, row: &Row) {
        let [on, off] = &mut self.changes;
        let mut changes = 0;
        let columns = weights.firsts.len().next_multiple_of(32);
        let chunks = self.levels[..columns]
            .as_chunks_mut::<32>()
            .0
            .iter_mut()
            .zip(row.padded_levels().as_chunks::<32>().0);
        for (firsts, (old, new)) in weights.firsts.chunks(32).zip(chunks) {
            let mut changed = vectors.differences(old, new) & u32::MAX >> (32 - firsts.len());
            while changed != 0 {
                let column = changed.trailing_zeros() as usize;
                changed &= changed - 1;
                on[changes] = firsts[column] + u16::from(new[column]);
                off[changes] = firsts[column] + u16::from(old[column]);
                changes += 1;
            }
            *old = *new;
        }
        for (sums, by_input) in self.sums.iter_mut().zip(&weights.first) {
            let new = exchange(vectors, sums, by_input, &on[..changes], &off[..changes]);
            for (sums, new) in sums.iter_mut().zip(new) {
                *sums = vectors.store(new);
            }
        }
    }
}

/// The `sums` with the weights of the inputs that go `on`, and without those that go `off`.
#[inline(always)]
fn exchange<V: Vectors>(
    vectors: V,
    sums: &Strip,
    by_input: &[Strip],
    on: &[u16],
    off: &[u16],
) -> [V::Words; STRIP / WORDS] {
    let mut sums = [vectors.load(&sums[0]), vectors.load(&sums[1])];
    for (place, &input) in on.iter().enumerate() {
        for (sums, weights) in sums.iter_mut().zip(&by_input[usize::from(input)]) {
            *sums = vectors.add(*sums, vectors.load(weights));
        }
        if let Some(&input) = off.get(place) {
            for (sums, weights) in sums.iter_mut().zip(&by_input[usize::from(input)]) {
                *sums = vectors.subtract(*sums, vectors.load(weights));
            }
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;

    const LEVELS: u8 = 6;

    fn network(columns: usize, size: f32, rng: &mut impl Rng) -> Option<QuantisedNetwork> {
        let mut layer = |inputs: usize, units: usize, size: f32| LayerWeights {
            units,
            weights: (0..(inputs + 1) * units).map(|_| rng.random_range(-size..size)).collect(),
        };
        let first = layer(columns * usize::from(LEVELS), 100, size);
        QuantisedNetwork::new(
            &vec![LEVELS; columns],
            &first,
            &layer(100, 20, 0.3),
            &layer(20, 1, 1.0).weights,
        )
    }

    #[test]
    fn every_instruction_set_gives_the_same_bits_with_and_without_updates() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for (columns, size) in [(14, 0.3), (14, 6.0), (75, 0.1)] {
            let mut network = network(columns, size, &mut rng).unwrap();
            assert_eq!(network.accumulators.is_some(), columns == 75);
            let mut afresh = QuantisedNetwork { accumulators: None, ..network.clone() };
            let mut outputs = Vec::new();
            for _ in 0..200 {
                let mut next = || {
                    let mut row = Row::default();
                    row.one_hot(
                        "",
                        &(0..columns).map(|_| rng.random_range(0..LEVELS)).collect::<Vec<_>>(),
                        LEVELS,
                    );
                    outputs.push(afresh.run_with(Plain, &row).to_bits());
                    (row, outputs[outputs.len() - 1])
                };
                let (row, expected) = next();
                assert_eq!(network.run_with(Plain, &row).to_bits(), expected);
                let (row, expected) = next();
                assert_eq!(network.run_plainly(&row).to_bits(), expected);
                #[cfg(target_arch = "x86_64")]
                if let Some(avx2) = makool_rules::cpu::detect() {
                    let (row, expected) = next();
                    assert_eq!(network.run_with(avx2, &row).to_bits(), expected);
                    let (row, expected) = next();
                    assert_eq!(network.run_on_x86(avx2, &row).to_bits(), expected);
                }
            }
            assert!(outputs.windows(2).filter(|pair| pair[0] != pair[1]).count() > 150);
        }
    }

    #[test]
    fn weights_that_could_overflow_are_refused() {
        assert!(network(14, 40.0, &mut Xoshiro256PlusPlus::seed_from_u64(1)).is_none());
    }
}
