//! Game records, their analysis, and the boards that people play on.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

pub mod analysis;
mod annotation;
mod any_board;
mod error;
pub mod in_progress;
mod level;
pub mod record;
pub mod review;
pub mod server;
pub mod view;

pub use any_board::{AnyBoard, Board, BoardRegistry, Boards};
pub use error::BoardError;
pub use level::Level;
