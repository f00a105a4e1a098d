//! Lines of Action as text: `1LLLLLL1/l6l/l6l/l6l/l6l/l6l/l6l/1LLLLLL1 w`, `b1-b3` and `c1xa3`.

use std::fmt;

use super::{Loa, Move, PIECES, Position};
use crate::cpu::Portable;
use crate::spec::{Spec, SpecError};
use crate::{Game, Notation, NotationError, Side};

impl Loa {
    /// A square's name, from `a1` to `h8`.
    pub fn square_name(square: u8) -> String {
        format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1)
    }
}

/// The ranks from the eighth down, each with these marks for an empty square, Black and White.
fn ranks(position: &Position, marks: [&str; 3]) -> [String; 8] {
    let mark = |square| marks[position.owner(square).map_or(0, |side| side as usize + 1)];
    [7, 6, 5, 4, 3, 2, 1, 0].map(|rank| (8 * rank..8 * rank + 8).map(mark).collect())
}

/// Black's and White's pieces on one rank.
fn parse_rank(text: &str) -> Result<[u8; 2], String> {
    let mut pieces = [0; 2];
    let mut file = 0;
    for mark in text.chars() {
        match mark {
            '1'..='8' => file += mark as u32 - '0' as u32,
            'L' | 'l' => {
                pieces[usize::from(mark == 'l')] |= 1u8.unbounded_shl(file);
                file += 1;
            }
            _ => return Err(format!("{mark:?} is none of L (Black), l (White) and 1 to 8 (empty squares)")),
        }
    }
    if file == 8 { Ok(pieces) } else { Err(format!("the rank {text:?} has {file} squares, not 8")) }
}

impl fmt::Display for Loa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.olympiad { "loa:rules=olympiad" } else { "loa" })
    }
}

impl Notation for Loa {
    const NAME: &'static str = "loa";
    const ALIASES: &'static [&'static str] = &["lines-of-action"];
    const SIDES: [&'static str; 2] = ["Black", "White"];

    fn from_spec(spec: &mut Spec) -> Result<Loa, SpecError> {
        let olympiad = spec.choice("rules", &[("soucie", false), ("olympiad", true)])?;
        Ok(Loa { olympiad: olympiad.unwrap_or(false) })
    }

    fn parse_position(&self, text: &str) -> Result<Position, NotationError> {
        let error = |reason| NotationError::position(text, reason);
        let mut fields = text.split_whitespace();
        let ranks: Vec<&str> = fields.next().unwrap_or_default().split('/').collect();
        if ranks.len() != 8 {
            return Err(error(format!("it needs 8 ranks joined by /, and has {}", ranks.len())));
        }
        let to_move = match fields.next() {
            Some("w") => Side::First,
            Some("b") => Side::Second,
            _ => {
                return Err(error("the ranks must be followed by w (the first player) or b, to move".into()));
            }
        };
        let mut pieces = [0; 2];
        for rank in ranks {
            for (side, row) in parse_rank(rank).map_err(error)?.into_iter().enumerate() {
                let set = &mut pieces[side ^ to_move as usize];
                *set = *set << 8 | u64::from(row);
            }
        }
        Position::new(pieces, to_move)
            .ok_or_else(|| error(format!("each side must have from 1 to {PIECES} pieces")))
    }

    fn position_text(&self, position: &Position) -> String {
        let mut text = String::new();
        for run in ranks(position, [".", "L", "l"]).join("/").as_bytes().chunk_by(|a, b| [a, b] == [&b'.'; 2])
        {
            text.push(char::from(if run[0] == b'.' { b'0' + run.len() as u8 } else { run[0] }));
        }
        text + [" w", " b"][position.to_move as usize]
    }

    fn move_text(&self, position: &Position, mv: Move) -> String {
        if mv == Move::PASS {
            return "pass".into();
        }
        let link = if position.owner(mv.to.into()).is_some() { 'x' } else { '-' };
        format!("{}{link}{}", Loa::square_name(mv.from), Loa::square_name(mv.to))
    }

    /// What stands between the squares does not matter.
    fn parse_move(&self, position: &Position, text: &str) -> Option<Move> {
        let square = |file, rank| {
            matches!((file, rank), (b'a'..=b'h', b'1'..=b'8')).then(|| 8 * (rank - b'1') + (file - b'a'))
        };
        let wanted = match *text.to_ascii_lowercase().as_bytes() {
            [b'p', b'a', b's', b's'] => Move::PASS,
            [a, b, c, d] | [a, b, b'-' | b'x' | b':', c, d] if [a, b] != [c, d] => {
                Move { from: square(a, b)?, to: square(c, d)? }
            }
            _ => return None,
        };
        self.moves(Portable, position).find(|&mv| mv == wanted)
    }

    fn split_moves(text: &str) -> Vec<&str> {
        text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()).collect()
    }

    fn join_moves(moves: &[String]) -> String {
        moves.join(" ")
    }

    fn diagram(&self, position: &Position) -> String {
        let rows = (1..=8).rev().zip(ranks(position, [" .", " B", " W"]));
        rows.map(|(rank, marks)| format!("{rank} {marks}\n")).collect::<String>() + "   a b c d e f g h"
    }
}
