//! A game chosen at run time.

use std::fmt;
use std::str::FromStr;

use crate::spec::{Spec, SpecError};
use crate::{Awale, Hawalees, Loa, Notation, TicTacToe};

/// One of Makool's games, with its options. [`with_game!`](crate::with_game) gets at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyGame {
    /// `hawalees`
    Hawalees(Hawalees),
    /// `awale`
    Awale(Awale),
    /// `loa`
    Loa(Loa),
    /// `tictactoe`
    TicTacToe(TicTacToe),
}

macro_rules! convertible {
    ($($game:ident),*) => {$(
        impl From<$game> for AnyGame {
            fn from(game: $game) -> AnyGame {
                AnyGame::$game(game)
            }
        }
    )*};
}

convertible!(Hawalees, Awale, Loa, TicTacToe);

impl AnyGame {
    /// The game's name, without options.
    pub fn name(self) -> &'static str {
        fn name<G: Notation>(_: G) -> &'static str {
            G::NAME
        }
        crate::with_game!(self, |game| name(game))
    }

    /// Every game, by its standard rules.
    pub fn all() -> [AnyGame; 4] {
        [Hawalees::default().into(), Awale::default().into(), Loa::default().into(), TicTacToe.into()]
    }
}

/// Evaluates an expression with `game` bound to the rules inside an [`AnyGame`].
#[macro_export]
macro_rules! with_game {
    ($any:expr, |$game:ident| $body:expr) => {
        match $any {
            $crate::AnyGame::Hawalees($game) => $body,
            $crate::AnyGame::Awale($game) => $body,
            $crate::AnyGame::Loa($game) => $body,
            $crate::AnyGame::TicTacToe($game) => $body,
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
            "loa" | "lines-of-action" => AnyGame::Loa(Loa::from_spec(&mut spec)?),
            "tictactoe" | "tic-tac-toe" => AnyGame::TicTacToe(TicTacToe),
            _ => return Err(spec.unknown("game", &["hawalees", "awale", "loa", "tictactoe"])),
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
