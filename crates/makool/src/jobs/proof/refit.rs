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

#[cfg(test)]
mod tests {
    use makool_data::Kind;
    use makool_model::Body;
    use makool_players::GameModel;
    use makool_rules::cpu::Portable;
    use makool_rules::{Game, Hawalees};
    use rand::prelude::*;

    use super::*;

    #[test]
    fn a_refit_makes_dearer_the_sort_of_position_whose_proofs_were_larger() {
        let game = Hawalees::default();
        let model = GameModel::open(&game, Kind::Proofs, None).unwrap().model;
        let Body::Network(network) = model.body else { unreachable!() };
        let mut refit = Refit::new(game, &model.card, network);
        let mut before = refit.lessons.estimator(refit.online.network()).unwrap();

        let mut rng = rng_for(1, 0);
        let mut step = |position: &_| {
            let mv = game.moves(Portable, position).choose(&mut rng)?;
            Some(game.play(Portable, position, mv)).filter(|next| !game.is_over(Portable, next))
        };
        let mut parts = Vec::new();
        while parts.len() < 6 * CHUNK_ROWS {
            for position in std::iter::successors(Some(game.start()), &mut step).take(20) {
                let positions = if game.moves(Portable, &position).count() > 8 { 1000.0 } else { 10.0 };
                parts.push(Part { position, positions, is_finished: true });
            }
        }
        let (lessons, unseen) = parts.split_at(5 * CHUNK_ROWS);
        let mut after = refit.refit(lessons).unwrap();

        let [small, large] = [10.0, 1000.0].map(|size| {
            let of_size = unseen.iter().filter(|part| part.positions == size);
            let rises = Vec::from_iter(of_size.map(|Part { position, .. }| {
                after.estimate(Portable, &game, position) - before.estimate(Portable, &game, position)
            }));
            rises.iter().sum::<f32>() / rises.len() as f32
        });
        assert!(large > small + 0.2, "{small} and {large}");
    }
}
