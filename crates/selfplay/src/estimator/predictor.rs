//! Cold estimates in nodes, milliseconds and bytes, and trials of them against real searches.

use makool_data::{Kind, Progress, Rng, rng_for};
use makool_engine::MAX_DEPTH;
use makool_engine::features::Learnable;
use makool_model::Correction;
use makool_model::metrics::quantile;
use makool_players::estimator::{Estimator, Interval};
use makool_players::{AgentFactory, GameModel, Limits, MoveTimer, PlayerError, Searcher};
use makool_rules::History;
use rand::prelude::*;
use rayon::prelude::*;
use serde::Serialize;

use super::Resources;
use crate::estimator::Trial;
use crate::{GameRows, Size, draw_positions};

/// The searches that measure this machine's speed, and the nodes of each.
const SPEED_TRIALS: (usize, u64) = (12, 20_000);
/// The parts into which the trials of a calibration are cut, for threads to share.
const PARTS: usize = 4;
/// The narrowest band that errors are measured in. Where every search of a depth cost the same, its own has no width.
const LEAST_WIDTH: f64 = 0.2;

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
    /// The [`Correction::points`] for these rules and this sort of agent, if the estimator has been tried on them.
    points: Option<[[f64; 3]; 3]>,
}

/// What a [`Correction`] is kept under: the rules, and whether the agent has a value network.
fn case<G: Learnable>(agent: &AgentFactory<G>) -> (String, bool) {
    (agent.game.base_rules().to_string(), agent.knowledge.value.is_some())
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
        let (rules, learned) = case(agent);
        let mut corrections = estimator.calibration().corrections.iter();
        let points =
            corrections.find(|own| own.game == rules && own.learned == learned).map(|own| own.points);
        Ok(CostPredictor { game, searcher, estimator, nodes_per_ms: nodes as f64 / ms, points })
    }

    /// The correction that about `count` trials give, on other positions than those of [`CostPredictor::trials`].
    pub fn correction(
        agent: &AgentFactory<G>,
        count: usize,
        seed: u32,
        progress: Progress,
    ) -> Result<Correction, PlayerError> {
        let part = |number: usize| {
            let mut predictor = CostPredictor { points: None, ..CostPredictor::new(agent)? };
            let trials =
                predictor.draw_trials(count.div_ceil(PARTS), &mut rng_for(seed, 2 + number), progress)?;
            let errors = |trial: &Trial| {
                [0, 1, 2].map(|cost| {
                    (trial.measured[cost] / trial.predicted[cost]).ln() / predictor.width(trial.depth)
                })
            };
            Ok(trials.iter().map(errors).collect::<Vec<_>>())
        };
        let errors = (0..PARTS).into_par_iter().map(part).collect::<Result<Vec<_>, PlayerError>>()?.concat();
        let points = [0, 1, 2].map(|cost| {
            let own: Vec<f64> =
                errors.iter().map(|errors| errors[cost]).filter(|error| error.is_finite()).collect();
            [0.05, 0.5, 0.95].map(|share| if own.is_empty() { 0.0 } else { quantile(&own, share) })
        });
        let (game, learned) = case(agent);
        Ok(Correction { game, learned, points })
    }

    /// Of the band of cold searches to that depth.
    fn width(&self, depth: u8) -> f64 {
        self.estimator
            .calibration()
            .band(false, depth)
            .map_or(0.0, |band| band.high - band.low)
            .max(LEAST_WIDTH)
    }

    /// The cost of searching a game that is not over to `depth`.
    pub fn at(&mut self, history: &History<G>, depth: u8) -> CostEstimate {
        let nodes = self.estimator.nodes::<()>(&self.searcher.cost_features(history), depth, &[]);
        let mut costs =
            [1.0, 1.0 / self.nodes_per_ms, self.estimator.bytes_per_node()].map(|unit| nodes.times(unit));
        for (cost, points) in costs.iter_mut().zip(self.points.into_iter().flatten()) {
            let [low, value, high] = points.map(|point| cost.value * (point * self.width(depth)).exp());
            *cost = Interval { value, low, high };
        }
        let [nodes, ms, bytes] = costs;
        CostEstimate {
            depth,
            nodes,
            ms,
            bytes,
            hash_bytes: self.estimator.hash_bytes(nodes),
            extrapolated: depth > self.estimator.deepest(),
        }
    }

    /// The deepest search that is likely to fit this time and this memory.
    pub fn within(&mut self, history: &History<G>, ms: f64, bytes: f64) -> CostEstimate {
        let first = self.at(history, 1);
        let deeper = (2..=MAX_DEPTH).map(|depth| self.at(history, depth));
        deeper.take_while(|cost| cost.ms.value <= ms && cost.bytes.value <= bytes).last().unwrap_or(first)
    }

    /// Estimates and then runs `count` searches of fresh self-play positions, each from a clear
    /// table and to a depth that is drawn from the upper half of those learned.
    pub fn trials(&mut self, count: usize, seed: u32, progress: Progress) -> Result<Vec<Trial>, PlayerError> {
        self.draw_trials(count, &mut rng_for(seed, 1), progress)
    }

    fn draw_trials(
        &mut self,
        count: usize,
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<Vec<Trial>, PlayerError> {
        let mut trials = Vec::new();
        let deepest = self.estimator.deepest();
        while trials.len() < count {
            for history in draw_positions(self.game, &mut self.searcher, 1, rng)? {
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
