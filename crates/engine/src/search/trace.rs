//! Recording what moves did, for a model to learn from.

use super::LateMove;

/// Samples the moves that a [`Policy`](super::Policy) is asked about.
pub trait Trace {
    /// Whether to record this move. It is then searched to its full depth, whatever the policy says.
    fn samples(&mut self, late: &LateMove) -> bool;

    /// Takes a sampled move once it has been searched.
    fn record(&mut self, late: &LateMove, raised_alpha: bool);
}
