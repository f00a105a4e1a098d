//! Search, evaluation, features and network inference.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.
//!
//! The engine owns no clock, thread or file. Its caller brings an [`Evaluator`], a [`Memory`] and
//! a stop signal, and asks a [`Search`] for one depth after another.
#![cfg_attr(not(feature = "std"), no_std)]

mod evaluator;
mod games;
mod memory;
mod root;
pub mod score;
mod search;
pub mod textbook;

#[cfg(feature = "std")]
pub mod cost;
#[cfg(feature = "std")]
pub mod endgame;
#[cfg(feature = "std")]
pub mod features;
#[cfg(feature = "std")]
mod hash_table;
#[cfg(feature = "std")]
pub mod inference;
#[cfg(feature = "std")]
mod knowledge;
#[cfg(feature = "std")]
mod learned;
#[cfg(feature = "std")]
mod move_classifier;
#[cfg(feature = "std")]
pub mod move_features;

pub use evaluator::{Captures, Evaluator, HandWritten, Heuristics};
pub use memory::{Bound, Memory, NoMemory, Transposition};
pub use root::Root;
pub use score::Score;
pub use search::{Counts, Iteration, MAX_DEPTH, Search, Selectivity};

#[cfg(feature = "std")]
pub use {
    hash_table::{SearchTables, TranspositionTable},
    knowledge::Knowledge,
    learned::ValueNetwork,
    move_classifier::{MoveClassifier, Whitening},
};
