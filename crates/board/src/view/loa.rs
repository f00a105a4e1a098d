//! Lines of Action for people. The cells are the squares from a1 along the ranks.

use makool_data::text::counted;
use makool_rules::cpu::Portable;
use makool_rules::loa::squares::is_connected;
use makool_rules::loa::{Move, Position};
use makool_rules::{Game, Loa, Notation, Side};

use super::{BoardView, Cell, Look, MoveStep, RuleOption, Story};

impl BoardView for Loa {
    const TITLE: &'static str = "Lines of Action";

    fn look(&self) -> Look {
        Look::Pieces
    }

    fn instructions(&self) -> Vec<&'static str> {
        vec![
            "Bring all your pieces together into one group. Pieces that touch at a side or a corner belong together, and a single piece is a group too.",
            "A piece moves along a rank, a file or a diagonal, by exactly as many squares as there are pieces of both colours on that whole line.",
            "It may jump over your own pieces, but not over your opponent's. It captures one by landing on it. Beware: a capture may leave your opponent connected, and then you lose.",
            match self.olympiad {
                true => "If a move connects both sides, the game is drawn. If you have no move, you pass.",
                false => "If a move connects both sides, the mover wins. If you have no move, you lose.",
            },
            "When a position is reached for the third time, the game is drawn.",
        ]
    }

    fn options(&self) -> Vec<RuleOption> {
        vec![RuleOption::new(
            "rules",
            "Rules",
            ["soucie", "olympiad"],
            "soucie",
            "By Soucie's rules a move that connects both sides wins, and a side without a move loses. By the Olympiad's the first is a draw, and the second passes.",
        )]
    }

    fn cells(&self, position: &Position) -> Vec<Cell> {
        let cell = |square: usize| Cell {
            name: Loa::square_name(square as u8),
            row: 7 - square / 8,
            column: square % 8,
            value: position.owner(square).map_or(0, |side| side as u8 + 1),
            ..Cell::default()
        };
        (0..64).map(cell).collect()
    }

    fn arranged(values: &[u8], to_move: Side) -> Option<String> {
        let rank =
            |values: &[u8]| values.iter().map(|&value| ["1", "L", "l"][usize::from(value.min(2))]).collect();
        Some(values.rchunks(8).map(rank).collect::<Vec<String>>().join("/") + [" w", " b"][to_move as usize])
    }

    fn gesture(&self, _: &Position, mv: Move) -> Vec<usize> {
        if mv == Move::PASS { Vec::new() } else { vec![mv.from.into(), mv.to.into()] }
    }

    fn story(&self, position: &Position, mv: Move) -> Story {
        let mover = Self::SIDES[self.to_move(position) as usize];
        if mv == Move::PASS {
            return Story { steps: Vec::new(), text: format!("{mover} has no move, and passes.") };
        }
        let from = mv.from.into();
        let to = mv.to.into();
        let captures = position.owner(mv.to.into()).is_some();
        let capture = captures.then(|| MoveStep::Capture { cells: vec![to], name: "Capture".into() });
        let [start, end] = [mv.from, mv.to].map(Loa::square_name);
        Story {
            steps: capture.into_iter().chain([MoveStep::Slide { from, to }]).collect(),
            text: format!(
                "{mover} moves from {start} to {end}{}.",
                if captures { " and captures" } else { "" }
            ),
        }
    }

    fn tally(&self, position: &Position) -> [String; 2] {
        position.pieces().map(|set| counted(set.count_ones(), "piece"))
    }

    /// As in chess: `L`, any file or rank of the piece, any `x`, and the square. It must fit one move only.
    fn foreign_move(&self, position: &Position, text: &str) -> Option<Move> {
        let squares = text.strip_prefix('L')?.trim_end_matches('#').replace('x', "");
        let (from, to) = squares.split_at_checked(squares.len().checked_sub(2)?)?;
        let fits = |mv: &Move| {
            *mv != Move::PASS && Loa::square_name(mv.to) == to && Loa::square_name(mv.from).contains(from)
        };
        let mut fitting = self.moves(Portable, position).filter(fits);
        fitting.next().filter(|_| fitting.next().is_none())
    }

    fn reason(&self, position: &Position) -> String {
        let [mover, other] =
            [self.to_move(position), !self.to_move(position)].map(|side| Self::SIDES[side as usize]);
        match position.pieces().map(is_connected) {
            [true, true] => "Both sides are connected".into(),
            [true, false] => format!("{mover}'s pieces are connected"),
            [false, true] => format!("{other}'s pieces are connected"),
            [false, false] => format!("{mover} has no move"),
        }
    }
}
