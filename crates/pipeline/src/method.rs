//! The settings of a training run, and their defaults for each kind of data.

use makool_backprop::Rule;
use makool_learn::LearnError;
use makool_learn::lm::{self, Form};
use makool_learn::network::{Sampling, Trainer};
use makool_learn::supervise::Stopping;
use makool_model::training::Optimiser;
use makool_model::{Activation, Kind, Network, Samples};

/// A way to train a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Levenberg-Marquardt.
    Lm,
    /// The same with Bayesian regularisation.
    Br,
    /// Adam.
    Adam,
    /// Gradient descent.
    Sgd,
}

impl Method {
    /// Its name on the command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            Method::Lm => "lm",
            Method::Br => "br",
            Method::Adam => "adam",
            Method::Sgd => "sgd",
        }
    }
}

/// All that decides how a network is trained.
#[derive(Clone, Debug)]
pub struct Training {
    /// The method.
    pub method: Method,
    /// The units of each hidden layer.
    pub hidden: Vec<usize>,
    /// Their function.
    pub activation: Activation,
    /// When to stop.
    pub limits: Stopping,
    /// For `lm` and `br`. Its weight decay applies to every method.
    pub lm: lm::Settings,
    /// Whether every training row is used in every step.
    pub full_batch: bool,
    /// For `adam` and `sgd`: the size of a step in the first epoch.
    pub learning_rate: f64,
    /// Its factor after each epoch.
    pub rate_decay: f64,
    /// For `adam` and `sgd`: the rows behind each step.
    pub batch: usize,
    /// For `sgd`: the share of the last step that is repeated.
    pub momentum: f64,
    /// Whether the rows are so many, and in such an order, that a stretch of them is a fair sample.
    plentiful: bool,
}

impl Training {
    /// MATLAB's defaults for a table of one's own, and Makool's presets for generated data.
    pub fn defaults(method: Method, kind: Option<Kind>) -> Training {
        let mut training = Training {
            method,
            hidden: vec![10, 5],
            activation: Activation::Tanh,
            limits: Stopping::default(),
            lm: lm::Settings::default(),
            full_batch: false,
            learning_rate: 0.01,
            rate_decay: 1.0,
            batch: 32,
            momentum: 0.0,
            plentiful: kind.is_some(),
        };
        let first_order = matches!(method, Method::Adam | Method::Sgd);
        if kind.is_some() {
            (training.hidden, training.lm.line_search) = (vec![16, 16], true);
            (training.lm.mu_decrease, training.lm.mu_increase) = (1.0 / 3.0, 4.0);
            (training.learning_rate, training.rate_decay, training.batch) = (0.005, 0.93, 512);
            training.limits.epochs = 40;
        }
        if kind == Some(Kind::Positions) {
            (training.activation, training.lm.decay) = (Activation::Isru, 3.0);
            if !first_order {
                training.limits = Stopping { epochs: 20, max_fail: Some(3), ..training.limits };
            }
        } else if kind.is_some() {
            training.lm.decay = 0.1;
            training.limits = Stopping { epochs: 80, max_fail: Some(15), ..training.limits };
        }
        if method == Method::Br {
            (training.lm.mu, training.limits.max_fail) = (0.005, None);
        } else if first_order && kind.is_none() {
            // Small steps make the validation error jitter, and six epochs say little.
            training.limits.max_fail = Some(50);
        }
        training
    }

    /// Fails if a network with these layer sizes cannot be trained on `rows` rows here.
    pub(crate) fn check_memory(&self, sizes: &[usize], rows: usize) -> Result<(), LearnError> {
        let weights: f64 = sizes.windows(2).map(|pair| (pair[0] as f64 + 1.0) * pair[1] as f64).sum();
        let residuals = rows as f64 * sizes[sizes.len() - 1] as f64;
        match self.method {
            Method::Lm | Method::Br => {
                let needed = Form::best(residuals, weights).bytes(residuals, weights);
                LearnError::check_memory(
                    weights,
                    needed,
                    "use smaller --hidden layers, or --method adam, which needs no such matrix",
                )
            }
            Method::Adam | Method::Sgd => {
                LearnError::check_memory(weights, 100.0 * weights, "use smaller --hidden layers")
            }
        }
    }

    /// The method, ready for its first epoch. `seed` orders the batches.
    pub(crate) fn start<'a>(
        &self,
        network: &Network,
        samples: &'a Samples,
        seed: u64,
        warm: bool,
    ) -> Box<dyn Optimiser + 'a> {
        let rule = match self.method {
            Method::Adam => Rule::Adam,
            Method::Sgd => Rule::Sgd { momentum: self.momentum },
            Method::Lm | Method::Br => {
                let settings = lm::Settings { bayesian: self.method == Method::Br, ..self.lm };
                let sampling = match self.plentiful && !self.full_batch && !settings.bayesian {
                    false => Sampling::None,
                    true if warm => Sampling::Curvature,
                    true => Sampling::Growing,
                };
                return Box::new(Trainer::new(network, samples, settings, sampling));
            }
        };
        let batch = if self.full_batch { samples.rows } else { self.batch };
        let (learning_rate, rate_decay, decay) = (self.learning_rate, self.rate_decay, self.lm.decay);
        makool_backprop::trainer(
            network,
            samples,
            makool_backprop::Settings { rule, learning_rate, rate_decay, batch, decay, seed },
        )
    }
}
