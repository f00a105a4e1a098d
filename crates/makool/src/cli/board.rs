//! `show` and `perft`.

use std::time::Instant;

use clap::Args;
use makool_model::text::grouped;
use makool_rules::{Notation, Outcome, perft, with_cpu};
use serde_json::json;

use super::arguments::{Moment, within};
use super::{Output, Result};

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    pub at: Moment,
}

impl Show {
    pub fn run<G: Notation>(&self, game: G) -> Result<Output> {
        let history = self.at.history(game)?;
        let position = game.position_text(history.position());
        let legal = history.legal_text();
        let outcome = history.outcome();
        let side = game.to_move(history.position()) as usize;
        let state = match outcome {
            Some(outcome) => format!("The game is over: {}.", G::outcome_text(outcome)),
            None => format!("{} to move: {}", G::SIDES[side], legal.join(" ")),
        };
        let to_move = ["first", "second"][side];
        Ok(Output {
            text: format!("{}\n\n{position}\n{state}", game.diagram(history.position())),
            json: json!({ "position": position, "to_move": to_move, "legal": legal, "result": outcome.map(Outcome::name) }),
        })
    }
}

#[derive(Args)]
pub struct Perft {
    #[command(flatten)]
    pub at: Moment,
    /// The length of the sequences, in plies
    #[arg(long, value_name = "D", value_parser = within(0..=100u32))]
    depth: u32,
}

impl Perft {
    /// Counts on one thread, so that the speed can be compared with other programs'.
    pub fn run<G: Notation>(&self, game: G) -> Result<Output> {
        let history = self.at.history(game)?;
        let start = Instant::now();
        let nodes = with_cpu!(|cpu| perft(cpu, &game, history.position(), self.depth));
        let seconds = start.elapsed().as_secs_f64();
        Ok(Output {
            text: format!(
                "{} nodes in {seconds:.3} s, {:.1} million a second",
                grouped(nodes),
                nodes as f64 / seconds / 1e6
            ),
            json: json!({ "nodes": nodes, "depth": self.depth, "seconds": seconds }),
        })
    }
}
