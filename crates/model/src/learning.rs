//! What the card of a game's model says of its learning by self-play, and of its worth in play.

use serde::{Deserialize, Serialize};

/// The share of the positions of one set in which a player erred against perfect play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ErrorRate {
    /// The set's name.
    pub name: String,
    /// From 0 to 1.
    pub error_rate: f64,
}

/// A difference in strength that a match has measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gain {
    /// The estimate.
    pub elo: f64,
    /// The lower end of its 95% interval, if the games give one.
    pub elo_low: Option<f64>,
    /// The upper end.
    pub elo_high: Option<f64>,
}

impl Gain {
    /// Whether it is above 0 beyond chance.
    pub fn is_shown(self) -> bool {
        self.elo_low.is_some_and(|low| low > 0.0)
    }

    /// What that means for a cutoff classifier, in a clause.
    pub fn verdict(self) -> String {
        let verdict = if self.is_shown() {
            "a gain beyond chance, so agents use it"
        } else {
            "no gain beyond chance, so agents use it only if it is named"
        };
        let interval =
            self.elo_low.zip(self.elo_high).map(|(low, high)| format!(" ({low:+.0} to {high:+.0})"));
        format!("{:+.0} Elo{} at equal time: {verdict}", self.elo, interval.unwrap_or_default())
    }
}

/// How far learning had come at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Milestone {
    /// The rows that self-play had made.
    pub rows: usize,
    /// The time that playing and learning had taken.
    pub seconds: f64,
    /// The network's strength against that of the first milestone.
    #[serde(flatten)]
    pub gain: Gain,
    /// Its grade on each set of true values that the run was given.
    pub grades: Vec<ErrorRate>,
}

impl Milestone {
    /// The mean of its grades, if it has any.
    pub fn error_rate(&self) -> Option<f64> {
        let total: f64 = self.grades.iter().map(|grade| grade.error_rate).sum();
        (!self.grades.is_empty()).then(|| total / self.grades.len() as f64)
    }
}
