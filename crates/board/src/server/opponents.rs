//! The opponents that the page offers, by name.

use makool_players::{AgentFactory, Limits};
use makool_rules::History;

use super::api::{Api, Refusal};
use crate::Level;
use crate::record::Seats;
use crate::view::BoardView;

/// The longest search for one request.
const MAX_MS: f64 = 5000.0;
/// The agents that the page offers besides the levels.
pub const KINDS: [&str; 7] = ["random", "greedy", "minimax", "expectimax", "hybrid", "mcts", "alphabeta"];
/// What the page calls the agent of the command line.
pub(crate) const OWN_AGENT: &str = "custom";

impl Api<'_> {
    /// The agent of the command line, if there is one, and the levels.
    pub(super) fn levels(&self) -> Vec<&'static str> {
        self.agent.map(|_| OWN_AGENT).into_iter().chain(Level::NAMES.iter().copied()).collect()
    }

    /// The names of the opponents that can play by these rules.
    pub(super) fn able_opponents<G: BoardView>(&mut self, game: G) -> &[&'static str] {
        let spec = game.to_string();
        if !self.able.contains_key(&spec) {
            let all = self.levels().into_iter().chain(KINDS);
            let able = all.filter(|name| self.opponent(game, name).is_ok()).collect();
            self.able.insert(spec.clone(), able);
        }
        &self.able[&spec]
    }

    fn opponent<G: BoardView>(&self, game: G, name: &str) -> Result<AgentFactory<G>, Refusal> {
        Ok(match name.parse::<Level>() {
            Ok(level) => level.opponent(game, self.roster)?,
            _ if KINDS.contains(&name) => self.roster.load(game, Some(&name.parse()?))?,
            _ if name == OWN_AGENT && self.agent.is_some() => self.roster.load(game, self.agent)?,
            _ => return Err(format!("there is no opponent {name:?}").into()),
        })
    }

    /// Whether the opponent plays by a proof, and that covers the game after `ply` plies.
    pub(super) fn is_proved_lost<G: BoardView>(
        &self,
        history: &History<G>,
        ply: usize,
        seats: &Seats,
    ) -> bool {
        let winner = || {
            let name = seats.opponent.as_deref().filter(|&name| name == Level::Full.name())?;
            let last = ply.checked_sub(1)?;
            let book = self.opponent(*history.game(), name).ok()?.book?;
            book.winner_after(&history.until(last), history.moves()[last])
        };
        winner() == Some(!seats.side)
    }

    /// The move of the opponent of that name.
    pub(super) fn reply<G: BoardView>(
        &mut self,
        history: &History<G>,
        name: &str,
    ) -> Result<G::Move, Refusal> {
        if history.ruling().is_some() {
            return Err("the game is over".into());
        }
        let game = *history.game();
        let opponent = self.opponent(game, name)?;
        let mut agent = opponent.agent()?;
        let own = opponent.limits();
        self.seed = self.seed.wrapping_add(1);
        agent.new_game(game.to_move(history.position()), self.seed);
        let limits = Limits { ms: Some(own.ms.unwrap_or(MAX_MS).min(MAX_MS)), ..own };
        let choice =
            agent.choose(history, limits).map_err(|forfeit| format!("the engine has failed: {forfeit}"))?;
        Ok(choice.best)
    }
}
