//! Turning a game into a record, and replaying a record as a game.

use std::time::{SystemTime, UNIX_EPOCH};

use chrono::DateTime;
use makool_rules::cpu::Portable;
use makool_rules::{Awale, History, Notation, NotationError, Side};

use super::{FORMAT, FORMAT_TAG, Line, Ply, Record, move_number};
use crate::view::BoardView;
use crate::{AnyBoard, Boards};

/// The tag that holds a game's spec, where its options are not the standard ones.
const RULES_TAG: &str = "MakoolRules";

/// A record's main line, as far as it is legal.
pub struct Replay<G: BoardView> {
    /// The game.
    pub history: History<G>,
    /// What is wrong with the move after it, if there is one.
    pub flaw: Option<String>,
    /// Says so if the record goes on past a repetition that ends the game by our rules.
    pub note: Option<String>,
}

impl Ply {
    /// A move as a record has it.
    pub fn of<G: BoardView>(game: &G, position: &G::Position, mv: G::Move) -> Ply {
        let keeps_turn = game.keeps_turn(position, &game.play(Portable, position, mv));
        Ply {
            text: game.move_text(position, mv),
            marks: game.marks(position, mv),
            keeps_turn,
            ..Ply::default()
        }
    }

    /// The legal move that it names, in our notation or in a site's.
    fn named<G: BoardView>(&self, history: &History<G>) -> Result<G::Move, String> {
        let foreign = |error| history.game().foreign_move(history.position(), &self.text).ok_or(error);
        history.move_named(&self.text).or_else(foreign).map_err(|error| match error {
            NotationError::IllegalMove { position, legal, .. } => {
                format!("{} in {position}; the legal moves are {}", self.flaw(history), legal.join(" "))
            }
            _ => self.flaw(history),
        })
    }

    /// Says in a few words that it cannot be played after `history`.
    pub(crate) fn flaw<G: BoardView>(&self, history: &History<G>) -> String {
        let shown: String = self.text.chars().take(40).collect();
        let why =
            if history.outcome().is_some() { "comes after the end of the game" } else { "is not legal" };
        format!("move {} {shown} {why}", move_number(history, history.moves().len()))
    }
}

impl Line {
    /// Plays the moves after `history` until one is illegal.
    fn play<G: BoardView>(&self, history: History<G>) -> Replay<G> {
        let mut replay = Replay { history, flaw: None, note: None };
        for ply in &self.plies {
            let history = &mut replay.history;
            if history.go_on() {
                let number = move_number(history, history.moves().len());
                let note =
                    format!("by Makool's rules a repetition ends the game before move {number} {}", ply.text);
                replay.note.get_or_insert(note);
            }
            match ply.named(history) {
                Ok(mv) => history.play(mv),
                Err(flaw) => return Replay { flaw: Some(flaw), ..replay },
            }
        }
        replay
    }

    /// Writes its legal moves after `start` in our own notation and with their turns, and those of its variations.
    pub(crate) fn respell<G: BoardView>(&mut self, start: &History<G>) {
        let played = self.play(start.clone()).history;
        for (number, ply) in (start.moves().len()..played.moves().len()).zip(&mut self.plies) {
            let Ply { text, keeps_turn, .. } =
                Ply::of(played.game(), &played.positions()[number], played.moves()[number]);
            (ply.text, ply.keeps_turn) = (text, keeps_turn);
            ply.variations.iter_mut().for_each(|variation| variation.respell(&played.until(number)));
        }
    }

    /// The first illegal move in any variation of this line. `history` has played all of the line
    /// that is legal, from `first` plies after the start.
    pub fn flaw_in_variations<G: BoardView>(&self, history: &History<G>, first: usize) -> Option<String> {
        let forks = (first..=history.moves().len()).zip(&self.plies);
        forks.flat_map(|(ply, at)| at.variations.iter().map(move |line| (ply, line))).find_map(
            |(ply, line)| {
                let Replay { history: branch, flaw, .. } = line.play(history.until(ply));
                let flaw = flaw.map(|flaw| format!("in a variation, {flaw}"));
                flaw.or_else(|| line.flaw_in_variations(&branch, ply))
            },
        )
    }
}

impl Record {
    /// The record of a game between the first and the second player, dated today in UTC.
    pub fn of<G: BoardView>(history: &History<G>, names: [&str; 2]) -> Record {
        let game = history.game();
        let mut record = Record::default();
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let today = DateTime::from_timestamp(now.as_secs() as i64, 0).unwrap_or_default().date_naive();
        for (name, value) in [
            ("Variant", G::VARIANT),
            ("Event", "?"),
            ("Site", "?"),
            ("Date", &today.to_string().replace('-', ".")),
            ("Round", "?"),
            (G::SIDES[0], names[0]),
            (G::SIDES[1], names[1]),
        ] {
            record.set_tag(name, value);
        }
        record.state_result(history);
        if history.positions()[0] != game.start() {
            record.set_tag("FEN", &game.position_text(&history.positions()[0]));
        }
        record.state_rules(history);
        record.line.plies = history
            .positions()
            .iter()
            .zip(history.moves())
            .map(|(position, &mv)| Ply::of(game, position, mv))
            .collect();
        record
    }

    /// Makes it the record of `history`, which has its first `plies` moves and may have others after them.
    pub(crate) fn follow<G: BoardView>(&mut self, history: &History<G>, plies: usize) {
        let later = history.positions().iter().zip(history.moves()).skip(plies);
        if self.opening_plies() > plies {
            self.set_opening_plies(plies);
        }
        self.line.plies.truncate(plies);
        self.line.plies.extend(later.map(|(position, &mv)| Ply::of(history.game(), position, mv)));
        self.state_result(history);
        self.state_rules(history);
    }

    /// Gives the result, and the reason if it is the referee's.
    fn state_result<G: BoardView>(&mut self, history: &History<G>) {
        let result = history.ruling().map(|outcome| history.game().result(history.position(), outcome));
        self.set_tag("Result", result.as_deref().unwrap_or("*"));
        self.tags.retain(|(name, _)| name != "Termination");
        history.termination().into_iter().for_each(|lull| self.set_tag("Termination", &lull));
    }

    /// Adds what tells a reader the rules, the players, the side that starts, and the format.
    pub(crate) fn state_rules<G: BoardView>(&mut self, history: &History<G>) {
        let game = history.game();
        self.second_starts = game.to_move(&history.positions()[0]) == Side::Second;
        for (side, player) in G::SIDES.into_iter().zip(self.players::<G>()) {
            if let Some(player) = player.filter(|_| self.tag(side).is_none()) {
                self.set_tag(side, &player);
            }
        }
        if self.tag("Variant").is_none() {
            self.set_tag("Variant", G::VARIANT);
        }
        if game.to_string() != G::NAME {
            self.set_tag(RULES_TAG, &game.to_string());
        }
        self.set_tag(FORMAT_TAG, &FORMAT.to_string());
    }

    /// Plays the main line. Fails if the position that it starts from is none of this game.
    pub fn replay<G: BoardView>(&self, game: G) -> Result<Replay<G>, String> {
        let start =
            History::parse(game, self.tag("FEN"), "").map_err(|error| format!("its FEN tag: {error}"))?;
        Ok(self.line.play(start))
    }

    /// The rules that the record is played by. `assumed` fills in what its tags leave open. Without
    /// either, it is the first game in which the first move is legal.
    pub fn game(&self, boards: &Boards, assumed: Option<&AnyBoard>) -> Result<AnyBoard, String> {
        let named = |variant: &str| {
            let name = variant
                .to_lowercase()
                .replace('é', "e")
                .replace("oware abapa", "oware")
                .replace("abapa", "oware");
            boards.parse(&name.replace(' ', "-")).ok()
        };
        let game = match (self.tag(RULES_TAG), self.tag("Variant")) {
            (Some(spec), _) => boards.parse(spec).map_err(|error| format!("its {RULES_TAG} tag: {error}"))?,
            (None, Some(variant)) => match named(variant) {
                Some(game) => {
                    assumed.filter(|assumed| assumed.name() == game.name()).cloned().unwrap_or(game)
                }
                None => assumed
                    .cloned()
                    .ok_or(format!("its variant, {variant:?}, is none that Makool knows; name the game"))?,
            },
            (None, None) => assumed.cloned().map_or_else(|| self.guess_game(boards), Ok)?,
        };
        let goes_on = |longer: &AnyBoard| longer.legal_plies(self) > game.legal_plies(self);
        Ok(game.played_out_board().filter(goes_on).unwrap_or(game))
    }

    /// OGN is Awale's format, so that game is tried first, and is taken if none fits.
    fn guess_game(&self, boards: &Boards) -> Result<AnyBoard, String> {
        let awale = boards.parse(Awale::NAME).map_err(|error| error.to_string())?;
        let opens = |game: &AnyBoard| game.legal_plies(self) >= Some(self.line.plies.len().min(1));
        Ok([awale.clone()].into_iter().chain(boards.all()).find(opens).unwrap_or(awale))
    }
}
