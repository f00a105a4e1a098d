//! The agents that need no more than a few lines: random, greedy, and the textbook searches.

use std::sync::Arc;

use makool_data::Rng;
use makool_engine::features::Learnable;
use makool_engine::move_features::static_score;
use makool_engine::score::{expected_result, is_decided};
use makool_engine::textbook::{Backup, Textbook};
use makool_engine::{Knowledge, Replies, Root, Score, ValueNetwork};
use makool_rules::cpu::Portable;
use makool_rules::{Game, History, Side};
use rand::prelude::*;

use super::best_of;
use crate::{Agent, Answer, Choice, Forfeit, MoveTimer, Watch};

/// A uniform choice.
pub struct Random(pub Rng);

impl<G: Game> Agent<G> for Random {
    fn new_game(&mut self, _: Side, seed: u64) {
        self.0 = Rng::seed_from_u64(seed);
    }

    fn think(&mut self, history: &History<G>, _: &MoveTimer, _: Watch<G>) -> Answer<G> {
        Ok(Choice::bare(history.legal().choose(&mut self.0).copied().unwrap_or_default()))
    }
}

/// Another program's function from a game that is not over to a legal move.
pub type OutsideChooser<G> = Arc<dyn Fn(&History<G>) -> Result<<G as Game>::Move, Forfeit> + Send + Sync>;

impl<G: Game> Agent<G> for OutsideChooser<G> {
    fn think(&mut self, history: &History<G>, _: &MoveTimer, _: Watch<G>) -> Answer<G> {
        self(history).map(Choice::bare)
    }
}

/// Plays as another agent does, except that a share of its moves is random.
pub struct Blundering<G> {
    pub agent: Box<dyn Agent<G>>,
    pub blunder: f64,
    pub chance: Random,
}

impl<G: Game> Agent<G> for Blundering<G> {
    fn new_game(&mut self, side: Side, seed: u64) {
        self.chance.0 = Rng::seed_from_u64(!seed);
        self.agent.new_game(side, seed);
    }

    fn think(&mut self, history: &History<G>, timer: &MoveTimer, watch: Watch<G>) -> Answer<G> {
        if self.chance.0.random_bool(self.blunder) {
            self.chance.think(history, timer, watch)
        } else {
            self.agent.think(history, timer, watch)
        }
    }

    fn score_moves(&mut self, history: &History<G>, depth: u8, timer: &MoveTimer) -> Option<Vec<Score>> {
        self.agent.score_moves(history, depth, timer)
    }

    fn prepare(&mut self, history: &History<G>, timer: &MoveTimer) -> u8 {
        self.agent.prepare(history, timer)
    }
}

/// The cost functions of the Al-Hawalees paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GreedyCost {
    /// The most seeds captured now.
    F,
    /// The fewest seeds lost to the best reply.
    H,
    /// The greatest f - h.
    D,
    /// The greatest |f - h|, as the paper defines it. That prizes a large loss as well.
    Abs,
}

/// Plays the best move by one cost. Ties go to the network if there is one, else to the first move.
pub struct Greedy<G: Learnable> {
    pub cost: GreedyCost,
    pub value: Option<ValueNetwork<G>>,
}

impl<G: Learnable> Agent<G> for Greedy<G> {
    fn think(&mut self, history: &History<G>, _: &MoveTimer, _: Watch<G>) -> Answer<G> {
        let game = history.game();
        let position = history.position();
        let best = best_of(&history.legal(), |&mv| {
            let child = game.play(Portable, position, mv);
            let captured = game.gain(position, &child);
            let Replies { count: replies, best_gain } = Replies::of(Portable, game, &child);
            let exposed = if game.keeps_turn(position, &child) { 0 } else { best_gain };
            let backed_up = |score: Score| game.backed_up(position, &child, score);
            // A move that loses on the spot leaves no reply, and must not look safe for that.
            let ending =
                if replies == 0 { expected_result(backed_up(game.final_score(&child, 0))) } else { 0.0 };
            let worth = match self.cost {
                GreedyCost::F => captured,
                GreedyCost::H => -exposed,
                GreedyCost::D => captured - exposed,
                GreedyCost::Abs => (captured - exposed).abs(),
            };
            let tie_break = self
                .value
                .is_some()
                .then(|| backed_up(static_score(Portable, game, &mut self.value, &child)));
            (ending, worth, tie_break)
        });
        Ok(Choice::bare(best[0]))
    }
}

/// `minimax` and `expectimax`. They deepen step by step only if they may be stopped.
pub struct TextbookAgent<G: Learnable> {
    pub method: Backup,
    pub knowledge: Knowledge<G>,
}

impl<G: Learnable> Agent<G> for TextbookAgent<G> {
    fn think(&mut self, history: &History<G>, timer: &MoveTimer, watch: Watch<G>) -> Answer<G> {
        let mut root = Root::of(history);
        let mut search = Textbook::new(&mut root, &mut self.knowledge, self.method, timer);
        let fixed = timer.limits.fixed_depth();
        let mut choice = Choice::bare(history.legal()[0]);
        for depth in fixed.unwrap_or(1)..=timer.max_depth() {
            let found = search.search(depth);
            choice.counts.nodes = search.nodes();
            let Some((best, score)) = found else { break };
            choice = Choice { best, score: Some(score), depth, ..choice };
            watch(&choice);
            if is_decided(score) || G::LONGEST == Some(depth) {
                break;
            }
        }
        Ok(choice)
    }

    fn score_moves(&mut self, history: &History<G>, depth: u8, timer: &MoveTimer) -> Option<Vec<Score>> {
        let mut root = Root::of(history);
        let mut search = Textbook::new(&mut root, &mut self.knowledge, self.method, timer);
        history.legal().into_iter().map(|mv| search.score_move(mv, depth)).collect()
    }
}
