//! Why an agent, a match, a data set or a table cannot be made.

use std::path::PathBuf;

use makool_model::files::FileError;
use makool_model::text::bytes;
use makool_model::{Kind, ModelError};

/// See the [module](self).
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum ArenaError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error("{name} is no {} for {game}: {reason}", kind.model())]
    WrongModel { name: String, kind: Kind, game: String, reason: String },
    #[error("no shipped {} covers {game}; make one with `makool pipeline --game {game}` and name its file", kind.model())]
    NotShipped { kind: Kind, game: String },
    #[error("{} is not a usable endgame table: {reason}", path.display())]
    BadTable { path: PathBuf, reason: String },
    #[error("a table of {seeds} seeds needs {} of memory to build, and {} is free; use fewer seeds", bytes(*needed), bytes(*free))]
    TableTooLarge { seeds: u32, needed: f64, free: f64 },
    #[error("a table of {game} cannot hold {seeds} seeds: {reason}")]
    TableLimit { game: String, seeds: u32, reason: String },
    #[error("{0} has no endgame tables; only awale and hawalees do")]
    NoTables(&'static str),
    #[error("{game} has no evaluation {name:?}; eval may be {known}")]
    UnknownVariant { game: &'static str, name: String, known: String },
    #[error("the engine `{command}` cannot be used: {reason}")]
    Engine { command: String, reason: String },
    #[error("{0} need the agent net or alphabeta, whose searches they are about")]
    NotSearching(&'static str),
    #[error("the agent gives moves no scores; use net, alphabeta, minimax, expectimax or hybrid")]
    NotScoring,
    #[error("that many rows need about {} of memory, and {} is free; make them in parts with --shard", bytes(*needed), bytes(*free))]
    TooManyRows { needed: f64, free: f64 },
    #[error("self-play with {0} gives no usable rows; give it a smaller depth")]
    Barren(String),
    #[error("{wanted} games need {} different openings, and there are {found}; {remedy}", wanted / 2)]
    FewOpenings { wanted: usize, found: usize, remedy: &'static str },
    #[error("cannot read the openings in {}, line {line}: {reason}", path.display())]
    BadOpening { path: PathBuf, line: usize, reason: String },
}
