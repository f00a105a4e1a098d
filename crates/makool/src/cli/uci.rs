//! `uci`.

use std::io::{self, BufRead, Read, Write};

use clap::Args;
use makool_engine::features::Learnable;

use super::arguments::{AgentChoice, GameChoice};
use super::{Console, Result};

/// A longer line is cut into several, which are then refused as unknown commands.
const MAX_LINE: u64 = 1 << 20;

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
    pub fn run<G: Learnable>(&self, game: G, threads: Option<usize>, console: &Console) -> Result<()> {
        let (agent, mut input) = (self.agent.load_for_play(game, threads, console)?, io::stdin().lock());
        let lines = std::iter::from_fn(|| {
            let mut line = Vec::new();
            let length = input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).ok()?;
            (length > 0).then(|| String::from_utf8_lossy(&line).into_owned())
        });
        // A controller that has stopped listening will also close the input.
        Ok(makool_arena::uci::serve(agent, self.seed, lines, &|line| _ = writeln!(io::stdout(), "{line}"))?)
    }
}
