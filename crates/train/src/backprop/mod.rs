//! First-order training on burn: Adam, and the papers' standard back-propagation.
//!
//! The networks, the objective (SSE + λ·SSW)/N and the model file are those of
//! Levenberg-Marquardt. The arithmetic is f32.

mod layer;

use burn_backend::AutodiffBackend;
use burn_backend::ops::FloatTensorOps;
use layer::{cells, dense, matrix};
use makool_model::training::{Optimiser, Step, Stop};
use makool_model::{Layer, Network, Samples};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use crate::loss::{Outputs, link};
use crate::{Method, Setup};

#[cfg(feature = "flex")]
type Cpu = burn_flex::Flex;
#[cfg(not(feature = "flex"))]
#[expect(deprecated, reason = "burn-ndarray is the default; the feature `flex` selects its successor")]
type Cpu = burn_ndarray::NdArray;
/// The backend is named here, not chosen at run time, so that only the operations in use are compiled.
type Burn = burn_autodiff::Autodiff<Cpu>;
type Tensor = burn_backend::tensor::FloatTensor<Burn>;

/// The rows whose inputs are written out at once, however large the batch.
const CHUNK: usize = 8192;
/// How much of Adam's two running means is kept in each step.
const BETAS: [f32; 2] = [0.9, 0.999];
/// Keeps Adam from dividing by zero.
const EPSILON: f32 = 1e-8;

/// Trains a network by `adam` or `sgd`.
pub struct Trainer<'a> {
    layers: Vec<Layer>,
    samples: &'a Samples,
    setup: Setup<'a>,
    learning_rate: f64,
    /// For each weight, the running sums of its slope and of that slope's square.
    moments: Vec<[f32; 2]>,
    steps: i32,
    order: Vec<usize>,
    rng: Xoshiro256PlusPlus,
}

impl<'a> Trainer<'a> {
    /// Only the network's shape counts, not its weights. `seed` orders the rows.
    pub fn new(network: &Network, samples: &'a Samples, setup: Setup<'a>, seed: u64) -> Trainer<'a> {
        Trainer {
            layers: network.layers(),
            samples,
            setup,
            learning_rate: setup.learning_rate(),
            moments: vec![[0.0; 2]; network.weight_count()],
            steps: 0,
            order: (0..samples.rows).collect(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// The gradient of the objective, estimated on one batch.
    fn gradient(&self, weights: &[f32], batch: &[usize]) -> Vec<f32> {
        let samples = self.samples;
        let pull = (2.0 * self.setup.decay() / samples.targets.len() as f64) as f32;
        let share = 1.0 / (batch.len() * samples.outputs()) as f32;
        let mut gradient: Vec<f32> = weights.iter().map(|weight| pull * weight).collect();
        for rows in batch.chunks(CHUNK) {
            let slopes = self.error_gradient(weights, rows);
            gradient.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += share * slope);
        }
        gradient
    }

    /// The derivatives by all weights of the cost of `rows`.
    fn error_gradient(&self, weights: &[f32], rows: &[usize]) -> Vec<f32> {
        let samples = self.samples;
        let narrow = |cell: f64| cell as f32;
        let inputs = rows.iter().flat_map(|&row| samples.dense(row)).map(narrow).collect();
        let mut values = Burn::from_inner(matrix(rows.len(), inputs));
        let mut leaves = Vec::new();
        for &layer in &self.layers {
            let own =
                Burn::from_inner(matrix(layer.inputs + 1, weights[layer.weights()].into())).require_grad();
            values = dense(layer, values, own.clone(), &weights[layer.weights()]);
            leaves.push(own);
        }
        let slopes = self.output_slopes(cells(values.clone().into_parts().0), rows);
        let slopes = Burn::from_inner(matrix(rows.len(), slopes));
        let mut gradients = Burn::float_sum(Burn::float_mul(values, slopes)).backward();
        leaves
            .iter()
            .filter_map(|leaf| leaf.grad_remove(&mut gradients))
            .map(cells)
            .collect::<Vec<_>>()
            .concat()
    }

    /// The derivatives of the cost of `rows` by their outputs.
    fn output_slopes(&self, mut values: Vec<f32>, rows: &[usize]) -> Vec<f32> {
        let (loss, units) = (self.samples.loss, self.samples.outputs());
        let [targets, scales] = [&self.samples.targets, &self.samples.scales].map(|cells| {
            let own = rows.iter().filter_map(|row| cells.get(row * units..(row + 1) * units));
            own.flatten().map(|&cell| cell as f32).collect::<Vec<_>>()
        });
        link(loss, units, &mut values);
        let mut slopes = vec![0.0; values.len()];
        Outputs { loss, units, values: &values }.errors(&targets, &scales, &mut slopes);
        slopes.iter_mut().zip(scales).for_each(|(slope, scale)| *slope *= scale);
        slopes.into_iter().map(|slope| 2.0 * slope).collect()
    }

    fn step(&mut self, weights: &mut [f32], gradient: &[f32]) {
        self.steps = self.steps.saturating_add(1);
        let rate = self.learning_rate as f32;
        let is_sgd = self.setup.request.method() == Method::Sgd;
        let momentum = self.setup.request.momentum.unwrap_or(0.0) as f32;
        let [first_bias, second_bias] = BETAS.map(|beta| 1.0 - beta.powi(self.steps));
        for ((weight, slope), [first, second]) in weights.iter_mut().zip(gradient).zip(&mut self.moments) {
            if is_sgd {
                *first = momentum * *first + slope;
                *weight -= rate * *first;
            } else {
                *first += (1.0 - BETAS[0]) * (slope - *first);
                *second += (1.0 - BETAS[1]) * (slope * slope - *second);
                *weight -= rate * (*first / first_bias) / ((*second / second_bias).sqrt() + EPSILON);
            }
        }
    }
}

impl Optimiser for Trainer<'_> {
    fn epoch(&mut self, weights: &mut [f64]) -> Result<Step, Stop> {
        self.order.shuffle(&mut self.rng);
        let mut current: Vec<f32> = weights.iter().map(|&weight| weight as f32).collect();
        let mut total = vec![0.0; weights.len()];
        let order = self.order.clone();
        let batches = order.chunks(self.setup.batch());
        for batch in batches.clone() {
            let gradient = self.gradient(&current, batch);
            total.iter_mut().zip(&gradient).for_each(|(sum, &slope)| *sum += f64::from(slope));
            self.step(&mut current, &gradient);
        }
        self.learning_rate *= self.setup.rate_decay();

        let length = total.iter().map(|slope| slope * slope).sum::<f64>().sqrt();
        if !length.is_finite() || !current.iter().all(|weight| weight.is_finite()) {
            return Err(Stop::Diverged);
        }
        weights.iter_mut().zip(current).for_each(|(weight, next)| *weight = next.into());
        Ok(Step { gradient: Some(length / batches.len() as f64), ..Step::default() })
    }
}
