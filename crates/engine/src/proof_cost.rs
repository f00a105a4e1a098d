//! The proof-cost estimator: how large a proof it takes that the side which has just moved wins.
//!
//! A *cost* is ln(1 + the positions of a proof). It is 0 for a game that is won already.

use makool_rules::cpu::Cpu;

use crate::features::{Feature, Learnable, Row};
use crate::inference::Network;

/// The name and version of this feature set.
pub const NAME: &str = "proofs-1";

/// The cost of what cannot be proved.
pub const UNPROVABLE: f32 = 32.0;

/// Writes the features of a position in which the defender is to move: the game's own, and what the
/// defender can do at once, which in a game of relays no network could tell from the holes.
#[inline(always)]
pub fn write<G: Learnable>(cpu: impl Cpu, game: &G, position: &G::Position, row: &mut Row) {
    if let Some(set) = game.feature_sets().first() {
        (set.write)(game, position, row);
    }
    let replies = game.replies(cpu, position);
    row.one_hot("replies", &[replies.count as u8], 11);
    row.one_hot("exposed", &[replies.best_gain.max(0) as u8], 11);
}

/// The columns that [`write()`] fills.
pub fn columns<G: Learnable>(game: &G) -> Vec<Feature> {
    Row::columns(|row| write(makool_rules::cpu::Portable, game, &game.start(), row))
}

/// A network that has been made for the [`columns`].
#[derive(Clone, Debug)]
pub struct ProofCostEstimator {
    network: Network,
    row: Row,
}

impl ProofCostEstimator {
    /// `network` must give the cost itself.
    pub fn new(network: Network) -> Self {
        ProofCostEstimator { network, row: Row::default() }
    }

    /// The cost of a position in which the defender has a move.
    #[inline(always)]
    pub fn cost<G: Learnable>(&mut self, cpu: impl Cpu, game: &G, position: &G::Position) -> f32 {
        self.row.clear();
        write(cpu, game, position, &mut self.row);
        // A game that goes on is dearer than one that is won, and is never given up unseen.
        self.network.run(cpu, &self.row).clamp(0.1, UNPROVABLE - 1.0)
    }
}
