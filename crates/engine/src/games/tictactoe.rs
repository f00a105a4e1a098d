//! Tic-tac-toe: the hand-written evaluation and the feature sets.

use makool_rules::Hole;
use makool_rules::tictactoe::{LINES, Position, TicTacToe};

use crate::{Heuristics, Score};

/// What a line is worth to a side while it holds marks of that side alone.
const OPEN_LINE: Score = 100;

impl Heuristics for TicTacToe {
    /// The lines that only the mover has begun, less those that only the opponent has.
    #[inline]
    fn evaluate(&self, position: &Position) -> Score {
        let [own, other] = position.marks();
        let begun = |line: &u16| i8::from(own & line != 0) - i8::from(other & line != 0);
        OPEN_LINE * Score::from(LINES.iter().map(begun).sum::<i8>())
    }

    /// Nothing is ever captured.
    #[inline]
    fn lead(&self, _: &Position) -> i32 {
        0
    }

    #[inline]
    fn move_slot(&self, _: &Position, Hole(cell): Hole) -> usize {
        cell.into()
    }
}

#[cfg(feature = "std")]
mod features {
    use makool_rules::tictactoe::CELLS;

    use super::*;
    use crate::features::{FeatureSet, Learnable, Row};

    impl Learnable for TicTacToe {
        const FEATURE_SETS: &'static [FeatureSet<TicTacToe>] =
            &[FeatureSet { name: "lines-1", write: lines }, FeatureSet { name: "onehot-1", write: one_hot }];

        fn material(&self, position: &Position) -> u32 {
            position.marks().into_iter().map(u16::count_ones).sum()
        }

        fn final_material(&self, position: &Position) -> [u8; 2] {
            position.marks().map(|marks| marks.count_ones() as u8)
        }

        fn board_size(&self) -> u32 {
            CELLS as u32
        }
    }

    /// For each side: its lines that lack two marks, the cells that would complete a line, and
    /// those that would make two threats at once.
    fn lines(game: &TicTacToe, position: &Position, row: &mut Row) {
        let [own, other] = position.marks();
        let sides = [(own, other), (other, own)];
        let gaps = |(own, other): (u16, u16), lacking| {
            let open = LINES.into_iter().filter(move |line| line & other == 0);
            open.map(move |line| line & !own).filter(move |gap| gap.count_ones() == lacking)
        };
        let cells_in = |side, lacking, lines| {
            let through =
                |cell: &usize| gaps(side, lacking).filter(|gap| gap >> cell & 1 == 1).count() >= lines;
            (0..CELLS).filter(through).count() as u8
        };
        row.one_hot("begun", &sides.map(|side| gaps(side, 2).count() as u8), 6);
        row.one_hot("threats", &sides.map(|side| cells_in(side, 1, 1)), 3);
        row.one_hot("forks", &sides.map(|side| cells_in(side, 2, 2)), 4);
        row.number("marks", game.material(position) as f32);
        one_hot(game, position, row);
    }

    /// Each cell: empty, the mover's or the opponent's.
    fn one_hot(_: &TicTacToe, position: &Position, row: &mut Row) {
        let [own, other] = position.marks();
        let cells: [u8; CELLS] =
            std::array::from_fn(|cell| (own >> cell & 1 | (other >> cell & 1) << 1) as u8);
        row.one_hot("cell", &cells, 3);
    }
}
