//! Levenberg-Marquardt, as MATLAB's `trainlm` and `trainbr` define it.
//!
//! An epoch solves ((JᵀJ + λI)/N + μI) d = -(Jᵀe + λw)/N, and takes the step if SSE + λ·SSW falls.
//! Otherwise it raises μ and solves again.
//!
//! A large problem starts with JᵀJ in f32. It goes back to f64 for good once a step fails for which
//! the rounding may be to blame, or once the damping is lost in the rounding.

mod gram;
mod jacobian;
pub(crate) mod kernels;
mod line;
mod objective;
mod system;

pub use jacobian::{Block, Jacobian};
use line::Point;
use makool_model::training::{Step, Stop};
use nalgebra::DVector;
pub use objective::{BATCH, Objective, accumulate_densely, lanes};
use system::System;
pub use system::{Form, Precision};

/// μ never falls below this, so that it can rise again.
const MIN_MU: f64 = 1e-20;
/// Below this share of f32's rounding, the rounding damps the step in μ's place and slows the fit.
const LOST_DAMPING: f64 = 0.01;
/// The λ of Bayesian regularisation's first epoch, before there is a fit to estimate it from.
const FIRST_BAYESIAN_DECAY: f64 = 1e-2;

/// How Bayesian regularisation estimates the variance 1/(2β) of the noise, from N residuals and γ effective weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noise {
    /// SSE/(N - γ), by MacKay's evidence, as in `trainbr`.
    Evidence,
    /// N·SSE/(N - γ)², as in generalised cross-validation, which overfits less.
    CrossValidated,
    /// It is 1, since the cost is a likelihood already.
    Unit,
}

/// The method's settings. The defaults are those of `trainlm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The first μ.
    pub mu: f64,
    /// μ's factor after a step that is taken.
    pub mu_decrease: f64,
    /// μ's factor after a step that is not.
    pub mu_increase: f64,
    /// Beyond this μ the method gives up.
    pub mu_max: f64,
    /// At this length of the gradient the method is done.
    pub min_gradient: f64,
    /// The weight decay λ.
    pub decay: f64,
    /// For Bayesian regularisation, which estimates λ = α/β anew in each epoch: where β comes from.
    pub bayesian: Option<Noise>,
    /// Whether the length of each step is searched for, which `trainlm` does not do. It pays
    /// where measuring the error costs little beside an epoch.
    pub line_search: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            mu: 1e-3,
            mu_decrease: 0.1,
            mu_increase: 10.0,
            mu_max: 1e10,
            min_gradient: 1e-7,
            decay: 0.0,
            bayesian: None,
            line_search: false,
        }
    }
}

/// The method between two epochs.
pub struct Lm {
    settings: Settings,
    system: System,
    precision: Precision,
    /// With Moré's scaling: the largest mean square that each column of J has had.
    metric: Option<DVector<f64>>,
    /// The sum of squared residuals after the last step, and the rows that it covers.
    last: Option<(f64, usize)>,
    last_step: Option<DVector<f64>>,
}

impl Lm {
    /// A start on a problem of that size.
    pub fn new(mut settings: Settings, form: Form, residuals: usize, weights: usize) -> Lm {
        if settings.bayesian.is_some() && settings.decay == 0.0 {
            settings.decay = FIRST_BAYESIAN_DECAY;
        }
        Lm {
            settings,
            system: System::new(form, residuals, weights),
            // The evidence depends on the smallest eigenvalues, which rounding would drown.
            precision: if settings.bayesian.is_some() || form == Form::Dual {
                Precision::Double
            } else {
                Precision::Single
            },
            metric: None,
            last: None,
            last_step: None,
        }
    }

    /// A start in the primal form that damps each weight by its own effect on the residuals
    /// (Moré, 1978), for weights of very different sizes.
    pub fn scaled(settings: Settings, residuals: usize, weights: usize) -> Lm {
        Lm { metric: Some(DVector::zeros(weights)), ..Lm::new(settings, Form::Primal, residuals, weights) }
    }

    /// The sum of squared residuals after the last step, if that step had all these `rows`.
    pub fn error(&self, rows: usize) -> Option<f64> {
        self.last.filter(|last| last.1 == rows).map(|last| last.0)
    }

    /// The settings, with μ and λ as they are now.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The precision that the next epoch may use.
    pub fn precision(&self) -> Precision {
        self.precision
    }

    /// One epoch. On an error the weights are as they were. [`Stop::Diverged`] says that a
    /// derivative at them is not finite.
    pub fn epoch(&mut self, objective: &impl Objective, weights: &mut [f64]) -> Result<Step, Stop> {
        let (start, count) = (DVector::from_column_slice(weights), objective.residuals() as f64);
        let error = self.error(objective.rows()).unwrap_or_else(|| objective.error(weights));
        let mut precision = self.linearise(objective, weights)?;
        let effective_weights = self.estimate_decay(error, start.norm_squared(), count);
        let metric = self.metric.as_mut().map(|largest| {
            *largest = largest.sup(&(self.system.column_squares() / count));
            largest.map(|square| if square > 0.0 { square } else { 1.0 })
        });

        let Settings { decay, mu_max, mu_decrease, mu_increase, .. } = self.settings;
        let slope = 2.0 * self.system.gradient(&start, decay);
        let gradient = slope.norm() / count;
        if gradient <= self.settings.min_gradient {
            return Err(Stop::Gradient);
        }
        let here = Point::new(start, error, decay);
        let measure = |weights: DVector<f64>| {
            let error = objective.error(weights.as_slice());
            Point::new(weights, error, decay)
        };
        while self.settings.mu <= mu_max {
            let damping = count * self.settings.mu;
            let step = self.system.step(&here.weights, decay, damping, metric.as_ref());
            if let Some(step) = &step {
                let (there, length) = if self.settings.line_search {
                    line::search(&here, &slope, step, self.last_step.as_ref(), measure)
                } else {
                    (measure(&here.weights + step), 1.0)
                };
                if there.cost < here.cost {
                    weights.copy_from_slice(there.weights.as_slice());
                    self.last = Some((there.error, objective.rows()));
                    self.last_step = Some(there.weights - here.weights);
                    if decay + damping < LOST_DAMPING * self.system.rounding() {
                        self.precision = Precision::Double;
                    }
                    let mu = &mut self.settings.mu;
                    *mu = (*mu * line::damping_factor(length, mu_decrease, mu_increase)).max(MIN_MU);
                    return Ok(Step { gradient: Some(gradient), mu: Some(*mu), effective_weights });
                }
            }
            if precision == Precision::Single && (step.is_none() || decay + damping < self.system.rounding())
            {
                self.precision = Precision::Double;
                precision = self.linearise(objective, weights)?;
            } else {
                self.settings.mu *= mu_increase;
            }
        }
        Err(Stop::Mu)
    }

    /// Rebuilds the system at these weights, and returns the precision that it has.
    fn linearise(&mut self, objective: &impl Objective, weights: &[f64]) -> Result<Precision, Stop> {
        let precision = if objective.gains_by_rounding() { self.precision } else { Precision::Double };
        self.system.rebuild(objective, weights, precision);
        match precision {
            _ if self.system.is_finite() => Ok(precision),
            Precision::Double => Err(Stop::Diverged),
            Precision::Single => {
                self.precision = Precision::Double;
                self.linearise(objective, weights)
            }
        }
    }

    /// Sets λ = α/β from α = γ/(2·SSW) and the noise, and returns γ.
    fn estimate_decay(&mut self, error: f64, weight_squares: f64, count: f64) -> Option<f64> {
        let noise = self.settings.bayesian.filter(|_| self.last.is_some())?;
        let gamma = self.system.effective_weights(self.settings.decay)?;
        let variance = match noise {
            Noise::Evidence => error / (count - gamma),
            Noise::CrossValidated => count * error / (count - gamma).powi(2),
            Noise::Unit => 1.0,
        };
        let decay = gamma * variance / weight_squares;
        if decay.is_finite() && decay > 0.0 {
            self.settings.decay = decay;
        }
        Some(gamma)
    }
}
