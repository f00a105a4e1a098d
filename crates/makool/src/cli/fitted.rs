//! What `train` and `classify` print.

use makool_data::text::{grouped, significant};
use makool_report::sections::listings;

use makool_train::{Fitted, Restarts, Scatter};

/// Any warnings, then what was understood of the table, the model, and its figures.
pub fn describe(fitted: &Fitted) -> String {
    let Fitted { model, assessment, restarts, folds, .. } = fitted;
    let mut paragraphs = assessment.warnings();
    if assessment.judged_classes().is_some_and(|classes| !classes.never_predicted().is_empty()) {
        paragraphs.push(
            "If a rare class matters as much as the others, --balance lets every class count the same."
                .into(),
        );
    }
    paragraphs.extend([fitted.understood().to_string(), listings::description(model)]);
    paragraphs.extend(listings::scoring(model, assessment));
    for regression in &assessment.regressions {
        paragraphs.push(format!(
            "Regression on {}\n{}",
            regression.target,
            listings::fits(&regression.parts)
        ));
        paragraphs.extend(listings::coverage(regression));
        paragraphs.extend(regression.parts.test.cost.iter().map(|cost| listings::costs(cost).to_string()));
    }
    paragraphs.extend(assessment.steering.iter().map(listings::threshold));
    if let Some(classification) = assessment.judged_classes() {
        let classes = &classification.classes;
        let parts = &classification.parts;
        let (rows, shown) = parts.judged(|verdicts| verdicts.rows);
        paragraphs.extend([
            listings::verdicts(classification).to_string(),
            format!("The {rows}\n{}", listings::confusion(classes, shown)),
        ]);
    }
    paragraphs.extend(model.card.refinement.iter().map(listings::refinement));
    paragraphs.extend(restarts.iter().map(|Restarts { picked, scatter }| {
        format!("{} Seed {picked} was best on the validation rows.", scattered(scatter, "seeds"))
    }));
    paragraphs.extend(folds.iter().map(|folds| scattered(folds, "folds")));
    if assessment.incomplete_rows > 0 {
        paragraphs
            .push(format!("{} rows were left out for a missing cell.", grouped(assessment.incomplete_rows)));
    }
    paragraphs.extend(listings::sampling(assessment));
    paragraphs.iter().map(|text| text.trim_end()).collect::<Vec<_>>().join("\n\n")
}

fn scattered(scatter: &Scatter, what: &str) -> String {
    let [figure, error] = [scatter.spread, scatter.error]
        .map(|spread| format!("{} ± {}", significant(spread.mean), significant(spread.deviation)));
    let error_name = if scatter.error_figure == "mse" { "MSE" } else { "error rate" };
    format!(
        "Over {} {what} the test {} is {figure}, and the {error_name} {error}.",
        scatter.runs.len(),
        scatter.figure
    )
}
