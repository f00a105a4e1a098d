//! Training on rows that keep coming: a short round of steps on the latest of them, again and again.
//!
//! The factors, the momentum and μ pass from each round to the next.

use makool_model::{Active, Network, Samples};

use super::order::Order;
use super::schedule::{FIRST_LENGTH, Schedule};
use super::{State, Trainer};
use crate::lm::Settings;
use crate::network::{Start, initialise};
use crate::single::mean_error;

/// The first layer's A is measured again after this many steps.
const REMEASURE_STEPS: usize = 512;
/// The weight decay for each row, λ/N. It only keeps the weights of rare inputs from drifting.
const DECAY: f64 = 1e-7;

/// What one round is to do.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// The rows that it learns from, which are drawn from the window.
    pub rows: usize,
    /// The rows behind each step.
    pub batch: usize,
    /// The length of its steps, from 0 to 1.
    pub pace: f64,
}

/// A network that learns from rows as they come, in short rounds of steps on the latest of them.
pub struct Online {
    /// Its shape. The weights are in the state.
    network: Network,
    /// `None` only during a round.
    state: Option<State>,
    /// The latest rows, as a ring.
    window: Samples,
    /// The rows that have been put into the ring.
    added: usize,
    capacity: usize,
    mu: f64,
    steps: usize,
    /// Whether any step has been good enough to stand.
    under_way: bool,
}

/// Moves the weights of each column's level 0 into the biases, which changes no output.
fn zero_baselines(network: &mut Network, samples: &Samples) {
    let Active::Levels { firsts, .. } = &samples.active else { return };
    let layer = network.layers()[0];
    let (weights, biases) = network.weights[layer.weights()].split_at_mut(layer.inputs * layer.units);
    let ends = firsts.iter().skip(1).map(|&first| first as usize).chain([samples.one_hot_inputs]);
    for (&first, end) in firsts.iter().zip(ends) {
        let column = &mut weights[first as usize * layer.units..end * layer.units];
        let baseline = column[..layer.units].to_vec();
        column.iter_mut().zip(baseline.iter().cycle()).for_each(|(weight, base)| *weight -= base);
        biases.iter_mut().zip(baseline).for_each(|(bias, base)| *bias += base);
    }
}

impl Online {
    /// Starts from the network's weights, or from random ones if it has none, and from an earlier μ if there is one. `blank` has the columns of the
    /// rows, and no rows. The window keeps the latest `capacity`.
    pub fn new(mut network: Network, blank: Samples, capacity: usize, mu: Option<f64>, seed: u64) -> Online {
        if network.weights.is_empty() {
            initialise(&mut network, &blank, Start::Small, seed);
        }
        zero_baselines(&mut network, &blank);
        Online {
            state: Some(State::new(&network.layers(), &network.weights, seed)),
            network,
            window: Samples { has_baselines: true, ..blank },
            added: 0,
            capacity,
            mu: mu.unwrap_or(Settings::default().mu),
            steps: 0,
            under_way: mu.is_some(),
        }
    }

    /// Puts rows in the window, in place of the oldest. Their number must always be the same, and divide its capacity.
    pub fn add(&mut self, rows: &Samples) {
        self.window.overwrite(self.added % self.capacity, rows);
        self.added += rows.rows;
    }

    /// Takes the steps of one round. The window must not be empty.
    pub fn learn(&mut self, round: Round) {
        let Some(mut state) = self.state.take() else { return };
        let samples = &self.window;
        let batches = round.rows.div_ceil(round.batch);
        let order = Order::new(samples.rows, &mut state.rng);
        if self.steps == 0 || self.steps % REMEASURE_STEPS < batches {
            state.measure_first(samples, &order);
        }
        let decay = DECAY * samples.rows as f64;
        let settings = Settings { mu: self.mu, decay, ..Settings::default() };
        let schedule = Schedule::steady(round.rows, batches, round.pace * FIRST_LENGTH, self.steps);
        let mut trainer =
            Trainer::from_state(state, &self.network.layers(), samples, &order, settings, schedule);
        trainer.control.under_way = self.under_way;
        let mut done = 0;
        while let Some(stretch) = trainer.schedule.stretch_from(done) {
            done = stretch.end;
            trainer.stretch(&order, stretch);
        }
        self.mu = trainer.control.mu().min(settings.mu_max);
        self.under_way = trainer.control.under_way;
        self.steps += batches;
        self.state = Some(trainer.state);
    }

    /// The mean squared error of the network as it is now, on any rows.
    pub fn error(&self, rows: &Samples) -> f64 {
        mean_error(&self.network.layers(), &self.network().weights, rows, 1)
    }

    /// The damping after the last round.
    pub fn mu(&self) -> f64 {
        self.mu
    }

    /// The network as it is now.
    pub fn network(&self) -> Network {
        let weights = self.state.iter().flat_map(|state| &*state.descent.weights);
        let Network { sizes, activation, output, .. } = &self.network;
        Network {
            sizes: sizes.clone(),
            activation: *activation,
            output: *output,
            weights: weights.map(|&weight| weight.into()).collect(),
        }
    }
}
