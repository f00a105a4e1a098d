//! This crate's error.

use makool_data::{Advice, DataError, Remedy};
use makool_players::PlayerError;

/// Why a learned model's rows or figures cannot be made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum SelfPlayError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error(transparent)]
    Player(#[from] PlayerError),
    #[error("self-play gives no usable rows with this agent; give it another depth or other options")]
    Barren,
    #[error("{game} has no feature set {name:?}; it has {known}")]
    UnknownFeatures { game: String, name: String, known: String },
    #[error(
        "{0} gives a network no inputs; implement `squares` or `pits` for a board of up to 500 places, or else `features`"
    )]
    NoFeatures(&'static str),
    #[error("the data set does not list its features, and its game is unknown: {0}")]
    Game(#[from] makool_rules::spec::SpecError),
    #[error("{game} is searched exactly, so it has no use for a {}", kind.model())]
    Unsuited { game: String, kind: makool_data::Kind },
    #[error(
        "a cutoff classifier's inputs come from inside a search, so positions alone are not enough; generate rows of its kind"
    )]
    NeedsSearch,
    #[error("row {row}: {reason}")]
    BadRow { row: usize, reason: String },
    #[error("that is no value network: {0}")]
    Foreign(String),
}

impl Advice for SelfPlayError {
    fn remedy(&self) -> Option<Remedy> {
        match self {
            SelfPlayError::Data(error) => error.remedy(),
            SelfPlayError::Player(error) => error.remedy(),
            _ => None,
        }
    }
}
