//! Each game's hand-written evaluation and feature sets.

mod awale;
mod hawalees;

#[cfg(feature = "std")]
pub use awale::by_margin;
