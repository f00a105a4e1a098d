//! The prover of strategies in which no line returns, as every win must be.
//!
//! It goes depth first and keeps a position only once all below it are proved, so its store never holds a
//! cycle. As in recursive best-first search, a move is given up when it turns out dearer than its rival.
//!
//! In a *rehearsal* it does the same with a sample of the defender's replies, each of which stands for those that are
//! left out. That is Knuth's estimate of the size of a tree.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use makool_engine::features::Learnable;
use makool_engine::proof_cost::UNPROVABLE;
use makool_rules::History;
use makool_rules::cpu::Portable;

use super::replies::{Reply, sampled, weighed_replies};
use super::work::Work;
use super::{Candidate, Goal, Guides, Part, Store, Tally, in_parallel, turns};

/// How much of the limit each move uses up, so that no line goes on for ever.
const STEP: f32 = 0.1;
/// A move is kept to until it is dearer than its rival by this much, since a change wastes work.
const SLACK: f32 = 1.0;
/// From this cost on, replies are put in order, shared among threads, and sampled in a rehearsal.
const LARGE: f32 = 6.0;
/// A rehearsal follows this many times more lines with each move, since positions get cheaper on the way down.
const BRANCHING: f64 = 1.2;
/// The most failures that are remembered.
const REMEMBERED: usize = 1 << 20;

/// Why there is no proof.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setback {
    /// It now seems to have at least this cost, which is over the limit.
    Costs(f32),
    /// The prover was asked to stop.
    Stopped,
}

/// What a part of a proof may take, and is expected to.
#[derive(Clone, Copy)]
struct Allowance {
    /// The highest cost that is worth trying.
    limit: f32,
    /// The cost that is expected.
    expected: f32,
    /// The part of the whole task.
    share: f64,
    /// The lines that a rehearsal may follow. A proof follows infinitely many.
    lines: f64,
}

/// Finds a strategy in which no line returns.
pub struct Prover<'a, G: Learnable> {
    goal: Goal,
    proved: &'a Store,
    guides: &'a Guides<G>,
    tally: &'a Tally<'a>,
    /// By key, the costs of defender's positions that were dearer than the guide thought.
    revised: Mutex<HashMap<u64, f32>>,
}

impl<'a, G: Learnable> Prover<'a, G> {
    /// A prover that adds to `proved`.
    pub fn new(goal: Goal, proved: &'a Store, guides: &'a Guides<G>, tally: &'a Tally<'a>) -> Self {
        Prover { goal, proved, guides, tally, revised: Mutex::default() }
    }

    /// Proves the present position at a cost of about `limit` at most, never returning to one of the line's.
    /// It stands for `share` of the tally's task.
    pub fn prove(&self, line: &History<G>, limit: f32, share: f64) -> Result<(), Setback> {
        let limit = limit.min(UNPROVABLE - STEP);
        self.enter(line, Allowance { limit, expected: limit, share, lines: f64::INFINITY }).0
    }

    /// The work that a proof would take, by a sample of about that many lines. The small parts at their ends are proved.
    pub(super) fn rehearse(&self, line: &History<G>, lines: f64) -> (Result<(), Setback>, Work) {
        let limit = UNPROVABLE - STEP;
        self.enter(line, Allowance { limit, expected: limit, share: 1.0, lines })
    }

    fn enter(&self, line: &History<G>, allowance: Allowance) -> (Result<(), Setback>, Work) {
        let game = line.game();
        let position = line.position();
        let mut work = Work::default();
        let result = if game.is_over(Portable, position) {
            if self.goal.is_met_by(game.verdict(position)) { Ok(()) } else { Err(Setback::Costs(UNPROVABLE)) }
        } else if line.repeatable().contains(position) {
            Err(Setback::Costs(UNPROVABLE))
        } else if game.to_move(position) == self.goal.prover {
            self.choose(line, allowance, &mut work)
        } else {
            self.answer(line, allowance, &mut work)
        };
        let share = if result.is_ok() { allowance.share } else { 0.0 };
        if share != work.share {
            self.tally.credit(share - work.share);
        }
        (result, Work { share, ..work })
    }

    /// Finds one move that reaches the goal.
    fn choose(&self, line: &History<G>, allowance: Allowance, work: &mut Work) -> Result<(), Setback> {
        let game = line.game();
        let code = game.position_code(line.position());
        if self.proved.place(&code).is_some() {
            return Ok(());
        } else if self.tally.is_stopped() {
            return Err(Setback::Stopped);
        }
        let start = Instant::now();
        let mut candidates = self.guides.own().rank(
            self.goal,
            line,
            self.proved,
            allowance.limit,
            allowance.share,
            self.tally,
        );
        self.recall(game, &mut candidates);
        *work = Work::of_choice(start.elapsed());
        loop {
            // A ranking that the deadline cut short must not make the prover give a move up.
            if self.tally.is_stopped() {
                return Err(Setback::Stopped);
            }
            Candidate::sort(&mut candidates);
            let best = candidates[0];
            let left = work.leaves(allowance.limit);
            if best.cost > left.max(0.0) {
                return Err(Setback::Costs(best.cost.max(allowance.limit)));
            }
            let rival = candidates.get(1).map_or(UNPROVABLE, |rival| rival.cost);
            let limit = left.min(rival + SLACK) - STEP;
            let (result, more) =
                self.enter(&best.played(line), Allowance { limit, expected: best.cost, ..allowance });
            work.add(Work { kept: 0.0, ..more });
            let is_whole = !more.is_sampled && result != Err(Setback::Stopped);
            if is_whole && best.cost > 0.0 && !game.keeps_turn(line.position(), &best.position) {
                let (position, positions) = (best.position, more.positions);
                self.guides.report(Part { position, positions, is_finished: result.is_ok() });
            }
            let Err(setback) = result else {
                work.kept = 1.0 + more.kept;
                if is_whole {
                    // The journal must have it before another thread can build on it.
                    self.tally.record(self.goal.draw_suffices, &code, best.place);
                    self.proved.add(&code, best.place);
                }
                return Ok(());
            };
            let Setback::Costs(cost) = setback else { return Err(setback) };
            candidates[0].cost = cost.max(limit + 2.0 * STEP).max(best.cost + STEP);
            // A failure may be due to this line alone, so elsewhere it only counts as a little over the limit.
            self.remember(game.key(&best.position), candidates[0].cost.min(limit + 1.0));
        }
    }

    /// Proves every reply, which is a whole turn of the defender's. The dearest goes first and alone, since it is the likeliest to fail.
    fn answer(&self, line: &History<G>, allowance: Allowance, work: &mut Work) -> Result<(), Setback> {
        let is_large = allowance.expected >= LARGE;
        let mut replies = if is_large {
            weighed_replies(self.goal, line, self.proved, self.guides)
        } else {
            turns(line).into_iter().map(|line| Reply { line, weight: 0.0, chance: 1.0 }).collect()
        };
        if is_large && allowance.lines.is_finite() {
            let all = replies.len();
            replies = sampled(replies, allowance.lines, line.game().key(line.position()));
            work.is_sampled = replies.len() < all;
        }
        let enter = |reply: &Reply<G>, so_far: Work| {
            let limit = so_far.leaves(allowance.limit);
            let lines =
                if is_large { BRANCHING * (allowance.lines * reply.weight).max(1.0) } else { f64::INFINITY };
            let share = allowance.share * reply.weight;
            let (result, more) = self.enter(&reply.line, Allowance { limit, share, lines, ..allowance });
            (result, if result.is_ok() { more.times(1.0 / reply.chance as f32) } else { more })
        };
        let alone = if is_large && self.guides.threads() > 1 { 1 } else { replies.len() };
        for reply in &replies[..alone] {
            let (result, more) = enter(reply, *work);
            work.add(more);
            result?;
        }
        if alone == replies.len() {
            return Ok(());
        }
        let before = *work;
        let work = Mutex::new(work);
        in_parallel(replies.len() - alone, &|number| {
            let (result, more) = enter(&replies[alone + number], before);
            work.lock().unwrap_or_else(PoisonError::into_inner).add(more);
            result
        })
    }

    fn recall(&self, game: &G, candidates: &mut [Candidate<G>]) {
        let revised = self.revised.lock().unwrap_or_else(PoisonError::into_inner);
        for candidate in candidates.iter_mut().filter(|candidate| candidate.cost > 0.0) {
            candidate.cost = revised
                .get(&game.key(&candidate.position))
                .map_or(candidate.cost, |cost| cost.max(candidate.cost));
        }
    }

    fn remember(&self, key: u64, cost: f32) {
        let mut revised = self.revised.lock().unwrap_or_else(PoisonError::into_inner);
        if revised.len() == REMEMBERED {
            revised.retain(|_, cost| *cost > 2.0 * LARGE);
        }
        if cost > LARGE && revised.len() < REMEMBERED {
            revised.insert(key, cost);
        }
    }
}
