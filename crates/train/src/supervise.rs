//! The loop around any training method: epochs, their record, and when to stop.

use std::time::Instant;

use makool_model::training::{Epoch, Optimiser, Step, Stop, TrainingHistory};
use makool_model::{Network, Samples};

use crate::network::NetworkError;
use crate::{LearnError, single};

/// From this many rows times weights on, an error is measured in f32.
const SINGLE_PRECISION_WORK: usize = 100_000_000;
/// Of many more training rows than this, an even sample of at least this many is measured. They
/// would otherwise cost a third as much as a pass over minibatches.
const TRAINING_SAMPLE: usize = 100_000;

/// When training ends. The defaults are those of `trainlm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stopping {
    /// After this many epochs.
    pub epochs: usize,
    /// At this training error.
    pub goal: f64,
    /// After the epoch in which this time runs out.
    pub seconds: f64,
    /// After this many epochs in a row with a validation error above the best. With `None`
    /// the validation rows have no say, and the last weights are kept.
    pub max_fail: Option<usize>,
}

impl Default for Stopping {
    fn default() -> Stopping {
        Stopping { epochs: 1000, goal: 0.0, seconds: f64::INFINITY, max_fail: Some(6) }
    }
}

/// One training run.
pub struct Supervisor<'a> {
    /// The method's name, for the record.
    pub method: &'a str,
    /// The training, validation and test rows.
    pub samples: &'a [Samples; 3],
    /// Turns a mean squared error of scaled outputs into the units of the record and the goal.
    pub error_scale: f64,
    /// When to stop.
    pub limits: Stopping,
}

impl Supervisor<'_> {
    /// Trains the network and leaves its best weights in it. `watch` sees every epoch, and
    /// returns false to interrupt.
    pub fn run(
        &self,
        network: &mut Network,
        optimiser: &mut dyn Optimiser,
        watch: &mut dyn FnMut(&Epoch) -> bool,
    ) -> Result<TrainingHistory, LearnError> {
        let shape = network.clone();
        let measure = |weights: &[f64], known: Option<f64>, step: Step| {
            let error = |part: usize, stride: usize| mean_error(&shape, weights, &self.samples[part], stride);
            let stride = (self.samples[0].rows / TRAINING_SAMPLE).max(1);
            let errors = [known.or_else(|| error(0, stride)), error(1, 1), error(2, 1)];
            let [train, validation, test] = errors.map(|error| error.map(|error| error * self.error_scale));
            let finite = [validation, test].into_iter().flatten().all(f64::is_finite);
            let train = train.filter(|train| finite && train.is_finite())?;
            Some(Epoch { epoch: 0, seconds: 0.0, train, validation, test, failures: 0, step })
        };
        let merit = |epoch: &Epoch| epoch.validation.unwrap_or(epoch.train);

        let mut weights = network.weights.clone();
        let mut last = measure(&weights, None, Step::default()).ok_or(LearnError::Overflow)?;
        let (mut best, mut epochs, start) = (last, vec![last], Instant::now());
        let stop = loop {
            let go_on = watch(&last);
            if let Some(stop) = self.reason_to_stop(&last).or((!go_on).then_some(Stop::Interrupted)) {
                break stop;
            }
            let step = optimiser.epoch(&mut weights);
            let next = match step
                .and_then(|step| measure(&weights, optimiser.error(), step).ok_or(Stop::Diverged))
            {
                Ok(next) => next,
                Err(stop) => break stop,
            };
            let failed = next.validation > best.validation && self.limits.max_fail.is_some();
            let failures = if failed { last.failures + 1 } else { 0 };
            last = Epoch { epoch: epochs.len(), seconds: start.elapsed().as_secs_f64(), failures, ..next };
            epochs.push(last);
            if self.limits.max_fail.is_none() || merit(&last) < merit(&best) {
                best = last;
                network.weights.copy_from_slice(&weights);
            }
        };
        Ok(TrainingHistory { method: self.method.into(), epochs, best_epoch: best.epoch, stop })
    }

    fn reason_to_stop(&self, last: &Epoch) -> Option<Stop> {
        let reasons = [
            (last.train <= self.limits.goal, Stop::Goal),
            (last.epoch >= self.limits.epochs, Stop::Epochs),
            (last.seconds >= self.limits.seconds, Stop::Time),
            (self.limits.max_fail.is_some_and(|allowed| last.failures >= allowed), Stop::Validation),
        ];
        reasons.into_iter().find(|reason| reason.0).map(|reason| reason.1)
    }
}

/// The mean squared error of a network of this shape; `None` without rows. A large job is done in
/// f32 and on one row in `stride`, unless its numbers are beyond the range of f32.
fn mean_error(shape: &Network, weights: &[f64], samples: &Samples, stride: usize) -> Option<f64> {
    let is_large = samples.rows.saturating_mul(weights.len()) >= SINGLE_PRECISION_WORK;
    let quick = is_large.then(|| single::mean_error(&shape.layers(), weights, samples, stride));
    quick.filter(|error| error.is_finite()).or_else(|| NetworkError::new(shape, samples).mean_error(weights))
}
