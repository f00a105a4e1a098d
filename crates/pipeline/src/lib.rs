//! Makool's stages, each by itself and all in order.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

pub mod assess;
mod costs;
pub mod data;
mod error;
pub mod features;
pub mod fit;
pub mod games;
mod method;
pub mod predict;
pub mod report;
pub mod run;

pub use error::Error;
pub use method::{Method, Training};

/// Is kept informed of long work, from any thread. Every method does nothing by default.
pub trait Observer: Sync {
    /// Something that the user should know.
    fn note(&self, _text: &str) {}

    /// A piece of work of up to `total` units begins.
    fn begin(&self, _name: &str, _total: usize) {}

    /// That many more units are done.
    fn advance(&self, _units: usize) {}

    /// How the piece in hand stands, in a few words.
    fn status(&self, _text: &str) {}

    /// Whether the user has asked training to stop.
    fn interrupted(&self) -> bool {
        false
    }
}
