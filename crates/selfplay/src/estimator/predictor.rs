//! Cold estimates in nodes, milliseconds and bytes, and trials of them against real searches.

use makool_data::{Kind, Progress, rng_for};
use makool_engine::features::Learnable;
use makool_players::estimator::{Budget, Estimator, Interval};
use makool_players::{AgentFactory, GameModel, Limits, MoveTimer, PlayerError, Searcher};
use makool_rules::History;
use rand::prelude::*;
use serde::Serialize;

use super::Resources;
use crate::estimator::Trial;
use crate::{GameRows, Size, draw_positions};

/// The searches that measure this machine's speed, and the nodes of each.
const SPEED_TRIALS: (usize, u64) = (12, 20_000);

/// What a search to one depth will cost.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct CostEstimate {
    /// The depth.
    pub depth: u8,
    /// Positions visited.
    pub nodes: Interval,
    /// Time on this machine.
    pub ms: Interval,
    /// Hash memory filled.
    pub bytes: Interval,
    /// A hash table that leaves room to spare.
    pub hash_bytes: usize,
    /// Whether the depth is beyond those that the estimator has learned from.
    pub extrapolated: bool,
}

/// An agent's search, an estimator for it, and its speed here.
pub struct CostPredictor<G: Learnable> {
    game: G,
    searcher: Searcher<G>,
    estimator: Estimator,
    nodes_per_ms: f64,
}

impl<G: Learnable> CostPredictor<G> {
    /// Takes the agent's estimator or else the shipped one, and times a few short searches of
    /// other positions.
    pub fn new(agent: &AgentFactory<G>) -> Result<Self, PlayerError> {
        let game = agent.game;
        let mut plain = agent.clone();
        let shipped = || Estimator::new(&GameModel::open(&game, Kind::Resources, None)?);
        let estimator = plain.estimator.take().map_or_else(shipped, Ok)?;
        plain.spec.limits = Limits::depth(G::LONGEST.unwrap_or(Resources::effort(&game, Size::Quick).depth));
        let mut searcher = plain.searcher().ok_or(PlayerError::NotSearching("estimates"))?;

        let mut rng = rng_for(0, 0);
        let mut nodes = 1;
        let mut ms = 1e-4;
        for _ in 0..SPEED_TRIALS.0 {
            for history in draw_positions(game, &mut searcher, 1, &mut rng)? {
                let timer = MoveTimer::start(Limits { nodes: Some(SPEED_TRIALS.1), ..Limits::default() });
                nodes += searcher.search(&history, &timer, &mut |_| {}).counts.nodes;
                ms += timer.elapsed_ms();
            }
        }
        Ok(CostPredictor { game, searcher, estimator, nodes_per_ms: nodes as f64 / ms })
    }

    /// The cost of searching a game that is not over to `depth`.
    pub fn at(&mut self, history: &History<G>, depth: u8) -> CostEstimate {
        let nodes = self.estimator.nodes::<()>(&self.searcher.cost_features(history), depth, &[]);
        CostEstimate {
            depth,
            nodes,
            ms: nodes.times(1.0 / self.nodes_per_ms),
            bytes: nodes.times(self.estimator.bytes_per_node()),
            hash_bytes: self.estimator.hash_bytes(nodes),
            extrapolated: depth > self.estimator.deepest(),
        }
    }

    /// The deepest search that is likely to fit this time and this memory.
    pub fn within(&mut self, history: &History<G>, ms: f64, bytes: f64) -> CostEstimate {
        let budget = Budget { nodes: ms * self.nodes_per_ms, bytes };
        let depth = self.estimator.plan(&self.searcher.cost_features(history), budget);
        self.at(history, depth)
    }

    /// Estimates and then runs `count` searches of fresh self-play positions, each from a clear
    /// table and to a depth that is drawn from the upper half of those learned.
    pub fn trials(&mut self, count: usize, seed: u32, progress: Progress) -> Result<Vec<Trial>, PlayerError> {
        let mut rng = rng_for(seed, 1);
        let mut trials = Vec::new();
        let deepest = self.estimator.deepest();
        while trials.len() < count {
            for history in draw_positions(self.game, &mut self.searcher, 1, &mut rng)? {
                let CostEstimate { depth, nodes, ms, bytes, .. } =
                    self.at(&history, rng.random_range(deepest / 2..=deepest));
                self.searcher.clear();
                let timer = MoveTimer::start(Limits::depth(depth));
                let visited = self.searcher.search(&history, &timer, &mut |_| {}).counts.nodes;
                let measured =
                    [visited.max(1) as f64, timer.elapsed_ms(), self.searcher.bytes_used().max(1) as f64];
                let estimates = [nodes, ms, bytes];
                let within = std::array::from_fn(|cost| {
                    (estimates[cost].low..=estimates[cost].high).contains(&measured[cost])
                });
                trials.push(Trial {
                    depth,
                    predicted: estimates.map(|estimate| estimate.value),
                    measured,
                    within,
                });
                progress(1);
            }
        }
        Ok(trials)
    }
}
