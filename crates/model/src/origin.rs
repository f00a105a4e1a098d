//! Where a generated data set, and any model fitted to it, comes from.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The version of the data set format.
const FORMAT: u32 = 1;

/// What the rows of a generated data set are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Positions and their values, for the value network.
    Positions,
    /// Moves labelled good or bad, for the classifier.
    Moves,
    /// Searches and their costs, for the resource estimator.
    Resources,
}

impl Kind {
    /// In the order in which the pipeline makes them.
    pub const ALL: [Kind; 3] = [Kind::Positions, Kind::Resources, Kind::Moves];

    /// Its name on the command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Positions => "positions",
            Kind::Moves => "moves",
            Kind::Resources => "resources",
        }
    }

    /// The column to be learned.
    pub fn target(self) -> &'static str {
        match self {
            Kind::Positions => "target",
            Kind::Moves => "label",
            Kind::Resources => "ln_nodes",
        }
    }

    /// What a model fitted to such rows is called.
    pub fn model(self) -> &'static str {
        match self {
            Kind::Positions => "value network",
            Kind::Moves => "move classifier",
            Kind::Resources => "resource estimator",
        }
    }

    /// The name of that model's file in a set of three.
    pub fn file_name(self) -> String {
        format!("{}.safetensors", self.stem())
    }

    /// That name without its extension, which is also the model's key in summaries.
    pub fn stem(self) -> &'static str {
        match self {
            Kind::Positions => "value",
            Kind::Moves => "classifier",
            Kind::Resources => "resources",
        }
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Kind, String> {
        let found = Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| format!("unknown kind {text:?}; choose positions, moves or resources"))
    }
}

/// What `generate` records about its rows. Files hold it as text, in the column [`Origin::COLUMN`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// What the rows are.
    pub kind: Kind,
    /// The game's spec, with its rule options.
    pub game: String,
    /// The name and version of the feature set.
    pub features: String,
    /// For moves and resources, the hash of the value network that their features come from.
    pub network: Option<String>,
    /// For moves, what makes one good.
    pub label: Option<String>,
}

impl Origin {
    /// The name of the column.
    pub const COLUMN: &str = "dataset";
    /// How its text starts.
    pub const PREFIX: &str = "makool-";
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{FORMAT} {} {} {}", Origin::PREFIX, self.kind.name(), self.game, self.features)?;
        for (key, value) in [("net", &self.network), ("label", &self.label)] {
            if let Some(value) = value {
                write!(f, " {key}={value}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Origin, String> {
        let damaged = || format!("its {} column is damaged: {text:?}", Origin::COLUMN);
        let words: Vec<&str> = text.strip_prefix(Origin::PREFIX).ok_or_else(damaged)?.split(' ').collect();
        crate::files::check_format(words[0].parse().map_err(|_| damaged())?, FORMAT)?;
        let [_, kind, game, features, options @ ..] = words.as_slice() else { return Err(damaged()) };
        let option = |key| options.iter().find_map(|word| word.strip_prefix(key)).map(String::from);
        let game = game.to_string();
        let features = features.to_string();
        Ok(Origin { kind: kind.parse()?, game, features, network: option("net="), label: option("label=") })
    }
}
