//! `bench`.

use clap::Args;
use makool_arena::agents::{AgentFactory, AgentSpec, Limits, MoveTimer, Source};
use makool_arena::matches::openings;
use makool_engine::features::Learnable;
use makool_model::text::grouped;
use makool_pipeline::Observer;
use makool_report::Listing;
use makool_rules::{AnyGame, Side, with_game};
use serde_json::json;

use super::arguments::within;
use super::{Console, Output, Result};

/// The positions searched, each after this many random plies.
const POSITIONS: (usize, usize) = (24, 8);

#[derive(Args)]
pub struct Bench {
    /// The games; may be repeated
    #[arg(long, default_values = ["awale", "hawalees", "loa"])]
    game: Vec<AnyGame>,
    /// The depth of each search [default: 14; in loa, 8]
    #[arg(long, value_name = "D", value_parser = within(1..=40u8))]
    depth: Option<u8>,
}

fn usual_depth<G: Learnable>(_: G) -> u8 {
    G::DEPTH + 4
}

/// One agent's nodes and seconds on all positions.
fn measure<G: Learnable>(game: G, spec: &AgentSpec, console: &Console) -> Result<(u64, f64)> {
    let (mut agent, mut nodes, mut seconds) = (AgentFactory::new(game, spec)?.agent()?, 0, 0.0);
    for history in openings::random(game, POSITIONS.0, Some(POSITIONS.1), 0)? {
        agent.new_game(Side::First, 0);
        let timer = MoveTimer::start(spec.limits);
        nodes += agent.think(&history, &timer, &mut |_| {})?.counts.nodes;
        seconds += timer.elapsed_ms() / 1e3;
        console.advance(1);
    }
    Ok((nodes, seconds))
}

impl Bench {
    pub fn run(&self, console: &Console) -> Result<Output> {
        console.begin("searching", 2 * self.game.len() * POSITIONS.0);
        let (mut total, mut rows, mut runs) = (0, Vec::new(), Vec::new());
        for &game in &self.game {
            for spec in [Source::None, Source::Shipped].map(|model| {
                AgentSpec::searching(
                    model,
                    Limits::depth(self.depth.unwrap_or(with_game!(game, |game| usual_depth(game)))),
                )
            }) {
                let (nodes, seconds) = with_game!(game, |game| measure(game, &spec, console))?;
                let (game, agent, speed) =
                    (game.to_string(), spec.to_string(), (nodes as f64 / seconds).round());
                runs.push(json!({ "game": game, "agent": agent, "nodes": nodes, "nodes_per_second": speed }));
                rows.push([game, agent, grouped(nodes), grouped(speed)]);
                total += nodes;
            }
        }
        let table = Listing::new(["game", "agent", "nodes", "nodes a second"], rows);
        Ok(Output {
            text: format!("{table}\n{total} nodes in all"),
            json: json!({ "nodes": total, "runs": runs }),
        })
    }
}
