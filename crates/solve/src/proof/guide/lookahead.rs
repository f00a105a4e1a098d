//! Better costs than the estimator's own, by backing them up from further down.
//!
//! A prover's position costs what its cheapest move does. A defender's costs ln(1 + Σ exp(cost)) over its
//! replies. The effort, counted in defender's positions, goes where most of the proof would be.

use makool_engine::features::Learnable;
use makool_engine::proof_cost::{ProofCostEstimator, UNPROVABLE};
use makool_rules::Game;
use makool_rules::cpu::Cpu;

use super::Candidate;
use crate::proof::{Goal, Store, Tally, next_choices};

/// A move that is dearer than the cheapest by this much gets 1/e of the effort.
const SPREAD: f32 = 3.0;
/// One that is dearer by this much after one expansion gets no more.
const OUT_OF_REACH: f32 = 5.0;
/// Replies share an effort in proportion to exp of this times their cost.
const FOCUS: f32 = 0.6;

/// The cost of a defender's position, from those of the replies that are still to be proved.
pub fn total_cost(replies: impl IntoIterator<Item = f32>) -> f32 {
    replies.into_iter().map(f32::exp).sum::<f32>().ln_1p().min(UNPROVABLE)
}

/// The cost of a position that takes no proof or has none: the game is over, or `line` has returned.
#[inline(always)]
pub(crate) fn known_cost<G: Game>(
    cpu: impl Cpu,
    game: &G,
    goal: Goal,
    line: &[G::Position],
    position: &G::Position,
) -> Option<f32> {
    let is_met = if game.is_over(cpu, position) {
        goal.is_met_by(game.verdict(position))
    } else if line.contains(position) {
        goal.allows_returns::<G>()
    } else {
        return None;
    };
    Some(if is_met { 0.0 } else { UNPROVABLE })
}

pub(crate) struct Lookahead<'a, G: Game> {
    pub game: G,
    pub goal: Goal,
    pub estimator: &'a mut ProofCostEstimator,
    /// Positions that cost nothing more.
    pub proved: &'a Store,
    /// The positions before the one in hand.
    pub line: Vec<G::Position>,
    /// Whether the estimator is to remember the costs that are backed up, so that the next look ahead starts from them.
    pub remembers: bool,
    /// Once this is stopped, nothing more is expanded.
    pub tally: &'a Tally<'a>,
}

impl<G: Learnable> Lookahead<'_, G> {
    /// The prover's moves with the estimator's costs, cheapest first. A move that ends the game well stands alone.
    pub fn candidates(&mut self, cpu: impl Cpu, position: &G::Position) -> Vec<Candidate<G>> {
        cpu.run(
            #[inline(always)]
            || {
                let moves = self.game.moves(cpu, position);
                let mut candidates = Vec::with_capacity(moves.len());
                for (place, mv) in (0..).zip(moves) {
                    let next = self.game.play(cpu, position, mv);
                    let cost = known_cost(cpu, &self.game, self.goal, &self.line, &next).unwrap_or(f32::NAN);
                    let candidate = Candidate { mv, place, position: next, cost };
                    if cost == 0.0 {
                        candidates.clear();
                        candidates.push(candidate);
                        return candidates;
                    }
                    candidates.push(candidate);
                }
                // Most positions of a proof have such a move, so the estimator is only asked now.
                for candidate in candidates.iter_mut().filter(|candidate| candidate.cost.is_nan()) {
                    candidate.cost = if self.game.keeps_turn(position, &candidate.position) {
                        self.moving_again(cpu, position, &candidate.position)
                    } else {
                        self.estimator.cost(cpu, &self.game, &candidate.position)
                    };
                }
                Candidate::sort(&mut candidates);
                candidates
            },
        )
    }

    /// The cost of a move after which the prover moves again. The estimator knows only the defender's positions.
    fn moving_again(&mut self, cpu: impl Cpu, before: &G::Position, after: &G::Position) -> f32 {
        self.line.push(*before);
        let cheapest = self.candidates(cpu, after)[0].cost;
        self.line.pop();
        total_cost([cheapest])
    }

    /// Looks deeper at the moves that may be the cheapest, and sorts them again. Each gets up to half of the effort that is left.
    pub fn refine(
        &mut self,
        cpu: impl Cpu,
        position: &G::Position,
        candidates: &mut [Candidate<G>],
        mut effort: f32,
    ) {
        self.line.push(*position);
        let mut least = UNPROVABLE;
        let last = candidates.len() - 1;
        for (rank, candidate) in candidates.iter_mut().enumerate() {
            let promise = ((least - candidate.cost).min(0.0) / SPREAD).exp();
            let own = effort * promise * if rank == last { 1.0 } else { 0.5 };
            if own >= 0.5 && 0.0 < candidate.cost && candidate.cost < UNPROVABLE && !self.tally.is_stopped() {
                candidate.cost = self.expand(cpu, &candidate.position, own - 1.0, least);
                // A line that returns is unprovable only after this history.
                if self.remembers && candidate.cost < UNPROVABLE {
                    self.estimator.remember(self.game.key(&candidate.position), candidate.cost);
                }
                effort -= own.max(1.0);
            }
            least = least.min(candidate.cost);
        }
        self.line.pop();
        Candidate::sort(candidates);
    }

    /// The cost of the position after a move of the prover's, which is looked at no deeper once it is well above its `rival`'s.
    fn expand(&mut self, cpu: impl Cpu, position: &G::Position, effort: f32, rival: f32) -> f32 {
        let mut replies = Vec::new();
        let before = self.line.len();
        self.line.extend((self.game.to_move(position) != self.goal.prover).then_some(*position));
        for reply in next_choices(cpu, self.game, self.goal, *position) {
            match known_cost(cpu, &self.game, self.goal, &self.line, &reply) {
                Some(0.0) => {}
                Some(_) => {
                    self.line.truncate(before);
                    return UNPROVABLE;
                }
                None if self.proved.place(&self.game.position_code(&reply)).is_some() => {}
                None => replies.push((reply, self.candidates(cpu, &reply))),
            }
        }
        let total =
            |replies: &[(_, Vec<Candidate<G>>)]| total_cost(replies.iter().map(|reply| reply.1[0].cost));
        if effort >= 1.0 && total(&replies) < rival + OUT_OF_REACH {
            let weight = |candidates: &[Candidate<G>]| (FOCUS * candidates[0].cost).exp();
            let all: f32 = replies.iter().map(|reply| weight(&reply.1)).sum();
            for (reply, candidates) in &mut replies {
                let own = effort * weight(candidates) / all;
                self.refine(cpu, reply, candidates, own);
            }
        }
        self.line.truncate(before);
        total(&replies)
    }
}
