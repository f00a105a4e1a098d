//! Tic-tac-toe as text: nine characters of `x`, `o` and `.`, and the cells `1` to `9`.

use std::fmt;

use super::{CELLS, Position, TicTacToe, completed};
use crate::spec::{Spec, SpecError};
use crate::{Hole, Notation, NotationError, Side};

impl fmt::Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAME)
    }
}

impl Notation for TicTacToe {
    const NAME: &'static str = "tictactoe";
    const ALIASES: &'static [&'static str] = &["tic-tac-toe"];
    const SIDES: [&'static str; 2] = ["X", "O"];

    fn from_spec(_: &mut Spec) -> Result<TicTacToe, SpecError> {
        Ok(TicTacToe)
    }

    fn parse_position(&self, text: &str) -> Result<Position, NotationError> {
        let refuse = |reason: &str| Err(NotationError::position(text, reason.into()));
        let cells = text.trim().to_ascii_lowercase().into_bytes();
        if cells.len() != CELLS || !cells.iter().all(|mark| b"xo.".contains(mark)) {
            return refuse("it must be nine characters, each x, o or a dot");
        }
        let [x, o] =
            b"xo".map(|mark| cells.iter().rfold(0u16, |set, &cell| set << 1 | u16::from(cell == mark)));
        let (own, other, to_move) = match x.count_ones().checked_sub(o.count_ones()) {
            Some(0) => (x, o, Side::First),
            Some(1) => (o, x, Side::Second),
            _ => return refuse("X moves first, so it has as many marks as O or one more"),
        };
        if completed(own) != 0 {
            return refuse("a mark was made after the game was won");
        }
        Ok(Position { own, other, to_move, lost: completed(other) != 0 })
    }

    fn position_text(&self, position: &Position) -> String {
        (0..CELLS).map(|cell| position.owner(cell).map_or('.', |side| ['x', 'o'][side as usize])).collect()
    }

    fn move_text(&self, _: &Position, Hole(cell): Hole) -> String {
        (cell + 1).to_string()
    }

    fn diagram(&self, position: &Position) -> String {
        let mark = |cell| position.owner(cell).map_or(".", |side| Self::SIDES[side as usize]);
        let row = |first: usize| {
            let [a, b, c] = [first, first + 1, first + 2];
            format!("{} {} {}     {} {} {}", mark(a), mark(b), mark(c), a + 1, b + 1, c + 1)
        };
        [0, 3, 6].map(row).join("\n")
    }
}
