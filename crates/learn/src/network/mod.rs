//! A network and its training rows as a least-squares problem.

mod activation;
mod factors;
mod one_hot;
mod pass;
mod start;
mod trainer;

use std::ops::Range;

use faer::MatMut;
use faer::reborrow::*;
use makool_model::{Layer, Network, Samples};

use rayon::prelude::*;

use crate::lm::{BATCH, Objective, accumulate_densely};
use activation::vectorised;
use factors::Layout;
use pass::Pass;
pub use start::initialise;
pub use trainer::{Sampling, Trainer};

/// The squared error of a network on the first rows of some samples.
pub struct SquaredError<'a> {
    layers: Vec<Layer>,
    layout: Layout,
    samples: &'a Samples,
    rows: usize,
    /// If set, JᵀJ is estimated from these rows alone.
    curvature: Option<Range<usize>>,
}

impl<'a> SquaredError<'a> {
    /// On all rows. Only the network's shape counts, not its weights.
    pub fn new(network: &Network, samples: &'a Samples) -> SquaredError<'a> {
        let layers = network.layers();
        SquaredError {
            layout: Layout::new(&layers, samples.one_hot_inputs),
            layers,
            samples,
            rows: samples.rows,
            curvature: None,
        }
    }

    /// The mean squared error; `None` without rows.
    pub fn mean_error(&self, weights: &[f64]) -> Option<f64> {
        (self.rows > 0).then(|| self.error(weights) / self.residuals() as f64)
    }

    /// Whether most of J is zeros, and there are rows enough for that to be worth f32's rounding.
    fn is_sparse(&self) -> bool {
        let zeros = (self.samples.one_hot_inputs - self.samples.one_hot_columns()) * self.layout.units;
        zeros > self.layout.tail && self.rows >= 1000
    }

    /// Jᵀe over all rows, in the time of a few passes.
    fn slope(&self, weights: &[f64]) -> Vec<f64> {
        const STRETCH: usize = 128 * BATCH;
        let add = |sum: &mut [f64], part: &[f64], factor: f64| {
            sum.iter_mut().zip(part).for_each(|(sum, part)| *sum += factor * part)
        };
        let (layout, outputs) = (&self.layout, self.outputs());
        let stretch = |start: usize| {
            let (mut sum, mut tail) = (vec![0.0; weights.len() + 1], vec![0.0; layout.tail]);
            for first in (start..self.rows.min(start + STRETCH)).step_by(BATCH) {
                let rows = first..self.rows.min(first + BATCH);
                let mut factors = vec![0.0; rows.len() * outputs * layout.factors];
                self.pass(weights, rows).write_factors(&mut factors);
                vectorised(
                    #[inline(always)]
                    || {
                        for (place, factors) in factors.chunks_exact(layout.factors).enumerate() {
                            let residual = factors[layout.factors - 1];
                            for &input in self.samples.active(first + place / outputs) {
                                add(
                                    &mut sum[input as usize * layout.units..],
                                    &factors[..layout.units],
                                    residual,
                                );
                            }
                            layout.expand(factors, &mut tail);
                            add(&mut sum[weights.len() + 1 - layout.tail..], &tail, residual);
                        }
                    },
                );
            }
            sum
        };
        let mut total = vec![0.0; weights.len()];
        let parts: Vec<Vec<f64>> = (0..self.rows).into_par_iter().step_by(STRETCH).map(stretch).collect();
        parts.iter().for_each(|part| add(&mut total, part, 1.0));
        total
    }

    fn pass<'b>(&'b self, weights: &'b [f64], rows: Range<usize>) -> Pass<'b> {
        Pass::new(&self.layers, weights, self.samples, rows)
    }
}

impl Objective for SquaredError<'_> {
    fn rows(&self) -> usize {
        self.rows
    }

    fn outputs(&self) -> usize {
        self.samples.outputs()
    }

    fn partial_error(&self, weights: &[f64], rows: Range<usize>) -> f64 {
        let batch = |first: usize| {
            self.pass(weights, first..rows.end.min(first + BATCH)).residuals().map(|e| e * e).sum::<f64>()
        };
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
                    for &input in self.samples.active(rows.start + place / outputs) {
                        head[input as usize * layout.units..][..layout.units]
                            .copy_from_slice(&factors[..layout.units]);
                    }
                    layout.expand(factors, tail);
                }
            },
        );
    }

    fn accumulate(&self, weights: &[f64], mut sum: MatMut<f64>) {
        let rows = self.curvature.clone().unwrap_or(0..self.rows);
        let scale = self.rows as f64 / rows.len() as f64;
        if self.is_sparse() {
            one_hot::accumulate(self, rows, weights, sum.rb_mut());
        } else {
            accumulate_densely(self, rows, weights, sum.rb_mut());
        }
        if self.curvature.is_some() {
            for (place, slope) in self.slope(weights).into_iter().enumerate() {
                sum.rb_mut().get_mut(place.., place).iter_mut().for_each(|cell| *cell *= scale);
                sum[(weights.len(), place)] = slope;
            }
        }
    }
}
