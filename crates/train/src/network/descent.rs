//! Gradient descent on all rows, as MATLAB's `traingd` and `traingdm` define it.

use makool_model::training::{Optimiser, Step, Stop};
use makool_model::{Network, Samples};
use nalgebra::DVector;

use super::NetworkError;
use crate::Setup;

/// The default length of the gradient at which `traingd` stops.
const MIN_GRADIENT: f64 = 1e-5;

/// Each step is mc · (the last step) - (1 - mc) · rate · (the gradient of the mean squared error).
/// The first is a plain one, without the momentum mc.
pub(crate) struct GradientDescent<'a> {
    error: NetworkError<'a>,
    setup: Setup<'a>,
    learning_rate: f64,
    last_step: Option<DVector<f64>>,
}

impl<'a> GradientDescent<'a> {
    /// Only the network's shape counts, not its weights. To follow MATLAB, the samples' scales
    /// must bring each residual back to its target's units.
    pub fn new(network: &Network, samples: &'a Samples, setup: Setup<'a>) -> GradientDescent<'a> {
        GradientDescent {
            error: NetworkError::new(network, samples),
            setup,
            learning_rate: setup.learning_rate(),
            last_step: None,
        }
    }
}

impl Optimiser for GradientDescent<'_> {
    fn epoch(&mut self, weights: &mut [f64]) -> Result<Step, Stop> {
        let momentum = self.setup.request.momentum.unwrap_or(0.0);
        let here = DVector::from_column_slice(weights);
        let slope = DVector::from_vec(self.error.slope(weights)) + self.setup.decay() * &here;
        let gradient = slope * (2.0 / self.error.samples.targets.len() as f64);
        let length = gradient.norm();
        if !length.is_finite() {
            return Err(Stop::Diverged);
        } else if length <= self.setup.request.min_grad.unwrap_or(MIN_GRADIENT) {
            return Err(Stop::Gradient);
        }
        let plain = -self.learning_rate * gradient;
        let step = momentum * self.last_step.as_ref().unwrap_or(&plain) + (1.0 - momentum) * &plain;
        weights.copy_from_slice((here + &step).as_slice());
        self.last_step = Some(step);
        self.learning_rate *= self.setup.rate_decay();
        Ok(Step { gradient: Some(length), ..Step::default() })
    }
}
