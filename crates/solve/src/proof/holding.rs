//! The prover of strategies that never lose, in a game where a return to a position is a draw.
//!
//! A position gets its move before those below it have theirs, and counts as safe whenever a line comes to
//! it again. If it then turns out lost, others may have relied on it. So the strategy is walked again and
//! again, and is a proof once a whole walk has lost no position.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use makool_engine::features::Learnable;
use makool_engine::proof_cost::UNPROVABLE;
use makool_engine::score::{MAX_EVALUATION, Score};
use makool_rules::History;
use makool_rules::cpu::Portable;

use super::journal::Strategies;
use super::store::{Entry, LOST, UNCHOSEN};
use super::{
    Candidate, Goal, Guides, Prover, Setback, Tally, continuation, in_parallel, next_choices, turns,
};

/// The moves after which a line is put aside for later, to spare the stack.
const DEEPEST: usize = 60;
/// Up to this many moves, replies are shared among threads.
const SHARED_DEPTH: usize = 8;
/// The positions after this many moves make the forecast.
const COUNTED_DEPTH: usize = 3;
/// From this score on a win is tried, up to this cost.
const WINNING: Score = 1000;
const CHEAP_WIN: f32 = 20.0;
/// A move that scores this much less than the best is as good.
const AS_GOOD: Score = 60;
/// A position is given up when the prover is behind by this score, times the guide's diligence.
const HOPELESS: f32 = 1500.0;

/// See the [module](self).
pub(crate) struct Holder<'a, G: Learnable> {
    goal: Goal,
    strategies: &'a Strategies,
    guides: &'a Guides<G>,
    tally: &'a Tally<'a>,
    winner: Prover<'a, G>,
    /// The number of the walk.
    mark: u8,
    has_lost: AtomicBool,
    put_aside: Mutex<Vec<G::Position>>,
}

impl<'a, G: Learnable> Holder<'a, G> {
    pub fn new(goal: Goal, strategies: &'a Strategies, guides: &'a Guides<G>, tally: &'a Tally<'a>) -> Self {
        let winner = Prover::new(Goal::win(goal.prover), &strategies.wins, guides, tally);
        Holder {
            goal,
            strategies,
            guides,
            tally,
            winner,
            mark: 0,
            has_lost: false.into(),
            put_aside: Mutex::default(),
        }
    }

    /// Proves that the prover need not lose, which is `share` of the tally's task. No position may have a mark yet.
    pub fn prove(&mut self, root: &History<G>, share: f64) -> Result<(), Setback> {
        let done_before = self.tally.share_done();
        for mark in 1..u8::MAX {
            self.mark = mark;
            self.tally.credit(done_before - self.tally.share_done());
            if !self.is_safe(root, 0, share)? {
                break;
            }
            while let put_aside =
                std::mem::take(self.put_aside.get_mut().unwrap_or_else(PoisonError::into_inner))
                && !put_aside.is_empty()
            {
                let line = |number: usize| History::new(*root.game(), put_aside[number]);
                in_parallel(put_aside.len(), &|number| self.is_safe(&line(number), 1, 0.0).map(drop))?;
            }
            if !self.has_lost.swap(false, Relaxed) {
                return Ok(());
            }
        }
        Err(Setback::Costs(UNPROVABLE))
    }

    /// Whether the prover seems to hold after `depth` moves of its own, with all below walked or put aside.
    fn is_safe(&self, line: &History<G>, depth: usize, share: f64) -> Result<bool, Setback> {
        let game = line.game();
        let position = line.position();
        if game.is_over(Portable, position) {
            return Ok(self.goal.is_met_by(game.verdict(position)));
        } else if game.to_move(position) == self.goal.prover {
            let is_safe = self.choose(line, depth, share)?;
            if is_safe && depth == COUNTED_DEPTH {
                self.tally.credit(share);
            }
            return Ok(is_safe);
        } else if line.repeatable().contains(position) && !G::ALTERNATES {
            // The defender has come back to where it was, and a repetition is a draw.
            return Ok(true);
        } else if next_choices(Portable, *game, self.goal, *position)
            .iter()
            .any(|reply| self.place(game, reply) == Some(LOST))
        {
            return Ok(false);
        }
        let replies = turns(line);
        let share = share / replies.len() as f64;
        let answer = |number: usize| match self.is_safe(&replies[number], depth, share)? {
            true => Ok(()),
            false => Err(Setback::Costs(UNPROVABLE)),
        };
        let is_shared = self.guides.threads() > 1 && depth < SHARED_DEPTH;
        match if is_shared {
            in_parallel(replies.len(), &answer)
        } else {
            (0..replies.len()).try_for_each(answer)
        } {
            Err(Setback::Stopped) => Err(Setback::Stopped),
            answered => Ok(answered.is_ok()),
        }
    }

    /// Keeps a position's move if that is still safe, and otherwise finds another.
    fn choose(&self, line: &History<G>, depth: usize, share: f64) -> Result<bool, Setback> {
        let code = line.game().position_code(line.position());
        if self.strategies.wins.place(&code).is_some() {
            return Ok(true);
        } else if self.tally.is_stopped() {
            return Err(Setback::Stopped);
        } else if depth == DEEPEST {
            self.put_aside.lock().unwrap_or_else(PoisonError::into_inner).push(*line.position());
            return Ok(true);
        }
        let new = Entry { place: UNCHOSEN, mark: 0 };
        let old = self
            .strategies
            .holds
            .update(&code, |old| Some(Entry { mark: self.mark, ..old.unwrap_or(new) }))
            .unwrap_or(new);
        if old.mark == self.mark || old.place == LOST {
            return Ok(old.place != LOST);
        }
        if let Some(mv) = line.game().moves(Portable, line.position()).nth(old.place.into())
            && self.is_safe(&continuation(Portable, line, mv), depth + 1, share)?
        {
            return Ok(true);
        }
        let advice = self.guides.own().score(line, share);
        if self.wins_cheaply(line, advice.1) {
            return Ok(true);
        }
        let mut tried = vec![old.place];
        while let Some(candidate) = self.safest(line, &tried, advice, share) {
            self.set(&code, candidate.place);
            if self.is_safe(&candidate.played(line), depth + 1, share)? {
                return Ok(true);
            }
            tried.push(candidate.place);
        }
        self.set(&code, LOST);
        self.has_lost.store(true, Relaxed);
        Ok(false)
    }

    fn set(&self, code: &[u8], place: u8) {
        self.tally.record(true, code, place);
        self.strategies.holds.update(code, |_| Some(Entry { place, mark: self.mark }));
    }

    /// Tries for a win where the score promises one, which takes far fewer positions than to hold for ever.
    fn wins_cheaply(&self, line: &History<G>, score: Score) -> bool {
        score >= WINNING
            && self.winner.prove(&History::new(*line.game(), *line.position()), CHEAP_WIN, 0.0).is_ok()
    }

    /// Of the moves that seem as good as the adviser's, one that adds little to the strategy. Failing that, the best
    /// that is not hopeless.
    fn safest(
        &self,
        line: &History<G>,
        tried: &[u8],
        advice: (G::Move, Score),
        share: f64,
    ) -> Option<Candidate<G>> {
        let mut candidates = self.candidates(line, advice);
        candidates.retain(|candidate| !tried.contains(&candidate.place));
        let (advised, best_score) = advice;
        let mut guide = self.guides.own();
        let nodes = guide.nodes_for(share);
        let mut to_beat = -(HOPELESS * guide.diligence.max(1.0)).min(MAX_EVALUATION as f32) as Score - 1;
        let mut fallback = None;
        for candidate in candidates {
            if candidate.cost == f32::MIN {
                return Some(candidate);
            }
            let score =
                if candidate.mv == advised { best_score } else { guide.score_after(&candidate, line, nodes) };
            if score > to_beat && score >= best_score - AS_GOOD {
                return Some(candidate);
            } else if score > to_beat {
                to_beat = score;
                fallback = Some(candidate);
            }
        }
        fallback
    }

    /// The moves that are not known to lose. One costs the replies that it adds, less a reward for a capture or for
    /// the adviser's choice. One that adds none costs the least there is.
    fn candidates(&self, line: &History<G>, (advised, score): (G::Move, Score)) -> Vec<Candidate<G>> {
        let game = line.game();
        let candidate = |(place, mv)| {
            let position = game.play(Portable, line.position(), mv);
            let replies = next_choices(Portable, *game, self.goal, position);
            let replies: Vec<_> = replies.iter().map(|reply| self.place(game, reply)).collect();
            if replies.contains(&Some(LOST)) {
                return None;
            }
            let capture = 0.5 * game.gain(line.position(), &position) as f32;
            let advice = if mv == advised { 0.5 + score.max(0) as f32 / 150.0 } else { 0.0 };
            let cost = match replies.iter().filter(|reply| reply.is_none()).count() {
                0 => f32::MIN,
                new => new as f32 - capture - advice,
            };
            Some(Candidate { mv, place, position, cost })
        };
        let mut candidates: Vec<_> =
            (0..).zip(game.moves(Portable, line.position())).filter_map(candidate).collect();
        Candidate::sort(&mut candidates);
        candidates
    }

    /// The move of a prover's position in either strategy. A game that is over has the first, if it went well.
    fn place(&self, game: &G, position: &G::Position) -> Option<u8> {
        if game.is_over(Portable, position) {
            return Some(if self.goal.is_met_by(game.verdict(position)) { 0 } else { LOST });
        }
        let code = game.position_code(position);
        self.strategies.wins.place(&code).or_else(|| self.strategies.holds.place(&code))
    }
}
