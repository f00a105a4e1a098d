//! What can be known for sure: endgame tables, and the sizes of game trees.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

mod error;
pub mod tables;
pub mod tree;

pub use error::EndgameError;
