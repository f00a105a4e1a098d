//! This crate's error.

use makool_players::PlayerError;

/// Why a data set cannot be made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum SelfPlayError {
    #[error(transparent)]
    Player(#[from] PlayerError),

    #[error("self-play gives no usable rows with this agent; give it another depth or other options")]
    Barren,
}
