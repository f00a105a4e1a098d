//! Matches and grades: the referee, openings, statistics, the games as they are saved, and true values.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

pub mod elo;
mod error;
pub mod grade;
mod interval;
pub mod openings;
mod pace;
pub mod ratings;
mod referee;
mod results;
pub mod saved;
pub mod sprt;
pub mod spsa;
mod tally;
pub mod truth;

pub use error::ArenaError;
pub use pace::Pace;
pub use referee::Match;
pub use results::{Elo, MatchSummary, Rating, Tournament};
pub use saved::GameRow;
pub use tally::Tally;
