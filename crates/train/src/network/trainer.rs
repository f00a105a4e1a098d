//! Training a network by Levenberg-Marquardt, on all rows or on samples of them.

use makool_model::training::{Optimiser, Step, Stop};
use makool_model::{Network, Samples};

use super::NetworkError;
use crate::lm::{Form, Lm, Objective, Settings};

/// The rows for each weight that the first epoch of a cold start uses.
const FIRST_ROWS: usize = 10;
/// Each early epoch has this many times the rows of the one before.
const GROWTH: f64 = 1.4;
/// The rows for each weight that an estimate of JᵀJ uses.
pub(crate) const CURVATURE_ROWS: usize = 16;

/// Which rows an epoch uses. For either kind of sample, any stretch of the rows must be a fair one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    /// All of them, for everything.
    None,
    /// The gradient and the error come from all rows. JᵀJ comes from another
    /// stretch of them in each epoch: it only shapes the step, and the minimum stays where it is.
    Curvature,
    /// The same, and the early epochs use only the first rows, since far from the minimum a few
    /// point the way as well as all.
    Growing,
}

/// Trains a network by Levenberg-Marquardt.
pub struct Trainer<'a> {
    regression: NetworkError<'a>,
    sampling: Sampling,
    lm: Lm,
}

impl<'a> Trainer<'a> {
    /// Only the network's shape counts, not its weights.
    pub fn new(
        network: &Network,
        samples: &'a Samples,
        settings: Settings,
        sampling: Sampling,
    ) -> Trainer<'a> {
        let mut regression = NetworkError::new(network, samples);
        let (residuals, weights) = (regression.residuals(), network.weight_count());
        if sampling == Sampling::Growing {
            regression.rows = samples.rows.min(FIRST_ROWS * weights);
        }
        let lm = Lm::new(settings, Form::best(residuals as f64, weights as f64), residuals, weights);
        Trainer { regression, sampling, lm }
    }

    /// The settings, with μ and λ as they are now.
    pub fn settings(&self) -> Settings {
        self.lm.settings()
    }
}

impl Optimiser for Trainer<'_> {
    fn epoch(&mut self, weights: &mut [f64]) -> Result<Step, Stop> {
        let NetworkError { rows, curvature, .. } = &mut self.regression;
        let length = CURVATURE_ROWS * weights.len();
        if self.sampling != Sampling::None && *rows > length {
            let start =
                curvature.as_ref().map(|last| last.end).filter(|start| start + length <= *rows).unwrap_or(0);
            *curvature = Some(start..start + length);
        }
        let step = self.lm.epoch(&self.regression, weights);
        let grown = (self.regression.rows as f64 * GROWTH) as usize;
        self.regression.rows = grown.min(self.regression.samples.rows);
        step
    }

    fn error(&self) -> Option<f64> {
        let samples = self.regression.samples;
        self.lm.error(samples.rows).map(|error| error / samples.targets.len() as f64)
    }
}
