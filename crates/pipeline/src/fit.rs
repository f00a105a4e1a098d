//! Fitting a network or a classifier to a data set.

use makool_learn::metrics::mean;
use makool_learn::selection::{Prepared, Selection};
use makool_learn::split::Division;
use makool_learn::supervise::Supervisor;
use makool_learn::{classifier, network};
use makool_model::assessment::Assessment;
use makool_model::text::significant;
use makool_model::training::{Epoch, Stop, TrainingHistory};
use makool_model::{Activation, Body, Card, Kind, Model, Network, Recipe, Samples, Target};
use serde_json::{Value, json};

use crate::assess::assess;
use crate::data::{Data, SplitChoice};
use crate::{Error, Observer, Training, costs};

/// What every fit needs.
#[derive(Clone, Debug)]
pub struct Task<'a> {
    /// The rows.
    pub data: &'a Data,
    /// The columns.
    pub selection: Selection,
    /// Which rows are for what.
    pub split: SplitChoice,
    /// The seed of the first run's starting weights; each restart takes the next.
    pub seed: u64,
    /// What the user typed, for the model's record.
    pub command: String,
}

/// A model with its figures.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// The model; of several restarts, the best on the validation rows.
    pub model: Model,
    /// Its figures.
    pub assessment: Assessment,
    /// With several restarts: the figures of each.
    pub restarts: Option<Restarts>,
}

/// How runs from several seeds did.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Restarts {
    /// The seed of the run that was kept.
    pub picked: u64,
    /// What the test figure is: `r` or `accuracy`.
    pub figure: &'static str,
    /// Its mean over the runs.
    pub mean: f64,
    /// Its standard deviation.
    pub deviation: f64,
    /// Each run.
    pub runs: Vec<Restart>,
}

/// One of several restarts.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Restart {
    /// The seed of its starting weights.
    pub seed: u64,
    /// What the pick goes by.
    pub validation_mse: f64,
    /// Its figure on the test rows.
    pub test: f64,
}

impl Fitted {
    /// The JSON object that `train` and `classify` print.
    pub fn summary(&self) -> Value {
        let mut summary = self.assessment.summary(&self.model);
        if let Some(restarts) = &self.restarts {
            summary["restarts"] = json!(restarts);
        }
        summary
    }

    fn run(&self) -> (&'static str, Restart) {
        let (figure, test) = match (self.assessment.regressions.first(), &self.assessment.classification) {
            (Some(regression), _) => ("r", regression.parts.test.r),
            (None, classes) => {
                ("accuracy", classes.as_ref().map_or(f64::NAN, |classes| classes.parts.test.accuracy))
            }
        };
        let validation = self
            .model
            .card
            .history
            .as_ref()
            .and_then(|history| history.epochs[history.best_epoch].validation);
        (
            figure,
            Restart {
                seed: self.model.card.recipe.seed,
                validation_mse: validation.unwrap_or(f64::NAN),
                test,
            },
        )
    }
}

impl Task<'_> {
    /// The description of the model to come, and its rows. A warm start brings its own columns.
    fn prepare(&self, start: Option<&Model>, observer: &dyn Observer) -> Result<(Card, Division), Error> {
        let split = self.data.split(&self.split)?;
        let (origin, coding, division) = if let Some(Model { card, .. }) = start {
            self.data.check_origin(card.origin.as_ref(), "the model to start from")?;
            let division = self.data.divide_for(&card.coding, &split)?;
            if division.parts[0].is_empty() {
                return Err(Error::NoUsableRows);
            }
            (card.origin.as_ref().and(self.data.data_set.origin.clone()), card.coding.clone(), division)
        } else {
            let (selection, origin) = self.data.complete(self.selection.clone())?;
            let Prepared { coding, division, notes } = selection.prepare(&self.data.data_set, &split)?;
            notes.iter().for_each(|note| observer.note(note));
            (origin, coding, division)
        };
        let recipe = Recipe {
            version: env!("CARGO_PKG_VERSION").into(),
            command: self.command.clone(),
            data: self.data.paths.iter().map(|path| path.display().to_string()).collect(),
            fingerprint: self.data.fingerprint(&coding, &split)?,
            seed: self.seed,
            split,
            warm_start: start.map(Model::hash),
        };
        Ok((Card { origin, coding, recipe, history: None, refinement: None, calibration: None }, division))
    }

    fn encode(&self, card: &Card, division: &Division) -> Result<[Samples; 3], Error> {
        let [train, validation, test] =
            division.parts.each_ref().map(|rows| card.coding.encode(&self.data.data_set, rows));
        Ok([train?, validation?, test?])
    }

    fn finish(&self, mut model: Model, division: &Division) -> Result<Fitted, Error> {
        if model.kind() == Some(Kind::Resources) && matches!(model.body, Body::Network(_)) {
            costs::calibrate(&mut model, &self.data.data_set, division)?;
        }
        Ok(Fitted { assessment: assess(&model, &self.data.data_set, division)?, model, restarts: None })
    }

    /// Fits the Mahalanobis classifier.
    pub fn classify(
        mut self,
        settings: classifier::ClassifierSettings,
        observer: &dyn Observer,
    ) -> Result<Fitted, Error> {
        self.selection.classes = true;
        let (card, division) = self.prepare(None, observer)?;
        let [train, validation, _] = self.encode(&card, &division)?;
        let (classifier, refinement) = classifier::fit(&train, &validation, settings)?;
        self.finish(
            Model { body: Body::Classifier(classifier), card: Card { refinement, ..card } },
            &division,
        )
    }

    /// Trains a network `restarts` times, from fresh weights or from those of `start`.
    pub fn train(
        &self,
        training: &Training,
        start: Option<&Model>,
        restarts: u64,
        observer: &dyn Observer,
    ) -> Result<Fitted, Error> {
        let (card, division) = self.prepare(start, observer)?;
        let blank = match start.map(|model| &model.body) {
            Some(Body::Network(network)) => network.clone(),
            Some(Body::Classifier(_)) => {
                return Err(Error::WarmStart("it is a classifier, not a network".into()));
            }
            None => blank_network(&card, training),
        };
        training.check_memory(&blank.sizes, division.parts[0].len())?;
        if restarts > 1 && division.parts[1].is_empty() {
            return Err(Error::NoValidation);
        }
        let samples = self.encode(&card, &division)?;

        let mut best = None::<Fitted>;
        let mut runs = Vec::new();
        for seed in (0..restarts.max(1)).map(|restart| self.seed.wrapping_add(restart)) {
            let mut network = blank.clone();
            let mut card = card.clone();
            if start.is_none() {
                network::initialise(&mut network, &samples[0], seed);
            }
            card.recipe.seed = seed;
            let history = supervise(&mut network, &card, &samples, training, observer)?;
            let stop = history.stop;
            card.history = Some(history);
            let fitted = self.finish(Model { body: Body::Network(network), card }, &division)?;
            runs.push(fitted.run().1);
            best = best
                .filter(|best| best.run().1.validation_mse <= fitted.run().1.validation_mse)
                .or(Some(fitted));
            if stop == Stop::Interrupted {
                break;
            }
        }
        let mut best = best.expect("at least one run");
        if runs.len() > 1 {
            let (figure, picked) = best.run();
            let middle = mean(runs.iter().map(|run| run.test));
            let variance =
                runs.iter().map(|run| (run.test - middle).powi(2)).sum::<f64>() / (runs.len() - 1) as f64;
            best.restarts = Some(Restarts {
                picked: picked.seed,
                figure,
                mean: middle,
                deviation: variance.sqrt(),
                runs,
            });
        }
        Ok(best)
    }
}

/// A network of the right shape, without weights. A value network's output is squashed.
fn blank_network(card: &Card, training: &Training) -> Network {
    let is_value = card.origin.as_ref().is_some_and(|origin| origin.kind == Kind::Positions);
    Network {
        sizes: [&[card.coding.width()], &training.hidden[..], &[card.coding.target.outputs().len()]].concat(),
        activation: training.activation,
        output: if is_value { Activation::Tanh } else { Activation::Linear },
        weights: Vec::new(),
    }
}

fn supervise(
    network: &mut Network,
    card: &Card,
    samples: &[Samples; 3],
    training: &Training,
    observer: &dyn Observer,
) -> Result<TrainingHistory, Error> {
    let error_scale = match &card.coding.target {
        Target::Numbers { ranges, .. } if ranges.len() == 1 => ranges[0].radius().powi(2),
        _ => 1.0,
    };
    let method = training.method.name();
    observer.begin(&format!("training {} by {method}", network.shape()), training.limits.epochs);
    let mut watch = |epoch: &Epoch| {
        observer.advance(epoch.epoch.min(1));
        observer.status(&format!("error {}", significant(epoch.validation.unwrap_or(epoch.train))));
        !observer.interrupted()
    };
    let mut optimiser =
        training.start(network, &samples[0], card.recipe.seed, card.recipe.warm_start.is_some());
    Ok(Supervisor { method, samples, error_scale, limits: training.limits }.run(
        network,
        &mut *optimiser,
        &mut watch,
    )?)
}
