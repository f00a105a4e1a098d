//! A user's [`Game`] as people see it.

use makool_board::view::{BoardView, Cell, Look, Story};
use makool_rules::Side;

use super::{Adapter, Game};

impl<G: Game> BoardView for Adapter<G> {
    const TITLE: &'static str = G::NAME;
    const LOOK: Look = Look::Marks;

    fn instructions(&self) -> Vec<&'static str> {
        vec![G::RULES]
    }

    fn cells(&self, position: &G) -> Vec<Cell> {
        let squares = position.squares();
        let mut cells = Vec::new();
        for (row, owners) in squares.iter().enumerate() {
            for (file, (column, owner)) in ('a'..).zip(owners.iter().enumerate()) {
                let name = format!("{file}{}", squares.len() - row);
                let value = owner.map_or(0, |side| side as u8 + 1);
                cells.push(Cell { name, row, column, value, ..Cell::default() });
            }
        }
        cells
    }

    /// Squares alone need not make a position, so one is set up by its text.
    fn arranged(_: &[u8], _: Side) -> Option<String> {
        None
    }

    /// The square that the mover leaves, if any, and then the one that it takes: an empty one
    /// rather than the opponent's.
    fn gesture(&self, position: &G, mv: G::Move) -> Vec<usize> {
        let mover = Some(position.to_move());
        let before = position.squares().concat();
        let after = position.play(mv).squares().concat();
        let changed = || (0..before.len()).filter(|&square| before[square] != after[square]);
        let left = changed().find(|&square| before[square] == mover);
        let taken =
            changed().filter(|&square| after[square] == mover).min_by_key(|&square| before[square].is_some());
        left.into_iter().chain(taken).collect()
    }

    fn story(&self, position: &G, mv: G::Move) -> Story {
        Story { steps: Vec::new(), text: format!("{} plays {mv}.", G::SIDES[position.to_move() as usize]) }
    }

    fn reason(&self, _: &G) -> String {
        "The game is over".into()
    }
}
