//! Awale for people. The cells are the pits from A, then South's store and North's.

use makool_data::text::counted;
use makool_rules::awale::{PITS, Position, ROW};
use makool_rules::cpu::Portable;
use makool_rules::{Awale, Game, Hole, Notation, Outcome, Side, hole_letter, write_counts};

use super::{BoardView, Cell, Look, MoveStep, RuleOption, Story, gain_mark};

/// The cell of a pit that is counted from the mover's first, and the reverse.
fn cell(mover: Side, pit: usize) -> usize {
    (pit + ROW * mover as usize) % PITS
}

impl BoardView for Awale {
    const TITLE: &'static str = "Awale";
    const VARIANT: &'static str = "Oware Abapa";

    fn look(&self) -> Look {
        Look::Seeds
    }

    fn instructions(&self) -> Vec<&'static str> {
        vec![
            "You own the row of six pits on your side. Capture more seeds than your opponent: 25 of the 48 win.",
            "Pick up all the seeds of one of your pits, and drop them one by one into the next pits, anticlockwise round the board. After a full lap, pass over the pit that you emptied.",
            "If your last seed makes a 2 or a 3 in the other row, you capture those seeds. If the pit before it has 2 or 3 as well, you take that too, and so on back along that row.",
            "A move that would capture all the seeds of the other row, a grand slam, captures nothing. If the other row is empty, you must sow into it.",
            "If you have no move, or a position comes again, the game ends and each side takes the seeds in its own row.",
        ]
    }

    fn options(&self) -> Vec<RuleOption> {
        vec![RuleOption::new(
            "finish",
            "Finish",
            ["majority", "playout"],
            "majority",
            "With majority, 25 captured seeds end the game. With playout it goes on until all 48 are shared out.",
        )]
    }

    /// Tournament games often go on after one side has 25 seeds.
    fn played_out(&self) -> Option<Awale> {
        Some(Awale { playout: true })
    }

    fn cells(&self, position: &Position) -> Vec<Cell> {
        let mover = self.to_move(position);
        let pits = (0..PITS).map(|place| {
            let side = place / ROW;
            let pit = place % ROW;
            Cell {
                name: hole_letter([Side::First, Side::Second][side], pit).into(),
                row: 2 - side,
                column: [pit, ROW - 1 - pit][side],
                side: Some(side),
                next: Some((place + 1) % PITS),
                value: position.pits()[cell(mover, place)],
            }
        });
        let store = |side: usize| Cell {
            row: 3 - 3 * side,
            side: Some(side),
            value: position.stores()[side ^ mover as usize],
            ..Cell::default()
        };
        pits.chain([0, 1].map(store)).collect()
    }

    fn arranged(values: &[u8], to_move: Side) -> Option<String> {
        Some(write_counts(values, to_move))
    }

    fn gesture(&self, position: &Position, Hole(pit): Hole) -> Vec<usize> {
        vec![cell(self.to_move(position), pit.into())]
    }

    fn story(&self, position: &Position, mv: Hole) -> Story {
        let mover = self.to_move(position);
        let mut story = Story::default();
        let from = usize::from(mv.0);
        let after = position.sow(from, |sowing| story.sow(sowing, |pit| cell(mover, pit)));
        let [before, left] = [position, &after].map(|position| self.cells(position));
        let mut sown = story
            .steps
            .iter()
            .rev()
            .filter_map(|step| if let MoveStep::Drop { cell } = step { Some(*cell) } else { None })
            .peekable();
        let is_ripe = sown.peek().is_some_and(|&last| {
            left[last].side != Some(mover as usize) && matches!(left[last].value, 2 | 3)
        });
        let cells: Vec<usize> = sown.take_while(|&cell| left[cell].value == 0).collect();

        let name = &before[cell(mover, from)].name;
        let seeds = counted(position.pits()[from], "seed");
        story.text = format!("{} sows {seeds} from {name}", Self::SIDES[mover as usize]);
        match after.stores()[1] - position.stores()[0] {
            0 if is_ripe => story.text += ": a grand slam, which captures nothing.",
            0 => story.text += ".",
            seeds => {
                let names: Vec<&str> = cells.iter().map(|&cell| before[cell].name.as_str()).collect();
                story.text += &format!(" and captures {seeds} in {}.", names.join(", "));
                story.steps.push(MoveStep::Capture { cells, name: format!("Capture: {seeds} seeds") });
            }
        }
        story
    }

    fn tally(&self, position: &Position) -> [String; 2] {
        position.stores().map(|seeds| format!("{seeds} captured"))
    }

    fn reason(&self, position: &Position) -> String {
        let mover = Self::SIDES[self.to_move(position) as usize];
        match position.pits().split_at(ROW) {
            _ if self.is_won_by_majority(position) => "More than half the seeds are in one store".into(),
            _ if position.seeds_on_board() == 0 => "The board is empty".into(),
            (own, _) if own.iter().all(|&seeds| seeds == 0) => format!("{mover} has no seeds to sow"),
            _ => format!("{mover} cannot sow into the empty row"),
        }
    }

    fn swept(&self, position: &Position) -> Option<(Position, String)> {
        if self.is_won_by_majority(position) || position.seeds_on_board() == 0 {
            return None;
        }
        let mover = self.to_move(position);
        let by_side = |counts: [u8; 2]| [counts[mover as usize], counts[!mover as usize]];
        let before = by_side(position.stores());
        let after = by_side(self.final_seeds(position));
        let swept = self.parse_position(&write_counts(&[&[0; PITS][..], &after].concat(), mover)).ok()?;
        let [south, north] = [0, 1]
            .map(|side| format!("{} {} + {}", Self::SIDES[side], before[side], after[side] - before[side]));
        Some((swept, format!("each side adds its row to its store ({south}, {north})")))
    }

    fn hindrance(&self, _: &Position, _: usize) -> &'static str {
        "the other row is empty, and its seeds would not reach it"
    }

    /// Two squares, of which the first is the pit: `a1` to `f1` are A to F, and `f2` to `a2` are a to f.
    fn foreign_move(&self, position: &Position, text: &str) -> Option<Hole> {
        let pit = match (self.to_move(position), text.as_bytes()) {
            (Side::First, [file @ b'a'..=b'f', b'1', b'a'..=b'f', b'1' | b'2', ..]) => file - b'a',
            (Side::Second, [file @ b'a'..=b'f', b'2', b'a'..=b'f', b'1' | b'2', ..]) => b'f' - file,
            _ => return None,
        };
        self.moves(Portable, position).find(|&mv| mv == Hole(pit))
    }

    fn marks(&self, position: &Position, mv: Hole) -> String {
        gain_mark(self, position, mv)
    }

    fn result(&self, position: &Position, _: Outcome) -> String {
        let seeds = self.final_seeds(position);
        let south = self.to_move(position) as usize;
        format!("{}-{}", seeds[south], seeds[1 - south])
    }
}
