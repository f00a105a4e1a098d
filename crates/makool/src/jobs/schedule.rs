//! What a match and a tournament share: their openings, and the saving of their games.

use std::path::PathBuf;

use makool_arena::{GameRow, MatchSummary, openings};
use makool_board::Board;
use makool_data::Observer;
use makool_data::options::{check_within, number};
use makool_engine::features::Learnable;
use makool_rules::History;
use serde::{Deserialize, Serialize};

use crate::jobs::{Error, check_not_input, match_files};

/// The forfeits of a match that get a note each.
const NOTED_FORFEITS: usize = 5;

pub(super) const AGENTS_HELP: &str = "An agent is KIND[:key=value,...]. Kinds: default, random, greedy, minimax, alphabeta, net, hybrid, expectimax, mcts, uci.
Those that search take depth, nodes, ms and clock, and tables, classifier and estimator. See docs/agents.md.";

/// The games between two agents.
#[derive(Clone, clap::Args, Deserialize)]
#[serde(default)]
pub struct Schedule {
    /// The games between two agents: two for each opening
    #[arg(long, value_name = "N", default_value_t = Schedule::default().games, value_parser = number::<usize>)]
    games: usize,
    /// The random plies of an opening; with 0, every game starts from the start [default: 4]
    #[arg(long, value_name = "PLIES", value_parser = number::<usize>)]
    opening_plies: Option<usize>,
    /// Draw the openings from this file, which has a move list on each line
    #[arg(long, value_name = "FILE")]
    pub(super) openings: Option<PathBuf>,
    /// The seed of the openings and of agents that use chance
    #[arg(long, default_value_t = Schedule::default().seed)]
    pub(super) seed: u32,
    /// Save every game with its moves: .json, .csv, .parquet, or .ogn for game records
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,
}

impl Default for Schedule {
    fn default() -> Schedule {
        Schedule { games: 100, opening_plies: None, openings: None, seed: 1, out: None }
    }
}

impl Schedule {
    /// Fails for an impossible value, and if the games could not be saved.
    pub(super) fn check(&self) -> Result<(), Error> {
        check_within("games", [self.games], 1..=1_000_000)?;
        check_within("opening_plies", self.opening_plies, 0..=200)?;
        if self.openings.is_some() && self.opening_plies.is_some() {
            return Err(Error::wrong_call("a file of openings cannot be used with random opening plies"));
        }
        let Some(out) = &self.out else { return Ok(()) };
        check_not_input(out, &self.openings)?;
        match_files::check_writable(out)
    }

    /// An opening for each pair of games.
    pub(super) fn openings<G: Learnable>(
        &self,
        game: G,
        observer: &dyn Observer,
    ) -> Result<Vec<History<G>>, Error> {
        let pairs = self.games.div_ceil(2);
        if self.games < 2 * pairs {
            observer.note(format!("games come in pairs, so {} are played", 2 * pairs).into());
        }
        Ok(match &self.openings {
            Some(path) => openings::from_file(game, pairs, path, self.seed)?,
            None => openings::random(game, pairs, self.opening_plies, self.seed)?,
        })
    }

    /// Saves the games, and tells of the first forfeits.
    pub(super) fn finish(
        &self,
        game: &dyn Board,
        games: &[GameRow],
        observer: &dyn Observer,
    ) -> Result<Ending, Error> {
        if games.is_empty() {
            return Err(Error::Interrupted);
        }
        let saved = self.out.iter().try_for_each(|out| match_files::save_any(game, games, out));
        for game in games.iter().filter(|game| !game.forfeit.is_empty()).take(NOTED_FORFEITS) {
            let loser = if game.score == 0.0 { &game.a } else { &game.b };
            observer.note(format!("{loser} forfeits a game of pair {}: {}", game.pair, game.forfeit).into());
        }
        Ok(Ending {
            interrupted: observer.interrupted(),
            save_error: saved.err().map(|error| error.to_string()),
        })
    }
}

/// What kept games from being played or saved. The result of the others stands all the same.
#[derive(Serialize)]
pub struct Ending {
    /// Whether the user stopped them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
    /// Why their file could not be written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) save_error: Option<String>,
}

impl Ending {
    /// What has failed, although there is a result.
    pub fn errors(&self) -> Vec<String> {
        self.save_error.iter().cloned().collect()
    }
}

/// A line for each match that has repeated games.
pub(super) fn repeats<'a>(matches: impl IntoIterator<Item = &'a MatchSummary>) -> String {
    matches.into_iter().filter_map(MatchSummary::repeats).map(|sentence| sentence + "\n").collect()
}
