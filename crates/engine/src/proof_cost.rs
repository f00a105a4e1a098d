//! The proof-cost estimator: how large a proof it takes that the side which has just moved wins.
//!
//! A *cost* is 0 for a game that is won already, and near the end of a game it is ln(1 + the positions of a proof).
//! Further from the end it grows faster than that, since it includes the risk that there is no win.

use makool_rules::cpu::Cpu;

use crate::features::{Feature, Learnable, Row};
use crate::inference::Network;

/// The name and version of this feature set.
pub const NAME: &str = "proofs-1";

/// The highest cost that an estimator is taught. A lost position has it, but so has a win of some millions of positions.
pub const HIGHEST_LABEL: f32 = 32.0;
/// The cost of what cannot be proved. It leaves room above the estimates for what a search by value adds to them.
pub const UNPROVABLE: f32 = 44.0;

/// The number of costs that an estimator remembers.
const REMEMBERED: usize = 1 << 18;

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

/// A network that has been made for the [`columns`], and the costs of the positions that it has met lately.
#[derive(Clone, Debug)]
pub struct ProofCostEstimator {
    network: Network,
    row: Row,
    /// By the low bits of a key, its high half and its cost. An empty slot costs 0.
    remembered: Vec<(u32, f32)>,
}

impl ProofCostEstimator {
    /// `network` must give the cost itself.
    pub fn new(network: Network) -> Self {
        ProofCostEstimator { network, row: Row::default(), remembered: vec![(0, 0.0); REMEMBERED] }
    }

    /// Goes on with another's network, and keeps the costs that it remembers.
    pub fn adopt(&mut self, other: &ProofCostEstimator) {
        self.network = other.network.clone();
    }

    /// The network's cost for a position in which the defender has a move.
    #[inline(always)]
    pub fn estimate<G: Learnable>(&mut self, cpu: impl Cpu, game: &G, position: &G::Position) -> f32 {
        self.row.clear();
        write(cpu, game, position, &mut self.row);
        bounded(self.network.run(cpu, &self.row), HIGHEST_LABEL)
    }

    /// The cost that is remembered for such a position, or else the network's.
    #[inline(always)]
    pub fn cost<G: Learnable>(&mut self, cpu: impl Cpu, game: &G, position: &G::Position) -> f32 {
        let key = game.key(position);
        let (tag, cost) = self.remembered[key as usize % REMEMBERED];
        if tag == (key >> 32) as u32 && cost > 0.0 {
            return cost;
        }
        let cost = self.estimate(cpu, game, position);
        self.remember(key, cost);
        cost
    }

    /// Keeps a cost for the position with this key, until another position needs its slot.
    #[inline(always)]
    pub fn remember(&mut self, key: u64, cost: f32) {
        self.remembered[key as usize % REMEMBERED] = ((key >> 32) as u32, bounded(cost, UNPROVABLE));
    }
}

/// A game that goes on is dearer than one that is won, and is never given up unseen.
#[inline(always)]
fn bounded(cost: f32, above: f32) -> f32 {
    cost.clamp(0.1, above - 1.0)
}
