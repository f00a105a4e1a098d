//! The result of a fit.

use makool_model::Model;
use makool_model::assessment::Assessment;
use serde::{Serialize, Serializer};
use serde_json::json;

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
        if let Some(restarts) = &self.restarts {
            summary["restarts"] = json!(restarts);
        }
        summary.serialize(serializer)
    }
}

impl Fitted {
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
