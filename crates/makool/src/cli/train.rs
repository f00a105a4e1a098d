//! `train`.

use std::path::PathBuf;

use clap::Args;
use makool_data::text::significant;
use makool_learn::curvature::Curvature;
use makool_learn::method::{Method, Training};
use makool_model::{Activation, Model};
use makool_pipeline::fit::default_training;

use super::arguments::{one_of, within};
use super::defaults::with_defaults;
use super::fit::FitFlags;
use super::{Console, Output, Result, wrong_call};

const METHODS: [(&str, Method); 5] = [
    ("lm", Method::Lm),
    ("br", Method::Br),
    ("adam", Method::Adam),
    ("sgd", Method::Sgd),
    ("gd", Method::Gd),
];
const CURVATURES: [(&str, Curvature); 3] =
    [("auto", Curvature::Auto), ("exact", Curvature::Exact), ("kronecker", Curvature::Kronecker)];
const ACTIVATIONS: [(&str, Activation); 7] = [
    ("tanh", Activation::Tanh),
    ("logistic", Activation::Logistic),
    ("isru", Activation::Isru),
    ("screlu", Activation::Screlu),
    ("tansig", Activation::Tanh),
    ("logsig", Activation::Logistic),
    ("sigmoid", Activation::Logistic),
];

#[derive(Args)]
#[command(
    after_help = "The first default is MATLAB's, for data of your own. Those after it are for other methods, and for data from `generate`."
)]
pub struct Train {
    /// Levenberg-Marquardt, the same with Bayesian regularisation, Adam, gradient descent on minibatches, or MATLAB's traingd
    #[arg(long, default_value = "lm", value_parser = one_of(&METHODS))]
    method: Method,
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', value_parser = within(1..=1_000_000usize))]
    #[arg(help = with_defaults("The units of each hidden layer", |training| training.hidden.iter().map(usize::to_string).collect::<Vec<_>>().join(",")))]
    hidden: Option<Vec<usize>>,
    #[arg(long, value_name = "A", value_parser = one_of(&ACTIVATIONS))]
    #[arg(help = with_defaults("The hidden units' function", |training| training.activation.name()))]
    activation: Option<Activation>,
    #[arg(long, value_parser = within(0.0..=1e12f64))]
    #[arg(help = with_defaults("The weight decay λ in (SSE + λ·SSW)/N", |training| training.lm.decay))]
    decay: Option<f64>,
    /// Use every training row in every epoch and step
    #[arg(long)]
    full_batch: bool,
    /// Start from this model's columns, shape and weights
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["hidden", "activation", "inputs", "exclude", "categories", "target", "restarts", "fill_missing"])]
    warm_start: Option<PathBuf>,
    /// Train from this many seeds, and keep the best on the validation rows
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(1..=10_000u64))]
    restarts: u64,
    #[command(flatten)]
    fitting: FitFlags,
    #[command(flatten)]
    stopping: StoppingFlags,
    #[command(flatten)]
    damping: Damping,
    #[command(flatten)]
    descent: Descent,
}

#[derive(Args)]
#[command(next_help_heading = "Stopping (Ctrl-C also stops, and keeps the best so far)")]
struct StoppingFlags {
    #[arg(long, value_name = "N")]
    #[arg(help = with_defaults("After this many epochs", |training| training.limits.epochs))]
    epochs: Option<usize>,
    /// At this training error [default: 0]
    #[arg(long, value_name = "MSE", value_parser = within(0.0..=1e300f64))]
    goal: Option<f64>,
    /// After this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = within(0.0..=1e9f64))]
    time: Option<f64>,
    #[arg(long, value_name = "N")]
    #[arg(help = with_defaults("After this many epochs without a better validation error; 0 never, and keeps the last epoch", |training| training.limits.max_fail.unwrap_or(0)))]
    max_fail: Option<usize>,
}

#[derive(Args)]
#[command(next_help_heading = "lm and br")]
struct Damping {
    /// How lm forms its matrix: whole, or in Kronecker factors on minibatches; auto is exact where that is affordable
    #[arg(long, default_value = "auto", value_parser = one_of(&CURVATURES))]
    curvature: Curvature,
    #[arg(long, value_parser = within(1e-20..=1e100f64))]
    #[arg(help = with_defaults("The first damping", |training| training.lm.mu))]
    mu: Option<f64>,
    #[arg(long, value_name = "FACTOR", value_parser = within(1e-9..=1.0f64))]
    #[arg(help = with_defaults("Its factor after a step that is taken", |training| significant(training.lm.mu_decrease)))]
    mu_dec: Option<f64>,
    #[arg(long, value_name = "FACTOR", value_parser = within(1.01..=1e9f64))]
    #[arg(help = with_defaults("Its factor after a step that is not", |training| training.lm.mu_increase))]
    mu_inc: Option<f64>,
    /// Stop beyond this damping [default: 1e10]
    #[arg(long, value_name = "MU", value_parser = within(1e-20..=1e100f64))]
    mu_max: Option<f64>,
    /// Stop at this length of the gradient [default: 1e-7, with gd 1e-5]
    #[arg(long, value_name = "LENGTH", value_parser = within(0.0..=1e100f64))]
    min_grad: Option<f64>,
    #[arg(long, value_parser = one_of(&[("on", true), ("off", false)]))]
    #[arg(help = with_defaults("Search for the best length of each step, which trainlm does not do", |training| if training.lm.line_search { "on" } else { "off" }))]
    line_search: Option<bool>,
}

#[derive(Args)]
#[command(next_help_heading = "adam, sgd and gd")]
struct Descent {
    #[arg(long, value_name = "RATE", alias = "lr", value_parser = within(1e-12..=1e6f64))]
    #[arg(help = with_defaults("The size of a step", |training| training.learning_rate))]
    learning_rate: Option<f64>,
    #[arg(long, value_name = "FACTOR", value_parser = within(0.01..=1.0f64))]
    #[arg(help = with_defaults("Its factor after each epoch", |training| training.rate_decay))]
    rate_decay: Option<f64>,
    #[arg(long, value_name = "ROWS", conflicts_with = "full_batch", value_parser = within(1..=1_000_000_000usize))]
    #[arg(help = with_defaults("The rows behind each step", |training| training.batch))]
    batch: Option<usize>,
    /// For sgd and gd: the share of the last step that is repeated [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = within(0.0..=0.9999f64))]
    momentum: Option<f64>,
}

impl Train {
    /// Replaces each default for which the user gave a value.
    fn overrule(&self, training: &mut Training) {
        fn set<T>(default: &mut T, given: Option<T>) {
            given.into_iter().for_each(|given| *default = given);
        }
        let Train { stopping, damping, descent, .. } = self;
        training.full_batch = self.full_batch;
        training.curvature = damping.curvature;
        set(&mut training.hidden, self.hidden.clone());
        set(&mut training.activation, self.activation);
        set(&mut training.lm.decay, self.decay);
        set(&mut training.limits.epochs, stopping.epochs);
        set(&mut training.limits.goal, stopping.goal);
        set(&mut training.limits.seconds, stopping.time);
        set(&mut training.limits.max_fail, stopping.max_fail.map(|allowed| (allowed > 0).then_some(allowed)));
        set(&mut training.lm.mu, damping.mu);
        set(&mut training.lm.mu_decrease, damping.mu_dec);
        set(&mut training.lm.mu_increase, damping.mu_inc);
        set(&mut training.lm.mu_max, damping.mu_max);
        set(&mut training.lm.min_gradient, damping.min_grad);
        set(&mut training.lm.line_search, damping.line_search);
        set(&mut training.learning_rate, descent.learning_rate);
        set(&mut training.rate_decay, descent.rate_decay);
        set(&mut training.batch, descent.batch);
        set(&mut training.momentum, descent.momentum);
    }

    pub fn run(&self, console: &Console) -> Result<Output> {
        if self.damping.curvature == Curvature::Kronecker && (self.method != Method::Lm || self.full_batch) {
            return wrong_call("--curvature kronecker is for --method lm, and without --full-batch");
        }
        if self.method == Method::Gd && self.descent.batch.is_some() {
            return wrong_call("--method gd uses every row in each step; --batch is for adam and sgd");
        }
        let start = self.warm_start.as_deref().map(Model::load).transpose()?;
        let data = self.fitting.read(start.as_ref(), console)?;
        let asks_exact = self.full_batch || self.damping.curvature == Curvature::Exact;
        let kind = data.data_set.origin().map(|origin| origin.kind);
        let mut training = default_training(self.method, asks_exact, kind);
        self.overrule(&mut training);
        console.catch_interrupt()?;
        self.fitting.save(&self.fitting.task(&data).train(
            &training,
            start.as_ref(),
            self.restarts,
            console,
        )?)
    }
}
