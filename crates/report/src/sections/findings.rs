//! How a model did against its plain alternative, in words.

use makool_data::text::{percent, significant};
use makool_model::Model;
use makool_model::assessment::{Assessment, Classification, Fit, Parts, Regression, Steering};

use super::opening::quantity;

/// One result of a model.
pub struct Finding {
    /// What it did, to follow "It".
    pub clause: String,
    /// Sentences on what that means.
    pub gloss: String,
}

pub fn of(model: &Model, assessment: &Assessment) -> Vec<Finding> {
    let numbers = assessment.regressions.iter().map(|regression| of_numbers(model, regression));
    let classes =
        assessment.steering.as_ref().map(of_steering).or(assessment.classification.as_ref().map(of_classes));
    numbers.chain(assessment.real_proofs.iter().map(of_proofs)).chain(classes).collect()
}

fn of_numbers(model: &Model, regression: &Regression) -> Finding {
    let (rows, fit) = regression.parts.judged(|fit| fit.rows);
    if let Some(cost) = &fit.cost {
        let [own, baseline] = [cost.log_error, cost.baseline_log_error].map(|error| significant(error.exp()));
        return Finding {
            clause: format!(
                "misses the size of a search by a factor of {own} on the {rows}, against {baseline} for a \
                 rule of thumb"
            ),
            gloss: "A factor of 1 would be perfect. The rule of thumb is that a search grows with each ply \
                as searches have grown before."
                .into(),
        };
    }
    let [own, mean, r] = [fit.errors.rmse, fit.mean.rmse, fit.r].map(significant);
    let line =
        fit.line.map_or(String::new(), |line| format!("{} for a straight line and ", significant(line.rmse)));
    let article = if model.kind().is_some() { "the " } else { "" };
    let target = quantity(model, &regression.target);
    Finding {
        clause: format!(
            "predicts {article}{target} with a root mean squared error of {own} on the {rows} (R = {r}), \
             against {line}{mean} for always the mean"
        ),
        gloss: format!(
            "So its typical error is {} of that of a guess that ignores the inputs.",
            percent(fit.errors.rmse / fit.mean.rmse)
        ),
    }
}

fn of_proofs(parts: &Parts<Fit>) -> Finding {
    let (_, fit) = parts.judged(|fit| fit.rows);
    let [r, own, baseline] = [fit.r, fit.errors.mae.exp(), fit.mean.mae.exp()].map(significant);
    Finding {
        clause: format!(
            "follows the sizes of proofs that were really built with R = {r}, where guessing has 0"
        ),
        gloss: format!(
            "It misses those sizes by a factor of {own}, against {baseline} for always their mean."
        ),
    }
}

fn of_classes(classification: &Classification) -> Finding {
    let (rows, verdicts) = classification.parts.judged(|verdicts| verdicts.rows);
    let own = percent(verdicts.accuracy);
    let mistakes = |baseline: f64, other: &str| {
        let [own, baseline] = [verdicts.accuracy, baseline].map(|right| 100.0 * (1.0 - right));
        format!("So of a hundred it gets {own:.0} wrong, where {other} gets {baseline:.0} wrong.")
    };
    if let Some(by_material) = &classification.seed_count {
        let baseline = by_material.judged(|verdicts| verdicts.rows).1.accuracy;
        return Finding {
            clause: format!(
                "names the winner in {own} of the positions of decided games, against {} for a count of \
                 material",
                percent(baseline)
            ),
            gloss: mistakes(baseline, "backing the side with more seeds or pieces"),
        };
    }
    let [baseline, auc] = [percent(verdicts.majority), significant(verdicts.auc)];
    Finding {
        clause: format!(
            "is right on {own} of the {rows}, against {baseline} for the majority class, with an AUC of \
             {auc} where guessing has 0.5"
        ),
        gloss: mistakes(verdicts.majority, "always naming the commonest class"),
    }
}

fn of_steering(Steering { threshold, classification }: &Steering) -> Finding {
    let (rows, verdicts) = classification.parts.judged(|verdicts| verdicts.rows);
    let good = verdicts.confusion[1].iter().sum::<usize>() as f64 / verdicts.rows as f64;
    let [kept, wasted, threshold, hits, good] =
        [verdicts.recall(1), 1.0 - verdicts.recall(0), *threshold, verdicts.precision(1), good].map(percent);
    Finding {
        clause: format!(
            "trusts {kept} of the good moves and {wasted} of the bad ones on the {rows}, where a choice by \
             lot would trust the same share of both"
        ),
        gloss: format!(
            "A move is trusted if its chance is at least {threshold}, the threshold below which the search \
             begins to take depth from it. Of the trusted moves {hits} are good, against {good} of all \
             moves."
        ),
    }
}
