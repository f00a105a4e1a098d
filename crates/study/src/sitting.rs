//! One game between a person and an agent.

use makool_arena::ArenaError;
use makool_arena::agents::{Agent, AgentFactory, Forfeit, Limits};
use makool_rules::{History, Side};

use crate::Level;
use crate::record::Record;
use crate::view::BoardView;

/// The tag of a record that says which side the person has.
const PERSON_TAG: &str = "Person";
/// The tag that names the opponent's level.
const LEVEL_TAG: &str = "Level";

/// See the [module](self).
pub struct GameInProgress<G: BoardView> {
    /// The game so far.
    pub history: History<G>,
    /// The person's side.
    pub person: Side,
    opponent: Box<dyn Agent<G>>,
    limits: Limits,
    name: String,
    level: Option<Level>,
}

impl<G: BoardView> GameInProgress<G> {
    /// `level` is that of the opponent, if it was chosen by one.
    pub fn new(
        history: History<G>,
        person: Side,
        opponent: &AgentFactory<G>,
        level: Option<Level>,
        seed: u64,
    ) -> Result<Self, ArenaError> {
        let mut agent = opponent.agent()?;
        agent.new_game(!person, seed);
        let name =
            format!("Makool ({})", level.map_or(opponent.spec.to_string(), |level| level.name().into()));
        Ok(GameInProgress { history, person, opponent: agent, limits: opponent.limits(), name, level })
    }

    /// What the opponent is called.
    pub fn opponent(&self) -> &str {
        &self.name
    }

    fn is_persons(&self, position: &G::Position) -> bool {
        self.history.game().to_move(position) == self.person
    }

    /// Lets the opponent move, if it is its turn. Says whether it was.
    pub fn reply(&mut self) -> Result<bool, Forfeit> {
        let is_due = self.history.outcome().is_none() && !self.is_persons(self.history.position());
        if is_due {
            let choice = self.opponent.choose(&self.history, self.limits)?;
            self.history.play(choice.best);
        }
        Ok(is_due)
    }

    /// Takes back the person's last move and any reply to it. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        let played = &self.history.positions()[..self.history.moves().len()];
        let last = played.iter().rposition(|position| self.is_persons(position));
        last.map(|ply| self.history = self.history.until(ply)).is_some()
    }

    /// The game as a record, from which [`Record::sitting`] reads the side and the level again.
    pub fn record(&self) -> Record {
        let mut names = ["Player", &self.name];
        names.swap(0, self.person as usize);
        let mut record = Record::of(&self.history, names);
        record.set_tag(PERSON_TAG, G::SIDES[self.person as usize]);
        self.level.iter().for_each(|level| record.set_tag(LEVEL_TAG, level.name()));
        record
    }
}

impl Record {
    /// The person's side and the opponent's level, as far as the record says. It never names an
    /// agent, since a spec can name a command.
    pub fn sitting<G: BoardView>(&self) -> (Option<Side>, Option<Level>) {
        (self.tag(PERSON_TAG).and_then(G::side_named), self.tag(LEVEL_TAG).and_then(Level::named))
    }
}
