//! One game between a person and an agent, with its moves and its board as text.

use makool_engine::Score;
use makool_engine::score::PROVED_WIN;
use makool_players::{Agent, AgentSpec, Forfeit, Limits, MoveTimer, PlayerError, Roster};
use makool_rules::{History, Outcome, Side};
use serde::Serialize;

use crate::analysis::MoveScores;
use crate::record::{Record, Seats};
use crate::view::BoardView;
use crate::{BoardError, Level};

/// The time for a hint.
const HINT_MS: f64 = 500.0;

/// How a game starts.
#[derive(Clone, Debug, Default)]
pub struct Setup<'a> {
    /// The first position, if not the game's own.
    pub position: Option<&'a str>,
    /// Moves that are played from it first.
    pub moves: &'a str,
    /// Or a record to go on with, which also gives the defaults for the side and the level.
    pub resumed: Option<&'a Record>,
    /// The person's side: `first`, `second`, or its name.
    pub side: Option<&'a str>,
    /// The opponent's strength.
    pub level: Option<Level>,
    /// Or the opponent itself.
    pub agent: Option<&'a AgentSpec>,
    /// The seed of an opponent that uses chance.
    pub seed: u64,
}

/// How a game stands.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    /// The game's spec.
    pub game: String,
    /// The moves so far.
    pub moves: String,
    /// The position now.
    pub position: String,
    /// `first`, `second` or `draw`, once the game is over.
    pub result: Option<&'static str>,
}

/// A game in progress between a person and an agent, whichever game it is.
pub trait TextGame {
    /// The game's name, without options.
    fn name(&self) -> &'static str;

    /// Which game it is, and who plays whom.
    fn heading(&self) -> String;

    /// The rules, a paragraph each.
    fn instructions(&self) -> Vec<&'static str>;

    /// The board, in lines of text.
    fn diagram(&self) -> String;

    /// The legal moves: none once the game is over.
    fn legal(&self) -> Vec<String>;

    /// Plays the person's move and tells of it, if it is legal.
    fn play(&mut self, text: &str) -> Option<String>;

    /// Lets the opponent move and tells of it, if it is its turn.
    fn reply(&mut self) -> Result<Option<String>, Forfeit>;

    /// Takes back the person's last move and any reply to it. Says whether there was one.
    fn undo(&mut self) -> bool;

    /// How the game has ended, if it has.
    fn ending(&self) -> Option<String>;

    /// The legal moves with their scores, from the best down. The game must not be over.
    fn hints(&self, roster: &Roster) -> Result<Vec<(String, Score)>, PlayerError>;

    /// The game as a record that can be resumed.
    fn record(&self) -> Record;

    /// The game so far.
    fn standing(&self) -> Standing;
}

/// The [`TextGame`] of one game.
pub(crate) struct GameInProgress<G: BoardView> {
    history: History<G>,
    person: Side,
    opponent: Box<dyn Agent<G>>,
    limits: Limits,
    opponent_name: String,
}

impl<G: BoardView> GameInProgress<G> {
    /// A game in which nobody has moved since the setup.
    pub fn new(game: G, setup: &Setup, roster: &Roster) -> Result<Self, BoardError> {
        let history = match setup.resumed {
            Some(record) => {
                let replay = record.replay(game).map_err(BoardError::Record)?;
                replay.flaw.map_or(Ok(replay.history), |flaw| Err(BoardError::Record(flaw)))?
            }
            None => History::parse(game, setup.position, setup.moves)?,
        };
        let seats = setup.resumed.and_then(Record::seats::<G>);
        let person = match setup.side {
            Some(name) => G::side_named(name).ok_or(BoardError::Side(G::SIDES))?,
            None if setup.resumed.is_none() => Side::First,
            None => seats.as_ref().map_or(game.to_move(history.position()), |seats| seats.side),
        };
        let saved_level = seats.and_then(|seats| seats.opponent?.parse().ok());
        let level = setup.agent.is_none().then(|| setup.level.or(saved_level).unwrap_or(Level::Medium));
        let factory = match level {
            Some(level) => level.opponent(game, roster)?,
            None => roster.load(game, setup.agent)?,
        };
        let mut opponent = factory.agent()?;
        opponent.new_game(!person, setup.seed);
        let opponent_name = level.map_or(factory.spec.label(), |level| level.name()).into();
        Ok(GameInProgress { history, person, opponent, limits: factory.limits(), opponent_name })
    }

    fn is_persons(&self, position: &G::Position) -> bool {
        self.history.game().to_move(position) == self.person
    }

    fn last_story(&self) -> Option<String> {
        G::last_story(&self.history).map(|story| story.text)
    }
}

impl<G: BoardView> TextGame for GameInProgress<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn heading(&self) -> String {
        format!(
            "{}: you have {} against Makool ({}).",
            G::TITLE,
            G::SIDES[self.person as usize],
            self.opponent_name
        )
    }

    fn instructions(&self) -> Vec<&'static str> {
        self.history.game().instructions()
    }

    fn diagram(&self) -> String {
        self.history.game().diagram(&G::shown(&self.history))
    }

    fn legal(&self) -> Vec<String> {
        if self.history.ruling().is_some() { Vec::new() } else { self.history.legal_text() }
    }

    /// Where the letter's case is all that is wrong, the move is clear.
    fn play(&mut self, text: &str) -> Option<String> {
        let legal = Some(self.legal()).filter(|legal| !legal.is_empty())?;
        let meant = legal.iter().find(|mv| mv.eq_ignore_ascii_case(text)).map_or(text, String::as_str);
        self.history.play_text(meant).ok()?;
        self.last_story()
    }

    fn reply(&mut self) -> Result<Option<String>, Forfeit> {
        if self.history.ruling().is_some() || self.is_persons(self.history.position()) {
            return Ok(None);
        }
        let timer = MoveTimer::start(self.limits);
        let choice = self.opponent.think(&self.history, &timer, &mut |_| {})?;
        // The opponent's clock only paces it: a person is not robbed of a game by a slow machine.
        self.limits.spend(timer.elapsed_ms());
        self.history.play(choice.best);
        Ok(self.last_story())
    }

    fn undo(&mut self) -> bool {
        let played = &self.history.positions()[..self.history.moves().len()];
        let Some(ply) = played.iter().rposition(|position| self.is_persons(position)) else { return false };
        self.history = self.history.until(ply);
        true
    }

    fn ending(&self) -> Option<String> {
        G::ending(&self.history)
    }

    fn hints(&self, roster: &Roster) -> Result<Vec<(String, Score)>, PlayerError> {
        let game = self.history.game();
        let limits = Limits::ms(HINT_MS);
        let scores = MoveScores::new(&mut *roster.adviser(*game, limits)?, &self.history, limits)?;
        let book = roster.load(*game, None)?.book;
        let written = |(mv, score)| {
            let winner = book.as_ref().and_then(|book| book.winner_after(&self.history, mv));
            let proved = winner.map(|winner| if winner == self.person { PROVED_WIN } else { -PROVED_WIN });
            (game.move_text(self.history.position(), mv), proved.unwrap_or(score))
        };
        let mut hints: Vec<_> = scores.moves.into_iter().map(written).collect();
        hints.sort_by_key(|&(_, score)| score != PROVED_WIN);
        Ok(hints)
    }

    fn record(&self) -> Record {
        let mut record = Record::of(&self.history, ["?"; 2]);
        record.seat::<G>(&Seats { side: self.person, opponent: Some(self.opponent_name.clone()) });
        record
    }

    fn standing(&self) -> Standing {
        let game = self.history.game();
        Standing {
            game: game.to_string(),
            moves: self.history.moves_text(),
            position: game.position_text(self.history.position()),
            result: self.history.ruling().map(Outcome::name),
        }
    }
}
