//! The order in which moves are tried.

use makool_rules::cpu::Cpu;

use super::Search;
use super::node::Frame;
use crate::{Evaluator, Heuristics, Memory};

/// From this depth on, it pays to evaluate every child before searching any.
const EVALUATE_FROM: i16 = 3;

/// A legal move that waits its turn.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate<M> {
    pub mv: M,
    /// Its place among the legal moves.
    pub index: u8,
    rank: i32,
}

impl<M: Copy> Candidate<M> {
    #[inline(always)]
    pub fn list(moves: impl ExactSizeIterator<Item = M>, room: &mut [Self]) -> &mut [Self] {
        let list = &mut room[..moves.len()];
        for (index, (candidate, mv)) in (0..).zip(list.iter_mut().zip(moves)) {
            *candidate = Candidate { mv, index, rank: 0 };
        }
        list
    }

    /// Brings the hinted move to the front, and says whether there was one.
    #[inline(always)]
    pub fn promote(list: &mut [Self], hint: Option<u8>) -> bool {
        let index = hint.map(usize::from).filter(|&index| index < list.len());
        index.map(|index| list.swap(0, index)).is_some()
    }
}

impl<G: Heuristics, E: Evaluator<G>, M: Memory, S: FnMut(u64) -> bool> Search<'_, G, E, M, S> {
    /// Sorts the most promising moves to the front.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        cpu: impl Cpu,
        position: &G::Position,
        frame: Frame,
        list: &mut [Candidate<G::Move>],
    ) {
        if list.len() < 2 {
            return;
        }
        let mut ratings = if frame.depth >= self.selectivity.rate_from.into() {
            self.evaluator.rate_moves(cpu, &self.game, position)
        } else {
            None
        };
        for sorted in 0..list.len() {
            let mut candidate = list[sorted];
            let child = self.game.play(cpu, position, candidate.mv);
            let history = self.memory.history(self.game.move_slot(position, candidate.mv));
            candidate.rank = if frame.depth < EVALUATE_FROM {
                self.game.gain(position, &child) * 1024 + history
            } else if self.game.is_over(cpu, &child) {
                -self.game.final_score(&child, 0)
            } else if let Some(ratings) = &mut ratings {
                history / 32 + (1000.0 * ratings.as_mut()[usize::from(candidate.index)]) as i32
            } else {
                history / 16 - self.evaluator.evaluate(cpu, &self.game, &child)
            };

            let mut place = sorted;
            while place > 0 && list[place - 1].rank < candidate.rank {
                list[place] = list[place - 1];
                place -= 1;
            }
            list[place] = candidate;
        }
    }

    /// Remembers that the last of the `tried` moves cut off, and that the others did not.
    #[inline(always)]
    pub(super) fn credit_cutoff(
        &mut self,
        position: &G::Position,
        frame: Frame,
        tried: &[Candidate<G::Move>],
    ) {
        let bonus = 4 * i32::from(frame.depth).pow(2);
        for (place, candidate) in tried.iter().enumerate() {
            let bonus = if place + 1 == tried.len() { bonus } else { -bonus };
            self.memory.reward(self.game.move_slot(position, candidate.mv), bonus);
        }
    }
}
