//! A network and its training rows as a least-squares problem.

mod activation;
mod factors;
mod one_hot;
mod pass;
mod start;

use std::ops::Range;

use faer::MatMut;
use makool_model::training::{Optimiser, Step, Stop};
use makool_model::{Layer, Network, Samples};

use crate::lm::{BATCH, Form, Lm, Objective, Settings, accumulate_densely};
use activation::vectorised;
use factors::Layout;
use pass::Pass;
pub use start::initialise;

/// The squared error of a network on the first rows of some samples.
pub struct Regression<'a> {
    layers: Vec<Layer>,
    layout: Layout,
    samples: &'a Samples,
    rows: usize,
}

impl<'a> Regression<'a> {
    /// On all rows. Only the network's shape counts, not its weights.
    pub fn new(network: &Network, samples: &'a Samples) -> Regression<'a> {
        let layers = network.layers();
        Regression {
            layout: Layout::new(&layers, samples.one_hot_inputs),
            layers,
            samples,
            rows: samples.rows,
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

    fn pass<'b>(&'b self, weights: &'b [f64], rows: Range<usize>) -> Pass<'b> {
        Pass::new(&self.layers, weights, self.samples, rows)
    }
}

impl Objective for Regression<'_> {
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

    fn accumulate(&self, weights: &[f64], sum: MatMut<f64>) {
        if self.is_sparse() {
            one_hot::accumulate(self, weights, sum)
        } else {
            accumulate_densely(self, weights, sum)
        }
    }
}

/// Trains a network by Levenberg-Marquardt.
pub struct Trainer<'a> {
    regression: Regression<'a>,
    lm: Lm,
}

impl<'a> Trainer<'a> {
    /// Each early epoch has this many times the rows of the one before.
    const GROWTH: f64 = 1.4;

    /// With `growing`, the early epochs use only the first rows, which must be a fair sample: far
    /// from the minimum, ten rows for each weight point the way as well as all of them.
    pub fn new(network: &Network, samples: &'a Samples, settings: Settings, growing: bool) -> Trainer<'a> {
        let mut regression = Regression::new(network, samples);
        let (residuals, weights) = (regression.residuals(), network.weight_count());
        if growing {
            regression.rows = samples.rows.min(10 * weights);
        }
        Trainer {
            regression,
            lm: Lm::new(settings, Form::best(residuals as f64, weights as f64), residuals, weights),
        }
    }
}

impl Optimiser for Trainer<'_> {
    fn epoch(&mut self, weights: &mut [f64]) -> Result<Step, Stop> {
        let step = self.lm.epoch(&self.regression, weights);
        let grown = (self.regression.rows as f64 * Trainer::GROWTH) as usize;
        self.regression.rows = grown.min(self.regression.samples.rows);
        step
    }

    fn error(&self) -> Option<f64> {
        let samples = self.regression.samples;
        self.lm.error(samples.rows).map(|error| error / samples.targets.len() as f64)
    }
}
