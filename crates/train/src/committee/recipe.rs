//! The sorts of member that a committee is chosen from, and how much work each gets on a table of some size.
//!
//! The figures were tuned on splits 0 to 9 of the sets of `scripts/bench_defaults.py`.

use makool_model::{Activation, Loss, Samples};

use crate::network::CURVATURE_ROWS;

/// A recipe's exact epochs may take about this many operations over all its fits, which is some seconds of one core.
const EXACT_WORK: f64 = 1.3e11;
/// Kronecker LM passes over about this many rows at most, unless that is fewer than [`MIN_PASSES`] passes.
const PASSED_ROWS: usize = 1_000_000;
const MIN_PASSES: usize = 3;
/// Up to this many rows, a tiny network is tried too.
const FEW_ROWS: usize = 250;
/// From this many rows on, one network of each sort is enough.
const MANY_ROWS: usize = 100_000;
/// The ramps of a network together: at most this many over its rows, and one for each few rows, within these bounds.
const RAMP_CELLS: usize = 8_000_000;
const ROWS_PER_RAMP: usize = 4;
const RAMPS: [usize; 2] = [64, 600];

/// How many ramps each number gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ramps {
    None,
    Few,
    /// More with more rows.
    Many,
}

/// How a member is shaped and trained.
#[derive(Clone, Copy, Debug)]
pub(super) struct Recipe {
    pub hidden: &'static [usize],
    pub activation: Activation,
    ramps: Ramps,
    /// The factor of each standardised number. With weight decay, it says how much those count beside the ramps.
    pub number_scale: f64,
    /// The size of the starting weights, where 1 keeps the variance from layer to layer.
    pub start: f64,
    /// λ over the variance of the noise, and then λ itself for cross-entropy.
    decay: [f64; 2],
    /// Whether exact LM estimates λ anew in each epoch.
    pub is_bayesian: bool,
    /// How often training pauses to rescale each input by its relevance, and the power of that relevance.
    pub rescalings: usize,
    pub relevance_power: f64,
    /// The epochs of exact LM, which is used if it has any and is affordable, and those of Kronecker LM.
    epochs: [usize; 2],
    networks: usize,
}

const WIDE: Recipe = Recipe {
    hidden: &[64, 32],
    activation: Activation::Relu,
    ramps: Ramps::None,
    number_scale: 1.0,
    start: 1.0,
    decay: [6.0, 1.0],
    is_bayesian: false,
    rescalings: 0,
    relevance_power: 0.25,
    epochs: [0, 20],
    networks: 2,
};

/// A straight line, or for classes logistic regression.
pub(super) const LINE: Recipe = Recipe {
    hidden: &[],
    start: 0.0,
    decay: [1.0, 0.5],
    is_bayesian: true,
    epochs: [10, 20],
    networks: 1,
    ..WIDE
};

/// A simple law in a short table of numbers, where even Bayesian regularisation leaves a larger network too free.
const TINY: Recipe = Recipe { hidden: &[4, 2], rescalings: 0, networks: 3, ..NETWORKS[0] };

/// The recipes for these rows, apart from the line.
pub(super) fn for_rows(samples: &Samples) -> Vec<Recipe> {
    let is_short = samples.loss == Loss::Squared && samples.rows <= FEW_ROWS;
    is_short.then_some(TINY).into_iter().chain(NETWORKS).collect()
}

/// Those for every table. Each takes the noise from the best before it, and when time is short, the last ones get it.
const NETWORKS: [Recipe; 5] = [
    // Smooth laws with little noise.
    Recipe {
        hidden: &[12, 6],
        activation: Activation::Tanh,
        decay: [1.0, 0.3],
        is_bayesian: true,
        rescalings: 1,
        epochs: [50, 30],
        networks: 1,
        ..WIDE
    },
    // Smooth laws of many inputs at once.
    Recipe { activation: Activation::Tanh, start: 0.7, decay: [4.0, 0.3], epochs: [0, 32], ..WIDE },
    // Steps and kinks in a few inputs.
    Recipe {
        hidden: &[24, 12],
        activation: Activation::Tanh,
        ramps: Ramps::Many,
        number_scale: 0.5,
        start: 0.6,
        decay: [20.0, 0.5],
        rescalings: 3,
        relevance_power: 0.4,
        epochs: [20, 24],
        ..WIDE
    },
    // Much noise, which the mean of several rough networks stands best.
    Recipe { ramps: Ramps::Few, networks: 3, ..WIDE },
    // Fine detail, as trees find it.
    Recipe { ramps: Ramps::Many, start: 0.4, decay: [12.0, 1.0], rescalings: 2, epochs: [12, 30], ..WIDE },
];

/// A recipe, as it applies to one table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub recipe: Recipe,
    /// The most ramps for each number.
    pub ramps: usize,
    pub is_exact: bool,
    pub epochs: usize,
    pub networks: usize,
    /// About the operations of one epoch of one network on all rows.
    pub epoch_work: f64,
}

impl Recipe {
    /// For these rows, if cross-validation costs as much as `trial_fits` fits to all of them, and there is time for
    /// `allowed` operations. Where that is little, Kronecker LM does more with it than a few exact epochs would.
    pub fn plan(self, samples: &Samples, trial_fits: f64, allowed: f64) -> Plan {
        let rows = samples.rows;
        let numbers = samples.inputs() - samples.one_hot_inputs;
        let wanted = match self.ramps {
            Ramps::None => 0,
            Ramps::Few => 8,
            Ramps::Many => (((rows as f64).sqrt() / 1.6) as usize).clamp(3, 64),
        };
        let ramps = wanted
            .min((RAMP_CELLS / rows).min(rows / ROWS_PER_RAMP).clamp(RAMPS[0], RAMPS[1]) / numbers.max(1));
        let ramps = if ramps < 2 || numbers == 0 { 0 } else { ramps };
        let networks = if rows < MANY_ROWS { self.networks } else { 1 };

        let sizes = [&[samples.inputs() + ramps * numbers], self.hidden, &[samples.outputs()]].concat();
        let exact = self.exact_work(&sizes, rows);
        let kronecker = kronecker_work(&sizes, rows);
        let passes = self.epochs[1].min((PASSED_ROWS / rows).max(MIN_PASSES));
        let affordable = (EXACT_WORK.min(allowed) / (exact * networks as f64 * (1.0 + trial_fits))) as usize;
        let (is_exact, epochs) = match self.epochs[0] {
            // With more inputs than rows, the dual form is the cheaper one.
            _ if exact < kronecker && sizes[0] > rows => (true, self.epochs[0].max(10)),
            // The last digits of a fit do nothing for classes.
            _ if samples.loss == Loss::CrossEntropy && !self.is_bayesian => (false, passes),
            planned @ 1.. if 3 * affordable >= 2 * planned => (true, planned.min(affordable)),
            _ => (false, passes),
        };
        Plan {
            recipe: self,
            ramps,
            is_exact,
            epochs,
            networks,
            epoch_work: if is_exact { exact } else { kronecker },
        }
    }

    /// λ, where the noise has this share of the targets' variance.
    pub fn decay(&self, loss: Loss, noise: f64) -> f64 {
        match loss {
            Loss::Squared => self.decay[0] * noise,
            Loss::CrossEntropy => self.decay[1],
        }
    }

    fn exact_work(&self, sizes: &[usize], rows: usize) -> f64 {
        let weights: f64 = layers(sizes).map(|(inputs, units)| inputs * units).sum();
        let outputs = sizes[sizes.len() - 1] as f64;
        let residuals = rows as f64 * outputs;
        let factorisations = if self.is_bayesian { 3.0 } else { 1.0 };
        let sum = if residuals < weights {
            residuals.powi(2) * layers(sizes).map(|(inputs, units)| inputs + units).sum::<f64>()
        } else {
            residuals.min(CURVATURE_ROWS as f64 * weights * outputs) * weights.powi(2)
        };
        sum + factorisations * residuals.min(weights).powi(3) / 3.0 + 30.0 * rows as f64 * weights
    }
}

/// Each layer's inputs with the bias, and its units.
fn layers(sizes: &[usize]) -> impl Iterator<Item = (f64, f64)> {
    sizes.windows(2).map(|pair| (pair[0] as f64 + 1.0, pair[1] as f64))
}

/// In operations of f64, of which one costs two of f32.
fn kronecker_work(sizes: &[usize], rows: usize) -> f64 {
    let steps = (rows as f64).sqrt() / 2.0;
    let layer = |(inputs, units): (f64, f64)| {
        inputs * units * (3.0 * rows as f64 + steps * (inputs + units)) + inputs.powi(3) + 100.0 * rows as f64
    };
    layers(sizes).map(layer).sum()
}

impl Plan {
    /// What it makes, in a few words that no other recipe has. On a short table, the last two come to the same shape.
    pub fn name(&self, loss: Loss) -> String {
        let is_fine = self.recipe.activation == Activation::Relu && self.recipe.ramps == Ramps::Many;
        format!("{}{}", self.shape(loss), if is_fine { " for fine detail" } else { "" })
    }

    /// The layers and the ramps of its networks.
    pub fn shape(&self, loss: Loss) -> String {
        let [first, second] = self.recipe.hidden else {
            return if loss == Loss::Squared { "a straight line" } else { "logistic regression" }.into();
        };
        let ramps = if self.ramps == 0 { String::new() } else { format!(" with {} ramps", self.ramps) };
        format!("{first}-{second} {}{ramps}", self.recipe.activation.name())
    }

    /// About the operations of fitting all its networks to all rows.
    pub fn work(&self) -> f64 {
        self.epoch_work * (self.epochs * self.networks) as f64
    }

    /// With no more than this share of its work; `None` if too little would be left to learn anything.
    pub fn cut(self, share: f64) -> Option<Plan> {
        let allowed = (share.min(1.0) * (self.epochs * self.networks) as f64) as usize;
        let networks = (allowed / self.epochs).max(1);
        let epochs = self.epochs.min(allowed);
        (epochs >= self.epochs.div_ceil(5)).then_some(Plan { epochs, networks, ..self })
    }
}
