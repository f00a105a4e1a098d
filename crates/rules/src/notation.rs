//! Positions and moves as text.

use std::fmt::{Display, Write};

use crate::cpu::Portable;
use crate::spec::{Spec, SpecError};
use crate::{Game, Outcome, Side};

/// Text that is not a position or a legal move.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum NotationError {
    #[error("{text:?} is not a position: {reason}")]
    Position { text: String, reason: String },
    #[error("move {number}, {text:?}, is not legal in {position}; the legal moves are {}", legal.join(" "))]
    IllegalMove { number: usize, text: String, position: String, legal: Vec<String> },
    #[error("move {number}, {text:?}, comes after the end of the game")]
    GameOver { number: usize, text: String },
    #[error("the game has {0} moves, and {most} is the most", most = crate::MAX_PLIES)]
    TooLong(usize),
}

impl NotationError {
    /// The error for a text that is no position.
    pub fn position(text: &str, reason: String) -> NotationError {
        NotationError::Position { text: text.to_owned(), reason }
    }
}

/// A game whose positions and moves can be read and written. `Display` gives its canonical spec.
pub trait Notation: Game + Display {
    /// The game's name, without options.
    const NAME: &'static str;
    /// Other names that it goes by.
    const ALIASES: &'static [&'static str] = &[];
    /// What the first and the second player are called.
    const SIDES: [&'static str; 2];

    /// The rules with the options that it takes from a spec.
    fn from_spec(spec: &mut Spec) -> Result<Self, SpecError>;

    /// Reads a position, and checks that these rules allow it.
    fn parse_position(&self, text: &str) -> Result<Self::Position, NotationError>;

    /// The text that [`Notation::parse_position`] reads.
    fn position_text(&self, position: &Self::Position) -> String;

    /// Bytes that stand for this position and no other, even once zeros are added at their end.
    /// Proof files hold them, so they may never change.
    fn position_code(&self, position: &Self::Position) -> Vec<u8> {
        self.position_text(position).into_bytes()
    }

    /// A move as it is written when played from `position`.
    fn move_text(&self, position: &Self::Position, mv: Self::Move) -> String;

    /// The board, drawn in lines of text.
    fn diagram(&self, position: &Self::Position) -> String;

    /// The side that is called this, or `first` or `second`, in any letter case.
    fn side_named(name: &str) -> Option<Side> {
        let is_called = |&side: &Side| {
            [Self::SIDES, ["first", "second"]]
                .iter()
                .any(|names| names[side as usize].eq_ignore_ascii_case(name))
        };
        [Side::First, Side::Second].into_iter().find(is_called)
    }

    /// A result in words.
    fn outcome_text(outcome: Outcome) -> String {
        match outcome {
            Outcome::Win(side) => format!("{} has won", Self::SIDES[side as usize]),
            Outcome::Draw => "a draw".into(),
        }
    }

    /// The legal move that `text` names.
    fn parse_move(&self, position: &Self::Position, text: &str) -> Option<Self::Move> {
        self.moves(Portable, position).find(|&mv| self.move_text(position, mv) == text)
    }

    /// Cuts a move list into moves. By default a move is one character, so none need a separator.
    fn split_moves(text: &str) -> Vec<&str> {
        text.matches(|c: char| c != ',' && !c.is_whitespace()).collect()
    }

    /// A move list in its shortest form, which [`Notation::split_moves`] reads.
    fn join_moves(moves: &[String]) -> String {
        moves.concat()
    }

    /// A line of play from `position`, as text.
    fn line_text(&self, position: &Self::Position, moves: &[Self::Move]) -> Vec<String> {
        let mut position = *position;
        let step = |&mv| {
            let text = self.move_text(&position, mv);
            position = self.play(Portable, &position, mv);
            text
        };
        moves.iter().map(step).collect()
    }
}

/// Reads `count` numbers and `S` or `N`, joined by `-`.
pub(crate) fn parse_counts(text: &str, count: usize) -> Result<(Vec<u8>, Side), NotationError> {
    let error = |reason| NotationError::position(text, reason);
    let mut fields: Vec<&str> = text.split('-').map(str::trim).collect();
    let to_move = match fields.pop() {
        Some("S" | "s") => Side::First,
        Some("N" | "n") => Side::Second,
        _ => return Err(error("it must end with -S or -N, the side to move".into())),
    };
    if fields.len() != count {
        return Err(error(format!("it has {} seed counts, not {count}", fields.len())));
    }
    let parse =
        |field: &&str| field.parse().map_err(|_| error(format!("{field:?} is not a number of seeds")));
    Ok((fields.iter().map(parse).collect::<Result<_, _>>()?, to_move))
}

/// A mancala position: its counts and `S` or `N`, joined by `-`.
pub fn write_counts(counts: &[u8], to_move: Side) -> String {
    let mut text = String::with_capacity(3 * counts.len());
    for seeds in counts {
        let _ = write!(text, "{seeds}-");
    }
    text.push(if to_move == Side::First { 'S' } else { 'N' });
    text
}

/// Capitals for South, small letters for North.
pub fn hole_letter(owner: Side, hole: usize) -> char {
    char::from(if owner == Side::First { b'A' } else { b'a' } + hole as u8)
}

/// One row of a mancala diagram.
pub(crate) fn counts_line(label: &str, cells: impl IntoIterator<Item = impl Display>) -> String {
    cells.into_iter().fold(format!("{label:6}"), |line, cell| format!("{line}{cell:>3}"))
}

/// The letters that go above or below a [`counts_line`].
pub(crate) fn letters_line(owner: Side, holes: impl Iterator<Item = usize>) -> String {
    counts_line("", holes.map(|hole| hole_letter(owner, hole)))
}
