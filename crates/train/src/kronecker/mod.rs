//! Levenberg-Marquardt on minibatches, with JᵀJ in Kronecker factors.
//!
//! It minimises the same (SSE + λ·SSW)/N as [`lm`](crate::lm), by the same damped Gauss-Newton step,
//! but a step costs about as much as a gradient. An epoch is one pass over the rows in a fresh
//! order, in *stretches* of a few steps. Before each stretch the factors are measured again, and after
//! it μ is adapted or the stretch is taken back. The steps' length falls to zero over the planned
//! epochs, which averages out the noise of the batches.

mod batch;
mod control;
mod descent;
mod factors;
mod moments;
mod online;
mod order;
mod schedule;
mod sparse;

use std::ops::Range;

use batch::Batch;
use control::{Control, Trial};
use descent::Descent;
use factors::Factors;
use makool_model::training::{Optimiser, Step, Stop};
use makool_model::{Layer, Network, Samples};
pub use online::{Online, Round};
use order::Order;
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use schedule::{FIRST_LENGTH, Schedule};

use crate::lm::Settings;
use crate::single::buffer::Buffer;

/// The most rows that the first layer's A is measured on.
const INPUT_ROWS: usize = 1 << 15;
/// The most rows that the other factors are measured on before a stretch.
const FACTOR_ROWS: usize = 512;
/// An epoch's result is a running mean of the weights over about this last share of its steps.
const AVERAGED_SHARE: f32 = 0.125;

/// What a run must know from its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The epochs over which the steps shrink. Any further ones take very short steps.
    pub epochs: usize,
    /// The seed of the rows' order.
    pub seed: u64,
}

/// All that training has found out, apart from μ. It outlives any one set of rows.
struct State {
    rng: Xoshiro256PlusPlus,
    factors: Factors,
    descent: Descent,
    /// Room for the weights of a [`Trial`].
    trial: Buffer,
}

impl State {
    /// At rest at these weights, with nothing measured.
    fn new(layers: &[Layer], weights: &[f64], seed: u64) -> State {
        State {
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            factors: Factors::new(layers),
            descent: Descent::new(layers, weights),
            trial: Buffer::zeros(weights.len()),
        }
    }

    /// Measures the first layer's A on the first rows of an order.
    fn measure_first(&mut self, samples: &Samples, order: &Order) {
        let rows: Vec<usize> = order.rows(0..samples.rows.min(INPUT_ROWS)).collect();
        self.factors.measure_first(samples, &rows, &mut self.rng);
    }
}

/// See the [module](self).
pub struct Trainer<'a> {
    samples: &'a Samples,
    settings: Settings,
    schedule: Schedule,
    state: State,
    batch: Batch<'a>,
    control: Control<'a>,
}

impl<'a> Trainer<'a> {
    /// Starts from the network's weights, and keeps its own copy of them: an epoch writes its
    /// result but reads nothing. `bayesian` and `line_search` in the settings do not apply.
    /// There must be at least one row.
    pub fn new(network: &Network, samples: &'a Samples, settings: Settings, plan: Plan) -> Trainer<'a> {
        let layers = network.layers();
        let mut state = State::new(&layers, &network.weights, plan.seed);
        let order = Order::new(samples.rows, &mut state.rng);
        state.measure_first(samples, &order);
        Trainer::from_state(
            state,
            &layers,
            samples,
            &order,
            settings,
            Schedule::new(samples.rows, plan.epochs),
        )
    }

    /// The damping as it is now.
    pub fn mu(&self) -> f64 {
        self.control.mu()
    }

    /// Goes on from a state, and watches the first rows of `order`.
    fn from_state(
        state: State,
        layers: &[Layer],
        samples: &'a Samples,
        order: &Order,
        settings: Settings,
        schedule: Schedule,
    ) -> Trainer<'a> {
        let batch = Batch::new(layers, samples, schedule.places(0).len());
        let control = Control::new(layers, samples, order, settings, &state.descent.weights);
        Trainer { samples, settings, schedule, state, batch, control }
    }

    /// One pass over the rows, which leaves the mean of its last weights in `weights`.
    fn pass(&mut self, weights: &mut [f64]) -> Result<Step, Stop> {
        let order = Order::new(self.schedule.rows(), &mut self.state.rng);
        let mut mean = self.control.kept().to_vec();
        let mut gradient = None;
        let mut done = 0;
        while let Some(batches) = self.schedule.stretch_from(done) {
            if self.control.mu() > self.settings.mu_max {
                return Err(Stop::Mu);
            }
            done = batches.end;
            let share = batches.len() as f32 / (AVERAGED_SHARE * self.schedule.batches() as f32);
            self.stretch(&order, batches);
            if *gradient.get_or_insert_with(|| self.state.descent.gradient()) <= self.settings.min_gradient {
                return Err(Stop::Gradient);
            }
            for (mean, weight) in mean.iter_mut().zip(self.control.kept()) {
                *mean += share.min(1.0) * (weight - *mean);
            }
        }
        weights.iter_mut().zip(mean).for_each(|(weight, mean)| *weight = f64::from(mean));
        Ok(Step {
            gradient: gradient.filter(|length| length.is_finite()),
            mu: Some(self.control.mu()),
            effective_weights: None,
        })
    }

    /// Takes a step for each of some batches, and then has them judged.
    fn stretch(&mut self, order: &Order, batches: Range<usize>) {
        let first = self.schedule.places(batches.start).start;
        let rows: Vec<usize> = order.rows(first..first + self.schedule.rows().min(FACTOR_ROWS)).collect();
        self.state.factors.measure(self.samples, &self.state.descent.weights, &rows, &mut self.state.rng);
        self.state.factors.invert(self.control.mu() + self.control.decay());

        for number in batches.start..batches.end - 1 {
            self.step(order, number);
        }
        self.state.trial.copy_from_slice(&self.state.descent.weights);
        let error = self.step(order, batches.end - 1);
        let trial = self.try_plain_step(error);
        if !self.control.judge(&self.state.descent.weights, &trial) {
            self.state.descent.reset(self.control.kept());
        }
    }

    /// One step. Returns its batch's mean squared error before it.
    fn step(&mut self, order: &Order, number: usize) -> f64 {
        let error =
            self.batch.differentiate(&self.state.descent.weights, order, self.schedule.places(number));
        self.state.descent.step(
            &self.batch,
            &self.state.factors,
            self.control.decay(),
            self.schedule.next_length(),
        );
        error
    }

    /// Takes the last batch's step again from the weights in `trial`, where it had this `error`, but
    /// without momentum and at the first length. For the step -ℓs and the gradient 2g, the damped model
    /// predicts a decrease of ℓ(2 - ℓ)·gᵀs.
    fn try_plain_step(&mut self, error: f64) -> Trial {
        let length = FIRST_LENGTH;
        let before = error + self.control.penalty(&self.state.trial);
        self.state.descent.step_plainly(length, &mut self.state.trial);
        let after = self.batch.error(&self.state.trial) + self.control.penalty(&self.state.trial);
        Trial { before, after, predicted: length * (2.0 - length) * self.state.descent.slope() }
    }
}

impl Optimiser for Trainer<'_> {
    /// The gradient that it reports and stops by is that of the last batch of its first stretch.
    fn epoch(&mut self, weights: &mut [f64]) -> Result<Step, Stop> {
        // A step forks three times, and only within the pool does a fork wake no sleeping thread.
        rayon::scope(|_| self.pass(weights))
    }
}
