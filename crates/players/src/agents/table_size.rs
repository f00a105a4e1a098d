//! How large a search's transposition table is.

use makool_engine::cost::CostFeatures;
use makool_engine::features::Learnable;

use crate::Limits;
use crate::estimator::{Budget, Estimator};

const MIB: f64 = 1024.0 * 1024.0;
/// The least and the most memory that an agent takes without being told to.
const USUAL_BYTES: [f64; 2] = [16_384.0, 64.0 * MIB];
/// The factor by which the nodes grow over a game's [usual depth](Learnable::usual_depth).
const GROWTH_TO_USUAL_DEPTH: f64 = 201.6;
/// The part of a game clock that a long move takes.
const LONG_MOVE: f64 = 0.15;
/// A table serves the next moves too, so it gets this many times what one search needs.
const SEARCHES_KEPT: usize = 4;
/// The speed that is assumed until a search has measured it.
pub(crate) const FIRST_NODES_PER_MS: f64 = 15_000.0;

/// The bytes by a rule of thumb, unless `hash` gives them in MiB.
pub(crate) fn by_rule<G: Learnable>(game: &G, limits: Limits, hash: Option<f64>) -> usize {
    let nodes = [
        limits
            .depth
            .map(|depth| 32.0 * GROWTH_TO_USUAL_DEPTH.powf(f64::from(depth) / f64::from(game.usual_depth()))),
        limits.nodes.map(|nodes| nodes as f64),
        limits.ms.map(|ms| ms * FIRST_NODES_PER_MS),
        limits.clock.map(|clock| (LONG_MOVE * clock.left + clock.increment) * FIRST_NODES_PER_MS),
    ];
    let usual = 16.0 * nodes.into_iter().flatten().fold(f64::INFINITY, f64::min);
    hash.map_or(usual.clamp(USUAL_BYTES[0], USUAL_BYTES[1]), |hash| hash * MIB) as usize
}

/// What a search may use in that time, and within `hash` MiB.
pub fn budget(limits: Limits, ms: Option<f64>, nodes_per_ms: f64, hash: Option<f64>) -> Budget {
    let nodes = [limits.nodes.map(|nodes| nodes as f64), ms.map(|ms| ms * nodes_per_ms)];
    Budget {
        nodes: nodes.into_iter().flatten().fold(f64::INFINITY, f64::min),
        bytes: hash.map_or(f64::INFINITY, |hash| hash * MIB),
    }
}

/// The bytes for the deepest search that the estimator expects to fit the budget.
pub(crate) fn by_estimate(
    estimator: &mut Estimator,
    features: &CostFeatures,
    budget: Budget,
    max_depth: u8,
) -> usize {
    let depth = estimator.plan(features, budget).min(max_depth);
    let nodes = estimator.nodes::<()>(features, depth, &[]);
    let allowed = if budget.bytes.is_finite() { budget.bytes } else { USUAL_BYTES[1] };
    (SEARCHES_KEPT * estimator.hash_bytes(nodes)).min(allowed as usize)
}
