//! From what each candidate said of the held-out rows to its share, and to figures that the choice does not flatter.

use makool_model::metrics::mean;
use makool_model::{HeldOut, Loss, Samples, Vote, softmax};

use super::features::moments;
use crate::blend::Blend;

/// The held-out rows are cut into this many slices, and each is voted on with shares that the others have chosen.
const SLICES: usize = 5;

/// What the networks of one candidate said of the held-out rows.
pub(super) struct Answers {
    /// Each network's share within the candidate, and its outputs row after row.
    networks: Vec<(f64, Vec<f64>)>,
    /// Their weighted mean.
    mean: Vec<f64>,
}

impl Answers {
    pub fn new(networks: Vec<(f64, Vec<f64>)>) -> Answers {
        Answers { mean: Vote::of(&networks).outputs, networks }
    }

    /// The mean squared error as a share of the targets' variance, or the log loss.
    pub fn error(&self, truths: &Samples) -> f64 {
        let outputs = truths.outputs();
        let rows = || self.mean.chunks(outputs).enumerate();
        let weight = mean((0..truths.rows).map(|row| truths.weight(row)));
        if truths.loss == Loss::CrossEntropy {
            let loss = |(row, log_odds): (usize, &[f64])| {
                let mut chances = log_odds.to_vec();
                softmax(&mut chances);
                -truths.weight(row) * chances[truths.class(row)].max(f64::EPSILON).ln()
            };
            return mean(rows().map(loss)) / weight;
        }
        mean((0..outputs).map(|output| {
            let (_, deviation) =
                moments(&truths.targets[output..].iter().step_by(outputs).copied().collect::<Vec<_>>());
            let square = |(row, own): (usize, &[f64])| {
                truths.weight(row) * (own[output] - truths.targets(row)[output]).powi(2)
            };
            mean(rows().map(square)) / (weight * deviation.max(1e-6).powi(2))
        }))
    }
}

/// The answers of all candidates, of which the first is the straight line.
pub(super) struct Ballot<'a> {
    pub truths: &'a Samples,
    pub candidates: Vec<&'a Answers>,
}

impl Ballot<'_> {
    /// Each candidate's weight, going by the rows that pass the test.
    pub fn weights(&self, counts: impl Fn(usize) -> bool) -> Vec<f64> {
        let sets = self.candidates.iter().map(|answers| &answers.mean[..]).collect();
        Blend { truths: self.truths, sets, rows: (0..self.truths.rows).filter(|&row| counts(row)).collect() }
            .weights()
    }

    /// The vote on each row, by weights that it had no say in. `rows` are their places in the data set, fold after fold.
    pub fn held_out(&self, rows: &[usize]) -> Vec<HeldOut> {
        let outputs = self.truths.outputs();
        let slice_of = |place: usize| place * SLICES / rows.len();
        let weights: Vec<Vec<f64>> =
            (0..SLICES).map(|slice| self.weights(|place| slice_of(place) != slice)).collect();
        let held_out = |(place, &row): (usize, &usize)| {
            let (weights, cells) = (&weights[slice_of(place)], place * outputs..(place + 1) * outputs);
            let total: f64 = weights.iter().sum();
            let mut members = Vec::new();
            for (answers, weight) in self.candidates.iter().zip(weights) {
                members.extend(
                    answers.networks.iter().map(|(share, all)| (share * weight / total, &all[cells.clone()])),
                );
            }
            let mut vote = Vote::of(&members);
            vote.outputs.iter_mut().for_each(|output| *output *= total);
            HeldOut { row, vote, line: self.candidates[0].mean[cells].to_vec() }
        };
        rows.iter().enumerate().map(held_out).collect()
    }
}
