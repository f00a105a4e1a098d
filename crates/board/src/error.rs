//! This crate's error.

use makool_players::PlayerError;
use makool_rules::NotationError;

/// Why a game with a person cannot begin.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum BoardError {
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Player(#[from] PlayerError),
    #[error("the side must be first, second, {} or {}", .0[0], .0[1])]
    Side([&'static str; 2]),
    #[error("{0}")]
    Record(String),
}
