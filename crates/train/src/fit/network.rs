//! Training a network, by any method and from any number of seeds.

use makool_data::Observer;
use makool_data::text::significant;
use makool_model::training::{Epoch, Stop, TrainingHistory};
use makool_model::{Activation, Body, Card, Fitting, LearnedModel, Loss, Model, Network, Samples, Target};

use super::{Design, Fitted, Restarts, Scatter, Task};
use crate::blend::Blend;
use crate::network::initialise;
use crate::supervise::Supervisor;
use crate::{LearnError, Method, Setup, Training};

impl Task<'_> {
    /// Trains a network or a committee, from fresh weights or from those of `start`.
    pub fn train(
        &self,
        training: &Training,
        start: Option<&Model>,
        observer: &dyn Observer,
    ) -> Result<Fitted, LearnError> {
        training.check()?;
        if training.wants_committee(self.learned.is_some(), start) {
            return self
                .with_folds(observer, &|task, observer| task.fit_committee(training, start, observer));
        }
        let setup = Setup::new(training, self.learned);
        self.with_folds(observer, &|task, observer| task.fit_network(setup, start, observer))
    }

    fn fit_network(
        &self,
        setup: Setup,
        start: Option<&Model>,
        observer: &dyn Observer,
    ) -> Result<Fitted, LearnError> {
        let method = setup.request.method();
        let restarts = setup.request.restarts.unwrap_or(1);
        let mut split = self.split()?;
        // Like `trainbr`, train on validation rows that decide nothing. A learned model is calibrated on them.
        if method == Method::Br
            && setup.stopping().max_fail.is_none()
            && restarts == 1
            && self.learned.is_none()
        {
            split.drop_validation();
        }
        let mut design = self.design(split, start, observer)?;
        self.describe_targets(&mut design, setup.request, start)?;
        let Design { card, division, .. } = &design;
        let blank = match start.map(|model| &model.body) {
            Some(Body::Network(network)) => network.clone(),
            Some(Body::Classifier(_) | Body::Committee(_)) => return Err(LearnError::WarmStart),
            None => self.blank_network(card, setup),
        };
        setup.check_memory(&blank.sizes, division.parts[0].len())?;
        if restarts > 1 && division.parts[1].is_empty() {
            return Err(LearnError::NoValidation);
        }
        let mut samples = self.encode(&design)?;
        if let Some(radii) =
            own_units(&card.coding.target).filter(|_| method == Method::Gd && card.loss == Loss::Squared)
        {
            samples.iter_mut().for_each(|samples| samples.scale(|_, output| radii[output]));
        }

        let mut best = None::<Fitted>;
        let mut runs = Vec::new();
        for seed in (0..restarts).map(|restart| self.seed.wrapping_add(restart)) {
            let mut network = blank.clone();
            let mut card = card.clone();
            if start.is_none() {
                initialise(&mut network, &samples[0], setup.start(), seed);
            }
            card.recipe.seed = seed;
            let history = supervise(&mut network, &card, &samples, setup, observer)?;
            let stop = history.stop;
            if card.loss == Loss::CrossEntropy && samples[1].rows > 0 {
                calibrate(&mut network, &samples[1]);
            }
            if restarts == 1 {
                // No other run needs the samples, so their memory is freed before the model is measured.
                samples = Default::default();
            }
            card.history = Some(history);
            let fitted = self.finish(Model { body: Body::Network(network), card }, &design)?;
            runs.push(fitted.as_run());
            best = best
                .filter(|best| best.as_run().validation_mse <= fitted.as_run().validation_mse)
                .or(Some(fitted));
            if stop == Stop::Interrupted {
                break;
            }
        }
        let mut best = best.expect("at least one run");
        if runs.len() > 1 {
            best.restarts = Some(Restarts { picked: best.as_run().seed, scatter: Scatter::new(&best, runs) });
        }
        Ok(best)
    }

    /// A network of the right shape, without weights.
    fn blank_network(&self, card: &Card, setup: Setup) -> Network {
        let fitting = self.learned_as(card).map(LearnedModel::fitting);
        Network {
            sizes: [&[card.coding.width()], setup.hidden(), &[card.coding.target.outputs().len()]].concat(),
            activation: setup.activation(),
            output: if let Some(Fitting::Network(output)) = fitting { output } else { Activation::Linear },
            weights: Vec::new(),
        }
    }
}

/// Scales the log-odds so that the probabilities suit the validation rows best.
fn calibrate(network: &mut Network, validation: &Samples) {
    const MOST_ROWS: usize = 20_000;
    let rows: Vec<usize> = (0..validation.rows.min(MOST_ROWS)).collect();
    let outputs: Vec<f64> = rows.iter().flat_map(|&row| network.run(&validation.dense(row))).collect();
    network.amplify(Blend { truths: validation, sets: vec![&outputs], rows }.weights()[0]);
}

/// For each output, the factor that takes its error back to the target's units. `None` if the
/// square of such an error could vanish, which would end training at once.
fn own_units(target: &Target) -> Option<Vec<f64>> {
    const LEAST_RADIUS: f64 = 1e-100;
    let radii: Vec<f64> = target.ranges().iter().map(|range| range.radius()).collect();
    radii.iter().all(|&radius| radius >= LEAST_RADIUS).then_some(radii)
}

/// Trains the network until it stops, and leaves its best weights in it.
fn supervise(
    network: &mut Network,
    card: &Card,
    samples: &[Samples; 3],
    setup: Setup,
    observer: &dyn Observer,
) -> Result<TrainingHistory, LearnError> {
    let error_scale = match own_units(&card.coding.target).as_deref() {
        // The cost is twice the log loss, and its mean is taken over the outputs too.
        _ if card.loss == Loss::CrossEntropy => card.coding.target.outputs().len() as f64 / 2.0,
        // The samples of `gd` are scaled back to the targets' units already.
        Some([radius]) if setup.request.method() != Method::Gd => radius.powi(2),
        _ => 1.0,
    };
    let method = setup.request.method().name();
    let supervisor = Supervisor { method, samples, error_scale, limits: setup.stopping() };
    observer.begin(&format!("training {} by {method}", network.shape()), supervisor.limits.epochs);
    let mut watch = |epoch: &Epoch| {
        observer.advance(epoch.epoch.min(1));
        observer.status(&format!("error {}", significant(epoch.validation.unwrap_or(epoch.train))));
        !observer.interrupted()
    };
    let mut optimiser =
        setup.optimiser(network, &samples[0], card.recipe.seed, card.recipe.warm_start.is_some())?;
    supervisor.run(network, &mut *optimiser, &mut watch)
}
