//! The checker, where a side can move again and again without the other ever having a move.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use makool_rules::cpu::Cpu;
use makool_rules::spec::{Spec, SpecError};
use makool_rules::{Game, Notation, NotationError, Outcome, Side};
use makool_solve::proof::{ProofFile, check};

/// The second side moves in 0 and 1, and loses by going to 2. It can go back from 1 to 0 only if `can_return`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Dither {
    can_return: bool,
}

impl Game for Dither {
    const ALTERNATES: bool = false;

    type Position = u8;
    type Move = u8;
    type Moves = std::vec::IntoIter<u8>;
    type PerMove<T: Copy> = [T; 2];

    fn per_move<T: Copy>(value: T) -> [T; 2] {
        [value; 2]
    }

    fn start(&self) -> u8 {
        0
    }

    fn to_move(&self, _: &u8) -> Side {
        Side::Second
    }

    fn moves(&self, _: impl Cpu, position: &u8) -> Self::Moves {
        match position {
            0 => vec![1, 2],
            1 if self.can_return => vec![0, 2],
            1 => vec![2],
            _ => Vec::new(),
        }
        .into_iter()
    }

    fn play(&self, _: impl Cpu, _: &u8, to: u8) -> u8 {
        to
    }

    fn verdict(&self, position: &u8) -> Outcome {
        if *position == 2 { Outcome::Win(Side::First) } else { Outcome::Draw }
    }

    fn is_irreversible(&self, _: &u8, _: &u8) -> bool {
        false
    }

    fn key(&self, position: &u8) -> u64 {
        (*position).into()
    }
}

impl fmt::Display for Dither {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Dither::NAME)
    }
}

impl Notation for Dither {
    const NAME: &'static str = "dither";
    const SIDES: [&'static str; 2] = ["Left", "Right"];

    fn from_spec(_: &mut Spec) -> Result<Dither, SpecError> {
        Ok(Dither { can_return: true })
    }

    fn parse_position(&self, text: &str) -> Result<u8, NotationError> {
        text.parse().map_err(|_| NotationError::position(text, "it is no number".into()))
    }

    fn position_text(&self, position: &u8) -> String {
        position.to_string()
    }

    fn move_text(&self, _: &u8, to: u8) -> String {
        to.to_string()
    }

    fn diagram(&self, position: &u8) -> String {
        position.to_string()
    }
}

#[test]
fn a_defender_that_can_return_within_its_turn_is_not_beaten() {
    let header =
        r#"{"game":"dither","position":"0","result":"first","extent":"whole","records":0,"code_bytes":0}"#;
    let proof = ProofFile::new(Arc::new(format!("makool-proof 1\n{header}\n")), Path::new("claim")).unwrap();
    assert!(check(&Dither { can_return: false }, &proof, &|_| {}).is_ok());
    let flaw = check(&Dither { can_return: true }, &proof, &|_| {}).unwrap_err();
    assert!(flaw.to_string().contains("a line returns to 0"), "{flaw}");
}
