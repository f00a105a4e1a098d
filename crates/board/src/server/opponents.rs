//! The opponents that the page offers, by name.

use makool_players::{AgentFactory, Limits};
use makool_rules::History;

use super::api::{Api, Refusal, bad};
use crate::Level;
use crate::view::BoardView;

/// The longest search for one request.
const MAX_MS: f64 = 5000.0;
/// The agents that the page offers besides the levels.
pub const KINDS: [&str; 7] = ["random", "greedy", "minimax", "expectimax", "hybrid", "mcts", "alphabeta"];
/// What the page calls the agent of the command line.
pub const OWN_AGENT: &str = "custom";

impl Api<'_> {
    /// The agent of the command line, if there is one, and the levels.
    pub(super) fn levels(&self) -> Vec<&'static str> {
        self.agent.map(|_| OWN_AGENT).into_iter().chain(Level::NAMES.iter().copied()).collect()
    }

    /// Those of all opponents that can play by these rules.
    pub(super) fn able_opponents<G: BoardView>(&mut self, game: G) -> &[&'static str] {
        if !self.able.contains_key(&game.to_string()) {
            let able = self
                .levels()
                .into_iter()
                .chain(KINDS)
                .filter(|name| self.opponent(game, name).is_ok())
                .collect();
            self.able.insert(game.to_string(), able);
        }
        &self.able[&game.to_string()]
    }

    fn opponent<G: BoardView>(&self, game: G, name: &str) -> Result<AgentFactory<G>, Refusal> {
        match (name.parse::<Level>().ok(), KINDS.into_iter().find(|&kind| kind == name)) {
            (Some(level), _) => level.opponent(game, self.roster),
            (_, Some(kind)) => self.roster.load(game, Some(&kind.parse().map_err(bad)?)),
            _ if name == OWN_AGENT && self.agent.is_some() => self.roster.load(game, self.agent),
            _ => return Err(bad(format!("there is no opponent {name:?}"))),
        }
        .map_err(bad)
    }

    /// The move of the opponent of that name.
    pub(super) fn reply<G: BoardView>(
        &mut self,
        history: &History<G>,
        name: &str,
    ) -> Result<G::Move, Refusal> {
        if history.outcome().is_some() {
            return Err(bad("the game is over"));
        }
        let game = *history.game();
        let opponent = self.opponent(game, name)?;
        let mut agent = opponent.agent().map_err(bad)?;
        let own = opponent.limits();
        self.seed = self.seed.wrapping_add(1);
        agent.new_game(game.to_move(history.position()), self.seed);
        let limits = Limits { ms: Some(own.ms.unwrap_or(MAX_MS).min(MAX_MS)), ..own };
        let choice = agent
            .choose(history, limits)
            .map_err(|forfeit| bad(format!("the engine has failed: {forfeit}")))?;
        Ok(choice.best)
    }
}
