//! Rows of data from games. What a row holds is up to each learned model.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

mod error;
mod game;
mod generator;
mod writer;

pub use error::SelfPlayError;
pub use game::{SelfPlayGame, Turn, draw_positions, shallow_depth, sign};
pub use generator::{Generator, Recorder, Shard};
pub use writer::RowWriter;
