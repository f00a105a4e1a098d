//! What long work needs: someone to report to, random numbers that repeat, and memory.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

mod memory;
mod note;
mod observer;
mod seeds;

pub use memory::free_bytes;
pub use note::{Advice, Note, Remedy};
pub use observer::{Muted, Observer, Progress, Unobserved};
pub use seeds::{Rng, fresh_seed, rng_for};
