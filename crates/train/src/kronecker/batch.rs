//! A minibatch, shared among threads.
//!
//! It is cut into shards by its size alone, and their sums are added in one order, so the result
//! does not depend on the number of threads.

use std::ops::Range;

use makool_model::{Layer, Samples};
use rayon::prelude::*;

use super::order::Order;
use crate::single::SinglePass;
use crate::single::buffer::Buffer;

/// A shard has at least this many rows, to repay clearing and adding its gradient.
const MIN_SHARD: usize = 384;
/// For the same reason it has a row for each this many weights.
const WEIGHTS_PER_ROW: usize = 192;
const MAX_SHARDS: usize = 16;

struct Shard<'a> {
    pass: SinglePass<'a>,
    rows: Vec<usize>,
    /// Jᵀe of the rows.
    gradient: Buffer,
}

/// Some rows, with the buffers to run them.
pub(crate) struct Batch<'a> {
    shards: Vec<Shard<'a>>,
    outputs: usize,
    residuals: usize,
}

impl<'a> Batch<'a> {
    /// Room for about `rows` rows.
    pub fn new(layers: &[Layer], samples: &'a Samples, rows: usize) -> Batch<'a> {
        let weights = layers[layers.len() - 1].weights().end;
        let shard = |_| Shard {
            pass: SinglePass::new(layers, samples),
            rows: Vec::new(),
            gradient: Buffer::zeros(weights),
        };
        let shards = 1 << (rows / MIN_SHARD.max(weights / WEIGHTS_PER_ROW)).clamp(1, MAX_SHARDS).ilog2();
        Batch { shards: (0..shards).map(shard).collect(), outputs: samples.outputs(), residuals: 0 }
    }

    /// Takes the rows at some places of an order, finds their gradient, and returns their mean
    /// squared error.
    pub fn differentiate(&mut self, weights: &[f32], order: &Order, places: Range<usize>) -> f64 {
        let share = places.len().div_ceil(self.shards.len());
        self.residuals = places.len() * self.outputs;
        self.mean(|number, shard| {
            shard.rows.clear();
            shard.rows.extend(order.rows(places.clone().skip(number * share).take(share)));
            shard.gradient.fill(0.0);
            shard.pass.add_gradient(weights, &shard.rows, &mut shard.gradient)
        })
    }

    /// The mean squared error of the same rows at other weights.
    pub fn error(&mut self, weights: &[f32]) -> f64 {
        self.mean(|_, shard| shard.pass.error(weights, &shard.rows))
    }

    /// Adds Jᵀe/N, from the weight `first` on, to `sum`.
    #[inline(always)]
    pub(crate) fn add_gradient(&self, first: usize, sum: &mut [f32]) {
        let scale = 1.0 / self.residuals as f32;
        for shard in &self.shards {
            for (sum, term) in sum.iter_mut().zip(&shard.gradient[first..]) {
                *sum += scale * term;
            }
        }
    }

    /// Adds up a figure of each shard, and divides by the residuals.
    fn mean(&mut self, figure: impl Fn(usize, &mut Shard) -> f64 + Sync) -> f64 {
        let shards = self.shards.par_iter_mut().enumerate();
        let sums: Vec<f64> = shards.map(|(number, shard)| figure(number, shard)).collect();
        sums.iter().sum::<f64>() / self.residuals as f64
    }
}
