//! The value network as an evaluator.

use makool_rules::cpu::Cpu;

use crate::Evaluator;
use crate::features::{FeatureSet, Learnable, Row};
use crate::inference::FastNetwork;
use crate::score::{MAX_EVALUATION, Score, UNIT};

/// Evaluates by a network whose output, squashed by tanh, is the mover's expected result.
#[derive(Clone, Debug)]
pub struct ValueNetwork<G: Learnable> {
    features: &'static FeatureSet<G>,
    network: FastNetwork,
    row: Row,
}

impl<G: Learnable> ValueNetwork<G> {
    /// `network` must have been made for the columns of `features`.
    pub fn new(features: &'static FeatureSet<G>, network: FastNetwork) -> Self {
        ValueNetwork { features, network, row: Row::default() }
    }
}

impl<G: Learnable> Evaluator<G> for ValueNetwork<G> {
    #[inline(always)]
    fn evaluate(&mut self, cpu: impl Cpu, game: &G, position: &G::Position) -> Score {
        if let Some(score) = game.settled(position) {
            return score;
        }
        self.row.clear();
        (self.features.write)(game, position, &mut self.row);
        let output = cpu.run(
            #[inline(always)]
            || self.network.run(&self.row),
        );
        ((output * UNIT as f32) as Score).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

/// The network where there is one, and the hand-written evaluation otherwise.
impl<G: Learnable> Evaluator<G> for Option<ValueNetwork<G>> {
    #[inline(always)]
    fn evaluate(&mut self, cpu: impl Cpu, game: &G, position: &G::Position) -> Score {
        match self {
            Some(learned) => learned.evaluate(cpu, game, position),
            None => crate::HandWritten.evaluate(cpu, game, position),
        }
    }
}
