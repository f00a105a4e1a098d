//! A model's figures, with those that only the game models have.

use makool_learn::assess::parts;
use makool_learn::metrics::{self, Judged};
use makool_learn::split::Division;
use makool_model::assessment::{Assessment, Classification, Parts, Regression};
use makool_model::{DataSet, Kind, Model, Split};

use crate::data::Data;
use crate::{Error, costs};

/// Measures the model on these rows.
pub fn assess(model: &Model, data_set: &DataSet, division: &Division) -> Result<Assessment, Error> {
    let mut assessment = makool_learn::assess::assess(model, data_set, division)?;
    let rows = parts(division.parts.clone());
    match (model.kind(), assessment.regressions.first_mut()) {
        (Some(Kind::Positions), Some(regression)) => {
            assessment.classification = winners(regression, data_set, &rows)
        }
        (Some(Kind::Resources), Some(regression)) => costs::add_figures(regression, model, data_set, &rows)?,
        _ => {}
    }
    Ok(assessment)
}

/// Measures a finished model. On the data that it was fitted to, each row has the part it had
/// then. Any other data count as test rows, and the second result says so.
pub fn assess_on(model: &Model, data: &Data, name: &str) -> Result<(Assessment, bool), Error> {
    let card = &model.card;
    data.check_origin(card.origin.as_ref(), name)?;
    let own = data
        .fingerprint(&card.coding, &card.recipe.split)
        .is_ok_and(|print| print == card.recipe.fingerprint);
    let all_test = Split::Chance { shares: [0.0, 0.0, 1.0], seed: 0, group: None };
    let division = data.divide_for(&card.coding, if own { &card.recipe.split } else { &all_test })?;
    Ok((assess(model, &data.data_set, &division)?, !own))
}

/// The value network as a predictor of the winner of decided games, beside the seed count.
fn winners(regression: &Regression, data_set: &DataSet, rows: &Parts<Vec<usize>>) -> Option<Classification> {
    let results = &data_set.find("result")?.values;
    let leads = &data_set.find("lead")?.values;
    let won = |row: usize| results.number(row).filter(|&result| result != 0.0).map(|result| result > 0.0);
    let lead = |row: usize| leads.number(row).unwrap_or(0.0);
    // At equal seeds the count says what was the more common result there.
    let level = rows.all.iter().filter(|&&row| lead(row) == 0.0).filter_map(|&row| won(row));
    let tilt = if metrics::mean(level.map(f64::from)) > 0.5 { 0.5 } else { -0.5 };

    let judge = |scores: Vec<(usize, f64)>| {
        let judged = |(row, score): (usize, f64)| {
            Some(Judged {
                truth: won(row)?.into(),
                predicted: (score > 0.0).into(),
                scores: vec![-score, score],
            })
        };
        metrics::verdicts(2, &scores.into_iter().filter_map(judged).collect::<Vec<_>>())
    };
    Some(Classification {
        classes: vec!["mover loses".into(), "mover wins".into()],
        parts: rows.zip(&regression.parts).map(|(rows, fit)| {
            judge(rows.iter().zip(&fit.points).map(|(&row, point)| (row, point[1])).collect())
        }),
        seed_count: Some(rows.map(|rows| judge(rows.iter().map(|&row| (row, lead(row) + tilt)).collect()))),
    })
}
