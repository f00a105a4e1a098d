//! Weighing several sets of outputs for the same rows, so that their weighted sum does best.
//!
//! For numbers the weights have a sum of 1. For the log-odds of classes their sum is free, and calibrates the
//! probabilities: with one set, it is the inverse of the temperature of temperature scaling.

use makool_model::{Loss, Samples, softmax};
use nalgebra::{DMatrix, DVector};

/// The precision of a prior that draws the weights towards being equal. Few rows cannot tell like sets apart.
const PRIOR: f64 = 4.0;
/// A set with less than this share is not worth keeping.
const LEAST_SHARE: f64 = 0.04;
const NEWTON_STEPS: usize = 20;

/// Some rows with their truths, and several sets of outputs for them.
pub(crate) struct Blend<'a> {
    /// Their targets and weights.
    pub truths: &'a Samples,
    /// Each has the outputs of all rows of `truths`, row after row.
    pub sets: Vec<&'a [f64]>,
    /// The rows to go by.
    pub rows: Vec<usize>,
}

impl Blend<'_> {
    /// A weight for each set, of which none is negative and some may be 0.
    pub fn weights(&self) -> Vec<f64> {
        let count = self.sets.len();
        let equal = DVector::repeat(count, 1.0 / count as f64);
        let best =
            if self.truths.loss == Loss::Squared { self.for_numbers() } else { self.for_classes(&equal) };
        best.unwrap_or(equal).as_slice().into()
    }

    /// The outputs of every set for one row, a column each.
    fn outputs(&self, row: usize) -> DMatrix<f64> {
        let outputs = self.truths.outputs();
        DMatrix::from_fn(outputs, self.sets.len(), |output, set| self.sets[set][row * outputs + output])
    }

    /// The least of wᵀMw where the weights have a sum of 1 is, but for its size, that of wᵀMw - 2 Σw.
    fn for_numbers(&self) -> Option<DVector<f64>> {
        let count = self.sets.len();
        let mut products = vec![DMatrix::zeros(count, count); self.truths.outputs()];
        for &row in &self.rows {
            let outputs = self.outputs(row);
            for ((outputs, target), sum) in
                outputs.row_iter().zip(self.truths.targets(row)).zip(&mut products)
            {
                let errors = outputs.add_scalar(-target);
                *sum += self.truths.weight(row) * errors.tr_mul(&errors);
            }
        }
        // Each target's errors count in units of the least that any set makes of it.
        let relative = |sum: &DMatrix<f64>| sum * (self.rows.len() as f64 / sum.diagonal().min().max(1e-30));
        let mut curvature = products.iter().map(relative).sum::<DMatrix<f64>>();
        // Errors have long tails, so the rows say less than their number suggests.
        let prior = PRIOR + 0.004 * self.rows.len() as f64;
        curvature += DMatrix::identity(count, count) * prior;
        let weights = least_quadratic(&curvature, &DVector::repeat(count, 1.0))?;
        Some(&weights / weights.sum())
    }

    /// By Newton's method, with each step shortened until it gains.
    fn for_classes(&self, equal: &DVector<f64>) -> Option<DVector<f64>> {
        let mut weights = equal.clone();
        let (mut cost, mut slope, mut curvature) = self.cross_entropy(&weights, equal);
        for _ in 0..NEWTON_STEPS {
            let aim = least_quadratic(&curvature, &(&curvature * &weights - &slope)).unwrap_or(0.0 * equal);
            let tries = [1.0, 0.5, 0.2, 0.05].into_iter().map(|length| weights.lerp(&aim, length));
            let mut measured = tries.map(|next| (self.cross_entropy(&next, equal), next));
            let Some((there, next)) =
                measured.find(|(there, next)| there.0 < cost - 1e-6 && next.sum() > 0.0)
            else {
                break;
            };
            ((cost, slope, curvature), weights) = (there, next);
        }
        let least = LEAST_SHARE * weights.sum();
        let kept = weights.map(|weight| if weight < least { 0.0 } else { weight });
        cost.is_finite().then(|| &kept * (weights.sum() / kept.sum()))
    }

    /// The cost with its prior, and its first and second derivatives.
    fn cross_entropy(
        &self,
        weights: &DVector<f64>,
        equal: &DVector<f64>,
    ) -> (f64, DVector<f64>, DMatrix<f64>) {
        let mut slope = PRIOR * (weights - equal);
        let mut cost = 0.5 * slope.dot(&(weights - equal));
        let mut curvature = DMatrix::identity(weights.len(), weights.len()) * PRIOR;
        for &row in &self.rows {
            let (outputs, class, weight) =
                (self.outputs(row), self.truths.class(row), self.truths.weight(row));
            let mut chances = &outputs * weights;
            let own = chances[class] - chances.max();
            softmax(chances.as_mut_slice());
            cost -= weight * (own + chances.max().ln());
            let expected = outputs.tr_mul(&chances);
            slope += weight * (&expected - outputs.row(class).transpose());
            for (outputs, chance) in outputs.row_iter().zip(&chances) {
                let offset = outputs.transpose() - &expected;
                curvature.ger(weight * chance, &offset, &offset, 1.0);
            }
        }
        (cost, slope, curvature)
    }
}

/// The least of wᵀMw - 2 bᵀw where each weight is 0 or has at least [`LEAST_SHARE`]. There are so few that every
/// choice of zeros is tried.
fn least_quadratic(matrix: &DMatrix<f64>, linear: &DVector<f64>) -> Option<DVector<f64>> {
    let count = linear.len();
    let solve = |choice: usize| {
        let free: Vec<usize> = (0..count).filter(|place| choice >> place & 1 == 1).collect();
        let own =
            matrix.select_rows(&free).select_columns(&free).cholesky()?.solve(&linear.select_rows(&free));
        let mut weights = DVector::zeros(count);
        free.iter().zip(&own).for_each(|(&place, &weight)| weights[place] = weight);
        (own.min() > 0.0 && own.min() >= LEAST_SHARE * own.sum()).then_some(weights)
    };
    (1..1 << count).filter_map(solve).max_by(|a, b| a.dot(linear).total_cmp(&b.dot(linear)))
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    #[test]
    fn independent_errors_are_weighed_by_their_precision_and_a_bad_set_is_dropped() {
        let mut rng = makool_data::rng_for(1, 0);
        let truths = Samples { rows: 4000, targets: vec![0.0; 4000], ..Samples::default() };
        let sets = [1.0, 2.0, 30.0]
            .map(|size| Vec::from_iter((0..4000).map(|_| size * rng.random_range(-1.0..1.0))));
        let sets = sets.iter().map(Vec::as_slice).collect();
        let weights = Blend { truths: &truths, sets, rows: (0..4000).collect() }.weights();
        assert!(
            (weights[0] - 0.8).abs() < 0.02 && (weights[1] - 0.2).abs() < 0.02 && weights[2] == 0.0,
            "{weights:?}"
        );
    }

    #[test]
    fn log_odds_that_are_four_times_too_sure_get_a_quarter() {
        let mut rng = makool_data::rng_for(2, 0);
        let mut truths = Samples { rows: 4000, loss: Loss::CrossEntropy, ..Samples::default() };
        let mut outputs = Vec::new();
        for _ in 0..4000 {
            let log_odds: f64 = rng.random_range(-3.0..3.0);
            let sign = if rng.random_bool(1.0 / (1.0 + (-log_odds).exp())) { 1.0 } else { -1.0 };
            truths.targets.extend([-sign, sign]);
            outputs.extend([0.0, 4.0 * log_odds]);
        }
        let weights = Blend { truths: &truths, sets: vec![&outputs], rows: (0..4000).collect() }.weights();
        assert!((weights[0] - 0.25).abs() < 0.02, "{weights:?}");
    }
}
