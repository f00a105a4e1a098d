//! The seam through which every optimiser knows its loss.
//!
//! Half a row's cost has the slope s²·e by the last layer's outputs, for the row's errors e and its scale s. Gauss-Newton
//! takes its curvature as s²·R Rᵀ. For squared errors R is the identity. For cross-entropy R Rᵀ = diag(p) - p pᵀ, and
//! column k of R is √pₖ·(uₖ - p), with the unit vector uₖ. So a row of J is a column of R run backwards, and its
//! residual is eₖ/√pₖ.

use makool_model::{Loss, softmax};

/// A smaller probability counts as this, so that its root and its logarithm stay in the range of f32.
const LEAST_PROBABILITY: f64 = 1e-30;

/// f32 or f64.
pub trait Real: Copy + Into<f64> + std::ops::Mul<Output = Self> + std::ops::Sub<Output = Self> {
    fn narrow(value: f64) -> Self;
}

impl Real for f32 {
    #[inline(always)]
    fn narrow(value: f64) -> f32 {
        value as f32
    }
}

impl Real for f64 {
    #[inline(always)]
    fn narrow(value: f64) -> f64 {
        value
    }
}

/// Turns the outputs of a last layer of that many units into what [`Outputs`] takes.
pub fn link<T: Real>(loss: Loss, units: usize, values: &mut [T]) {
    if loss == Loss::Squared {
        return;
    }
    let mut row = Vec::with_capacity(units);
    for values in values.chunks_exact_mut(units) {
        row.clear();
        row.extend(values.iter().map(|&value| value.into()));
        softmax(&mut row);
        for (value, probability) in values.iter_mut().zip(&row) {
            // Unlike `max`, this keeps a NaN.
            *value = T::narrow(probability.clamp(LEAST_PROBABILITY, 1.0));
        }
    }
}

/// A network's linked outputs for some rows, row after row.
pub struct Outputs<'a, T> {
    pub loss: Loss,
    pub units: usize,
    pub values: &'a [T],
}

impl<T: Real> Outputs<'_, T> {
    /// Writes s·e, and gives the cost of all rows. Without `scales`, each s is 1.
    pub fn errors(&self, targets: &[T], scales: &[T], errors: &mut [T]) -> f64 {
        let cells = errors.iter_mut().zip(self.values).zip(targets);
        if self.loss == Loss::Squared {
            cells.for_each(|((error, &output), &target)| *error = output - target);
            errors.iter_mut().zip(scales).for_each(|(error, &scale)| *error = *error * scale);
            return errors.iter().map(|&error| error.into().powi(2)).sum();
        }
        let mut cost = 0.0;
        for (place, ((error, &probability), &target)) in cells.enumerate() {
            let scale = scales.get(place).map_or(1.0, |&scale| scale.into());
            let is_true = target.into() > 0.0;
            *error = T::narrow(scale * (probability.into() - f64::from(is_true)));
            if is_true {
                cost -= 2.0 * scale * scale * probability.into().ln();
            }
        }
        cost
    }

    /// Multiplies a vector for each row by that row's R.
    pub fn apply_root(&self, vectors: &mut [T]) {
        if self.loss == Loss::Squared {
            return;
        }
        for (row, vector) in self.values.chunks_exact(self.units).zip(vectors.chunks_exact_mut(self.units)) {
            vector.iter_mut().zip(row).for_each(|(cell, &p)| *cell = *cell * T::narrow(p.into().sqrt()));
            let total = T::narrow(vector.iter().map(|&cell| cell.into()).sum());
            vector.iter_mut().zip(row).for_each(|(cell, &p)| *cell = *cell - p * total);
        }
    }

    /// Turns errors into the residuals that go with the rows of J.
    pub fn to_residuals(&self, errors: &mut [T]) {
        if self.loss == Loss::CrossEntropy {
            let cells = errors.iter_mut().zip(self.values);
            cells.for_each(|(error, &p)| *error = T::narrow((*error).into() / p.into().sqrt()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_root_gives_the_slope_and_the_curvature_of_cross_entropy() {
        let (loss, targets, sums) = (Loss::CrossEntropy, [-1.0, 1.0, -1.0], [0.3, -1.2, 2.0]);
        let measure = |mut values: [f64; 3]| {
            let mut errors = [0.0; 3];
            link(loss, 3, &mut values);
            (Outputs { loss, units: 3, values: &values }.errors(&targets, &[], &mut errors), errors, values)
        };
        let (cost, errors, values) = measure(sums);
        let outputs = Outputs { loss, units: 3, values: &values };
        let mut slopes = errors;
        outputs.to_residuals(&mut slopes);
        outputs.apply_root(&mut slopes);
        let root = [0, 1, 2].map(|column| {
            let mut unit = [0, 1, 2].map(|place| f64::from(place == column));
            outputs.apply_root(&mut unit);
            unit
        });
        for moved in 0..3 {
            let mut shifted = sums;
            shifted[moved] += 1e-6;
            let (next_cost, next_errors, _) = measure(shifted);
            assert!(((next_cost - cost) / 2e-6 - slopes[moved]).abs() < 1e-5);
            for other in 0..3 {
                let curvature: f64 = root.iter().map(|column| column[moved] * column[other]).sum();
                assert!(((next_errors[other] - errors[other]) / 1e-6 - curvature).abs() < 1e-5);
            }
        }
    }
}
