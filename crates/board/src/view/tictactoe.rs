//! Tic-tac-toe for people.

use makool_rules::tictactoe::{CELLS, Position, completed};
use makool_rules::{Game, Hole, Notation, Side, TicTacToe};

use super::{BoardView, Cell, Look, Story};

impl BoardView for TicTacToe {
    const TITLE: &'static str = "Tic-tac-toe";

    fn look(&self) -> Look {
        Look::Marks
    }

    fn instructions(&self) -> Vec<&'static str> {
        vec![
            "Take turns to put your mark into an empty cell. X begins.",
            "Three of yours in a row, a column or a diagonal win. A full board without such a line is a draw.",
        ]
    }

    fn cells(&self, position: &Position) -> Vec<Cell> {
        let cell = |place: usize| Cell {
            name: self.move_text(position, Hole(place as u8)),
            row: place / 3,
            column: place % 3,
            value: position.owner(place).map_or(0, |side| side as u8 + 1),
            ..Cell::default()
        };
        (0..CELLS).map(cell).collect()
    }

    /// The marks alone say who is to move.
    fn arranged(values: &[u8], _: Side) -> Option<String> {
        Some(values.iter().map(|&value| ['.', 'x', 'o'][usize::from(value.min(2))]).collect())
    }

    fn gesture(&self, _: &Position, Hole(cell): Hole) -> Vec<usize> {
        vec![cell.into()]
    }

    fn story(&self, position: &Position, mv: Hole) -> Story {
        let mover = Self::SIDES[self.to_move(position) as usize];
        Story { steps: Vec::new(), text: format!("{mover} takes cell {}.", self.move_text(position, mv)) }
    }

    fn reason(&self, position: &Position) -> String {
        if completed(position.marks()[1]) == 0 { "The board is full" } else { "Three in a line" }.into()
    }
}
