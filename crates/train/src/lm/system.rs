//! The linear system of one epoch: (JᵀJ + λI + D) d = -(Jᵀe + λw), for one damping D after another.

use nalgebra::DVector;

use super::gram::Gram;
use super::{Jacobian, Objective};

/// Whether the system has an equation for each weight or for each residual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// JᵀJ, summed without ever holding J whole.
    Primal,
    /// J Jᵀ, which gives the same step and is the smaller with fewer residuals than weights.
    Dual,
}

impl Form {
    /// The cheaper form.
    pub fn best(residuals: f64, weights: f64) -> Form {
        if residuals < weights { Form::Dual } else { Form::Primal }
    }

    /// The most memory that its matrices take.
    pub fn bytes(self, residuals: f64, weights: f64) -> f64 {
        8.0 * match self {
            Form::Primal => weights * weights,
            Form::Dual => residuals * (residuals + weights),
        }
    }
}

/// How finely JᵀJ is summed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// In blocks of f32, if the objective gains by that.
    Single,
    /// In f64.
    Double,
}

pub struct System {
    gram: Gram,
    form: Form,
    /// In the dual form: J and e.
    jacobian: Option<Jacobian>,
    /// Jᵀe.
    slope: DVector<f64>,
}

impl System {
    pub fn new(form: Form, residuals: usize, weights: usize) -> System {
        System {
            gram: Gram::new(if form == Form::Dual { residuals } else { weights }),
            form,
            jacobian: None,
            slope: DVector::zeros(weights),
        }
    }

    /// Linearises the objective at these weights.
    pub(crate) fn rebuild(&mut self, objective: &impl Objective, weights: &[f64], precision: Precision) {
        if self.form == Form::Primal {
            self.slope = self.gram.rebuild(|sum| match precision {
                Precision::Single => objective.accumulate_rounded(weights, sum),
                Precision::Double => objective.accumulate(weights, sum),
            });
            return;
        }
        let jacobian = self.jacobian.insert(objective.jacobian(weights));
        self.gram.rebuild(|sum| jacobian.add_square(sum));
        self.slope = jacobian.transposed_times(&jacobian.residuals);
    }

    /// Whether the derivatives, and the sums of their squares, are all finite.
    pub fn is_finite(&self) -> bool {
        self.slope.iter().chain(self.gram.diagonal()).all(|value| value.is_finite())
    }

    /// About how far f32's rounding can move an eigenvalue of JᵀJ.
    pub(crate) fn rounding(&self) -> f64 {
        4.0 * f64::from(f32::EPSILON) * self.gram.diagonal().max()
    }

    /// Half the gradient of SSE + λ·SSW.
    pub fn gradient(&self, weights: &DVector<f64>, decay: f64) -> DVector<f64> {
        &self.slope + decay * weights
    }

    /// The squared length of each column of J. For the primal form only.
    pub(crate) fn column_squares(&self) -> &DVector<f64> {
        self.gram.diagonal()
    }

    /// The step d for D = `damping` times the diagonal `metric`, which the dual form must not
    /// be given. `None` if the factorisation fails.
    pub fn step(
        &mut self,
        weights: &DVector<f64>,
        decay: f64,
        damping: f64,
        metric: Option<&DVector<f64>>,
    ) -> Option<DVector<f64>> {
        let gradient = self.gradient(weights, decay);
        let factor =
            self.gram.factorise(|place| decay + damping * metric.map_or(1.0, |metric| metric[place]))?;
        let Some(jacobian) = &self.jacobian else { return Some(-factor.solve(gradient)) };
        // With c = λ + D, the identity (JᵀJ + cI)⁻¹Jᵀ = Jᵀ(J Jᵀ + cI)⁻¹ gives
        // d = -Jᵀ(J Jᵀ + cI)⁻¹(e - Jp) - p, where p = (λ/c)·w.
        let pull = decay / (decay + damping) * weights;
        let errors = &jacobian.residuals - jacobian.times(pull.as_slice());
        Some(-jacobian.transposed_times(&factor.solve(errors)) - pull)
    }

    /// γ = P - λ·tr((JᵀJ + λI)⁻¹). Both forms have the same eigenvalues but for zeros, which add nothing.
    pub fn effective_weights(&mut self, decay: f64) -> Option<f64> {
        let size = self.gram.size() as f64;
        Some((size - decay * self.gram.factorise(|_| decay)?.inverse_trace()).max(0.0))
    }
}
