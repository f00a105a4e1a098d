//! Al-Hawalees as text: South's ring, North's ring and the side to move, joined by `-`.

use std::fmt;
use std::ops::Range;

use super::{COLUMNS, Direction, Hawalees, MAX_HOLES, Position, Rules, SEEDS};
use crate::cpu::Portable;
use crate::notation::{counts_line, hole_letter, letters_line, parse_counts, write_counts};
use crate::spec::{Spec, SpecError};
use crate::{Game, Hole, Notation, NotationError, Side};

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
            self.sows_either_way.then(|| "sowing=either".to_owned()),
            self.opens_outer.then(|| "opening=outer".to_owned()),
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
            sows_either_way: spec
                .choice("sowing", &[("anticlockwise", false), ("either", true)])?
                .unwrap_or(false),
            opens_outer: spec.choice("opening", &[("any", false), ("outer", true)])?.unwrap_or(false),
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
        let (direction, hole) = Direction::of(mv);
        let mut text = String::from(hole_letter(position.to_move, hole));
        text.extend((direction == Direction::Clockwise).then_some('\''));
        text
    }

    /// A word processor turns the apostrophe of a clockwise move into a quotation mark.
    fn parse_move(&self, position: &Position, text: &str) -> Option<Hole> {
        let text = text.replace('’', "'");
        self.moves(Portable, position).find(|&mv| self.move_text(position, mv) == text)
    }

    fn split_moves(text: &str) -> Vec<&str> {
        let letters = text.char_indices().filter(|&(_, letter)| letter != ',' && !letter.is_whitespace());
        let mut spans: Vec<Range<usize>> = Vec::new();
        for (start, letter) in letters {
            let end = start + letter.len_utf8();
            match spans.last_mut() {
                Some(span) if span.end == start && matches!(letter, '\'' | '’') => span.end = end,
                _ => spans.push(start..end),
            }
        }
        spans.into_iter().map(|span| &text[span]).collect()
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
