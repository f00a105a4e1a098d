//! Cross-validation.

use makool_data::options::BadOption;
use makool_data::{Muted, Observer};
use makool_model::{Fold, FoldScore};

use super::{Fitted, Scatter, Task};
use crate::LearnError;

/// One fit of a network or a classifier.
type Fit<'a> = dyn Fn(&Task, &dyn Observer) -> Result<Fitted, LearnError> + 'a;

impl Task<'_> {
    /// The model that `fit` makes of this task. If folds are asked for, it has the figures of as many more models,
    /// each of which is tested on another fold of the rows. If the work is interrupted, there are no such figures.
    pub(super) fn with_folds(&self, observer: &dyn Observer, fit: &Fit) -> Result<Fitted, LearnError> {
        self.selection.check()?;
        let mut task = Task { selection: self.selection.separated(&self.data.data_set), ..self.clone() };
        let Some(count) = self.selection.folds else { return fit(&task, observer) };
        let too_many =
            || BadOption(format!("there are too few rows, or groups of rows, for {count} folds")).into();
        if count > self.data.data_set.rows() {
            return Err(too_many());
        }
        let mut fitted = fit(&task, observer)?;
        let mut runs = Vec::new();
        // The last fold is the smallest.
        for number in (0..count).rev().take_while(|_| !observer.interrupted()) {
            task.fold = Some(Fold { number, count });
            runs.insert(0, fit(&task, &Muted(observer))?.as_run());
            if number + 1 == count && runs[0].rows == 0 {
                return Err(too_many());
            }
        }
        if observer.interrupted() {
            observer.note("the cross-validation was interrupted, and has no figures".into());
        } else {
            let defined = |figure: f64| figure.is_finite().then_some(figure);
            let scores = runs.iter().map(|run| FoldScore {
                rows: run.rows,
                test: defined(run.test),
                error: defined(run.error),
            });
            fitted.model.card.folds = scores.collect();
            fitted.folds = Some(Scatter::new(&fitted, runs));
        }
        Ok(fitted)
    }
}
