//! A game in progress: the positions so far, and with them the repetition rule.

use crate::cpu::Portable;
use crate::{Game, Notation, NotationError, Outcome};

/// The most plies of a game that is read from text.
pub const MAX_PLIES: usize = 10_000;

/// The moves played from some position, and how the game stands after them.
#[derive(Clone, Debug)]
pub struct History<G: Game> {
    game: G,
    positions: Vec<G::Position>,
    moves: Vec<G::Move>,
    /// The index of the first position that may still come again.
    reversible_from: usize,
}

impl<G: Game> History<G> {
    /// A game that starts at `position`, with no past.
    pub fn new(game: G, position: G::Position) -> Self {
        History { game, positions: vec![position], moves: Vec::new(), reversible_from: 0 }
    }

    /// A game at its start.
    pub fn start(game: G) -> Self {
        History::new(game, game.start())
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The position now.
    pub fn position(&self) -> &G::Position {
        &self.positions[self.moves.len()]
    }

    /// Every position so far, from the first to the present one.
    pub fn positions(&self) -> &[G::Position] {
        &self.positions
    }

    /// Every move so far.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The earlier positions that could come again, oldest first, without the present one.
    pub fn repeatable(&self) -> &[G::Position] {
        &self.positions[self.reversible_from..self.moves.len()]
    }

    /// The earlier positions that would end the game if they came again.
    pub fn last_chances(&self) -> impl Iterator<Item = &G::Position> {
        self.repeatable().iter().filter(|past| G::OCCURRENCES == 2 || self.would_end(past))
    }

    fn would_end(&self, position: &G::Position) -> bool {
        self.repeatable().iter().filter(|&past| past == position).count() + 1 >= G::OCCURRENCES
    }

    /// The result, once no move is left or the position has come too often.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        (self.game.is_over(Portable, position) || self.would_end(position))
            .then(|| self.game.verdict(position))
    }

    /// The [longest lull](Game::longest_lull), if a game that is not over has reached it.
    pub fn stalled_for(&self) -> Option<usize> {
        self.game.longest_lull().filter(|&plies| self.repeatable().len() >= plies && self.outcome().is_none())
    }

    /// The result as a referee has it: the outcome, or a draw once the game has stalled.
    pub fn ruling(&self) -> Option<Outcome> {
        self.outcome().or(self.stalled_for().map(|_| Outcome::Draw))
    }

    /// The legal moves: none exactly when the game is over.
    pub fn legal(&self) -> Vec<G::Move> {
        match self.outcome() {
            Some(_) => Vec::new(),
            None => self.game.moves(Portable, self.position()).collect(),
        }
    }

    /// The game as it stood after its first `plies` moves.
    pub fn until(&self, plies: usize) -> Self {
        let mut earlier = History::new(self.game, self.positions[0]);
        for &mv in &self.moves[..plies] {
            earlier.go_on();
            earlier.play(mv);
        }
        earlier
    }

    /// The same moves under rules that allow them too.
    pub fn under(&self, game: G) -> Self {
        History { game, ..self.clone() }
    }

    /// If a repetition has ended the game, lets play continue, as some other rules do. Says whether one had.
    pub fn go_on(&mut self) -> bool {
        let is_repeated = self.would_end(self.position());
        if is_repeated {
            self.reversible_from = self.moves.len();
        }
        is_repeated
    }

    /// The game after a move that leads to `next`, without the part of its past that cannot come again.
    pub fn followed_by(&self, mv: G::Move, next: G::Position) -> Self {
        if self.game.is_irreversible(self.position(), &next) {
            return History::new(self.game, next);
        }
        let positions = [&self.positions[self.reversible_from..], &[next]].concat();
        let moves = [&self.moves[self.reversible_from..], &[mv]].concat();
        History { game: self.game, positions, moves, reversible_from: 0 }
    }

    /// The game after a legal move.
    pub fn after(&self, mv: G::Move) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }

    /// Plays a move, which must be legal.
    pub fn play(&mut self, mv: G::Move) {
        debug_assert!(self.legal().contains(&mv));
        let next = self.game.play(Portable, self.position(), mv);
        if self.game.is_irreversible(self.position(), &next) {
            self.reversible_from = self.positions.len();
        }
        self.positions.push(next);
        self.moves.push(mv);
    }
}

impl<G: Notation> History<G> {
    /// The game after `moves`, from `position` or else from the start.
    pub fn parse(game: G, position: Option<&str>, moves: &str) -> Result<Self, NotationError> {
        let first = position.map_or(Ok(game.start()), |text| game.parse_position(text))?;
        let mut history = History::new(game, first);
        let moves = G::split_moves(moves);
        if moves.len() > MAX_PLIES {
            return Err(NotationError::TooLong(moves.len()));
        }
        for text in moves {
            history.play_text(text)?;
        }
        Ok(history)
    }

    /// Plays the move that `text` names, or changes nothing.
    pub fn play_text(&mut self, text: &str) -> Result<(), NotationError> {
        self.play(self.move_named(text)?);
        Ok(())
    }

    /// The legal move that `text` names.
    pub fn move_named(&self, text: &str) -> Result<G::Move, NotationError> {
        let number = self.moves.len() + 1;
        if self.outcome().is_some() {
            return Err(NotationError::GameOver { number, text: text.to_owned() });
        }
        self.game.parse_move(self.position(), text).ok_or_else(|| NotationError::IllegalMove {
            number,
            text: text.to_owned(),
            position: self.game.position_text(self.position()),
            legal: self.legal_text(),
        })
    }

    /// Why the referee has called a draw, if it has.
    pub fn termination(&self) -> Option<String> {
        self.stalled_for().map(|plies| format!("{plies} plies without a capture"))
    }

    /// The legal moves, as text.
    pub fn legal_text(&self) -> Vec<String> {
        self.legal().into_iter().map(|mv| self.game.move_text(self.position(), mv)).collect()
    }

    /// The moves so far, separated by spaces.
    pub fn moves_text(&self) -> String {
        self.game.line_text(&self.positions[0], &self.moves).join(" ")
    }
}
