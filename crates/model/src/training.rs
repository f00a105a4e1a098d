//! What all training methods share, and what they leave behind.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why training ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// The training error reached the goal.
    Goal,
    /// The last epoch allowed was done.
    Epochs,
    /// The time allowed ran out.
    Time,
    /// The gradient all but vanished.
    Gradient,
    /// No step lowered the error, however strong the damping.
    Mu,
    /// The validation error stayed above its best for too many epochs.
    Validation,
    /// The error grew beyond every number.
    Diverged,
    /// The user asked for it.
    Interrupted,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Stop::Goal => "the error reached the goal",
            Stop::Epochs => "the epochs ran out",
            Stop::Time => "the time ran out",
            Stop::Gradient => "the gradient vanished",
            Stop::Mu => "mu passed its maximum",
            Stop::Validation => "the validation error stopped falling",
            Stop::Diverged => "the error diverged (try a smaller learning rate)",
            Stop::Interrupted => "it was interrupted",
        })
    }
}

/// What a method tells about one epoch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// The length of the gradient that the epoch set out from, in scaled units; for `gd`, in the targets' own.
    pub gradient: Option<f64>,
    /// The damping after it.
    pub mu: Option<f64>,
    /// Bayesian regularisation's γ: how many weights the data determine.
    pub effective_weights: Option<f64>,
}

/// A way to improve a network's weights.
pub trait Optimiser {
    /// Runs one epoch. On an error the weights are as they were.
    fn epoch(&mut self, weights: &mut [f64]) -> Result<Step, Stop>;

    /// The mean squared error on all training rows after the last epoch, if that is at hand.
    fn error(&self) -> Option<f64> {
        None
    }
}

/// The state after one epoch; epoch 0 is the start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Epoch {
    /// Its number.
    pub epoch: usize,
    /// The time spent in the epochs so far.
    pub seconds: f64,
    /// The mean squared error on the training rows.
    pub train: f64,
    /// The same on the validation rows, if there are any.
    pub validation: Option<f64>,
    /// The same on the test rows, if there are any.
    pub test: Option<f64>,
    /// The epochs in a row with a validation error above the best.
    pub failures: usize,
    /// The method's own figures.
    #[serde(flatten)]
    pub step: Step,
}

/// How a network was trained. Errors are in the target's units if there is one numeric target
/// or the method is `gd`. Otherwise, or if the target is too small to be squared, they are on outputs scaled to [-1, 1].
/// With cross-entropy they are log losses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrainingHistory {
    /// `lm`, `br`, `adam`, `sgd` or `gd`.
    pub method: String,
    /// From epoch 0 on.
    pub epochs: Vec<Epoch>,
    /// The epoch whose weights were kept.
    pub best_epoch: usize,
    /// Why there were no more.
    pub stop: Stop,
}

impl TrainingHistory {
    /// The last epoch's number and the seconds up to its end.
    pub fn length(&self) -> (usize, f64) {
        self.epochs.last().map_or((0, 0.0), |last| (last.epoch, last.seconds))
    }
}

/// How the labelled classes and their refinement by clustering did on validation rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refinement {
    /// The accuracy of the labelled classes.
    pub labelled_accuracy: f64,
    /// The accuracy after clustering.
    pub clustered_accuracy: f64,
    /// The mean joint distance in the discriminant space before each step. No step raises it.
    pub joint_distance: Vec<f64>,
    /// Whether the model holds the refined classes.
    pub kept: bool,
}
