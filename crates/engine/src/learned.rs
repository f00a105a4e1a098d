//! The value network as an evaluator.

use makool_rules::cpu::Cpu;

use crate::Evaluator;
use crate::features::{FeatureSet, Learnable, Row};
use crate::inference::Network;
use crate::score::{MAX_EVALUATION, Score, UNIT};

/// The evaluations that are remembered. They take 256 KiB, which a processor keeps near.
const REMEMBERED: usize = 1 << 15;
/// The low bits of a remembered word hold the score, and the others those of the position's key.
const SCORE_BITS: u64 = 0xffff;

/// Evaluates by a network whose output, squashed by tanh, is the mover's expected result.
#[derive(Clone, Debug)]
pub struct ValueNetwork<G: Learnable> {
    features: &'static FeatureSet<G>,
    network: Network,
    row: Row,
    /// Most positions of an iteration were met in the one before, or in the search for the last move.
    remembered: Box<[u64; REMEMBERED]>,
}

impl<G: Learnable> ValueNetwork<G> {
    /// `network` must have been made for the columns of `features`.
    pub fn new(features: &'static FeatureSet<G>, network: Network) -> Self {
        ValueNetwork { features, network, row: Row::default(), remembered: Box::new([u64::MAX; REMEMBERED]) }
    }

    /// Whether it runs in integers.
    pub fn is_quantised(&self) -> bool {
        self.network.is_quantised()
    }
}

impl<G: Learnable> Evaluator<G> for ValueNetwork<G> {
    #[inline(always)]
    fn evaluate(&mut self, cpu: impl Cpu, game: &G, position: &G::Position) -> Score {
        if let Some(score) = game.settled(position) {
            return score;
        }
        let key = game.key(position);
        let word = &mut self.remembered[key as usize % REMEMBERED];
        if *word ^ key <= SCORE_BITS {
            return Score::from(*word as i16);
        }
        self.row.clear();
        (self.features.write)(game, position, &mut self.row);
        self.row.set_view(game.to_move(position));
        let output = self.network.run(cpu, &self.row);
        let score = ((output * UNIT as f32) as Score).clamp(-MAX_EVALUATION, MAX_EVALUATION);
        *word = key & !SCORE_BITS | u64::from(score as u16);
        score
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
