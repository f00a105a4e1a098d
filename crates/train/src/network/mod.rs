//! A network and its training rows as a least-squares problem.

mod activation;
mod descent;
mod factors;
mod one_hot;
mod pass;
mod products;
mod rounded;
mod start;
mod trainer;

use std::ops::Range;

pub(crate) use descent::GradientDescent;
use factors::Layout;
use faer::MatMut;
use faer::reborrow::*;
use makool_model::{Layer, Network, Samples};
use nalgebra::DMatrix;
use pass::Pass;
use rayon::prelude::*;
pub use start::{Start, initialise};
pub(crate) use trainer::CURVATURE_ROWS;
pub use trainer::{Sampling, Trainer};

use crate::lm::{BATCH, Block, Jacobian, Objective, accumulate_densely};
use crate::simd::vectorised;

/// JᵀJ of a dense table is summed in f32 from this many rows on, if it takes this many products.
const ROUNDED_ROWS: usize = 5000;
const ROUNDED_PRODUCTS: f64 = 1e9;

/// The error of a network, by its loss, on the first rows of some samples.
pub struct NetworkError<'a> {
    layers: Vec<Layer>,
    layout: Layout,
    samples: &'a Samples,
    rows: usize,
    /// If set, JᵀJ is estimated from these rows alone.
    curvature: Option<Range<usize>>,
}

impl<'a> NetworkError<'a> {
    /// On all rows. Only the network's shape counts, not its weights.
    pub fn new(network: &Network, samples: &'a Samples) -> NetworkError<'a> {
        let layers = network.layers();
        NetworkError {
            layout: Layout::new(&layers, samples.one_hot_inputs),
            layers,
            samples,
            rows: samples.rows,
            curvature: None,
        }
    }

    /// The cost for each row and output; `None` without rows.
    pub fn mean_error(&self, weights: &[f64]) -> Option<f64> {
        (self.rows > 0).then(|| self.error(weights) / self.residuals() as f64)
    }

    /// Whether most of J is zeros, and there are rows enough for that to be worth f32's rounding.
    fn is_sparse(&self) -> bool {
        let zeros = (self.samples.one_hot_inputs - self.samples.one_hot_columns()) * self.layout.units;
        zeros > self.layout.tail && self.rows >= 1000
    }

    /// The rows that JᵀJ is summed over.
    fn curvature_rows(&self) -> Range<usize> {
        self.curvature.clone().unwrap_or(0..self.rows)
    }

    /// Scales JᵀJ from its own rows up to all, and writes Jᵀe of all in the row below it.
    fn complete(&self, weights: &[f64], mut sum: MatMut<f64>) {
        let scale = self.rows as f64 / self.curvature_rows().len() as f64;
        for (place, slope) in self.slope(weights).into_iter().enumerate() {
            sum.rb_mut().get_mut(place.., place).iter_mut().for_each(|cell| *cell *= scale);
            sum[(weights.len(), place)] = slope;
        }
    }

    /// Jᵀe over all rows, by back-propagation.
    fn slope(&self, weights: &[f64]) -> Vec<f64> {
        const STRETCH: usize = 64 * BATCH;
        let stretch = |start: usize| {
            let mut sum = vec![0.0; weights.len()];
            for first in (start..self.rows.min(start + STRETCH)).step_by(BATCH) {
                self.pass(weights, first..self.rows.min(first + BATCH)).add_slope(&mut sum);
            }
            sum
        };
        let mut total = vec![0.0; weights.len()];
        for part in (0..self.rows).into_par_iter().step_by(STRETCH).map(stretch).collect::<Vec<_>>() {
            total.iter_mut().zip(part).for_each(|(total, part)| *total += part);
        }
        total
    }

    fn pass<'b>(&'b self, weights: &'b [f64], rows: Range<usize>) -> Pass<'b> {
        Pass::new(&self.layers, weights, self.samples, rows)
    }
}

impl Objective for NetworkError<'_> {
    fn rows(&self) -> usize {
        self.rows
    }

    fn outputs(&self) -> usize {
        self.samples.outputs()
    }

    fn partial_error(&self, weights: &[f64], rows: Range<usize>) -> f64 {
        let batch = |first: usize| self.pass(weights, first..rows.end.min(first + BATCH)).errors().1;
        rows.clone().step_by(BATCH).map(batch).sum()
    }

    fn differentiate(&self, weights: &[f64], rows: Range<usize>, out: &mut [f64]) {
        let (layout, outputs) = (&self.layout, self.outputs());
        let mut factors = vec![0.0; rows.len() * outputs * layout.factors];
        self.pass(weights, rows.clone()).write_factors(&mut factors);
        let residuals = factors.chunks_exact(layout.factors).zip(out.chunks_exact_mut(weights.len() + 1));
        vectorised(
            #[inline(always)]
            || {
                for (place, (factors, out)) in residuals.enumerate() {
                    let (head, tail) = out.split_at_mut(out.len() - layout.tail);
                    head.fill(0.0);
                    for input in self.samples.active(rows.start + place / outputs) {
                        head[input as usize * layout.units..][..layout.units]
                            .copy_from_slice(&factors[..layout.units]);
                    }
                    layout.expand(factors, tail);
                }
            },
        );
    }

    fn accumulate(&self, weights: &[f64], mut sum: MatMut<f64>) {
        if self.is_sparse() {
            one_hot::accumulate(self, self.curvature_rows(), weights, sum.rb_mut());
        } else {
            accumulate_densely(self, self.curvature_rows(), weights, sum.rb_mut());
        }
        if self.curvature.is_some() {
            self.complete(weights, sum);
        }
    }

    fn jacobian(&self, weights: &[f64]) -> Jacobian {
        let mut factors = DMatrix::zeros(self.layout.factors, self.residuals());
        self.pass(weights, 0..self.rows).write_factors(factors.as_mut_slice());
        let (mut blocks, mut first) = (Vec::new(), 0);
        for layer in &self.layers {
            let one_hot = if layer.start == 0 { self.samples.one_hot_inputs } else { 0 };
            let plain = layer.inputs + 1 - one_hot;
            let mut inputs = DMatrix::zeros(layer.inputs + 1, factors.ncols());
            inputs.rows_mut(one_hot, plain).copy_from(&factors.rows(first + layer.units, plain));
            for residual in (0..factors.ncols()).take_while(|_| one_hot > 0) {
                let active = self.samples.active(residual / self.outputs());
                active.for_each(|input| inputs[(input as usize, residual)] = 1.0);
            }
            blocks.push(Block { inputs, deltas: factors.rows(first, layer.units).into_owned() });
            first += layer.units + plain;
        }
        Jacobian { blocks, residuals: factors.row(first).transpose() }
    }

    fn gains_by_rounding(&self) -> bool {
        let weights = self.layers[self.layers.len() - 1].weights().end as f64;
        let products = (self.curvature_rows().len() * self.outputs()) as f64 * weights * weights;
        !self.is_sparse() && self.rows >= ROUNDED_ROWS && products >= ROUNDED_PRODUCTS
    }

    fn accumulate_rounded(&self, weights: &[f64], mut sum: MatMut<f64>) {
        rounded::accumulate(&self.layers, self.samples, self.curvature_rows(), weights, sum.rb_mut());
        self.complete(weights, sum);
    }
}
