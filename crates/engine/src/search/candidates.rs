//! The moves of one position, and the order in which they are tried.

use makool_rules::Game;
use makool_rules::cpu::Cpu;

use super::node::Frame;
use super::{Details, Policy, Promise, Search};
use crate::{Clock, Evaluator, Heuristics, Memory, Replies, Score};

/// A legal move that waits its turn.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate<M> {
    pub mv: M,
    /// Its place among the legal moves, which is also that of its [`Child`].
    pub index: u8,
    rank: i32,
}

/// The position after a candidate's move.
#[derive(Clone, Copy)]
pub(super) struct Child<P> {
    pub position: P,
    /// Its evaluation for its own mover, if that has been made.
    pub value: Option<Score>,
}

impl<P> Child<P> {
    /// Its evaluation, which is made only once.
    #[inline(always)]
    pub fn value<G: Game<Position = P>>(
        &mut self,
        cpu: impl Cpu,
        game: &G,
        evaluator: &mut impl Evaluator<G>,
    ) -> Score {
        match self.value {
            Some(value) => value,
            None => *self.value.insert(evaluator.evaluate(cpu, game, &self.position)),
        }
    }
}

/// The children that ordering has made. They stay in place while their candidates are sorted.
pub(super) type Children<G> = <G as Game>::PerMove<Option<Child<<G as Game>::Position>>>;

impl<M: Copy> Candidate<M> {
    /// Lists the moves in `room`, and returns the part that they fill.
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
    pub(crate) fn promote(list: &mut [Self], hint: Option<u8>) -> bool {
        let Some(index) = hint.map(usize::from).filter(|&index| index < list.len()) else { return false };
        list.swap(0, index);
        true
    }
}

impl<G: Heuristics, E: Evaluator<G>, M: Memory, P: Policy, C: Clock + ?Sized> Search<'_, G, E, M, P, C> {
    /// Sorts the most promising moves to the front, and leaves their children in `children`.
    #[inline(always)]
    pub(super) fn order(
        &mut self,
        cpu: impl Cpu,
        position: &G::Position,
        frame: Frame,
        list: &mut [Candidate<G::Move>],
        children: &mut Option<Children<G>>,
    ) {
        if list.len() < 2 {
            return;
        }
        let evaluates = frame.depth >= self.policy.evaluates_from();
        let rates = frame.depth >= self.policy.parameters().rate_from.into();
        let mut ratings = if rates { self.evaluator.rate_moves(cpu, &self.game, position) } else { None };
        if P::KEEPS_CHILDREN && (evaluates || G::HAS_SLOW_MOVES) {
            *children = Some(G::per_move(None));
        }
        for sorted in 0..list.len() {
            let mut candidate = list[sorted];
            let index = usize::from(candidate.index);
            let mut child = Child { position: self.game.play(cpu, position, candidate.mv), value: None };
            let promise = if !evaluates {
                Promise::Gain(self.game.gain(position, &child.position))
            } else if self.game.is_over(cpu, &child.position) {
                let score = self.game.final_score(&child.position, 0);
                Promise::Ending(self.game.backed_up(position, &child.position, score))
            } else if let Some(ratings) = &mut ratings {
                Promise::Rating(ratings.as_mut()[index])
            } else {
                let value = child.value(cpu, &self.game, self.evaluator);
                Promise::Value(self.game.backed_up(position, &child.position, value))
            };
            if P::KEEPS_CHILDREN
                && let Some(children) = children
            {
                children.as_mut()[index] = Some(child);
            }
            let history = self.memory.history(self.game.move_slot(position, candidate.mv));
            candidate.rank = self.policy.rank(promise, history);

            let mut place = sorted;
            while place > 0 && list[place - 1].rank < candidate.rank {
                list[place] = list[place - 1];
                place -= 1;
            }
            list[place] = candidate;
        }
    }

    /// What a curious policy wants to know of a move.
    #[inline(always)]
    pub(super) fn details(
        &self,
        cpu: impl Cpu,
        position: &G::Position,
        mv: G::Move,
        child: &G::Position,
    ) -> Details {
        Details {
            history: self.memory.history(self.game.move_slot(position, mv)),
            gain: self.game.gain(position, child),
            replies: if self.game.keeps_turn(position, child) {
                Replies::default()
            } else {
                self.game.replies(cpu, child)
            },
            lead: self.game.lead(position),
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
