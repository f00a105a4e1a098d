//! Al-Hawalees for people. The cells are South's ring from A, then North's from a.

use makool_data::text::counted;
use makool_rules::cpu::Portable;
use makool_rules::hawalees::{COLUMNS, Direction, Position, Rules, SEEDS};
use makool_rules::{Game, Hawalees, Hole, Notation, Side, Sowing, hole_letter, write_counts};

use super::{BoardView, Cell, Look, MoveStep, RuleOption, Story, gain_mark};

impl BoardView for Hawalees {
    const TITLE: &'static str = "Al-Hawalees";

    fn look(&self) -> Look {
        Look::Seeds
    }

    fn instructions(&self) -> Vec<&'static str> {
        let mut rules = vec![
            "Al-Hawalees is the four-row mancala of Oman. You own the two rows on your side, and your seeds never leave them. Capture all of your opponent's seeds to win.",
            match self.rules {
                Rules::Traditional => {
                    "Pick up the seeds of one of your holes that has at least two, and drop them one by one into the next holes, anticlockwise round your two rows. Only if you have no such hole may you move a single seed, and then only into an empty hole."
                }
                Rules::Paper => {
                    "Pick up the seeds of any of your holes, and drop them one by one into the next holes, anticlockwise round your two rows."
                }
            },
            "If the last seed falls where there are seeds already, pick them all up and sow on. This relay goes on until a last seed falls into an empty hole.",
            "If that hole is in your inner row and the hole that faces it has seeds, you capture them, and also those in the hole behind. The capture is called akel, and the seeds that leave the board are makool. If the facing hole is empty, you take nothing: albayute.",
            "Whoever cannot move has lost, and so has whoever starts a relay that never ends. If a position comes again, the game is drawn.",
        ];
        rules.extend(self.sows_either_way.then_some(
            "By these rules you may also sow clockwise: choose the hole, and then its neighbour on that side. A relay keeps the direction. After 100 moves in all without a capture, the referee calls a draw.",
        ));
        rules.extend(
            self.opens_outer.then_some("By these rules each side's first move starts from its outer row."),
        );
        rules
    }

    fn options(&self) -> Vec<RuleOption> {
        vec![
            RuleOption::new(
                "columns",
                "Columns",
                COLUMNS,
                self.columns() as u8,
                "The holes in each of the four rows. Fewer make a shorter game.",
            ),
            RuleOption::new(
                "seeds",
                "Seeds a hole",
                SEEDS,
                self.seeds_per_side() / self.holes() as u8,
                "The seeds in each hole at the start.",
            ),
            RuleOption::new(
                "rules",
                "Rules",
                ["traditional", "paper"],
                "traditional",
                "Traditionally a single seed moves only when no hole has more. By the paper of Sharieh and Bremananth any hole may be played.",
            ),
            RuleOption::new(
                "sowing",
                "Sowing",
                ["anticlockwise", "either"],
                "anticlockwise",
                "With either, the mover chooses the direction of each move.",
            ),
            RuleOption::new(
                "opening",
                "Opening row",
                ["any", "outer"],
                "any",
                "With outer, each side's first move starts from the row nearest to it.",
            ),
        ]
    }

    fn cells(&self, position: &Position) -> Vec<Cell> {
        let columns = self.columns();
        let mover = self.to_move(position) as usize;
        let cell = |place: usize| {
            let side = place / self.holes();
            let hole = place % self.holes();
            let (row, column) = if hole < columns { (3, hole) } else { (2, self.holes() - 1 - hole) };
            Cell {
                name: hole_letter([Side::First, Side::Second][side], hole).into(),
                row: [row, 3 - row][side],
                column: [column, columns - 1 - column][side],
                side: Some(side),
                next: (!self.sows_either_way)
                    .then(|| side * self.holes() + self.next_hole(hole, Direction::Anticlockwise)),
                value: position.rings()[side ^ mover][hole],
            }
        };
        (0..2 * self.holes()).map(cell).collect()
    }

    fn arranged(values: &[u8], to_move: Side) -> Option<String> {
        Some(write_counts(values, to_move))
    }

    /// Where there is a choice of direction, the next hole shows it.
    fn gesture(&self, position: &Position, mv: Hole) -> Vec<usize> {
        let (direction, hole) = Direction::of(mv);
        let holes = [hole].into_iter().chain(self.sows_either_way.then(|| self.next_hole(hole, direction)));
        holes.map(|hole| self.to_move(position) as usize * self.holes() + hole).collect()
    }

    fn story(&self, position: &Position, mv: Hole) -> Story {
        let mover = self.to_move(position);
        let cells = self.cells(position);
        let mut story = Story::default();
        let mut lifts = 0;
        let cell = |side: Side, hole: usize| side as usize * self.holes() + hole;
        let end = self.watch_relay(&position.rings()[0], mv, |sowing| {
            lifts += i32::from(matches!(sowing, Sowing::Lift(_)));
            story.sow(sowing, |hole| cell(mover, hole));
        });
        let (direction, first) = Direction::of(mv);
        let way = if direction == Direction::Clockwise { " clockwise" } else { "" };
        story.text = format!("{} sows{way} from {}", Self::SIDES[mover as usize], hole_letter(mover, first));
        let Some((_, last)) = end else {
            story.text += ", and the relay never ends.";
            return story;
        };
        if lifts > 1 {
            story.text += &format!(" and, after {},", counted(lifts - 1, "relay"));
        } else {
            story.text += " and";
        }
        story.text += &format!(" ends in {}.", cells[cell(mover, last)].name);

        let taken = position.seeds()[1] - self.play(Portable, position, mv).seeds()[0];
        match self.facing(last) {
            Some(facing) if taken > 0 => {
                let emptied: Vec<usize> = facing
                    .iter()
                    .map(|&hole| cell(!mover, hole))
                    .filter(|&cell| cells[cell].value > 0)
                    .collect();
                let names: Vec<&str> = emptied.iter().map(|&cell| cells[cell].name.as_str()).collect();
                story.text +=
                    &format!(" Akel: the makool is {} from {}.", counted(taken, "seed"), names.join(" and "));
                story.steps.push(MoveStep::Capture {
                    cells: emptied,
                    name: format!("Akel: {}", counted(taken, "seed")),
                });
            }
            Some(_) => story.text += " Albayute: the facing hole is empty.",
            None => {}
        }
        story
    }

    fn tally(&self, position: &Position) -> [String; 2] {
        position.seeds().map(|seeds| format!("{} left", counted(seeds, "seed")))
    }

    fn reason(&self, position: &Position) -> String {
        let mover = self.to_move(position);
        let [own, other] = position.seeds();
        let loser = Self::SIDES[if other == 0 { !mover } else { mover } as usize];
        format!("{loser} has no {} left", if own.min(other) == 0 { "seeds" } else { "move" })
    }

    fn fatal_move(&self, position: &Position, mv: Hole) -> Option<String> {
        let mover = Self::SIDES[self.to_move(position) as usize];
        let is_endless = self.watch_relay(&position.rings()[0], mv, |_| {}).is_none();
        is_endless.then(|| format!("{mover}'s relay never ends, which forfeits its seeds and the game"))
    }

    fn hindrance(&self, position: &Position, cell: usize) -> &'static str {
        if self.keeps_to_outer_row(position) && cell % self.holes() >= self.columns() {
            "the first move must start from the outer row"
        } else if position.rings()[0].iter().any(|&seeds| seeds > 1) {
            "a single seed moves only when no hole has two or more"
        } else {
            "a single seed moves only into an empty hole"
        }
    }

    fn marks(&self, position: &Position, mv: Hole) -> String {
        gain_mark(self, position, mv)
    }
}
