//! Fitting a network or a classifier to a data set.

mod fitted;
mod training;

use makool_learn::method::Training;
use makool_learn::metrics::mean;
use makool_learn::selection::{Prepared, Selection};
use makool_learn::split::Division;
use makool_learn::{classifier, network};
use makool_learned::{LearnedModel, with_model};
use makool_model::training::Stop;
use makool_model::{Body, Card, Model, Recipe, Samples};
use makool_work::Observer;

use crate::Error;
use crate::assess::assess;
use crate::data::{Data, SplitChoice};
use training::{blank_network, supervise};

pub use fitted::{Fitted, Restart, Restarts};
pub use training::default_training;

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
            (card.origin.as_ref().and(self.data.data_set.origin().cloned()), card.coding.clone(), division)
        } else {
            let (selection, origin) = self.data.complete(self.selection.clone())?;
            let Prepared { coding, division, notes } = selection.prepare(&self.data.data_set, &split)?;
            notes.into_iter().for_each(|note| observer.note(note));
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
        Ok((
            Card { origin, coding, recipe, history: None, refinement: None, calibration: None, odds: None },
            division,
        ))
    }

    fn encode(&self, card: &Card, division: &Division) -> Result<[Samples; 3], Error> {
        let [train, validation, test] =
            division.parts.each_ref().map(|rows| card.coding.encode(&self.data.data_set, rows));
        Ok([train?, validation?, test?])
    }

    fn finish(&self, mut model: Model, division: &Division) -> Result<Fitted, Error> {
        if let Some(kind) = model.kind() {
            with_model!(kind, |M| M::calibrate(&mut model, &self.data.data_set, division))?;
        }
        Ok(Fitted { assessment: assess(&model, &self.data.data_set, division)?, model, restarts: None })
    }

    /// Fits the Mahalanobis classifier.
    pub fn classify(
        mut self,
        mut settings: classifier::ClassifierSettings,
        observer: &dyn Observer,
    ) -> Result<Fitted, Error> {
        self.selection.classes = true;
        let (card, division) = self.prepare(None, observer)?;
        let kind = card.origin.as_ref().map(|origin| origin.kind);
        settings.shrinkage =
            settings.shrinkage.or(kind.and_then(|kind| with_model!(kind, |M| M::shrinkage())));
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
        let mut samples = self.encode(&card, &division)?;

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
            if restarts <= 1 {
                // Measuring can use their room.
                samples = Default::default();
            }
            card.history = Some(history);
            let fitted = self.finish(Model { body: Body::Network(network), card }, &division)?;
            runs.push(fitted.as_restart().1);
            best = best
                .filter(|best| best.as_restart().1.validation_mse <= fitted.as_restart().1.validation_mse)
                .or(Some(fitted));
            if stop == Stop::Interrupted {
                break;
            }
        }
        let mut best = best.expect("at least one run");
        if runs.len() > 1 {
            let (figure, picked) = best.as_restart();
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
