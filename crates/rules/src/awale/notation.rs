//! Awale as text: `4-4-4-4-4-4-4-4-4-4-4-4-0-0-S` and the letters `A`-`F`, `a`-`f`.

use std::fmt;

use super::{Awale, PITS, Position, ROW, SEEDS};
use crate::notation::{counts_line, hole_letter, letters_line, parse_counts, write_counts};
use crate::spec::{Spec, SpecError};
use crate::{Game, Hole, Notation, NotationError, Side};

impl Awale {
    /// South's row, North's row, South's store, North's store.
    fn counts(&self, position: &Position) -> Vec<u8> {
        let mut counts = position.0[..PITS + 2].to_vec();
        swap_if_north(&mut counts, self.to_move(position));
        counts
    }
}

/// Converts between South's view and the mover's, either way.
fn swap_if_north(counts: &mut [u8], to_move: Side) {
    if to_move == Side::Second {
        counts[..PITS].rotate_left(ROW);
        counts.swap(PITS, PITS + 1);
    }
}

impl fmt::Display for Awale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.playout { "awale:finish=playout" } else { "awale" })
    }
}

impl Notation for Awale {
    const NAME: &'static str = "awale";
    const ALIASES: &'static [&'static str] = &["oware", "ayo", "awele"];
    const SIDES: [&'static str; 2] = ["South", "North"];

    fn from_spec(spec: &mut Spec) -> Result<Awale, SpecError> {
        let playout = spec.choice("finish", &[("majority", false), ("playout", true)])?;
        Ok(Awale { playout: playout.unwrap_or(false) })
    }

    fn parse_position(&self, text: &str) -> Result<Position, NotationError> {
        let (mut counts, to_move) = parse_counts(text, PITS + 2)?;
        swap_if_north(&mut counts, to_move);
        let pits = std::array::from_fn(|pit| counts[pit]);
        Position::new(pits, [counts[PITS], counts[PITS + 1]], to_move).ok_or_else(|| {
            let total: u32 = counts.iter().map(|&seeds| u32::from(seeds)).sum();
            NotationError::position(text, format!("it has {total} seeds, not {SEEDS}"))
        })
    }

    fn position_text(&self, position: &Position) -> String {
        write_counts(&self.counts(position), self.to_move(position))
    }

    fn move_text(&self, position: &Position, mv: Hole) -> String {
        hole_letter(self.to_move(position), mv.0.into()).into()
    }

    fn diagram(&self, position: &Position) -> String {
        let counts = self.counts(position);
        let south = &counts[..ROW];
        let north = &counts[ROW..PITS];
        [
            letters_line(Side::Second, (0..ROW).rev()),
            format!("{}   store {}", counts_line("North", north.iter().rev()), counts[PITS + 1]),
            format!("{}   store {}", counts_line("South", south), counts[PITS]),
            letters_line(Side::First, 0..ROW),
        ]
        .join("\n")
    }
}
