//! Refitting the proof-cost estimator by Levenberg-Marquardt, to the true sizes of the parts that a prover finishes.

use makool_data::{Rng, rng_for};
use makool_engine::features::Learnable;
use makool_engine::proof_cost::ProofCostEstimator;
use makool_model::{Card, Network};
use makool_selfplay::CHUNK_ROWS;
use makool_selfplay::proof_cost::Lessons;
use makool_solve::proof::{Part, Tutor};
use makool_train::kronecker::{Online, Round};

/// The latest chunks, which are all learned from.
const WINDOW: usize = 128;
/// A refit takes this many steps for each new chunk, of this length.
const PASSES: usize = 3;
const PACE: f64 = 0.1;

/// See the [module](self).
pub(super) struct Refit<G: Learnable> {
    lessons: Lessons<G>,
    online: Online,
    rng: Rng,
}

impl<G: Learnable> Refit<G> {
    /// Starts from the estimator with this card and these weights.
    pub fn new(game: G, card: &Card, network: Network) -> Self {
        let lessons = Lessons::new(game, card);
        let online = Online::new(network, lessons.blank(), WINDOW * CHUNK_ROWS, None, 0);
        Refit { lessons, online, rng: rng_for(0, 0) }
    }
}

impl<G: Learnable> Tutor<G> for Refit<G> {
    fn refit(&mut self, parts: &[Part<G>]) -> Option<ProofCostEstimator> {
        let mut estimator = self.lessons.estimator(self.online.network()).ok()?;
        let chunks = self.lessons.of_parts(parts, &mut estimator, &mut self.rng);
        if chunks.is_empty() {
            return None;
        }
        chunks.iter().for_each(|chunk| self.online.add(chunk));
        let round = Round { rows: PASSES * chunks.len() * CHUNK_ROWS, batch: CHUNK_ROWS, pace: PACE };
        // A thread of the prover's that waited for the steps in a pool would take up more of the proof meanwhile.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().ok()?;
        let online = &mut self.online;
        std::thread::scope(|scope| drop(scope.spawn(|| pool.install(|| online.learn(round)))));
        self.lessons.estimator(self.online.network()).ok()
    }
}
