//! All that a player knows besides the rules, as one evaluator.

use makool_rules::cpu::Cpu;

use crate::endgame::{Endgame, Table};
use crate::{Evaluator, Learned, MoveClassifier, Score};

/// A value network, an endgame table and a move classifier, each of which may be missing.
#[derive(Clone)]
pub struct Knowledge<G: Endgame> {
    /// Without it, the evaluation is the hand-written one.
    pub value: Option<Learned<G>>,
    /// Proves results after captures, and corrects evaluations.
    pub table: Option<Table<G>>,
    /// Orders the moves near the root.
    pub classifier: Option<MoveClassifier<G>>,
}

impl<G: Endgame> Evaluator<G> for Knowledge<G> {
    #[inline(always)]
    fn evaluate(&mut self, cpu: impl Cpu, game: &G, position: &G::Position) -> Score {
        let record = self.table.as_ref().and_then(|table| table.probe(position));
        let prior = self.value.evaluate(cpu, game, position);
        record.map_or(prior, |record| game.appraisal(position, record, prior))
    }

    #[inline(always)]
    fn prove(&self, game: &G, position: &G::Position, plies: usize) -> Option<Score> {
        game.proof(position, self.table.as_ref()?.probe(position)?, plies)
    }

    #[inline(always)]
    fn rate_moves(&mut self, cpu: impl Cpu, game: &G, position: &G::Position) -> Option<G::PerMove<f32>> {
        Some(self.classifier.as_mut()?.rate(cpu, game, position))
    }
}
