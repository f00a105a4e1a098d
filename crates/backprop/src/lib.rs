//! First-order training on burn: Adam, and the papers' standard back-propagation.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.
//!
//! The networks, the objective (SSE + λ·SSW)/N and the model file are those of
//! Levenberg-Marquardt. The arithmetic is f32.

mod tensors;

use burn::optim::momentum::MomentumConfig;
use burn::optim::{AdamConfig, Optimizer, SgdConfig};
use burn::tensor::Tensor;
use makool_model::training::{Optimiser, Step, Stop};
use makool_model::{Network, Samples};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use tensors::Graph;
pub use tensors::output_gradient;

/// The rows whose inputs are written out at once, however large the batch.
const CHUNK: usize = 8192;

/// How a gradient becomes a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    /// Kingma and Ba's method.
    Adam,
    /// Gradient descent.
    Sgd {
        /// The share of the last step that is repeated.
        momentum: f64,
    },
}

/// The settings of a run.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The method.
    pub rule: Rule,
    /// The learning rate of the first epoch.
    pub learning_rate: f64,
    /// Its factor after each epoch.
    pub rate_decay: f64,
    /// The rows behind each step.
    pub batch: usize,
    /// The weight decay λ.
    pub decay: f64,
    /// The seed of the order of the rows.
    pub seed: u64,
}

/// Starts training on `samples`. Only the network's shape counts, not its weights.
pub fn trainer<'a>(network: &Network, samples: &'a Samples, settings: Settings) -> Box<dyn Optimiser + 'a> {
    match settings.rule {
        Rule::Adam => {
            Trainer::boxed(network, samples, settings, AdamConfig::new().with_epsilon(1e-8).build())
        }
        Rule::Sgd { momentum } => {
            let momentum =
                (momentum > 0.0).then(|| MomentumConfig::new().with_momentum(momentum).with_dampening(0.0));
            Trainer::boxed(network, samples, settings, SgdConfig::new().with_momentum(momentum).build())
        }
    }
}

struct Trainer<'a, O: Optimizer> {
    graph: Graph<'a>,
    settings: Settings,
    rule: O,
    state: Option<O::State<1>>,
    order: Vec<usize>,
    rng: Xoshiro256PlusPlus,
}

impl<'a, O: Optimizer + 'a> Trainer<'a, O> {
    fn boxed(
        network: &Network,
        samples: &'a Samples,
        settings: Settings,
        rule: O,
    ) -> Box<dyn Optimiser + 'a> {
        let order = (0..samples.rows).collect();
        let rng = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
        Box::new(Trainer { graph: Graph::new(network, samples), settings, rule, state: None, order, rng })
    }

    /// The gradient of the objective, estimated on one batch.
    fn gradient(&self, weights: &Tensor<1>, batch: &[usize]) -> Tensor<1> {
        let samples = self.graph.samples;
        let pull = weights.clone() * (2.0 * self.settings.decay / samples.targets.len() as f64);
        batch.chunks(CHUNK).fold(pull, |sum, rows| {
            sum + self.graph.gradient(weights, rows, |outputs| {
                let errors = self.graph.residuals(outputs, rows);
                errors.square().sum() / (batch.len() * samples.outputs()) as f64
            })
        })
    }
}

impl<O: Optimizer> Optimiser for Trainer<'_, O> {
    fn epoch(&mut self, weights: &mut [f64]) -> Result<Step, Stop> {
        self.order.shuffle(&mut self.rng);
        let mut current = self.graph.tensor(weights);
        let mut total = current.zeros_like();
        let batches = self.order.chunks(self.settings.batch);
        for batch in batches.clone() {
            let gradient = self.gradient(&current, batch);
            total = total + gradient.clone();
            (current, self.state) =
                self.rule.step(self.settings.learning_rate, current, gradient, self.state.take());
        }
        self.settings.learning_rate *= self.settings.rate_decay;

        let length = tensors::values(total).iter().map(|slope| slope * slope).sum::<f64>().sqrt();
        let next = tensors::values(current);
        if !next.iter().chain([&length]).all(|value| value.is_finite()) {
            return Err(Stop::Diverged);
        }
        weights.copy_from_slice(&next);
        Ok(Step { gradient: Some(length / batches.len() as f64), ..Step::default() })
    }
}
