//! Each game's hand-written evaluation and feature sets.

mod awale;
mod hawalees;
mod loa;
mod tictactoe;

#[cfg(feature = "std")]
pub(crate) use awale::by_margin;
