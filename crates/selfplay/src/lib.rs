//! Rows of data from games, and the learned models. Each model is one module, which says what its
//! rows are, how it is fitted, and what is measured of it.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.
//!
//! The functions that write a model's features are in the engine, since the search runs them too.

mod cutoffs;
mod encoder;
mod error;
pub mod estimator;
mod game;
mod generator;
mod learned;
mod move_classifier;
pub mod proof_cost;
mod rows;
pub mod value;
mod writer;

pub use encoder::CHUNK_ROWS;
pub use error::SelfPlayError;
pub use game::shallow_depth;
use game::{Exploration, SelfPlayGame, Turn, draw_positions};
pub use generator::Shard;
use generator::{Generator, Recorder};
use learned::GameRows;
pub use learned::{Effort, Size, describe, effort, learned, suits};
pub use move_classifier::Label;
pub use rows::{Request, feature_set, generate, inputs_of};
use writer::RowWriter;
