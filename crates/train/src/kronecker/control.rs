//! Levenberg-Marquardt's two safeguards, for steps that are taken on minibatches.
//!
//! μ follows the *gain ratio*: the decrease of a batch's cost that its step brings, over the
//! decrease that the damped model predicts. The ratio falls both where the network is far from
//! linear and where the step fits the batch's noise, and more damping cures either.
//!
//! The cost of single steps is too noisy to refuse them one by one. So a fixed sample of rows is
//! watched, and a whole stretch of steps is taken back if it leaves their cost well above its least.

use makool_model::{Layer, Samples};

use super::batch::Batch;
use super::descent::dot;
use super::order::Order;
use crate::lm::Settings;
use crate::single::buffer::Buffer;

/// The gain ratio that μ is steered to.
const GAIN: f64 = 0.65;
/// Every stretch is taken back until one has this gain ratio. At a cold start almost anything
/// lowers the cost, even a leap that saturates the units for good.
const FIRST_GAIN: f64 = 0.25;
/// The most rows that are watched.
const WATCHED_ROWS: usize = 1024;
/// A stretch is taken back if it leaves their cost above its least times this.
const TOLERANCE: f64 = 1.5;
/// A decrease below this share of the cost is lost in the rounding of f32.
const RESOLUTION: f64 = 1e-5;
/// μ never falls below this, so that it can rise again soon.
const MIN_MU: f64 = 1e-12;

/// What a batch's own step did to its cost.
pub struct Trial {
    pub before: f64,
    pub after: f64,
    /// The decrease that the model predicted.
    pub predicted: f64,
}

impl Trial {
    /// The gain ratio. It is infinite for a step too short to measure, so that μ falls.
    fn gain(&self) -> f64 {
        if self.predicted < RESOLUTION * self.before {
            return f64::INFINITY;
        }
        (self.before - self.after) / self.predicted
    }
}

/// See the [module](self).
pub(crate) struct Control<'a> {
    settings: Settings,
    /// λ/N.
    decay: f64,
    watched: Batch<'a>,
    /// Their least cost so far.
    least: f64,
    /// Whether any stretch has reached [`FIRST_GAIN`].
    pub under_way: bool,
    /// The weights after the last stretch that stood.
    kept: Buffer,
}

impl<'a> Control<'a> {
    /// Watches the first rows of `order`.
    pub fn new(
        layers: &[Layer],
        samples: &'a Samples,
        order: &Order,
        settings: Settings,
        weights: &[f32],
    ) -> Control<'a> {
        let rows = samples.rows.min(WATCHED_ROWS);
        let decay = settings.decay / samples.targets.len() as f64;
        let mut kept = Buffer::zeros(weights.len());
        kept.copy_from_slice(weights);
        let mut watched = Batch::new(layers, samples, rows);
        let least = watched.differentiate(&kept, order, 0..rows) + decay * dot(&kept, &kept);
        Control { settings, decay, watched, least, under_way: false, kept }
    }

    pub fn mu(&self) -> f64 {
        self.settings.mu
    }

    /// λ/N.
    pub fn decay(&self) -> f64 {
        self.decay
    }

    /// λ·SSW/N, which makes a mean squared error a cost.
    pub(crate) fn penalty(&self, weights: &[f32]) -> f64 {
        self.decay * dot(weights, weights)
    }

    /// The weights after the last stretch that stood.
    pub fn kept(&self) -> &[f32] {
        &self.kept
    }

    /// Whether the stretch that led to these weights, and ended with this trial, stands. If so
    /// they are kept and μ moves towards a gain ratio of [`GAIN`]. If not, μ rises.
    pub fn judge(&mut self, weights: &[f32], trial: &Trial) -> bool {
        let Settings { mu, mu_decrease, mu_increase, .. } = self.settings;
        let gain = trial.gain();
        self.under_way |= gain >= FIRST_GAIN;
        let cost = self.watched.error(weights) + self.penalty(weights);
        let stands = self.under_way && cost.is_finite() && cost <= TOLERANCE * self.least;
        let mut factor = mu_increase;
        if stands {
            self.least = self.least.min(cost);
            self.kept.copy_from_slice(weights);
            // In this order, a gain that is NaN raises μ.
            factor = (GAIN - gain).exp().min(mu_increase).max(mu_decrease);
        }
        self.settings.mu = (mu * factor).max(MIN_MU);
        stands
    }
}
