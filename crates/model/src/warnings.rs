//! What a user must know before reading a model's figures.

use makool_data::text::{grouped, listed, percent, significant};

use crate::assessment::{Assessment, Classification, Parts, Scoring};

impl<T> Parts<T> {
    /// The test rows' figures, or where there are none those of all rows, with what those rows are.
    pub fn judged(&self, rows: fn(&T) -> usize) -> (&'static str, &T) {
        if self.scoring == Scoring::CrossValidated {
            ("held-out rows", &self.test)
        } else if rows(&self.test) > 0 {
            ("test rows", &self.test)
        } else {
            ("rows that it was fitted to", &self.all)
        }
    }
}

impl Classification {
    /// The classes that have rows, but that no row is given.
    pub fn never_predicted(&self) -> Vec<&str> {
        let (_, verdicts) = self.parts.judged(|verdicts| verdicts.rows);
        let is_missed = |&class: &usize| verdicts.recall(class) == 0.0 && verdicts.precision(class).is_nan();
        (0..self.classes.len()).filter(is_missed).map(|class| self.classes[class].as_str()).collect()
    }
}

impl Assessment {
    /// The classification that the model is judged by: a cutoff classifier's at the search's threshold.
    pub fn judged_classes(&self) -> Option<&Classification> {
        self.steering.as_ref().map(|steering| &steering.classification).or(self.classification.as_ref())
    }

    /// A sentence for each way in which the figures may mislead, the gravest first.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let mut test_rows = 0;
        for regression in &self.regressions {
            let (rows, fit) = regression.parts.judged(|fit| fit.rows);
            let target = &regression.target;
            let [own, baseline] = [fit.mse, fit.baseline_mse].map(significant);
            if fit.errors.rmse >= fit.mean.rmse && fit.errors.rmse > 0.0 {
                warnings.push(format!(
                    "The model is no better than the mean of {target:?}: its MSE on the {rows} is {own}, against {baseline}."
                ));
            }
            if fit.mse == 0.0 && fit.errors.rmse > 0.0 {
                warnings.push(format!(
                    "The errors of {target:?} are too small to be squared, so its MSE shows as 0."
                ));
            }
            test_rows = regression.parts.test.rows;
        }
        let is_for_naming =
            |classes: &&Classification| classes.seed_count.is_none() && self.steering.is_none();
        if let Some(classes) = self.classification.as_ref().filter(is_for_naming) {
            let (rows, verdicts) = classes.parts.judged(|verdicts| verdicts.rows);
            let [own, baseline] = [verdicts.accuracy, verdicts.majority].map(percent);
            if verdicts.accuracy <= verdicts.majority && verdicts.accuracy < 1.0 {
                warnings.push(format!(
                    "The model is no better than the commonest class: it is right on {own} of the {rows}, against {baseline}."
                ));
            }
            if let missed @ [_, ..] = &classes.never_predicted()[..] {
                warnings.push(format!(
                    "On the {rows}, the likeliest class is never {}. The scores may still rank the rows: the AUC is {}.",
                    listed(missed),
                    significant(verdicts.auc)
                ));
            }
            test_rows = classes.parts.test.rows;
        }
        if self.repeated_test_rows > 0 {
            let [repeated, all] = [self.repeated_test_rows, test_rows].map(grouped);
            warnings.push(format!(
                "Of the {all} test rows, {repeated} have the inputs of a training row. For those the figures say how \
                 well the model predicts repeats of known settings, and nothing about new ones."
            ));
        }
        warnings
    }
}
