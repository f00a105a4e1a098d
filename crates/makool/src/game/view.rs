//! A user's [`Game`] as people see it.

use makool_board::view::{BoardView, Cell, Look, Story};
use makool_rules::{Side, hole_letter};

use super::{Adapter, Game, for_mover};

const SIDES: [Side; 2] = [Side::First, Side::Second];

/// Whether the board is drawn as pits. Their names are letters, so a row has at most 26.
fn shows_pits(position: &impl Game) -> bool {
    position.squares().is_empty() && position.pits().iter().all(|pits| (1..=26).contains(&pits.len()))
}

/// The board in lines of text, or else the position's own text.
pub(super) fn diagram<G: Game>(position: &G) -> String {
    if shows_pits(position) {
        let line = |side: Side, cell: &dyn Fn(usize) -> String| {
            let pits = position.pits()[side as usize].len();
            let from_left = (0..pits).map(|pit| if side == Side::First { pit } else { pits - 1 - pit });
            from_left.map(|pit| format!("{:>3}", cell(pit))).collect::<String>()
        };
        let letters = |side| line(side, &|pit| hole_letter(side, pit).into());
        let seeds = |side: Side| {
            let store = position.stores().map(|stores| format!(", {} in store", stores[side as usize]));
            let counts = line(side, &|pit| position.pits()[side as usize][pit].to_string());
            format!("{counts}   {}{}", G::SIDES[side as usize], store.unwrap_or_default())
        };
        return [letters(Side::Second), seeds(Side::Second), seeds(Side::First), letters(Side::First)]
            .join("\n");
    }
    let mark = |owner: &Option<Side>| owner.map_or(".", |side| ["X", "O"][side as usize]);
    let rows: Vec<String> =
        position.squares().iter().map(|row| row.iter().map(mark).collect::<Vec<_>>().join(" ")).collect();
    if rows.is_empty() { position.text() } else { rows.join("\n") }
}

/// The first side's pits, the second's, and then any stores.
fn pit_cells(position: &impl Game) -> Vec<Cell> {
    let stores = position.stores();
    let mut cells = Vec::new();
    for (side, pits) in SIDES.into_iter().zip(position.pits()) {
        for (pit, &value) in pits.iter().enumerate() {
            cells.push(Cell {
                name: hole_letter(side, pit).into(),
                row: usize::from(stores.is_some()) + !side as usize,
                column: if side == Side::First { pit } else { pits.len() - 1 - pit },
                side: Some(side as usize),
                next: None,
                value,
            });
        }
    }
    let store = |(side, value)| Cell { row: 3 - 3 * side, side: Some(side), value, ..Cell::default() };
    cells.extend(stores.into_iter().flatten().enumerate().map(store));
    cells
}

fn square_cells(position: &impl Game) -> Vec<Cell> {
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

/// The pit that has the move's name, or else the one of the mover's that loses the most seeds by it.
fn sown_pit<G: Game>(position: &G, mv: G::Move) -> Option<usize> {
    let [before, after] = [*position, position.play(mv)].map(|position| pit_cells(&position));
    let mover = Some(position.to_move() as usize);
    let own =
        || (0..before.len()).filter(|&cell| before[cell].side == mover && !before[cell].name.is_empty());
    let named = own().find(|&cell| before[cell].name == mv.to_string());
    named.or_else(|| own().max_by_key(|&cell| i32::from(before[cell].value) - i32::from(after[cell].value)))
}

/// The square that the mover leaves, if any, and then the one that it takes: an empty one rather than the opponent's.
fn changed_squares<G: Game>(position: &G, mv: G::Move) -> Vec<usize> {
    let mover = Some(position.to_move());
    let before = position.squares().concat();
    let after = position.play(mv).squares().concat();
    let changed = || (0..before.len()).filter(|&square| before[square] != after[square]);
    let left = changed().find(|&square| before[square] == mover);
    let taken =
        changed().filter(|&square| after[square] == mover).min_by_key(|&square| before[square].is_some());
    left.into_iter().chain(taken).collect()
}

impl<G: Game> BoardView for Adapter<G> {
    const TITLE: &'static str = G::NAME;

    fn look(&self) -> Look {
        if shows_pits(&G::START) { Look::Seeds } else { Look::Marks }
    }

    fn instructions(&self) -> Vec<&'static str> {
        vec![G::RULES]
    }

    fn cells(&self, position: &G) -> Vec<Cell> {
        if shows_pits(position) { pit_cells(position) } else { square_cells(position) }
    }

    /// The cells alone need not make a position, so one is set up by its text.
    fn arranged(_: &[u8], _: Side) -> Option<String> {
        None
    }

    fn gesture(&self, position: &G, mv: G::Move) -> Vec<usize> {
        if shows_pits(position) {
            sown_pit(position, mv).into_iter().collect()
        } else {
            changed_squares(position, mv)
        }
    }

    fn story(&self, position: &G, mv: G::Move) -> Story {
        let mover = position.to_move();
        let after = position.play(mv);
        let stored = |position: &G| position.stores().map_or(0, |stores| stores[mover as usize]);
        let gain = match stored(&after).saturating_sub(stored(position)) {
            0 => String::new(),
            seeds => format!(" and stores {seeds}"),
        };
        let name = G::SIDES[mover as usize];
        let moves_again = after.to_move() == mover && after.outcome().is_none();
        let again = if moves_again { format!(" {name} moves again.") } else { String::new() };
        Story { steps: Vec::new(), text: format!("{name} plays {mv}{gain}.{again}") }
    }

    fn tally(&self, position: &G) -> [String; 2] {
        let stored = |stores| for_mover(position, stores).map(|seeds: u8| format!("{seeds} in store"));
        position.stores().map(stored).unwrap_or_default()
    }

    fn reason(&self, _: &G) -> String {
        "The game is over".into()
    }
}
