//! This crate's error.

use std::path::PathBuf;

use makool_data::files::FileError;
use makool_data::text::bytes;

/// Why an endgame table cannot be built or used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum EndgameError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} is not a usable endgame table: {reason}", path.display())]
    BadTable { path: PathBuf, reason: String },
    #[error("a table of {seeds} seeds needs {} of memory to build, and {} is free; use fewer seeds", bytes(*needed), bytes(*free))]
    TableTooLarge { seeds: u32, needed: f64, free: f64 },
    #[error("a table of {game} cannot hold {seeds} seeds: {reason}")]
    TableLimit { game: String, seeds: u32, reason: String },
    #[error("{0} has no endgame tables; only awale and hawalees do")]
    NoTables(&'static str),
    #[error(transparent)]
    Notation(#[from] makool_rules::NotationError),
    #[error("the position has {seeds} seeds on the board, and the table ends at {most}")]
    Beyond { seeds: u32, most: u32 },
}
