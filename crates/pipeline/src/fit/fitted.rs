//! The result of a fit.

use makool_learn::metrics::mean;
use makool_learn::selection::LeftOut;
use makool_model::Model;
use makool_model::assessment::Assessment;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::Understood;

/// A model with its figures.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// The model; of several restarts, the best on the validation rows.
    pub model: Model,
    /// Its figures.
    pub assessment: Assessment,
    /// With several restarts: the figures of each.
    pub restarts: Option<Restarts>,
    /// The columns that it does not use, though nobody excluded them.
    pub left_out: Vec<LeftOut>,
}

/// How runs from several seeds did.
#[derive(Clone, Debug, Serialize)]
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

impl Restarts {
    pub(super) fn new(best: &Fitted, runs: Vec<Restart>) -> Restarts {
        let (figure, picked) = best.as_restart();
        let middle = mean(runs.iter().map(|run| run.test));
        let variance =
            runs.iter().map(|run| (run.test - middle).powi(2)).sum::<f64>() / (runs.len() - 1) as f64;
        Restarts { picked: picked.seed, figure, mean: middle, deviation: variance.sqrt(), runs }
    }
}

/// One of several restarts.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Restart {
    /// The seed of its starting weights.
    pub seed: u64,
    /// What the pick goes by.
    pub validation_mse: f64,
    /// Its figure on the test rows.
    pub test: f64,
}

/// The JSON object that `train` and `classify` print.
impl Serialize for Fitted {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut summary = self.assessment.summary(&self.model);
        summary["understood"] = json!(self.understood());
        if let Some(restarts) = &self.restarts {
            summary["restarts"] = json!(restarts);
        }
        summary.serialize(serializer)
    }
}

impl Fitted {
    /// A model and its figures, and no more.
    pub fn new(model: Model, assessment: Assessment) -> Fitted {
        Fitted { model, assessment, restarts: None, left_out: Vec::new() }
    }

    /// What was made of each column.
    pub fn understood(&self) -> Understood<'_> {
        Understood::new(&self.model.card.coding, &self.left_out)
    }

    /// The name of its test figure, and how it did as one of several restarts.
    pub(super) fn as_restart(&self) -> (&'static str, Restart) {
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
