//! A request to train, with the defaults for whatever it leaves open.

use makool_data::Remedy;
use makool_model::training::Optimiser;
use makool_model::{Activation, LearnedModel, MethodFamily, Network, Samples, TrainingDefaults};

use crate::curvature::{Curvature, Workload};
use crate::network::{GradientDescent, Sampling, Start, Trainer};
use crate::supervise::Stopping;
use crate::{LearnError, Method, Training, kronecker, lm};

/// What an optimiser reads its options from. A table of one's own gets MATLAB's defaults.
#[derive(Clone, Copy, Debug)]
pub struct Setup<'a> {
    /// What was asked for.
    pub request: &'a Training,
    defaults: TrainingDefaults,
    /// Generated rows are so many, and in such an order, that a stretch of them is a fair sample.
    is_generated: bool,
}

impl<'a> Setup<'a> {
    /// For the rows of that learned model, or else for a table of one's own.
    pub fn new(request: &'a Training, learned: Option<&dyn LearnedModel>) -> Setup<'a> {
        // Small steps make the validation error jitter, and six epochs say little.
        let max_fail = if matches!(request.method(), Method::Adam | Method::Sgd) { 50 } else { 6 };
        let matlab = TrainingDefaults {
            hidden: &[10, 5],
            activation: Activation::Tanh,
            decay: 0.0,
            epochs: 1000,
            max_fail,
        };
        let family = match request.method() {
            Method::Adam | Method::Sgd | Method::Gd => MethodFamily::FirstOrder,
            _ if curvature(request) == Curvature::Exact => MethodFamily::ExactLm,
            _ => MethodFamily::Lm,
        };
        let defaults = learned.map_or(matlab, |learned| learned.defaults(family));
        Setup { request, defaults, is_generated: learned.is_some() }
    }

    /// The units of each hidden layer.
    pub fn hidden(&self) -> &'a [usize] {
        self.request.hidden.as_deref().unwrap_or(self.defaults.hidden)
    }

    /// Their function.
    pub fn activation(&self) -> Activation {
        self.request.activation.unwrap_or(self.defaults.activation)
    }

    /// The weight decay λ.
    pub fn decay(&self) -> f64 {
        self.request.decay.unwrap_or(self.defaults.decay)
    }

    /// For the first-order methods: the size of a step in the first epoch.
    pub fn learning_rate(&self) -> f64 {
        self.request.learning_rate.unwrap_or(if self.is_generated { 0.005 } else { 0.01 })
    }

    /// Its factor after each epoch.
    pub fn rate_decay(&self) -> f64 {
        self.request.rate_decay.unwrap_or(if self.is_generated { 0.93 } else { 1.0 })
    }

    /// For `adam` and `sgd`: the most rows behind a step.
    pub fn batch(&self) -> usize {
        let usual = if self.is_generated { 512 } else { 32 };
        if self.request.full_batch { usize::MAX } else { self.request.batch.unwrap_or(usual) }
    }

    /// The rule for fresh weights.
    pub(crate) fn start(&self) -> Start {
        if self.is_generated { Start::Small } else { Start::Matlab }
    }

    /// When to stop. By default `br` ignores the validation rows, as `trainbr` does.
    pub fn stopping(&self) -> Stopping {
        let request = self.request;
        let usual_max_fail = (request.method() != Method::Br).then_some(self.defaults.max_fail);
        Stopping {
            epochs: request.epochs.unwrap_or(self.defaults.epochs),
            goal: request.goal.unwrap_or(0.0),
            seconds: request.time.unwrap_or(f64::INFINITY),
            max_fail: request.max_fail.or(usual_max_fail).filter(|&allowed| allowed > 0),
        }
    }

    /// The state in which Levenberg-Marquardt starts.
    pub fn lm(&self) -> lm::Settings {
        let request = self.request;
        let trainlm = lm::Settings::default();
        let bayesian = request.method() == Method::Br;
        lm::Settings {
            mu: request.mu.unwrap_or(if bayesian { 0.005 } else { trainlm.mu }),
            mu_decrease: request.mu_dec.unwrap_or(if self.is_generated {
                1.0 / 3.0
            } else {
                trainlm.mu_decrease
            }),
            mu_increase: request.mu_inc.unwrap_or(if self.is_generated { 4.0 } else { trainlm.mu_increase }),
            mu_max: request.mu_max.unwrap_or(trainlm.mu_max),
            min_gradient: request.min_grad.unwrap_or(trainlm.min_gradient),
            decay: self.decay(),
            bayesian: bayesian.then_some(lm::Noise::Evidence),
            line_search: request.line_search.unwrap_or(self.is_generated),
        }
    }

    /// The rows of an exact epoch.
    fn sampling(&self, is_warm: bool) -> Sampling {
        match self.is_generated && !self.request.full_batch && self.request.method() != Method::Br {
            false => Sampling::None,
            true if is_warm => Sampling::Curvature,
            true => Sampling::Growing,
        }
    }

    /// The method, ready for its first epoch. `seed` orders any minibatches, and `is_warm` says
    /// that the weights are not fresh.
    pub fn optimiser(
        self,
        network: &Network,
        samples: &'a Samples,
        seed: u64,
        is_warm: bool,
    ) -> Result<Box<dyn Optimiser + 'a>, LearnError> {
        let sampling = self.sampling(is_warm);
        let workload = Workload { sizes: &network.sizes, rows: samples.rows, sampling };
        Ok(match self.request.method() {
            Method::Auto | Method::Lm if curvature(self.request).is_kronecker(workload) => {
                let plan = kronecker::Plan { epochs: self.stopping().epochs, seed };
                Box::new(kronecker::Trainer::new(network, samples, self.lm(), plan))
            }
            Method::Auto | Method::Lm | Method::Br => {
                Box::new(Trainer::new(network, samples, self.lm(), sampling))
            }
            Method::Gd => Box::new(GradientDescent::new(network, samples, self)),
            #[cfg(feature = "burn")]
            Method::Adam | Method::Sgd => {
                Box::new(crate::backprop::Trainer::new(network, samples, self, seed))
            }
            #[cfg(not(feature = "burn"))]
            Method::Adam | Method::Sgd => {
                return Err(
                    makool_data::options::BadOption("this build has neither adam nor sgd".into()).into()
                );
            }
        })
    }

    /// Fails if a network with these layer sizes cannot be trained on `rows` rows here.
    pub fn check_memory(&self, sizes: &[usize], rows: usize) -> Result<(), LearnError> {
        let workload = Workload { sizes, rows, sampling: self.sampling(false) };
        match self.request.method() {
            Method::Auto | Method::Lm | Method::Br => {
                curvature(self.request).check_memory(workload, Remedy::SmallerLayersOrAdam)
            }
            Method::Adam | Method::Sgd | Method::Gd => LearnError::check_memory(
                workload.weights(),
                100.0 * workload.weights(),
                Remedy::SmallerLayers,
            ),
        }
    }
}

/// Bayesian regularisation needs the whole matrix, and so does a step on all rows.
fn curvature(request: &Training) -> Curvature {
    if request.method() == Method::Br || request.full_batch {
        Curvature::Exact
    } else {
        request.curvature.unwrap_or_default()
    }
}
