//! Agents, self-play, matches and their statistics, and endgame tables.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

pub mod agents;
mod error;
pub mod estimator;
pub mod forecast;
pub mod matches;
pub mod models;
pub mod selfplay;
pub mod tables;
pub mod tree;
pub mod uci;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;

pub use error::ArenaError;

/// Is told how many more units of some work are done, from any thread.
pub type Progress<'a> = &'a (dyn Fn(usize) + Sync);

/// The random numbers of one piece of work, which depend on nothing but the seed and its number.
fn rng_for(seed: u32, piece: usize) -> Rng {
    Rng::seed_from_u64(u64::from(seed) << 32 ^ piece as u64)
}
