//! Each game's hand-written evaluation and feature sets.

mod awale;
mod hawalees;
