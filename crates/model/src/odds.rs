//! From a discriminant to a chance, by logistic regression on that one variable.

use serde::{Deserialize, Serialize};

use crate::assessment::OddsBin;
use crate::metrics::reliability;

/// The most steps of Newton's method.
const STEPS: usize = 50;

/// Turns the discriminant d²_bad - d²_good of two classes into the log-odds of the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    /// The discriminant's factor.
    pub slope: f64,
    /// The log-odds where it is 0.
    pub intercept: f64,
}

impl Odds {
    /// The chance that a row with this discriminant is of the second class.
    pub fn chance(self, discriminant: f64) -> f64 {
        1.0 / (1.0 + (-self.slope * discriminant - self.intercept).exp())
    }

    /// The likeliest odds for rows of a discriminant and whether the row is of the second class.
    ///
    /// As in Platt's scaling, the labels are moved a little towards a half, which keeps the fit finite
    /// where the classes do not overlap.
    pub fn fit(rows: &[(f64, bool)]) -> Odds {
        let seconds = rows.iter().filter(|row| row.1).count() as f64;
        let firsts = rows.len() as f64 - seconds;
        let labels = [1.0 / (firsts + 2.0), (seconds + 1.0) / (seconds + 2.0)];
        let loss = |odds: Odds| {
            let row_loss = |&(discriminant, is_second): &(f64, bool)| {
                let log_odds = odds.slope * discriminant + odds.intercept;
                log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p()
                    - labels[usize::from(is_second)] * log_odds
            };
            rows.iter().map(row_loss).sum::<f64>()
        };
        let mut odds = Odds { slope: 0.0, intercept: ((seconds + 1.0) / (firsts + 1.0)).ln() };
        for _ in 0..STEPS {
            let [step_slope, step_intercept] = odds.newton_step(rows, labels);
            let moved = |length: f64| Odds {
                slope: odds.slope - length * step_slope,
                intercept: odds.intercept - length * step_intercept,
            };
            let before = loss(odds);
            match [1.0, 0.3, 0.1, 0.01].into_iter().map(moved).find(|&next| loss(next) < before - 1e-9) {
                Some(next) => odds = next,
                None => break,
            }
        }
        odds
    }

    /// The inverse of the loss's curvature (a b; b c) times its gradient.
    fn newton_step(self, rows: &[(f64, bool)], labels: [f64; 2]) -> [f64; 2] {
        let [mut by_slope, mut by_intercept] = [0.0; 2];
        let [mut a, mut b, mut c] = [1e-9, 0.0, 1e-9];
        for &(discriminant, is_second) in rows {
            let chance = self.chance(discriminant);
            let error = chance - labels[usize::from(is_second)];
            let variance = chance * (1.0 - chance);
            by_slope += discriminant * error;
            by_intercept += error;
            a += discriminant * discriminant * variance;
            b += discriminant * variance;
            c += variance;
        }
        let [a, b, c] = [a, b, c].map(|cell| cell / (a * c - b * b));
        [c * by_slope - b * by_intercept, a * by_intercept - b * by_slope]
    }

    /// The rows in bins of equal size, from the least likely up.
    pub fn reliability(self, rows: &[(f64, bool)]) -> Vec<OddsBin> {
        reliability(rows.iter().map(|row| (self.chance(row.0), row.1)).collect())
    }
}
