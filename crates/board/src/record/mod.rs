//! Game records in OGN, the PGN-like form of the Aualé GUI, for every game.
//!
//! A [`Record`] is only text in order. Its moves are checked when it is replayed, so one that
//! cannot be played can still be written again as it was.

mod auale;
mod read;
mod replay;
mod saving;
mod seats;
mod tokens;
mod write;

use makool_rules::{Game, History};
pub use read::{MAX_BYTES, MAX_GAMES, MAX_NESTING, RecordText, load, load_single, read};
pub use replay::Replay;
pub use saving::Saving;
pub(crate) use seats::Seats;

/// The version of the format, which a record states in the tag [`FORMAT_TAG`].
const FORMAT: u32 = 1;
const FORMAT_TAG: &str = "Makool";
/// The tag that says how many plies a referee chose.
const OPENING_TAG: &str = "OpeningPlies";

/// One game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// Names and values, in their order.
    pub tags: Vec<(String, String)>,
    /// The moves that were played.
    pub line: Line,
    /// Whether the first of them is the second side's, and so is numbered `1...`.
    pub second_starts: bool,
}

/// Moves in a row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// What is said before the first.
    pub comments: Vec<String>,
    /// The moves.
    pub plies: Vec<Ply>,
}

/// One move, with what is said about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ply {
    /// The move alone.
    pub text: String,
    /// What follows it, such as `+2`, `!?` or ` $4`.
    pub marks: String,
    /// Whether the same side makes the next move. Only the rules can tell, so it is false in a record that was just read.
    pub keeps_turn: bool,
    /// The comments after it.
    pub comments: Vec<String>,
    /// Lines that start with another move in its place.
    pub variations: Vec<Line>,
}

impl Record {
    /// A tag's value, unless it is missing, empty or `?`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name));
        found.map(|tag| tag.1.trim()).filter(|value| !matches!(*value, "" | "?"))
    }

    /// Gives a tag this value, and adds it if it is missing.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value.into(),
            None => self.tags.push((name.into(), value.into())),
        }
    }

    /// How many of the first plies a referee chose, and not the players.
    pub fn opening_plies(&self) -> usize {
        self.tag(OPENING_TAG).and_then(|plies| plies.parse().ok()).unwrap_or(0)
    }

    /// Says that a referee chose so many of the first plies.
    pub fn set_opening_plies(&mut self, plies: usize) {
        self.set_tag(OPENING_TAG, &plies.to_string());
    }
}

/// The number that the move after `ply` plies of a game has in a record: `3.`, or `3...` for the second side.
/// The moves that a side makes in a row share their number.
pub(crate) fn move_number<G: Game>(history: &History<G>, ply: usize) -> String {
    let game = history.game();
    let passes_turn = |pair: &&[G::Position]| !game.keeps_turn(&pair[0], &pair[1]);
    let turns =
        if G::ALTERNATES { ply } else { history.positions()[..=ply].windows(2).filter(passes_turn).count() };
    label(turns + game.to_move(&history.positions()[0]) as usize)
}

/// The number of a move that comes this many turns after the first side's first one.
fn label(turn: usize) -> String {
    format!("{}{}", turn / 2 + 1, [".", "..."][turn % 2])
}
