//! Each input's importance, by permutation (Breiman, 2001).

use makool_data::{Column, DataSet, rng_for};
use makool_model::assessment::Importance;
use makool_model::metrics::mean;
use makool_model::{Division, InputKind, Model, Target};
use rand::prelude::*;
use rayon::prelude::*;

use crate::LearnError;
use crate::spread::Spread;

/// The shuffles of each column.
const REPEATS: usize = 5;
/// The rows that are used: as many as take about [`PRODUCTS`] multiplications, within these bounds.
const ROWS: [usize; 2] = [200, 2000];
const PRODUCTS: usize = 1_000_000_000;
/// A model with more columns gets no figures, since each shuffle codes all of them again.
const MAX_COLUMNS: usize = 300;

/// The model's columns, in their order, for some of the test rows, or if there are none of the others.
pub(crate) fn sample(model: &Model, data_set: &DataSet, division: &Division) -> Result<DataSet, LearnError> {
    let coding = &model.card.coding;
    let mut rows = division.parts.iter().rev().find(|rows| rows.len() > 1).cloned().unwrap_or_default();
    rows.shuffle(&mut rng_for(0, 0));
    rows.truncate((PRODUCTS / (REPEATS * coding.inputs.len() * model.products())).clamp(ROWS[0], ROWS[1]));
    let cells = coding.columns().zip(coding.cells(data_set)?);
    Ok(DataSet {
        columns: cells.map(|(name, values)| Column::new(name, values.pick(&rows))).collect(),
        schema: None,
    })
}

/// The mean squared error of the first target, or for classes the log loss. Scores that are no probabilities are
/// scaled to a sum of 1 first.
fn error(model: &Model, sample: &DataSet) -> Result<f64, LearnError> {
    /// Keeps one row with a score of 0 from deciding the mean.
    const LEAST_SCORE: f64 = 1e-4;
    let rows: Vec<usize> = (0..sample.rows()).collect();
    let target = &model.card.coding.target;
    let truths = target.truths(sample, &rows)?;
    let samples = model.card.coding.encode_inputs(sample, &rows)?;
    let row_error = |row: usize| {
        let inputs = samples.dense(row);
        if let Target::Numbers { .. } = target {
            return (model.vote(&inputs).outputs[0] - truths[0][row]).powi(2);
        }
        let scores: Vec<f64> =
            model.chances(&inputs).into_iter().map(|score| score.max(LEAST_SCORE)).collect();
        let own: f64 = scores.iter().zip(&truths).map(|(score, members)| score * members[row]).sum();
        (scores.iter().sum::<f64>() / own).ln()
    };
    Ok(mean(rows.into_par_iter().map(row_error).collect::<Vec<_>>()))
}

/// The inputs from the most important down, by a [`sample`].
pub(crate) fn importance(model: &Model, mut sample: DataSet) -> Result<Vec<Importance>, LearnError> {
    let coding = &model.card.coding;
    if !(2..=MAX_COLUMNS).contains(&coding.inputs.len()) {
        return Ok(Vec::new());
    }
    let mut rng = rng_for(0, 1);
    let mut order: Vec<usize> = (0..sample.rows()).collect();
    let before = error(model, &sample)?;

    let mut found = Vec::new();
    for (place, input) in
        coding.inputs.iter().enumerate().filter(|(_, input)| input.kind != InputKind::Constant)
    {
        let own = sample.columns[place].values.clone();
        let mut increases = Vec::new();
        for _ in 0..REPEATS {
            order.shuffle(&mut rng);
            sample.columns[place].values = own.pick(&order);
            increases.push(error(model, &sample)? - before);
        }
        sample.columns[place].values = own;
        let Spread { mean, deviation, .. } = Spread::of(increases);
        found.push(Importance { input: input.name.clone(), increase: mean, deviation });
    }
    found.sort_by(|a, b| b.increase.total_cmp(&a.increase));
    Ok(found)
}
