//! Connect Four, with every command of Makool. It is learned from these rules alone.

use std::process::ExitCode;

use makool::Games;
use makool::game::{Game, Outcome, Side};

const COLUMNS: u8 = 7;
const ROWS: u8 = 6;

/// A set of squares. Each column has a byte, from its lowest square up, so no line runs over an edge.
type Squares = u64;

const BOARD: Squares = 0x003f_3f3f_3f3f_3f3f;
/// The shifts that lead up, across, and along the two diagonals.
const DIRECTIONS: [u32; 4] = [1, 8, 7, 9];

fn square(column: u8, row: u8) -> Squares {
    1 << (8 * column + row)
}

fn has_four(discs: Squares) -> bool {
    DIRECTIONS.into_iter().any(|step| {
        let pairs = discs & discs >> step;
        pairs & pairs >> (2 * step) != 0
    })
}

/// A position as the mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ConnectFour {
    own: Squares,
    other: Squares,
}

impl ConnectFour {
    fn taken(&self) -> Squares {
        self.own | self.other
    }

    /// The discs in a column, counted from 0.
    fn height(&self, column: u8) -> u8 {
        (self.taken() >> (8 * column)).trailing_ones() as u8
    }

    fn owner(&self, square: Squares) -> Option<Side> {
        let side = if self.own & square != 0 { self.to_move() } else { !self.to_move() };
        (self.taken() & square != 0).then_some(side)
    }
}

impl Game for ConnectFour {
    const NAME: &'static str = "connect-four";
    const SIDES: [&'static str; 2] = ["X", "O"];
    const RULES: &'static str = "Take turns to drop a disc into one of the columns 1 to 7. \
        Four of yours in a row, a column or a diagonal win. A full board without such a line is a draw.";
    const START: ConnectFour = ConnectFour { own: 0, other: 0 };

    /// A column, from 1.
    type Move = u8;

    fn to_move(&self) -> Side {
        if self.taken().count_ones().is_multiple_of(2) { Side::First } else { Side::Second }
    }

    fn outcome(&self) -> Option<Outcome> {
        if has_four(self.other) {
            return Some(Outcome::Win(!self.to_move()));
        }
        (self.taken() == BOARD).then_some(Outcome::Draw)
    }

    fn moves(&self) -> impl Iterator<Item = u8> {
        (1..=COLUMNS).filter(|column| self.height(column - 1) < ROWS)
    }

    fn play(&self, column: u8) -> ConnectFour {
        ConnectFour { own: self.other, other: self.own | square(column - 1, self.height(column - 1)) }
    }

    /// Each column's discs from the bottom up, joined by `/`: `//o/xx///`.
    fn text(&self) -> String {
        let disc = |column, row| self.owner(square(column, row)).map(|side| ['x', 'o'][side as usize]);
        let discs = |column| (0..ROWS).filter_map(|row| disc(column, row)).collect();
        (0..COLUMNS).map(discs).collect::<Vec<String>>().join("/")
    }

    fn parse(text: &str) -> Result<ConnectFour, String> {
        let columns: Vec<&str> = text.split('/').collect();
        let is_column =
            |discs: &&str| discs.len() <= usize::from(ROWS) && discs.chars().all(|disc| "xo".contains(disc));
        if columns.len() != usize::from(COLUMNS) || !columns.iter().all(is_column) {
            return Err("it must be seven columns of up to six x and o, joined by /".into());
        }
        let mut discs: [Squares; 2] = [0; 2];
        for (column, marks) in (0..).zip(columns) {
            for (row, mark) in (0..).zip(marks.chars()) {
                discs[usize::from(mark == 'o')] |= square(column, row);
            }
        }
        let [x, o] = discs;
        let position = match x.count_ones().checked_sub(o.count_ones()) {
            Some(0) => ConnectFour { own: x, other: o },
            Some(1) => ConnectFour { own: o, other: x },
            _ => return Err("X moves first, so it has as many discs as O or one more".into()),
        };
        if has_four(position.own) {
            Err("a disc was dropped after the game was won".into())
        } else {
            Ok(position)
        }
    }

    fn squares(&self) -> Vec<Vec<Option<Side>>> {
        let owners = |row| (0..COLUMNS).map(|column| self.owner(square(column, row))).collect();
        (0..ROWS).rev().map(owners).collect()
    }

    fn symmetries(&self) -> impl Iterator<Item = ConnectFour> {
        let mirrored = |discs: Squares| discs.swap_bytes() >> 8;
        std::iter::once(ConnectFour { own: mirrored(self.own), other: mirrored(self.other) })
    }
}

fn main() -> ExitCode {
    makool::main(Games::default().with::<ConnectFour>())
}
