//! The one place that asks whether a game has endgame tables, and all that can be done if it has.

use std::collections::HashSet;
use std::path::Path;
use std::time::Instant;

use makool_data::{Observer, files, rng_for};
use makool_engine::endgame::{Endgame, Oracle, WithEndgame};
use makool_engine::features::Learnable;
use makool_rules::Game;
use rand::prelude::*;
use serde::Serialize;

use super::{EndgameFile, build, check_size, positions, save, verify};
use crate::EndgameError;

/// Drawing positions ends after this many in a row that bring no new choice.
const PATIENCE: usize = 20_000;

/// A position, and for each of its legal moves 1, 0 or -1, as the mover then wins, draws or loses.
pub type Results<G> = (<G as Game>::Position, Vec<i8>);

/// The endgame tables of a game, if it has any.
pub fn of<G: Learnable>(game: G) -> Result<Box<dyn Tables<G>>, EndgameError> {
    struct Ask;

    impl<G: Learnable> WithEndgame<G> for Ask {
        type Output = Box<dyn Tables<G>>;

        fn run(self, game: G) -> Self::Output
        where
            G: Endgame,
        {
            Box::new(game)
        }
    }
    game.with_endgame(Ask).ok_or(EndgameError::NoTables(G::NAME))
}

/// A table that was built.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Built {
    /// Its positions.
    pub positions: usize,
    /// The most seeds in one of them.
    pub seeds: u32,
    /// The size of its entries.
    pub bytes: usize,
    /// The time that it took.
    pub seconds: f64,
}

/// A table whose every entry follows from those after its moves.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Verified {
    /// Its positions.
    pub positions: usize,
    /// The most seeds in one of them.
    pub seeds: u32,
}

/// What a table says of a position, for the mover.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Probe {
    /// In a game that is played for seeds.
    Seeds {
        /// The seeds on the board.
        #[serde(skip)]
        seeds: u32,
        /// How many of them the mover is sure of.
        lower: u8,
        /// How many the opponent cannot keep from the mover.
        upper: u32,
        /// How many the mover gets, if endless play shares out evenly what is left.
        estimate: f64,
        /// For each side, the plies until it makes sure of more.
        distances: [u16; 2],
        /// The surest move.
        #[serde(rename = "move")]
        best: Option<String>,
    },
    /// In a game that is played for the win alone.
    Result {
        /// `win`, `draw` or `loss`.
        result: &'static str,
        /// The plies to the end, unless it is a draw.
        plies: Option<u16>,
        /// The surest move.
        #[serde(rename = "move")]
        best: Option<String>,
    },
}

/// All that can be done with a game's endgame tables.
pub trait Tables<G: Learnable> {
    /// The most seeds of a table that has no more than this many positions.
    fn seeds_within(&self, most_positions: usize) -> u32;

    /// Solves every position with up to `seeds` seeds, and saves the table.
    fn build(&self, seeds: u32, path: &Path, observer: &dyn Observer) -> Result<Built, EndgameError>;

    /// The table as players use it.
    fn oracle(&self, file: EndgameFile) -> Result<Oracle<G>, EndgameError>;

    /// Looks a position up, as one that has no history.
    fn probe(&self, file: EndgameFile, position: &str) -> Result<Probe, EndgameError>;

    /// Up to `count` positions of the table, drawn by chance from those in which the choice of a move decides the
    /// result, each with the mover's result after each legal move.
    fn draw_choices(
        &self,
        file: EndgameFile,
        count: usize,
        seed: u32,
    ) -> Result<Vec<Results<G>>, EndgameError>;

    /// Checks every entry against the rules.
    fn verify(&self, path: &Path, observer: &dyn Observer) -> Result<Verified, EndgameError>;
}

impl<G: Endgame> Tables<G> for G {
    fn seeds_within(&self, most_positions: usize) -> u32 {
        (0..=G::MAX_SEEDS.min(self.material(&self.start())))
            .take_while(|&seeds| positions(self, seeds) <= most_positions)
            .last()
            .unwrap_or(0)
    }

    fn build(&self, seeds: u32, path: &Path, observer: &dyn Observer) -> Result<Built, EndgameError> {
        check_size(self, seeds)?;
        files::check_writable(path)?;
        let start = Instant::now();
        let positions = positions(self, seeds);
        observer.begin(&format!("endgame table of {seeds} seeds"), positions);
        let entries = build(self, seeds, &|done| observer.advance(done))?;
        save(self, seeds, &entries, path)?;
        Ok(Built { positions, seeds, bytes: entries.len(), seconds: start.elapsed().as_secs_f64() })
    }

    fn oracle(&self, file: EndgameFile) -> Result<Oracle<G>, EndgameError> {
        Ok(file.for_game(self)?.into())
    }

    fn probe(&self, file: EndgameFile, position: &str) -> Result<Probe, EndgameError> {
        let table = file.for_game(self)?;
        let position = self.parse_position(position)?;
        let seeds = self.material(&position);
        let entry = table.probe(&position).ok_or(EndgameError::Beyond { seeds, most: table.seeds() })?;
        let best = table.surest_move(&position).map(|mv| self.move_text(&position, mv));
        Ok(if G::SCORES_CAPTURES {
            Probe::Seeds {
                seeds,
                lower: entry.forced[0],
                upper: seeds - u32::from(entry.forced[1]),
                estimate: (f64::from(seeds) + f64::from(entry.estimate)) / 2.0,
                distances: entry.distance,
                best,
            }
        } else {
            Probe::Result {
                result: ["loss", "draw", "win"][(entry.estimate + 1).clamp(0, 2) as usize],
                plies: (entry.estimate != 0).then_some(entry.distance[0] + entry.distance[1]),
                best,
            }
        })
    }

    fn draw_choices(
        &self,
        file: EndgameFile,
        count: usize,
        seed: u32,
    ) -> Result<Vec<Results<G>>, EndgameError> {
        let table = file.for_game(self)?;
        let indices = 0..positions(self, table.seeds());
        let mut rng = rng_for(seed, 0);
        let mut seen = HashSet::new();
        let mut choices = Vec::new();
        let mut misses = 0;
        while choices.len() < count && misses < PATIENCE {
            misses += 1;
            let Some(&position) = self.positions_at(rng.random_range(indices.clone())).choose(&mut rng)
            else {
                continue;
            };
            if let Some(results) = table.results(&position)
                && results.iter().min() < results.iter().max()
                && seen.insert(self.key(&position))
            {
                choices.push((position, results));
                misses = 0;
            }
        }
        Ok(choices)
    }

    fn verify(&self, path: &Path, observer: &dyn Observer) -> Result<Verified, EndgameError> {
        let table = EndgameFile::open(path)?.for_game(self)?;
        let positions = positions(self, table.seeds());
        observer.begin("verifying", positions);
        verify(self, &table, &|done| observer.advance(done))
            .map_err(|reason| EndgameError::BadTable { path: path.into(), reason })?;
        Ok(Verified { positions, seeds: table.seeds() })
    }
}
