//! How each game is shown to people: its board, its rules in words, and the story of a move.
//!
//! The browser draws what it is told here, and knows no rule.

mod awale;
mod hawalees;
mod loa;
mod tictactoe;

use makool_engine::features::Learnable;
use makool_rules::cpu::Portable;
use makool_rules::{History, Outcome, Side, Sowing};
use serde::Serialize;

/// What is on a board.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    /// A cell's value is its seeds.
    Seeds,
    /// It is 0 when empty, 1 for the first side's piece and 2 for the second's.
    Pieces,
    /// The same, for marks that do not move.
    Marks,
}

/// A hole, a store or a square, placed as the first side sees it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Cell {
    /// Its name in the notation; empty for a store, which is as wide as the board.
    pub name: String,
    /// From 0 at the top.
    pub row: usize,
    /// From 0 at the left.
    pub column: usize,
    /// Whose hole or store it is: 0 or 1.
    pub side: Option<usize>,
    /// The cell that sowing goes on to.
    pub next: Option<usize>,
    /// See [`Look`].
    pub value: u8,
}

/// One thing to be seen in a move. Cells go by their place in [`BoardView::cells`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs, reason = "the variants say what each field is")]
pub enum MoveStep {
    /// The seeds of a cell are taken in hand.
    Lift { cell: usize },
    /// One of them falls into a cell.
    Drop { cell: usize },
    /// A piece goes from one cell to another.
    Slide { from: usize, to: usize },
    /// These cells are emptied, which has this name.
    Capture { cells: Vec<usize>, name: String },
}

/// What happens in a move.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Story {
    /// Its steps. Those of a very long relay stop after [`Story::MAX_SOWING`].
    pub steps: Vec<MoveStep>,
    /// The same in a sentence or two.
    pub text: String,
}

impl Story {
    /// The most lifts and drops that are told.
    pub const MAX_SOWING: usize = 600;

    /// Adds a step of sowing. `cell` finds one of the mover's holes on the board.
    fn sow(&mut self, sowing: Sowing, cell: impl Fn(usize) -> usize) {
        if self.steps.len() < Story::MAX_SOWING {
            self.steps.push(match sowing {
                Sowing::Lift(hole) => MoveStep::Lift { cell: cell(hole) },
                Sowing::Drop(hole) => MoveStep::Drop { cell: cell(hole) },
            });
        }
    }
}

/// A rule option that the page lets a player choose.
#[derive(Clone, Debug, Serialize)]
pub struct RuleOption {
    key: &'static str,
    label: &'static str,
    values: Vec<String>,
    default: String,
    /// What its values mean, in a sentence or two.
    about: &'static str,
}

impl RuleOption {
    fn new<T: ToString>(
        key: &'static str,
        label: &'static str,
        values: impl IntoIterator<Item = T>,
        default: T,
        about: &'static str,
    ) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        RuleOption { key, label, values, default: default.to_string(), about }
    }
}

/// A game that people can play.
pub trait BoardView: Learnable {
    /// Its name for people.
    const TITLE: &'static str;
    /// Its name in a record's `Variant` tag.
    const VARIANT: &'static str = Self::TITLE;

    /// What is on its board.
    fn look(&self) -> Look;

    /// The rules, a paragraph each.
    fn instructions(&self) -> Vec<&'static str>;

    /// The options of its spec.
    fn options(&self) -> Vec<RuleOption> {
        Vec::new()
    }

    /// Rules under which a record may go on after it has ended by these.
    fn played_out(&self) -> Option<Self> {
        None
    }

    /// The board. A game without cells is played in the terminal only.
    fn cells(&self, position: &Self::Position) -> Vec<Cell>;

    /// The text of the position whose cells have these values. It has yet to be checked.
    /// `None` in a game whose positions cannot be set up cell by cell.
    fn arranged(values: &[u8], to_move: Side) -> Option<String>;

    /// The cells that a person touches to make a move, in order.
    fn gesture(&self, position: &Self::Position, mv: Self::Move) -> Vec<usize>;

    /// What happens in a move.
    fn story(&self, position: &Self::Position, mv: Self::Move) -> Story;

    /// How the mover and the opponent stand, in a few words each.
    fn tally(&self, _position: &Self::Position) -> [String; 2] {
        Default::default()
    }

    /// Why the game is over in a position that has no move.
    fn reason(&self, position: &Self::Position) -> String;

    /// Why it is over instead, if that lies in the last move, which was played from `position`.
    fn fatal_move(&self, _position: &Self::Position, _mv: Self::Move) -> Option<String> {
        None
    }

    /// If seeds are still shared out when the game stops here: the position after that, and a clause that tells of it.
    fn swept(&self, _position: &Self::Position) -> Option<(Self::Position, String)> {
        None
    }

    /// Why no move starts from this cell, though it holds something of the mover's.
    fn hindrance(&self, _position: &Self::Position, _cell: usize) -> &'static str {
        match self.look() {
            Look::Marks => "it is taken",
            _ => "it has no legal move",
        }
    }

    /// The legal move that a text names in the notation of PlayStrategy's records.
    fn foreign_move(&self, _position: &Self::Position, _text: &str) -> Option<Self::Move> {
        None
    }

    /// What a record has after a move.
    fn marks(&self, _position: &Self::Position, _mv: Self::Move) -> String {
        String::new()
    }

    /// A record's `Result` tag.
    fn result(&self, _position: &Self::Position, outcome: Outcome) -> String {
        ["0-1", "1/2-1/2", "1-0"][(outcome.sign_for(Side::First) + 1) as usize].into()
    }

    /// The last move's story, if there was one.
    fn last_story(history: &History<Self>) -> Option<Story> {
        let ply = history.moves().len().checked_sub(1)?;
        Some(history.game().story(&history.positions()[ply], history.moves()[ply]))
    }

    /// How the game has ended, in words, if it has.
    fn ending(history: &History<Self>) -> Option<String> {
        let game = history.game();
        let position = history.position();
        let outcome = history.ruling()?;
        let last = history.moves().len().checked_sub(1);
        let fatal = last.and_then(|ply| game.fatal_move(&history.positions()[ply], history.moves()[ply]));
        let called = history.termination().map(|lull| format!("The referee ends the game after {lull}"));
        let reason = fatal.or(called).unwrap_or_else(|| match game.is_over(Portable, position) {
            true => game.reason(position),
            false => "The position has been repeated".into(),
        });
        let sweep = game.swept(position).map(|(_, clause)| format!(", so {clause}")).unwrap_or_default();
        Some(format!(
            "{reason}{sweep}: {} ({}).",
            Self::outcome_text(outcome),
            game.result(position, outcome)
        ))
    }

    /// The position that people see: at the end of the game, with any last seeds shared out.
    fn shown(history: &History<Self>) -> Self::Position {
        let swept = history.outcome().and_then(|_| history.game().swept(history.position()));
        swept.map_or(*history.position(), |(position, _)| position)
    }

    /// For each cell, what to tell a person who touches it in vain.
    fn objections(&self, position: &Self::Position) -> Vec<String> {
        let mover = self.to_move(position) as usize;
        let objection = |(place, cell): (usize, Cell)| {
            let owner = if let Look::Seeds = self.look() {
                cell.side
            } else {
                usize::from(cell.value).checked_sub(1)
            };
            let reason = match self.look() {
                _ if cell.name.is_empty() => return "A store only holds the seeds that are captured.".into(),
                Look::Seeds | Look::Pieces if owner == Some(1 - mover) => {
                    &format!("it is {}'s", Self::SIDES[1 - mover])
                }
                Look::Seeds | Look::Pieces if cell.value == 0 => "it is empty",
                Look::Marks if cell.value == 0 => "no move leads there",
                _ => self.hindrance(position, place),
            };
            format!("{} cannot be played: {reason}.", cell.name)
        };
        self.cells(position).into_iter().enumerate().map(objection).collect()
    }
}

/// `+n` after a mancala move that captures.
fn gain_mark<G: BoardView>(game: &G, position: &G::Position, mv: G::Move) -> String {
    match game.gain(position, &game.play(Portable, position, mv)) {
        ..=0 => String::new(),
        seeds => format!("+{seeds}"),
    }
}
