//! Makool's stable Rust API: a least-squares [`solver`], trained [`Model`]s, and [`Player`]s.
//!
//! Programs written against this crate keep working in later releases. The `makool-*` crates
//! behind it are internal. With `default-features = false` it builds without polars and burn.
//!
//! ```
//! let mut player = makool::Player::new("awale", "net:depth=8")?;
//! let reply = player.choose(None, "F f B")?.expect("the game goes on");
//! assert!(["a", "b", "c", "d", "e", "f"].contains(&reply.text.as_str()));
//! # Ok::<(), makool::Error>(())
//! ```

mod model;
mod player;

pub use makool_learn::solver;
pub use model::Model;
pub use player::{Move, Player};

/// Whatever went wrong, in words that name the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl ToString) -> Error {
        Error(cause.to_string())
    }
}
