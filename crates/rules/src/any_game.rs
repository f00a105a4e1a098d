//! A game chosen at run time.

use std::fmt;
use std::str::FromStr;

use crate::spec::{Spec, SpecError};
use crate::{Awale, Hawalees};

/// One of Makool's games, with its options. [`with_game!`](crate::with_game) gets at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyGame {
    /// `hawalees`
    Hawalees(Hawalees),
    /// `awale`
    Awale(Awale),
}

/// Evaluates an expression with `game` bound to the rules inside an [`AnyGame`].
#[macro_export]
macro_rules! with_game {
    ($any:expr, |$game:ident| $body:expr) => {
        match $any {
            $crate::AnyGame::Hawalees($game) => $body,
            $crate::AnyGame::Awale($game) => $body,
        }
    };
}

impl FromStr for AnyGame {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<AnyGame, SpecError> {
        let mut spec: Spec = text.parse()?;
        let game = match spec.name() {
            "hawalees" | "hawalis" | "al-hawalees" => AnyGame::Hawalees(Hawalees::from_spec(&mut spec)?),
            "awale" | "oware" | "ayo" | "awele" => AnyGame::Awale(Awale::from_spec(&mut spec)?),
            _ => return Err(spec.unknown("game", &["hawalees", "awale"])),
        };
        spec.finish()?;
        Ok(game)
    }
}

impl fmt::Display for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_game!(self, |game| game.fmt(f))
    }
}
