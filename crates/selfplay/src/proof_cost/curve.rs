//! From an estimator's costs to the true sizes of proofs.
//!
//! A cost includes the risk that there is no win, and the prover finds smaller proofs than the lines that costs are backed up along.
//! So a cost is far above the logarithm of the size, and only a curve through real proofs turns one into the other.

use makool_engine::proof_cost::HIGHEST_LABEL;

/// The steps of the curve for each unit of cost.
const STEPS: f64 = 4.0;

/// The mean of ln(1 + positions) of the proofs that had about the same cost.
pub(super) struct SizeCurve(Vec<f64>);

fn step(cost: f64) -> usize {
    (STEPS * cost.clamp(0.0, HIGHEST_LABEL.into())) as usize
}

impl SizeCurve {
    /// From pairs of a cost and a true size. Where there is none, the curve stays level.
    pub fn through(proofs: impl IntoIterator<Item = (f64, f64)>) -> SizeCurve {
        let mut totals = vec![(0.0, 0.0); step(f64::MAX) + 1];
        for (cost, size) in proofs {
            let (sum, count) = &mut totals[step(cost)];
            (*sum, *count) = (*sum + size, *count + 1.0);
        }
        let mut last = 0.0;
        let mean = |(sum, count): (f64, f64)| {
            last = if count > 0.0 { sum / count } else { last };
            last
        };
        SizeCurve(totals.into_iter().map(mean).collect())
    }

    /// The size of a proof with this cost.
    pub fn size(&self, cost: f64) -> f64 {
        self.0[step(cost)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_has_the_mean_of_like_costs_and_stays_level_between_them() {
        let curve = SizeCurve::through([(2.0, 1.0), (2.1, 2.0), (9.0, 5.0)]);
        assert_eq!([-1.0, 2.2, 8.0, 9.1, 99.0].map(|cost| curve.size(cost)), [0.0, 1.5, 1.5, 5.0, 5.0]);
    }
}
