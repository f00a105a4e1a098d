//! The request to train a network, which flags, an experiment's file and Python all fill in.
//!
//! A field's comment is its flag's help. A new field is a new option of all three.

use makool_data::options::{BadOption, check_within, one_or_many};
#[cfg(feature = "clap")]
use makool_data::options::{number, switch, word};
use makool_model::{Activation, Body, Loss, Model};
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use crate::curvature::Curvature;

#[cfg(feature = "clap")]
mod help {
    pub(crate) const ACTIVATIONS: &[&str] =
        &["tanh", "logistic", "isru", "screlu", "relu", "tansig", "logsig", "sigmoid"];
    pub(crate) const STOPPING: &str =
        "Stopping (Ctrl-C also stops, and saves the best so far as partial-MODEL)";
    pub(crate) const LM: &str = "lm and br";
    pub(crate) const DESCENT: &str = "adam, sgd and gd";
}

/// A way to train a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    /// A committee of networks that Levenberg-Marquardt fits, chosen by cross-validation.
    Auto,
    /// Levenberg-Marquardt.
    Lm,
    /// The same with Bayesian regularisation.
    Br,
    /// Adam.
    Adam,
    /// Gradient descent on minibatches, with scaled targets.
    Sgd,
    /// MATLAB's gradient descent: on all rows, in the targets' own units.
    Gd,
}

impl Method {
    /// The names of all methods.
    pub const NAMES: &[&str] = Method::VARIANTS;

    /// Its name on the command line and in files.
    pub fn name(self) -> &'static str {
        Method::NAMES[self as usize]
    }
}

/// How to train a network. Whatever is left open has the default for the method and the data.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[allow(rustdoc::broken_intra_doc_links, reason = "the help gives defaults in brackets")]
pub struct Training {
    /// A committee of networks that cross-validation chooses; or one network, by Levenberg-Marquardt, the same with
    /// Bayesian regularisation, Adam, gradient descent on minibatches, or MATLAB's traingd [default: auto; lm for
    /// generated data, and with any option that describes one network]
    #[cfg_attr(feature = "clap", arg(long, value_parser = word::<Method>(Method::NAMES)))]
    pub method: Option<Method>,
    /// For classes: fit probabilities by softmax, or scores by their squared errors [default: cross-entropy]
    #[cfg_attr(feature = "clap", arg(long, value_parser = word::<Loss>(Loss::VARIANTS)))]
    pub loss: Option<Loss>,
    /// The units of each hidden layer.
    #[cfg_attr(feature = "clap", arg(long, value_name = "A,B,...", value_delimiter = ',', value_parser = number::<usize>))]
    #[serde(deserialize_with = "one_or_many::<_, usize, _>")]
    pub hidden: Option<Vec<usize>>,
    /// The hidden units' function.
    #[cfg_attr(feature = "clap", arg(long, value_name = "A", value_parser = word::<Activation>(help::ACTIVATIONS)))]
    pub activation: Option<Activation>,
    /// The weight decay λ in (SSE + λ·SSW)/N.
    #[cfg_attr(feature = "clap", arg(long, value_parser = number::<f64>))]
    pub decay: Option<f64>,
    /// For lm, adam and sgd: use every training row in every step, as br and gd always do.
    #[cfg_attr(feature = "clap", arg(long))]
    pub full_batch: bool,
    /// Train from this many seeds, and keep the best on the validation rows [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = number::<u64>))]
    pub restarts: Option<u64>,

    /// After this many epochs.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = help::STOPPING))]
    pub epochs: Option<usize>,
    /// At this training error [default: 0]
    #[cfg_attr(feature = "clap", arg(long, value_name = "MSE", value_parser = number::<f64>, help_heading = help::STOPPING))]
    pub goal: Option<f64>,
    /// After this many seconds. The method auto plans its work to fit them.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS", value_parser = number::<f64>, help_heading = help::STOPPING))]
    pub time: Option<f64>,
    /// After this many epochs without a better validation error; 0 never, and keeps the last epoch.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = help::STOPPING))]
    pub max_fail: Option<usize>,

    /// How lm forms its matrix: whole, or in Kronecker factors on minibatches; auto is exact where that is affordable [default: auto]
    #[cfg_attr(feature = "clap", arg(long, value_parser = word::<Curvature>(Curvature::VARIANTS), help_heading = help::LM))]
    pub curvature: Option<Curvature>,
    /// The first damping.
    #[cfg_attr(feature = "clap", arg(long, value_parser = number::<f64>, help_heading = help::LM))]
    pub mu: Option<f64>,
    /// Its factor after a step that is taken.
    #[cfg_attr(feature = "clap", arg(long, value_name = "FACTOR", help_heading = help::LM))]
    pub mu_dec: Option<f64>,
    /// Its factor after a step that is not.
    #[cfg_attr(feature = "clap", arg(long, value_name = "FACTOR", help_heading = help::LM))]
    pub mu_inc: Option<f64>,
    /// Stop beyond this damping [default: 1e10]
    #[cfg_attr(feature = "clap", arg(long, value_name = "MU", value_parser = number::<f64>, help_heading = help::LM))]
    pub mu_max: Option<f64>,
    /// Stop at this length of the gradient [default: 1e-7, with gd 1e-5]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LENGTH", help_heading = help::LM))]
    pub min_grad: Option<f64>,
    /// Search for the best length of each step, which trainlm does not do.
    #[cfg_attr(feature = "clap", arg(long, value_parser = switch("on", "off"), help_heading = help::LM))]
    pub line_search: Option<bool>,

    /// The size of a step.
    #[cfg_attr(feature = "clap", arg(long, value_name = "RATE", alias = "lr", help_heading = help::DESCENT))]
    pub learning_rate: Option<f64>,
    /// Its factor after each epoch.
    #[cfg_attr(feature = "clap", arg(long, value_name = "FACTOR", help_heading = help::DESCENT))]
    pub rate_decay: Option<f64>,
    /// For adam and sgd: the rows behind each step.
    #[cfg_attr(feature = "clap", arg(long, value_name = "ROWS", value_parser = number::<usize>, help_heading = help::DESCENT))]
    pub batch: Option<usize>,
    /// For sgd and gd: the share of the last step that is repeated [default: 0]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHARE", help_heading = help::DESCENT))]
    pub momentum: Option<f64>,
}

impl Training {
    /// The method that is named, or else that of a single network.
    pub fn method(&self) -> Method {
        self.method.unwrap_or(Method::Lm)
    }

    /// Whether it asks for a committee, of generated rows or others, and from any model to start from.
    pub fn wants_committee(&self, is_generated: bool, start: Option<&Model>) -> bool {
        let is_usual = start.map_or(!is_generated, |start| matches!(start.body, Body::Committee(_)));
        let allows_it = || Training { method: Some(Method::Auto), ..self.clone() }.check_method().is_ok();
        self.method.map_or(is_usual && allows_it(), |method| method == Method::Auto)
    }

    /// Fails for a value that training cannot work with, and for an option that would do nothing.
    pub fn check(&self) -> Result<(), BadOption> {
        self.check_ranges()?;
        self.check_method()?;
        let is_kronecker = self.curvature == Some(Curvature::Kronecker);
        let fault = if self.hidden.as_ref().is_some_and(Vec::is_empty) {
            "a network needs at least one hidden layer"
        } else if self.activation == Some(Activation::Linear) {
            "hidden units cannot be linear"
        } else if self.full_batch && self.batch.is_some() {
            "give either batch or full_batch"
        } else if is_kronecker && self.full_batch {
            "the curvature kronecker works on minibatches, so it cannot go with full_batch"
        } else if is_kronecker && self.line_search.is_some() {
            "line_search does nothing for the curvature kronecker"
        } else {
            return Ok(());
        };
        Err(BadOption(fault.into()))
    }

    fn check_ranges(&self) -> Result<(), BadOption> {
        check_within("hidden", self.hidden.iter().flatten().copied(), 1..=1_000_000)?;
        check_within("decay", self.decay, 0.0..=1e12)?;
        check_within("restarts", self.restarts, 1..=10_000)?;
        check_within("goal", self.goal, 0.0..=1e300)?;
        check_within("time", self.time, 0.0..=1e9)?;
        check_within("mu", self.mu, 1e-20..=1e100)?;
        check_within("mu_dec", self.mu_dec, 1e-9..=1.0)?;
        check_within("mu_inc", self.mu_inc, 1.01..=1e9)?;
        check_within("mu_max", self.mu_max, 1e-20..=1e100)?;
        check_within("min_grad", self.min_grad, 0.0..=1e100)?;
        check_within("learning_rate", self.learning_rate, 1e-12..=1e6)?;
        check_within("rate_decay", self.rate_decay, 0.01..=1.0)?;
        check_within("batch", self.batch, 1..=1_000_000_000)?;
        check_within("momentum", self.momentum, 0.0..=0.9999)
    }

    /// Fails for an option that only other methods take.
    fn check_method(&self) -> Result<(), BadOption> {
        use Method::{Adam, Br, Gd, Lm, Sgd};
        let only_for = |methods: &[Method], name: &str, is_given: bool| {
            if !is_given || methods.contains(&self.method()) {
                return Ok(());
            }
            let takers = methods.iter().map(|method| method.name()).collect::<Vec<_>>().join(", ");
            Err(BadOption(format!(
                "{name} does nothing for the method {}; it is for {takers}",
                self.method().name()
            )))
        };
        let of_one_network = [
            ("hidden", self.hidden.is_some()),
            ("activation", self.activation.is_some()),
            ("the squared loss", self.loss == Some(Loss::Squared)),
            ("decay", self.decay.is_some()),
            ("restarts", self.restarts.is_some()),
            ("epochs", self.epochs.is_some()),
            ("goal", self.goal.is_some()),
            ("max_fail", self.max_fail.is_some()),
        ];
        for (name, is_given) in of_one_network {
            only_for(&[Lm, Br, Adam, Sgd, Gd], name, is_given)?;
        }
        only_for(&[Lm, Adam, Sgd], "full_batch", self.full_batch)?;
        only_for(&[Lm], "curvature", self.curvature.is_some())?;
        only_for(&[Lm, Br], "mu", self.mu.is_some())?;
        only_for(&[Lm, Br], "mu_dec", self.mu_dec.is_some())?;
        only_for(&[Lm, Br], "mu_inc", self.mu_inc.is_some())?;
        only_for(&[Lm, Br], "mu_max", self.mu_max.is_some())?;
        only_for(&[Lm, Br, Gd], "min_grad", self.min_grad.is_some())?;
        only_for(&[Lm, Br], "line_search", self.line_search.is_some())?;
        only_for(&[Adam, Sgd, Gd], "learning_rate", self.learning_rate.is_some())?;
        only_for(&[Adam, Sgd, Gd], "rate_decay", self.rate_decay.is_some())?;
        only_for(&[Adam, Sgd], "batch", self.batch.is_some())?;
        only_for(&[Sgd, Gd], "momentum", self.momentum.is_some())
    }
}
