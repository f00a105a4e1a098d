//! A model's prediction intervals, and how well they hold.

use makool_data::DataSet;
use makool_model::assessment::Coverage;
use makool_model::metrics::mean;
use makool_model::{Body, Division, Guess, Intervals, Model, Target, Vote};

use crate::LearnError;
use crate::assess::held_out_votes;

/// The most rows of a part that a network's intervals are taken from.
const MOST_ROWS: usize = 20_000;
/// The levels at which intervals are checked.
const LEVELS: [f64; 6] = [0.2, 0.5, 0.7, 0.8, Intervals::LEVEL, 0.95];
/// The slices of a check on the rows that the intervals came from.
const SLICES: usize = 5;

/// The intervals of each target, from the rows that were not trained on. None for classes, or without such rows.
pub(crate) fn fit(
    model: &Model,
    data_set: &DataSet,
    division: &Division,
) -> Result<Vec<Intervals>, LearnError> {
    let target = &model.card.coding.target;
    let (rows, votes) = match &model.body {
        _ if matches!(target, Target::Classes { .. }) => return Ok(Vec::new()),
        Body::Committee(committee) => held_out_votes(model, committee, data_set),
        _ => {
            let rows = division.truncated(MOST_ROWS).parts[1..].concat();
            let votes = model.votes(data_set, &rows)?;
            (rows, votes)
        }
    };
    let truths = target.truths(data_set, &rows)?;
    let fitted =
        truths.iter().enumerate().map(|(target, truths)| Intervals::fit(&guesses(&votes, target, truths)));
    Ok(fitted.collect::<Option<_>>().unwrap_or_default())
}

fn guesses(votes: &[Vote], target: usize, truths: &[f64]) -> Vec<(Guess, f64)> {
    votes.iter().map(|vote| vote.guess(target)).zip(truths.iter().copied()).collect()
}

/// How intervals hold on rows that had no say in them.
pub(crate) fn coverage(intervals: &Intervals, rows: &[(Guess, f64)]) -> Vec<Coverage> {
    measure(&rows.iter().map(|row| (intervals, *row)).collect::<Vec<_>>())
}

/// The same for the rows that they came from: each slice is held against intervals from the other slices.
pub(crate) fn crossed_coverage(rows: &[(Guess, f64)]) -> Vec<Coverage> {
    let slice_of = |place: usize| place * SLICES / rows.len();
    let without = |slice: usize| {
        let others = rows.iter().enumerate().filter(|(place, _)| slice_of(*place) != slice);
        Intervals::fit(&others.map(|(_, row)| *row).collect::<Vec<_>>())
    };
    let Some(intervals) = (0..SLICES).map(without).collect::<Option<Vec<_>>>() else { return Vec::new() };
    measure(
        &rows.iter().enumerate().map(|(place, row)| (&intervals[slice_of(place)], *row)).collect::<Vec<_>>(),
    )
}

fn measure(rows: &[(&Intervals, (Guess, f64))]) -> Vec<Coverage> {
    let at = |level: f64| {
        let halves = || {
            rows.iter().map(move |(own, (guess, truth))| (own.half_width(*guess, level), guess.value - truth))
        };
        let held = mean(halves().map(|(half, error)| f64::from(error.abs() <= half)));
        Coverage { level, held, width: mean(halves().map(|(half, _)| 2.0 * half)) }
    };
    LEVELS.into_iter().filter(|_| !rows.is_empty()).map(at).collect()
}
