//! Fitting one member of a committee.

use makool_data::Rng as Generator;
use makool_model::training::{Optimiser, Stop};
use makool_model::{Activation, Loss, Member, Network, Samples};
use rand::prelude::*;

use super::features::Features;
use super::recipe::Plan;
use crate::kronecker;
use crate::lm::{Noise, Settings};
use crate::network::{self, Sampling};

/// Each stage starts from no more than this damping.
const FIRST_MU: f64 = 0.01;
/// The share of the epochs that come after the last rescaling, and the fewest that a stage is worth.
const LAST_STAGE: f64 = 0.35;
const STAGE_EPOCHS: usize = 4;

/// What one network is fitted to.
pub(super) struct Lesson<'a> {
    pub samples: &'a Samples,
    /// Those of them that it may see, in a random order.
    pub rows: &'a [usize],
    /// About the share of the targets' variance that no member can explain.
    pub noise: f64,
    pub seed: u64,
}

/// The member, and whether it has had all its epochs. After each, `go_on` is asked whether to.
pub(super) fn fit(plan: &Plan, lesson: &Lesson, go_on: &dyn Fn() -> bool) -> (Member, bool) {
    let recipe = &plan.recipe;
    let mut rng = Generator::seed_from_u64(lesson.seed);
    let mut features = Features::new(lesson.samples, lesson.rows, plan, &mut rng);
    let mut samples = features.encode(lesson.samples, lesson.rows);
    let mut network = fresh_network(plan, &samples, &mut rng);
    let noise = if samples.loss == Loss::Squared { Noise::CrossValidated } else { Noise::Unit };
    let mut settings = Settings {
        mu: if recipe.hidden.is_empty() { 0.01 * FIRST_MU } else { FIRST_MU },
        mu_decrease: 1.0 / 3.0,
        mu_increase: 4.0,
        min_gradient: 1e-10,
        decay: recipe.decay(samples.loss, lesson.noise),
        bayesian: recipe.is_bayesian.then_some(noise),
        line_search: true,
        ..Settings::default()
    };

    let rescalings = recipe.rescalings.min((plan.epochs / STAGE_EPOCHS).saturating_sub(1));
    let early = ((1.0 - LAST_STAGE) * plan.epochs as f64) as usize / rescalings.max(1);
    let mut is_whole = true;
    for stage in 0..=rescalings {
        if stage > 0 {
            features.rescale(&mut network, &mut samples, recipe.relevance_power);
        }
        let epochs = if stage < rescalings { early } else { plan.epochs - rescalings * early };
        if plan.is_exact {
            let mut trainer = network::Trainer::new(&network, &samples, settings, Sampling::Curvature);
            is_whole = run(&mut trainer, &mut network.weights, epochs, go_on);
            settings = Settings { mu: trainer.settings().mu.min(FIRST_MU), ..trainer.settings() };
        } else {
            let plan = kronecker::Plan { epochs, seed: rng.random() };
            let mut trainer = kronecker::Trainer::new(&network, &samples, settings, plan);
            is_whole = run(&mut trainer, &mut network.weights, epochs, go_on);
            settings.mu = trainer.mu().min(1.0);
        }
        if !is_whole {
            break;
        }
    }
    (features.into_member(network), is_whole)
}

/// Whether it was allowed to end. A method that can get no further ends early.
fn run(optimiser: &mut dyn Optimiser, weights: &mut [f64], epochs: usize, go_on: &dyn Fn() -> bool) -> bool {
    let mut epoch = |_| optimiser.epoch(weights).and_then(|_| go_on().then_some(()).ok_or(Stop::Interrupted));
    (0..epochs).try_for_each(&mut epoch) != Err(Stop::Interrupted)
}

/// Uniform weights, whose size follows from the variance that each layer takes in.
fn fresh_network(plan: &Plan, samples: &Samples, rng: &mut impl Rng) -> Network {
    let recipe = &plan.recipe;
    let sizes = [&[samples.inputs()], recipe.hidden, &[samples.outputs()]].concat();
    let mut network =
        Network { sizes, activation: recipe.activation, output: Activation::Linear, weights: Vec::new() };
    let squares = samples.numbers.iter().map(|value| value * value).sum::<f64>() / samples.rows as f64;
    for (number, layer) in network.layers().into_iter().enumerate() {
        let variance =
            if number == 0 { squares + samples.one_hot_columns() as f64 } else { layer.inputs as f64 };
        let (size, bias) = match number {
            _ if number < recipe.hidden.len() => (recipe.start, 0.5),
            _ => (recipe.start.min(0.5), 0.0),
        };
        let size = size * (3.0 / variance.max(0.1)).sqrt();
        let sizes = std::iter::repeat_n(size, layer.inputs * layer.units)
            .chain(std::iter::repeat_n(bias, layer.units));
        network.weights.extend(sizes.map(|size| size * rng.random_range(-1.0..1.0)));
    }
    network
}
