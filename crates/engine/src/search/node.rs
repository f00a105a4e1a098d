//! The recursion: one position and its moves.

use makool_rules::cpu::Cpu;

use super::Search;
use super::order::Candidate;
use crate::score::{self, INFINITE, Score};
use crate::{Bound, Evaluator, Heuristics, Memory, Transposition};

/// Nodes between two looks at the stop signal.
const POLL_INTERVAL: u64 = 128;
/// The distance between evaluation and bound that costs a position one ply.
const GAP_PER_PLY: Score = 150;

/// A position with this many moves is *wide*. No mancala position is.
const WIDE: usize = 17;
/// Off the principal variation, a wide position tries this many moves for each ply that is left,
/// and after those only captures and moves that end the game.
const MOVES_PER_PLY: usize = 3;

/// Where in the tree a position stands.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Plies still to search.
    pub depth: i16,
    /// Plies from the root.
    pub ply: u16,
    /// The first entry of the path that this position could repeat.
    pub since: u32,
}

impl Frame {
    pub fn root(depth: u8) -> Frame {
        Frame { depth: depth.into(), ply: 0, since: 0 }
    }

    #[inline(always)]
    pub fn below(self, past: usize, irreversible: bool) -> Frame {
        let ply = self.ply + 1;
        let since = if irreversible { past as u32 + u32::from(ply) } else { self.since };
        Frame { depth: self.depth - 1, ply, since }
    }
}

impl<G: Heuristics, E: Evaluator<G>, M: Memory, S: FnMut(u64) -> bool> Search<'_, G, E, M, S> {
    /// The score of a position below the root. Leaves are answered here, without a call.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        cpu: impl Cpu,
        position: &G::Position,
        mut frame: Frame,
        alpha: Score,
        beta: Score,
    ) -> Score {
        self.counts.nodes += 1;
        let key = self.game.key(position);
        let here = self.past + usize::from(frame.ply);
        if self.game.is_over(cpu, position) || self.path[frame.since as usize..here].contains(&key) {
            self.counts.endings += 1;
            return self.game.final_score(position, frame.ply.into());
        }
        if frame.since as usize == here
            && let Some(score) = self.evaluator.prove(&self.game, position, frame.ply.into())
        {
            self.counts.table_hits += 1;
            return score;
        }
        if frame.depth <= 0 || here + 1 == self.path.len() {
            return self.evaluator.evaluate(cpu, &self.game, position);
        }
        // Off the principal variation, a position far from the bound is unlikely to cross it.
        if self.reduces()
            && beta - alpha == 1
            && frame.depth >= 2
            && !score::is_decided(beta)
            && self.game.moves(cpu, position).len() > 1
        {
            let gap = (self.evaluator.evaluate(cpu, &self.game, position) - beta).abs();
            frame.depth -= ((gap / GAP_PER_PLY).min(2) as i16).min(frame.depth / 2);
        }
        self.path[here] = key;
        self.expand(cpu, position, frame, alpha, beta)
    }

    /// The score of a position whose key is on the path and that has moves. Fails soft.
    /// Once the search is stopped the score means nothing.
    pub(super) fn expand(
        &mut self,
        cpu: impl Cpu,
        position: &G::Position,
        frame: Frame,
        alpha: Score,
        beta: Score,
    ) -> Score {
        cpu.run(
            #[inline(always)]
            move || {
                if self.counts.nodes >= self.next_poll {
                    self.next_poll = self.counts.nodes + POLL_INTERVAL;
                    self.stopped |= (self.stop)(self.counts.nodes);
                }
                if self.stopped {
                    return 0;
                }

                let key = self.path[self.past + usize::from(frame.ply)];
                let entry = self.memory.probe(key);
                if let Some(score) = entry.and_then(|entry| self.cutoff(entry, frame, alpha, beta)) {
                    self.counts.hash_hits += 1;
                    return score;
                }
                let earlier_best = self.best.filter(|_| frame.ply == 0).map(|best| best.0);
                let hint = earlier_best.or(entry.map(|entry| entry.best));

                let (score, best) = self.try_moves(cpu, position, frame, hint, alpha, beta);
                if !self.stopped {
                    let bound = match score {
                        _ if score >= beta => Bound::Lower,
                        _ if score <= alpha => Bound::Upper,
                        _ => Bound::Exact,
                    };
                    let score = score::delayed(score, -Score::from(frame.ply));
                    self.memory.store(key, Transposition { score, bound, depth: frame.depth as u8, best });
                }
                score
            },
        )
    }

    /// The stored score, if it settles this node. The principal variation is always searched.
    #[inline(always)]
    fn cutoff(&self, entry: Transposition, frame: Frame, alpha: Score, beta: Score) -> Option<Score> {
        let depth = i16::from(entry.depth);
        let deep_enough = depth == frame.depth || depth > frame.depth && self.selectivity.deeper_hits;
        let score = score::delayed(entry.score, frame.ply.into());
        let decisive = if score >= beta { entry.bound != Bound::Upper } else { entry.bound != Bound::Lower };
        (deep_enough && decisive && beta - alpha == 1).then_some(score)
    }

    /// The best score among the moves, and the index of the move to try first next time.
    #[inline(always)]
    fn try_moves(
        &mut self,
        cpu: impl Cpu,
        position: &G::Position,
        frame: Frame,
        hint: Option<u8>,
        mut alpha: Score,
        beta: Score,
    ) -> (Score, u8) {
        let mut room = G::per_move(Candidate::default());
        let candidates = Candidate::list(self.game.moves(cpu, position), room.as_mut());
        let hinted = Candidate::promote(candidates, hint);
        self.counts.expanded += 1;
        self.counts.branches += candidates.len() as u64;

        let is_narrowed = self.reduces() && candidates.len() >= WIDE && beta - alpha == 1;
        let mut best_score = -INFINITE;
        let mut best = candidates[0].index;
        for tried in 0..candidates.len() {
            // A hinted move often cuts off, so the others are ranked only once it has not.
            if tried == usize::from(hinted) {
                self.rank(cpu, position, frame, &mut candidates[tried..]);
            }
            let Candidate { mv, index, .. } = candidates[tried];
            let child = self.game.play(cpu, position, mv);
            // A loss is only believed once every move has been tried.
            let is_late = is_narrowed
                && tried >= MOVES_PER_PLY * frame.depth as usize
                && !score::is_decided(best_score);
            if is_late && !self.game.is_irreversible(position, &child) && !self.game.is_over(cpu, &child) {
                continue;
            }
            let score = self.try_move(cpu, position, &child, frame, tried, alpha, beta);
            if self.stopped {
                break;
            }
            if frame.ply == 0 && tried == 0 {
                self.first_done = self.counts.nodes;
            } else if frame.ply == 0 {
                self.runner_up = self.runner_up.max(Some(score.min(best_score)));
            }
            best_score = best_score.max(score);
            if score > alpha {
                alpha = score;
                best = index;
                if frame.ply == 0 {
                    self.best = Some((index, score));
                }
                if score >= beta {
                    self.credit_cutoff(position, frame, &candidates[..=tried]);
                    break;
                }
            }
        }
        (best_score, best)
    }

    /// The mover's score for `child`: first with a null window and perhaps less depth, and only if
    /// it looks better than `alpha` with the full depth and then the full window.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "the state of one node, inlined into it")]
    fn try_move(
        &mut self,
        cpu: impl Cpu,
        position: &G::Position,
        child: &G::Position,
        frame: Frame,
        tried: usize,
        alpha: Score,
        beta: Score,
    ) -> Score {
        let irreversible = self.game.is_irreversible(position, child);
        let full = frame.below(self.past, irreversible);
        let mut reduction = if irreversible { 0 } else { self.reduction(frame, tried) };
        let mut upper = if tried == 0 || frame.depth == 1 { beta } else { alpha + 1 };
        loop {
            let score =
                -self.visit(cpu, child, Frame { depth: full.depth - reduction, ..full }, -upper, -alpha);
            if score <= alpha || self.stopped {
                return score;
            } else if reduction > 0 {
                reduction = 0;
            } else if upper < beta && score < beta {
                upper = beta;
            } else {
                return score;
            }
        }
    }

    /// A game that can be searched to its end is searched in full, so that its scores are exact.
    #[inline(always)]
    fn reduces(&self) -> bool {
        self.selectivity.reductions && G::LONGEST.is_none()
    }

    /// How many plies less a quiet move gets when `tried` others came before it.
    #[inline(always)]
    fn reduction(&self, frame: Frame, tried: usize) -> i16 {
        if !self.reduces() || frame.depth < 3 || tried == 0 {
            return 0;
        }
        1 + i16::from(tried >= 2 && frame.depth >= 5) + i16::from(frame.depth >= 9)
    }
}
