//! The Awale paper's player: endgame table, minimax on captures, then the Mahalanobis classifier.

use std::ops::RangeInclusive;
use std::sync::Arc;

use makool_data::Rng;
use makool_engine::features::Learnable;
use makool_engine::{FullSearch, Knowledge, Parameters, Root, Score, SearchTables};
use makool_rules::cpu::Portable;
use makool_rules::{History, Side, with_cpu};
use rand::prelude::*;

use super::best_of;
use super::searcher::move_scores;
use crate::{Agent, Answer, Choice, MoveTimer, Watch};

/// Without a classifier, chance decides among the moves that the search keeps.
pub struct Hybrid<G: Learnable> {
    knowledge: Knowledge<G>,
    memory: SearchTables,
    rng: Rng,
}

impl<G: Learnable> Hybrid<G> {
    pub fn new(knowledge: Knowledge<G>, rng: Rng) -> Self {
        Hybrid { knowledge, memory: SearchTables::new(1 << 18), rng }
    }

    /// Each move's outcome by the table, if the position is in it.
    fn by_table(&self, history: &History<G>) -> Option<Vec<Score>> {
        let game = history.game();
        let table = self.knowledge.table.as_ref()?;
        let score = |mv| {
            let child = game.play(Portable, history.position(), mv);
            Some(game.backed_up(history.position(), &child, table.appraise(&child, 0)?))
        };
        history.legal().into_iter().map(score).collect()
    }

    /// Each move's outcome by minimax on captures, at the last of the `depths` that the timer allows. Returns
    /// the nodes, and that depth with its scores. Depth 1 is never stopped.
    fn by_captures(
        &mut self,
        history: &History<G>,
        depths: RangeInclusive<u8>,
        timer: &MoveTimer,
    ) -> (u64, Option<(u8, Vec<Score>)>) {
        let game = *history.game();
        let mut root = Root::of(history);
        let mut captures = Knowledge {
            outside: Some(Arc::new(move |position| 100 * game.lead(position))),
            ..Knowledge::NONE
        };
        let mut search =
            FullSearch::new(&mut root, &mut captures, &mut self.memory, Parameters::EXACT.into(), timer);
        let deepest =
            depths.map_while(|depth| Some((depth, move_scores(&mut search, history, depth)?))).last();
        (search.counts().nodes, deepest)
    }
}

impl<G: Learnable> Agent<G> for Hybrid<G> {
    fn new_game(&mut self, _: Side, seed: u64) {
        self.rng = Rng::seed_from_u64(seed);
        self.memory.clear();
    }

    fn think(&mut self, history: &History<G>, timer: &MoveTimer, _: Watch<G>) -> Answer<G> {
        let moves = history.legal();
        let mut choice = Choice::bare(moves[0]);
        if moves.len() == 1 {
            return Ok(choice);
        } else if let Some((best, score)) =
            self.knowledge.table.as_ref().and_then(|table| table.winning_move(history))
        {
            return Ok(Choice { best, score: Some(score), ..choice });
        }
        let scores = self.by_table(history).unwrap_or_else(|| {
            let (nodes, deepest) = self.by_captures(history, 1..=timer.max_depth(), timer);
            let (depth, scores) = deepest.unwrap_or_default();
            (choice.counts.nodes, choice.depth) = (nodes, depth);
            scores
        });
        let kept = best_of(&Vec::from_iter(0..moves.len()), |&index| scores[index]);
        let index = match &mut self.knowledge.classifier {
            // Of moves with the same D, the paper's "head" is played: the last.
            Some(classifier) => {
                let mut ratings = with_cpu!(|cpu| classifier.rate(cpu, history.game(), history.position()));
                best_of(&kept, |&index| ratings.as_mut()[index]).pop()
            }
            None => kept.choose(&mut self.rng).copied(),
        };
        let index = index.unwrap_or(0);
        Ok(Choice { best: moves[index], score: Some(scores[index]), ..choice })
    }

    fn score_moves(&mut self, history: &History<G>, depth: u8, timer: &MoveTimer) -> Option<Vec<Score>> {
        self.by_table(history).or_else(|| Some(self.by_captures(history, depth..=depth, timer).1?.1))
    }
}
