//! `tables build`, `probe` and `verify`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Subcommand;
use makool_arena::ArenaError;
use makool_arena::tables::{self, EndgameFile};
use makool_engine::endgame::Endgame;
use makool_engine::with_tabled_game;
use makool_model::files;
use makool_model::text::{bytes, grouped};
use makool_pipeline::Observer;
use serde_json::json;

use super::arguments::GameChoice;
use super::{Console, Output, Result};

#[derive(Subcommand)]
pub enum Tables {
    /// Solve every position with few seeds
    Build {
        #[command(flatten)]
        game: GameChoice,
        /// The most seeds on the board
        #[arg(long, value_name = "N")]
        seeds: u32,
        /// The table's file. `play`, `serve`, `analyse`, `search` and `uci` find runs/GAME/tables/endgame.table by themselves
        #[arg(long, value_name = "TABLE")]
        out: PathBuf,
    },
    /// Look a position up
    Probe {
        /// The table's file
        table: PathBuf,
        /// The position, which is taken to have no history
        #[arg(long, value_name = "P")]
        position: String,
    },
    /// Check every record against those after its moves
    Verify {
        /// The table's file
        table: PathBuf,
    },
}

impl Tables {
    pub fn run(&self, console: &Console) -> Result<Output> {
        let (game, output) = match self {
            Tables::Build { game, seeds, out } => {
                (game.game, with_tabled_game!(game.game, |game| build(game, *seeds, out, console)))
            }
            Tables::Probe { table, position } => {
                let file = EndgameFile::open(table)?;
                (file.game, with_tabled_game!(file.game, |game| probe(game, file, position)))
            }
            Tables::Verify { table } => {
                let file = EndgameFile::open(table)?;
                (file.game, with_tabled_game!(file.game, |game| verify(game, file, table, console)))
            }
        };
        output.ok_or(ArenaError::NoTables(game.name()))?
    }
}

fn build<G: Endgame>(game: G, seeds: u32, out: &Path, console: &Console) -> Result<Output> {
    tables::check_size(&game, seeds)?;
    files::check_writable(out)?;
    let positions = tables::positions(&game, seeds);
    let start = Instant::now();
    console.begin("solving", positions);
    let records = tables::build(&game, seeds, &|positions| console.advance(positions))?;
    tables::save(&game, seeds, &records, out)?;
    let seconds = start.elapsed().as_secs_f64();
    Ok(Output {
        text: format!(
            "{} positions in {seconds:.1} s, {}: {}",
            grouped(positions),
            bytes(records.len() as f64),
            out.display()
        ),
        json: json!({ "positions": positions, "seeds": seeds, "bytes": records.len(), "seconds": seconds }),
    })
}

fn probe<G: Endgame>(game: G, file: EndgameFile, text: &str) -> Result<Output> {
    let table = file.for_game(&game)?;
    let position = game.parse_position(text)?;
    let seeds = game.material(&position);
    let record = table.probe(&position).ok_or_else(|| {
        format!("the position has {seeds} seeds on the board, and the table ends at {}", table.seeds())
    })?;
    let best = table.surest_move(&position).map(|mv| game.move_text(&position, mv));
    let surest = best.as_ref().map_or(String::new(), |mv| format!(" The surest move is {mv}."));
    Ok(if G::SCORES_CAPTURES {
        let lower = record.forced[0];
        let upper = seeds - u32::from(record.forced[1]);
        let estimate = (f64::from(seeds) + f64::from(record.estimate)) / 2.0;
        Output {
            text: format!(
                "Of the {seeds} seeds on the board the mover ends up with {lower} to {upper}; the estimate is {estimate}.{surest}"
            ),
            json: json!({ "lower": lower, "upper": upper, "estimate": estimate, "distances": record.distance, "move": best }),
        }
    } else {
        let result = ["loss", "draw", "win"][(record.estimate + 1).clamp(0, 2) as usize];
        let plies = (record.estimate != 0).then_some(record.distance[0] + record.distance[1]);
        let length = plies.map_or(String::new(), |plies| format!(" in {plies} plies"));
        Output {
            text: format!("A {result} for the mover{length}.{surest}"),
            json: json!({ "result": result, "plies": plies, "move": best }),
        }
    })
}

fn verify<G: Endgame>(game: G, file: EndgameFile, path: &Path, console: &Console) -> Result<Output> {
    let positions = tables::positions(&game, file.seeds);
    let table = file.for_game(&game)?;
    console.begin("verifying", positions);
    tables::verify(&game, &table, &|positions| console.advance(positions))
        .map_err(|reason| ArenaError::BadTable { path: path.into(), reason })?;
    Ok(Output {
        text: format!("All {} positions agree with their successors.", grouped(positions)),
        json: json!({ "positions": positions, "seeds": table.seeds() }),
    })
}
