//! Between a record and the game that it stands for.

use std::time::{SystemTime, UNIX_EPOCH};

use chrono::DateTime;
use makool_rules::{Awale, History, Notation, NotationError};

use super::{FORMAT, FORMAT_TAG, Line, Ply, Record, move_number};
use crate::view::BoardView;
use crate::{AnyBoard, Boards};

/// The tag that holds a game's spec, where its options are not the standard ones.
const RULES_TAG: &str = "MakoolRules";

/// A record's main line, as far as it is legal.
pub struct Replay<G: Notation> {
    /// The game.
    pub history: History<G>,
    /// What is wrong with the move after it, if there is one.
    pub flaw: Option<String>,
}

impl Ply {
    /// A move as a record has it.
    pub fn of<G: BoardView>(game: &G, position: &G::Position, mv: G::Move) -> Ply {
        Ply { text: game.move_text(position, mv), marks: game.marks(position, mv), ..Ply::default() }
    }
}

impl Line {
    /// Plays the moves until one is illegal, and says what is wrong with that.
    fn play<G: Notation>(&self, history: &mut History<G>) -> Result<(), String> {
        for ply in &self.plies {
            let Err(error) = history.play_text(&ply.text) else { continue };
            let shown: String = ply.text.chars().take(40).collect();
            let name = format!("move {} {shown}", move_number(history.moves().len()));
            return Err(match error {
                NotationError::IllegalMove { position, legal, .. } => {
                    format!("{name} is not legal in {position}; the legal moves are {}", legal.join(" "))
                }
                _ => format!("{name} comes after the end of the game"),
            });
        }
        Ok(())
    }

    /// The first illegal move in any variation of this line. `history` has played all of the line
    /// that is legal, from `first` plies after the start.
    pub fn flaw_in_variations<G: Notation>(&self, history: &History<G>, first: usize) -> Option<String> {
        let forks = (first..=history.moves().len()).zip(&self.plies);
        forks.flat_map(|(ply, at)| at.variations.iter().map(move |line| (ply, line))).find_map(
            |(ply, line)| {
                let mut branch = history.until(ply);
                let flaw = line.play(&mut branch).err().map(|flaw| format!("in a variation, {flaw}"));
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
            (
                "Result",
                &history.outcome().map_or("*".into(), |outcome| game.result(history.position(), outcome)),
            ),
        ] {
            record.set_tag(name, value);
        }
        if history.positions()[0] != game.start() {
            record.set_tag("FEN", &game.position_text(&history.positions()[0]));
        }
        record.state_rules(game);
        record.line.plies = history
            .positions()
            .iter()
            .zip(history.moves())
            .map(|(position, &mv)| Ply::of(game, position, mv))
            .collect();
        record
    }

    /// Adds the tags that tell a reader the rules and the format.
    pub fn state_rules<G: BoardView>(&mut self, game: &G) {
        if self.tag("Variant").is_none() {
            self.set_tag("Variant", G::VARIANT);
        }
        if game.to_string() != G::NAME {
            self.set_tag(RULES_TAG, &game.to_string());
        }
        self.set_tag(FORMAT_TAG, &FORMAT.to_string());
    }

    /// Plays the main line. Fails if the position that it starts from is none of this game.
    pub fn replay<G: Notation>(&self, game: G) -> Result<Replay<G>, String> {
        let mut history =
            History::parse(game, self.tag("FEN"), "").map_err(|error| format!("its FEN tag: {error}"))?;
        let flaw = self.line.play(&mut history).err();
        Ok(Replay { history, flaw })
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
