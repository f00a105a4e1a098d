//! `serve`.

use std::io::Write;

use clap::Args;
use makool_arena::agents::AgentSpec;
use makool_rules::{AnyGame, with_game};
use makool_study::Roster;
use makool_study::server::{self, Api};
use serde_json::json;

use super::Result;
use super::agents::ForPeople;
use super::arguments::fresh_seed;

#[derive(Args)]
pub struct Serve {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, default_value_t = 8642)]
    port: u16,
    /// The game that the page opens with [default: the one that the browser had last]
    #[arg(long)]
    game: Option<AnyGame>,
    /// Offer this agent as an opponent too, such as net:model=FILE,ms=500
    #[arg(long)]
    agent: Option<AgentSpec>,
    /// The seed of opponents that use chance [default: another each time]
    #[arg(long)]
    seed: Option<u64>,
}

impl Serve {
    pub fn run(&self, roster: &ForPeople, as_json: bool) -> Result<()> {
        // The page may choose any game, so the agent has to suit only one.
        if let Some(spec) = &self.agent {
            let games = self.game.map_or(AnyGame::all().into(), |game| vec![game]);
            let check = |game| with_game!(game, |game| roster.load(game, Some(spec)).map(drop));
            games.into_iter().map(check).reduce(|earlier, later| later.or(earlier)).transpose()?;
        }
        let listener = server::listen(self.port).map_err(|error| {
            format!("cannot listen on 127.0.0.1:{}: {error}; give another --port", self.port)
        })?;
        let url = format!("http://{}/", listener.local_addr()?);
        let greeting = if as_json {
            json!({ "url": url }).to_string()
        } else {
            format!("Open {url} in a browser. Ctrl-C ends the server.")
        };
        writeln!(std::io::stdout(), "{greeting}")?;
        let api = Api {
            roster,
            agent: self.agent.as_ref(),
            game: self.game,
            seed: self.seed.unwrap_or_else(fresh_seed),
        };
        Ok(server::serve(listener, api)?)
    }
}
