//! Why a data set cannot be made.

use makool_data::text::bytes;
use makool_players::PlayerError;
use makool_work::{Advice, Remedy};

/// See the [module](self).
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum SelfPlayError {
    #[error(transparent)]
    Player(#[from] PlayerError),
    #[error("that many rows need about {} of memory, and {} is free", bytes(*needed), bytes(*free))]
    TooManyRows { needed: f64, free: f64 },
    #[error("self-play gives no usable rows with this agent; give it another depth")]
    Barren,
}

impl Advice for SelfPlayError {
    fn remedy(&self) -> Option<Remedy> {
        matches!(self, SelfPlayError::TooManyRows { .. }).then_some(Remedy::Shards)
    }
}
