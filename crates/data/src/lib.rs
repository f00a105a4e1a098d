//! Data sets as typed columns with their schema, and what all long work needs: progress, seeds,
//! and files that are written whole or not at all.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

mod area;
mod column;
mod data_set;
mod dialect;
mod field;
pub mod files;
mod kind;
mod memory;
mod nature;
mod note;
mod observer;
pub mod options;
mod places;
mod schema;
mod seeds;
mod shell;
mod staging;
pub mod text;
mod values;

pub use area::Area;
pub use column::{Column, Finding};
pub use data_set::{DataError, DataSet, Directory};
pub use dialect::{Conventions, Decimal, Delimiter, Dialect};
pub use field::{Field, GAME_ID, MOVE, POSITION};
pub use kind::Kind;
pub use memory::free_bytes;
pub use nature::{Nature, may_identify};
pub use note::{Advice, Note, Remedy};
pub use observer::{Muted, Observer, Progress, Unobserved};
pub use places::Places;
pub use schema::{InputColumn, Origin, Schema};
pub use seeds::{Rng, fresh_seed, rng_for};
pub use shell::Shell;
pub use staging::Staging;
pub use values::Values;
