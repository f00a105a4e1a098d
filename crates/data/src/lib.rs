//! Data sets as typed columns with their schema, and files that are written whole or not at all.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

mod data_set;
mod field;
pub mod files;
mod kind;
mod schema;
pub mod text;
mod values;

pub use data_set::{Column, DataError, DataSet};
pub use field::{Field, GAME_ID, MOVE, POSITION};
pub use kind::Kind;
pub use schema::{InputColumn, Origin, Schema};
pub use values::Values;
