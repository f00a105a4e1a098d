//! Al-Hawalees as text: South's ring, North's ring and the side to move, joined by `-`.

use std::fmt;

use super::{COLUMNS, Hawalees, MAX_HOLES, Position, Rules, SEEDS};
use crate::notation::{counts_line, hole_letter, letters_line, parse_counts, write_counts};
use crate::spec::{Spec, SpecError};
use crate::{Hole, Notation, NotationError, Side};

impl Hawalees {
    /// South's holes and North's.
    fn by_side<'a>(&self, position: &'a Position) -> [&'a [u8]; 2] {
        let south = position.to_move as usize;
        [south, 1 - south].map(|ring| &position.rings[ring][..self.holes()])
    }
}

impl fmt::Display for Hawalees {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let standard = Hawalees::default();
        let options = [
            (self.columns != standard.columns).then(|| format!("columns={}", self.columns)),
            (self.seeds != standard.seeds).then(|| format!("seeds={}", self.seeds)),
            (self.rules == Rules::Paper).then(|| "rules=paper".to_owned()),
        ];
        let options: Vec<String> = options.into_iter().flatten().collect();
        let colon = if options.is_empty() { "" } else { ":" };
        write!(f, "{}{colon}{}", Self::NAME, options.join(","))
    }
}

impl Notation for Hawalees {
    const NAME: &'static str = "hawalees";
    const ALIASES: &'static [&'static str] = &["hawalis", "al-hawalees"];
    const SIDES: [&'static str; 2] = ["South", "North"];

    fn from_spec(spec: &mut Spec) -> Result<Hawalees, SpecError> {
        let standard = Hawalees::default();
        let rules = [("traditional", Rules::Traditional), ("paper", Rules::Paper)];
        Ok(Hawalees {
            columns: spec.number("columns", COLUMNS)?.unwrap_or(standard.columns),
            seeds: spec.number("seeds", SEEDS)?.unwrap_or(standard.seeds),
            rules: spec.choice("rules", &rules)?.unwrap_or(standard.rules),
        })
    }

    fn parse_position(&self, text: &str) -> Result<Position, NotationError> {
        let (counts, to_move) = parse_counts(text, 2 * self.holes())?;
        if counts.iter().all(|&seeds| seeds == 0) {
            return Err(NotationError::position(text, "both rings are empty".into()));
        }
        let mut rings = [[0; MAX_HOLES]; 2];
        for (side, holes) in counts.chunks(self.holes()).enumerate() {
            rings[side ^ to_move as usize][..holes.len()].copy_from_slice(holes);
        }
        self.position(rings, to_move).ok_or_else(|| {
            let most = self.seeds_per_side();
            NotationError::position(
                text,
                format!("a ring has more than the {most} seeds it starts with in {self}"),
            )
        })
    }

    fn position_text(&self, position: &Position) -> String {
        write_counts(&self.by_side(position).concat(), position.to_move)
    }

    /// Bits, from each byte's highest: the side to move, and then for each of the mover's holes and
    /// of the opponent's a 0 for each seed and a 1.
    #[inline]
    fn position_code(&self, position: &Position) -> Vec<u8> {
        let bits = 1 + 2 * (self.holes() + usize::from(self.seeds_per_side()));
        let mut code = vec![0; bits.div_ceil(8)];
        code[0] = (position.to_move as u8) << 7;
        let mut bit = 0;
        for ring in &position.rings {
            for &seeds in &ring[..self.holes()] {
                bit += usize::from(seeds) + 1;
                code[bit / 8] |= 0x80 >> (bit % 8);
            }
        }
        code
    }

    fn move_text(&self, position: &Position, mv: Hole) -> String {
        hole_letter(position.to_move, mv.0.into()).into()
    }

    fn diagram(&self, position: &Position) -> String {
        let [south, north] = self.by_side(position);
        let outer = 0..self.columns();
        let inner = self.columns()..self.holes();
        [
            letters_line(Side::Second, outer.clone().rev()),
            counts_line("North", north[outer.clone()].iter().rev()),
            counts_line("", &north[inner.clone()]),
            letters_line(Side::Second, inner.clone()),
            String::new(),
            letters_line(Side::First, inner.clone().rev()),
            counts_line("", south[inner].iter().rev()),
            counts_line("South", &south[outer.clone()]),
            letters_line(Side::First, outer),
        ]
        .join("\n")
    }
}
