//! This crate's error.

use std::path::PathBuf;

use makool_data::files::FileError;
use makool_data::{Advice, Remedy};
use makool_players::PlayerError;

/// Why a match cannot be played.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum ArenaError {
    #[error("the agent gave no move in {position}: {reason}")]
    NoMove { position: String, reason: String },
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Player(#[from] PlayerError),
    #[error("{wanted} games need {} different openings, and there are {found}", wanted / 2)]
    FewOpenings { wanted: usize, found: usize, remedy: Remedy },
    #[error("cannot read the openings in {}, line {line}: {reason}", path.display())]
    BadOpening { path: PathBuf, line: usize, reason: String },
}

impl Advice for ArenaError {
    fn remedy(&self) -> Option<Remedy> {
        match self {
            ArenaError::Player(error) => error.remedy(),
            ArenaError::FewOpenings { remedy, .. } => Some(*remedy),
            _ => None,
        }
    }
}
