//! A fixed search, whose node count is a fingerprint of the engine.

use std::fmt;

use makool_arena::openings;
use makool_data::text::grouped;
use makool_engine::features::Learnable;
use makool_players::{AgentFactory, AgentSpec, Limits, MoveTimer, PlayerError, Source};
use makool_report::Listing;
use makool_rules::Side;
use serde::Serialize;

use crate::jobs::arguments::{game, within};
use crate::jobs::{Context, Error};

/// The positions searched in each game.
const POSITIONS: usize = 24;
/// The random plies that lead to each.
const PLIES: usize = 8;

/// The searches to run.
#[derive(clap::Args)]
pub struct Bench {
    /// The games; may be repeated
    #[arg(long, default_values = ["awale", "hawalees", "loa"])]
    game: Vec<String>,
    /// The depth of each search [default: 14; in loa, 8]
    #[arg(long, value_name = "D", value_parser = within(1..=40u8))]
    depth: Option<u8>,
}

/// The nodes of all searches, and a measurement for each game and agent.
#[derive(Serialize)]
pub struct Fingerprint {
    nodes: u64,
    runs: Vec<Measurement>,
}

/// One agent's searches in one game.
#[derive(Serialize)]
pub struct Measurement {
    game: String,
    agent: String,
    nodes: u64,
    nodes_per_second: f64,
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |run: &Measurement| {
            [run.game.clone(), run.agent.clone(), grouped(run.nodes), grouped(run.nodes_per_second)]
        };
        let listing = Listing::new(["game", "agent", "nodes", "nodes a second"], self.runs.iter().map(row));
        write!(f, "{listing}\n{} nodes in all", self.nodes)
    }
}

/// Searches in each of the games.
pub fn run(request: &Bench, context: &Context) -> Result<Fingerprint, Error> {
    let games = request.game.iter().map(|spec| game(spec, context)).collect::<Result<Vec<_>, _>>()?;
    let mut runs = Vec::new();
    for game in games {
        runs.extend(game.bench(request, context)?);
    }
    Ok(Fingerprint { nodes: runs.iter().map(|run| run.nodes).sum(), runs })
}

/// The searches of `alphabeta`, and of `net` if a shipped model covers the game.
pub fn measure<G: Learnable>(game: G, request: &Bench, context: &Context) -> Result<Vec<Measurement>, Error> {
    let limits = Limits::depth(request.depth.unwrap_or(game.usual_depth() + 4));
    let openings = openings::random(game, POSITIONS, Some(PLIES), 0)?;
    let mut runs = Vec::new();
    for model in [Source::None, Source::Shipped] {
        let spec = AgentSpec::searching(model, limits);
        let mut agent = match AgentFactory::new(game, &spec) {
            Err(PlayerError::NotShipped { .. }) => continue,
            factory => factory?.agent()?,
        };
        context.observer.begin(&format!("{game}, {spec}"), POSITIONS);
        let mut nodes = 0;
        let mut ms = 0.0;
        for history in &openings {
            agent.new_game(Side::First, 0);
            let timer = MoveTimer::start(limits);
            nodes += agent.think(history, &timer, &mut |_| {})?.counts.nodes;
            ms += timer.elapsed_ms();
            context.observer.advance(1);
        }
        let nodes_per_second = (1e3 * nodes as f64 / ms).round();
        runs.push(Measurement { game: game.to_string(), agent: spec.to_string(), nodes, nodes_per_second });
    }
    Ok(runs)
}
