//! `uci`.

use std::io::{self, Write};

use clap::Args;
use makool_engine::features::Learnable;

use super::Result;
use super::agents::{AgentChoice, ForPeople};
use super::arguments::GameChoice;
use super::console::input_lines;

#[derive(Args)]
pub struct Uci {
    #[command(flatten)]
    pub game: GameChoice,
    #[command(flatten)]
    agent: AgentChoice,
    /// The seed of an agent that uses chance
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

impl Uci {
    pub fn run<G: Learnable>(&self, game: G, roster: &ForPeople) -> Result<()> {
        let agent = self.agent.load_for_play(game, roster)?;
        let lines = input_lines();
        // A controller that has stopped listening will also close the input.
        Ok(makool_arena::uci::serve(agent, self.seed, lines, &|line| _ = writeln!(io::stdout(), "{line}"))?)
    }
}
