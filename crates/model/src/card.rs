//! Everything that a model's file says besides the weights.

use makool_data::{Conventions, Origin};
use serde::{Deserialize, Serialize};

use crate::training::{Refinement, TrainingHistory};
use crate::{Coding, Gain, Guess, Intervals, Loss, Milestone, Odds, Sketch, Split, Vote, softmax};

/// How to make the model again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// The version of Makool.
    pub version: String,
    /// The command.
    pub command: String,
    /// The data files, as they were named.
    pub data: Vec<String>,
    /// The folder from which those names lead, as a path from the model's own folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// A hash of the columns that were used.
    pub fingerprint: String,
    /// The seed of the starting weights.
    pub seed: u64,
    /// Which rows were used for what.
    pub split: Split,
    /// The hash of the model that training started from.
    pub warm_start: Option<String>,
    /// How the data were read.
    #[serde(default = "crate::storage::first_conventions")]
    pub conventions: Conventions,
    /// A sample of the training rows, by which they are known again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sketch: Option<Sketch>,
}

/// Between which errors 90% of one sort of estimate fell on validation rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    /// Whether the estimates had finished iterations to go by.
    pub warm: bool,
    /// The depth that they were for.
    pub depth: u8,
    /// The 5th percentile of the true ln(nodes) less the estimate.
    pub low: f64,
    /// The 95th.
    pub high: f64,
}

/// What turns a resource estimator's output into an interval and a size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// By case and depth.
    pub bands: Vec<Band>,
    /// The hash memory that a search fills for each node.
    pub bytes_per_node: f64,
    /// What real searches have shown of its cold estimates.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub corrections: Vec<Correction>,
}

/// How the costs of real searches under some rules lay about their estimates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    /// The rules.
    pub game: String,
    /// Whether the searches used a value network.
    pub learned: bool,
    /// For nodes, time and memory: the 5%, 50% and 95% points of ln(cost / estimate), in widths of the depth's band.
    pub points: [[f64; 3]; 3],
}

impl Calibration {
    /// The band of that case whose depth is nearest.
    pub fn band(&self, warm: bool, depth: u8) -> Option<&Band> {
        self.bands.iter().min_by_key(|band| (band.warm != warm, band.depth.abs_diff(depth)))
    }
}

/// How a like model did on the fold of the rows that it had not learned from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FoldScore {
    /// The fold's rows.
    pub rows: usize,
    /// R of the first target or, for classes, the accuracy, if it is defined.
    pub test: Option<f64>,
    /// The mean squared error of that target or the error rate, if it is defined.
    pub error: Option<f64>,
}

/// A model's description.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// The game and features, if the data came from `generate`.
    pub origin: Option<Origin>,
    /// The columns and their scaling.
    #[serde(flatten)]
    pub coding: Coding,
    /// How it was made.
    pub recipe: Recipe,
    /// For a network: its epochs.
    pub history: Option<TrainingHistory>,
    /// For a value network that has learned by self-play: its milestones, from the first on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub learning_curve: Vec<Milestone>,
    /// If cross-validation was asked for: the figures of each fold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub folds: Vec<FoldScore>,
    /// For a classifier: what clustering did.
    pub refinement: Option<Refinement>,
    /// For a resource estimator: its intervals.
    pub calibration: Option<Calibration>,
    /// For a cutoff classifier: its log-odds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub odds: Option<Odds>,
    /// For a cutoff classifier: what it has brought a search in a match, if one was played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gain: Option<Gain>,
    /// For a classifier: whether its scores include the sizes of the classes, so that the largest names the class.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sized_scores: bool,
    /// What a network or a committee was fitted by. With cross-entropy its outputs go through softmax.
    #[serde(default)]
    pub loss: Loss,
    /// The places of the targets that were never negative, and so are never predicted so.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub never_negative: Vec<usize>,
    /// For each target, how far its predictions tend to be off. Empty if that is not known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub intervals: Vec<Intervals>,
}

impl Card {
    /// The card of a model that is yet to be fitted.
    pub fn new(origin: Option<Origin>, coding: Coding, recipe: Recipe) -> Card {
        Card {
            origin,
            coding,
            recipe,
            history: None,
            learning_curve: Vec::new(),
            folds: Vec::new(),
            refinement: None,
            calibration: None,
            odds: None,
            gain: None,
            sized_scores: false,
            loss: Loss::Squared,
            never_negative: Vec::new(),
            intervals: Vec::new(),
        }
    }

    /// The card of a model that Makool has not fitted. `command` says where it is from.
    pub fn bare(origin: Origin, coding: Coding, command: &str) -> Card {
        let recipe = Recipe {
            version: env!("CARGO_PKG_VERSION").into(),
            command: command.into(),
            data: Vec::new(),
            folder: None,
            fingerprint: String::new(),
            seed: 0,
            split: Split::all_test(),
            warm_start: None,
            conventions: Conventions::default(),
            sketch: None,
        };
        Card::new(Some(origin), coding, recipe)
    }

    /// The least that a target is predicted to be.
    pub fn floor(&self, target: usize) -> f64 {
        if self.never_negative.contains(&target) { 0.0 } else { f64::NEG_INFINITY }
    }

    /// Takes what networks have voted into the targets' units, or to a score for each class.
    pub fn read(&self, mut vote: Vote) -> Vote {
        if self.loss == Loss::CrossEntropy {
            softmax(&mut vote.outputs);
            return vote;
        }
        for (target, range) in self.coding.target.ranges().into_iter().enumerate() {
            vote.outputs[target] =
                range.unscale(vote.outputs[target]).clamp(self.floor(target), f64::INFINITY);
            vote.spreads[target] *= range.radius();
        }
        vote
    }

    /// The ends of the interval about a guess of a target, for that share of rows; `None` if it is not known.
    pub fn interval(&self, target: usize, guess: Guess, level: f64) -> Option<[f64; 2]> {
        let half = self.intervals.get(target)?.half_width(guess, level);
        Some([(guess.value - half).max(self.floor(target)), guess.value + half])
    }

    /// The columns that the model and its split read.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.coding.columns().chain(self.recipe.split.column())
    }
}
