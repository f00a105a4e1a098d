//! Everything that a model's file says besides the weights.

use makool_data::{Conventions, Origin};
use serde::{Deserialize, Serialize};

use crate::training::{Refinement, TrainingHistory};
use crate::{Coding, Sketch};

/// How rows are shared among training, validation and test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "by", rename_all = "lowercase")]
pub enum Split {
    /// At random.
    Chance {
        /// The relative sizes of the three parts.
        shares: [f64; 3],
        /// The seed of the draw.
        seed: u64,
        /// Rows that agree in this column stay together.
        group: Option<String>,
        /// Rows that agree in these columns, those of one class, are shared out by themselves.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        strata: Vec<String>,
        /// In cross-validation, the test rows. A model of one fold is never saved.
        #[serde(skip)]
        fold: Option<Fold>,
    },
    /// As a column says.
    Column {
        /// Its name.
        name: String,
        /// Whether the rows that it marks for validation are trained on.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        no_validation: bool,
    },
}

/// One of the equal parts of a cross-validation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fold {
    /// From 0.
    pub number: usize,
    /// How many there are.
    pub count: usize,
}

impl Split {
    /// Single rows by chance, in these shares.
    pub fn by_shares(shares: [f64; 3], seed: u64) -> Split {
        Split::Chance { shares, seed, group: None, strata: Vec::new(), fold: None }
    }

    /// The column that the split reads, if any.
    pub fn column(&self) -> Option<&str> {
        match self {
            Split::Chance { group, .. } => group.as_deref(),
            Split::Column { name, .. } => Some(name),
        }
    }

    /// Makes the validation rows training rows. The test rows stay the same.
    pub fn drop_validation(&mut self) {
        match self {
            Split::Chance { shares, .. } => *shares = [shares[0] + shares[1], 0.0, shares[2]],
            Split::Column { no_validation, .. } => *no_validation = true,
        }
    }
}

/// How to make the model again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// The version of Makool.
    pub version: String,
    /// The command.
    pub command: String,
    /// The data files, as they were named.
    pub data: Vec<String>,
    /// A hash of the columns that were used.
    pub fingerprint: String,
    /// The seed of the starting weights.
    pub seed: u64,
    /// Which rows were used for what.
    pub split: Split,
    /// The hash of the model that training started from.
    pub warm_start: Option<String>,
    /// How the data were read. The first release did not record that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conventions: Option<Conventions>,
    /// A sample of the training rows, by which they are known again. Nor did it record this.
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
}

impl Calibration {
    /// The band of that case whose depth is nearest.
    pub fn band(&self, warm: bool, depth: u8) -> Option<&Band> {
        self.bands.iter().min_by_key(|band| (band.warm != warm, band.depth.abs_diff(depth)))
    }
}

/// Turns the discriminant d²_bad - d²_good of two classes into the log-odds of the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    /// The discriminant's factor.
    pub slope: f64,
    /// The log-odds where it is 0.
    pub intercept: f64,
}

impl Odds {
    /// The chance that a row with this discriminant is of the second class.
    pub fn chance(self, discriminant: f64) -> f64 {
        1.0 / (1.0 + (-self.slope * discriminant - self.intercept).exp())
    }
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
    /// For a classifier: what clustering did.
    pub refinement: Option<Refinement>,
    /// For a resource estimator: its intervals.
    pub calibration: Option<Calibration>,
    /// For a cutoff classifier: its log-odds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub odds: Option<Odds>,
}

impl Card {
    /// The card of a model that Makool has not fitted. `command` says where it is from.
    pub fn bare(origin: Origin, coding: Coding, command: &str) -> Card {
        let recipe = Recipe {
            version: env!("CARGO_PKG_VERSION").into(),
            command: command.into(),
            data: Vec::new(),
            fingerprint: String::new(),
            seed: 0,
            split: Split::by_shares([0.0, 0.0, 1.0], 0),
            warm_start: None,
            conventions: None,
            sketch: None,
        };
        Card {
            origin: Some(origin),
            coding,
            recipe,
            history: None,
            refinement: None,
            calibration: None,
            odds: None,
        }
    }

    /// The columns that the model and its split read.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.coding.columns().chain(self.recipe.split.column())
    }
}
