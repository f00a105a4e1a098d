//! The rows from which an estimator learns during a build: lines from the position in hand, and the prover's own parts.

use makool_data::{Kind, Rng, rng_for};
use makool_engine::features::{Learnable, Row};
use makool_engine::proof_cost::{self, ProofCostEstimator};
use makool_model::{Activation, Card, Model, Network, Samples};
use makool_players::{AgentFactory, GameModel};
use makool_rules::History;
use makool_rules::cpu::Portable;
use makool_solve::proof::{Part, Store};
use rand::prelude::*;
use rayon::prelude::*;

use super::curve::SizeCurve;
use super::labels::lines;
use crate::SelfPlayError;
use crate::encoder::{self, CHUNK_ROWS, Encoder};

/// The label of a line is the noisier the higher its cost. At this cost it has half the weight.
const NOISY: f32 = 8.0;
/// Its weight falls by this factor at most.
const NOISIEST: f32 = 3.0;
/// A chunk is given up after this many openings in a row without a row.
const BARREN: usize = 2000;
/// Most parts are tiny. All are learned from at this cost and above, and ever fewer below it.
const RARE: f32 = 4.0;
/// The share of its surprise by which a finished part's label differs from its estimate.
const SURPRISE: f32 = 0.75;
/// A part that was given up was dearer than its estimate by at least this much.
const SETBACK: f32 = 0.75;

/// The source of one estimator's rows.
pub struct Lessons<G: Learnable> {
    game: G,
    encoder: Encoder,
}

impl<G: Learnable> Lessons<G> {
    /// An estimator with these hidden layers, which has no weights yet. `source` says where it is from.
    pub fn blank_model(game: G, hidden: &[usize], source: &str) -> Model {
        let card = encoder::card(game, Kind::Proofs, (proof_cost::NAME, proof_cost::columns(&game)), source);
        let write = |position: &G::Position, row: &mut Row| proof_cost::write(Portable, &game, position, row);
        encoder::blank_model(game, card, &write, hidden, [Activation::Screlu, Activation::Linear])
    }

    /// For the estimator with this card.
    pub fn new(game: G, card: &Card) -> Self {
        Lessons { game, encoder: Encoder::new(&proof_cost::columns(&game), card) }
    }

    /// Samples with the estimator's columns, and no rows.
    pub fn blank(&self) -> Samples {
        self.encoder.blank()
    }

    /// The estimator with these weights, ready to run.
    pub fn estimator(&self, network: Network) -> Result<ProofCostEstimator, SelfPlayError> {
        let model = GameModel::new(&self.game, Kind::Proofs, self.encoder.model(network), None)?;
        Ok(model.proof_cost_estimator(&self.game)?)
    }

    fn add(&self, position: &G::Position, cost: f32, row: &mut Row, samples: &mut Samples) {
        row.clear();
        proof_cost::write(Portable, &self.game, position, row);
        let target = self.encoder.card.coding.target.ranges()[0].scale(cost.into());
        self.encoder.add(row, target, samples);
    }

    /// The chunks with these numbers, from lines that start near `root`. Their costs are backed up from the estimator, or
    /// without one from the agent's scores. A root that is too near the end of the game gives none.
    pub fn of_lines(
        &self,
        agent: &AgentFactory<G>,
        estimator: Option<&ProofCostEstimator>,
        root: &History<G>,
        chunks: std::ops::Range<usize>,
    ) -> Result<Vec<Samples>, SelfPlayError> {
        let nothing = Store::default();
        let chunk = |number| {
            let guides = agent.guided_by(estimator, 1)?;
            let (mut samples, mut row, mut rng) = (self.blank(), Row::default(), rng_for(0, number));
            while samples.rows < CHUNK_ROWS {
                let mut openings =
                    std::iter::repeat_with(|| lines(root, &guides, &nothing, 0.0, &mut rng)).take(BARREN);
                let Some(rows) = openings.find(|rows| !rows.is_empty()) else { return Ok(None) };
                let mut guide = guides.own();
                for (position, label, _) in rows {
                    // A label that is moved towards the estimate counts for less.
                    let damped = |estimator: &mut ProofCostEstimator| {
                        let estimate = estimator.cost(Portable, &self.game, &position);
                        estimate + (label - estimate) / (1.0 + (estimate / NOISY).powi(2)).min(NOISIEST)
                    };
                    self.add(
                        &position,
                        guide.estimator.as_mut().map_or(label, damped),
                        &mut row,
                        &mut samples,
                    );
                }
            }
            Ok(Some(samples))
        };
        chunks.into_par_iter().with_max_len(1).map(chunk).filter_map(Result::transpose).collect()
    }

    /// Whole chunks from the true sizes of a prover's parts.
    ///
    /// A finished part's label is its estimate, plus how much larger it was than others with that estimate. With the
    /// size itself as the label, the moves that a prover makes would come to look far cheaper than those that it does not.
    pub fn of_parts(
        &self,
        parts: &[Part<G>],
        estimator: &mut ProofCostEstimator,
        rng: &mut Rng,
    ) -> Vec<Samples> {
        let estimated = |part: &Part<G>| (*part, estimator.estimate(Portable, &self.game, &part.position));
        let parts: Vec<_> = parts.iter().map(estimated).collect();
        let finished = parts.iter().filter(|(part, _)| part.is_finished);
        let curve =
            SizeCurve::through(finished.map(|&(part, cost)| (cost.into(), part.positions.ln_1p().into())));
        let chosen: Vec<_> =
            parts.iter().filter(|(_, cost)| rng.random::<f32>() < (0.5 * (cost - RARE)).exp()).collect();
        let mut row = Row::default();
        let chunk = |parts: &[&(Part<G>, f32)]| {
            let mut samples = self.blank();
            for &&(Part { position, positions, is_finished }, cost) in parts {
                let size = positions.ln_1p();
                let label = if is_finished {
                    cost + SURPRISE * (size - curve.size(cost.into()) as f32)
                } else {
                    size.max(cost + SETBACK)
                };
                self.add(&position, label, &mut row, &mut samples);
            }
            samples
        };
        chosen.chunks_exact(CHUNK_ROWS).map(chunk).collect()
    }
}
