//! Makool's own games as one type, for code that is for them alone.

use std::fmt;
use std::str::FromStr;

use crate::spec::SpecError;
use crate::{Awale, Catalogue, Hawalees, Loa, TicTacToe};

/// One of Makool's games, with its options. [`with_game!`](crate::with_game) gets at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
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
        impl From<$game> for BuiltIn {
            fn from(game: $game) -> BuiltIn {
                BuiltIn::$game(game)
            }
        }
    )*};
}

convertible!(Hawalees, Awale, Loa, TicTacToe);

impl BuiltIn {
    /// Every game, by its standard rules.
    pub fn all() -> Vec<BuiltIn> {
        Catalogue::built_in().all().collect()
    }
}

/// Evaluates an expression with `game` bound to the rules inside a [`BuiltIn`].
#[macro_export]
macro_rules! with_game {
    ($any:expr, |$game:ident| $body:expr) => {
        match $any {
            $crate::BuiltIn::Hawalees($game) => $body,
            $crate::BuiltIn::Awale($game) => $body,
            $crate::BuiltIn::Loa($game) => $body,
            $crate::BuiltIn::TicTacToe($game) => $body,
        }
    };
}

impl FromStr for BuiltIn {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<BuiltIn, SpecError> {
        Catalogue::built_in().parse(text)
    }
}

impl fmt::Display for BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_game!(self, |game| game.fmt(f))
    }
}
