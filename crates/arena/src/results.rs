//! What games add up to.

use std::collections::BTreeMap;

use makool_data::text::counted;
use serde::Serialize;

/// A difference in strength, with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Elo {
    /// The estimate; after a clean sweep, the bound.
    pub elo: f64,
    /// Half the width of the interval; after a clean sweep, 0.
    pub elo_error: f64,
    /// The lower end, if the games give one.
    pub elo_low: Option<f64>,
    /// The upper end, if the games give one.
    pub elo_high: Option<f64>,
}

impl std::fmt::Display for Elo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.elo_low, self.elo_high) {
            (Some(low), Some(high)) => write!(f, "{:+.0} ({low:+.0} to {high:+.0})", self.elo),
            (Some(low), None) => write!(f, "at least {low:+.0}"),
            (None, Some(high)) => write!(f, "at most {high:+.0}"),
            (None, None) => write!(f, "{:+.0}", self.elo),
        }
    }
}

/// The result of a match, for the first agent.
#[derive(Clone, Debug, Default, Serialize)]
pub struct MatchSummary {
    /// The game's spec.
    pub game: String,
    /// The first agent.
    pub a: String,
    /// The second agent, likewise.
    pub b: String,
    /// The number of games.
    pub games: usize,
    /// Those that are left when a repeated pair counts once. The score, the pairs and Elo are of these.
    pub distinct_games: usize,
    /// The first agent's wins.
    pub wins: usize,
    /// The draws.
    pub draws: usize,
    /// The first agent's losses.
    pub losses: usize,
    /// Its share of the points.
    pub score: f64,
    /// The pairs of games in which it made 0, ½, 1, 1½ and 2 points.
    pub pairs: [usize; 5],
    /// See [`Tally::results`](crate::Tally::results).
    #[serde(skip)]
    pub results: BTreeMap<u64, usize>,
    /// How much stronger it is.
    #[serde(flatten)]
    pub elo: Elo,
    /// The games that each agent forfeited.
    pub forfeits: [usize; 2],
    /// Those of them that it lost on time.
    pub time_losses: [usize; 2],
    /// The mean number of moves that each agent made in a game.
    pub moves: [f64; 2],
    /// Each agent's mean seeds at the end.
    pub seeds: [f64; 2],
}

impl MatchSummary {
    /// Such as "3 wins, 1 draw, 0 losses".
    pub fn results_text(&self) -> String {
        [counted(self.wins, "win"), counted(self.draws, "draw"), counted(self.losses, "loss")].join(", ")
    }

    /// A sentence that says how few of its games are distinct, unless all are.
    pub fn repeats(&self) -> Option<String> {
        let MatchSummary { a, b, games, distinct_games, .. } = self;
        (distinct_games < games).then(|| {
            format!(
                "Only {distinct_games} of the {games} games of {a} against {b} are distinct. \
                 The score and Elo count a repeated pair of games once."
            )
        })
    }
}

/// An agent's strength in a tournament.
#[derive(Clone, Debug, Serialize)]
pub struct Rating {
    /// The agent.
    pub agent: String,
    /// Its rating.
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub elo_error: f64,
    /// Its share of the points.
    pub score: f64,
}

/// The result of a round robin.
#[derive(Clone, Debug, Serialize)]
pub struct Tournament {
    /// The agent whose rating is zero. Without one, the mean of all is.
    pub anchor: Option<String>,
    /// From the strongest down.
    pub ratings: Vec<Rating>,
    /// One for each two agents.
    pub matches: Vec<MatchSummary>,
}

impl Tournament {
    /// What the ratings are measured from.
    pub fn zero(&self) -> &str {
        self.anchor.as_deref().unwrap_or("the mean of all")
    }

    /// The share of the points that `agent` took from `opponent`, if they met.
    pub fn score(&self, agent: &str, opponent: &str) -> Option<f64> {
        self.matches.iter().find_map(|met| match (met.a.as_str(), met.b.as_str()) {
            pair if pair == (agent, opponent) => Some(met.score),
            pair if pair == (opponent, agent) => Some(1.0 - met.score),
            _ => None,
        })
    }
}
