//! The recursion: one position and its moves.

use makool_rules::cpu::Cpu;

use super::candidates::{Candidate, Child, Children};
use super::threats::Threat;
use super::{Details, Effort, LateMove, Policy, Search};
use crate::score::{self, INFINITE, Score, WIN};
use crate::{Bound, Clock, Evaluator, Heuristics, Memory, Transposition};

/// Nodes between two looks at the clock.
const POLL_INTERVAL: u64 = 128;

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

/// The move to try first, by its index among the legal ones.
#[derive(Clone, Copy)]
struct First {
    index: Option<u8>,
    /// Whether every other move loses at once.
    is_forced: bool,
}

impl Frame {
    pub fn root(depth: u8) -> Frame {
        Frame { depth: depth.into(), ply: 0, since: 0 }
    }

    /// The frame of a child. `past` positions came before the root.
    #[inline(always)]
    pub fn below(self, past: usize, irreversible: bool) -> Frame {
        let ply = self.ply + 1;
        let since = if irreversible { past as u32 + u32::from(ply) } else { self.since };
        Frame { depth: self.depth - 1, ply, since }
    }
}

impl<G: Heuristics, E: Evaluator<G>, M: Memory, P: Policy, C: Clock + ?Sized> Search<'_, G, E, M, P, C> {
    /// The score of a position below the root. Leaves are answered here, without a call.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        cpu: impl Cpu,
        child: &mut Child<G::Position>,
        mut frame: Frame,
        alpha: Score,
        beta: Score,
    ) -> Score {
        self.counts.nodes += 1;
        let key = self.game.key(&child.position);
        let here = self.past + usize::from(frame.ply);

        // 1. The game is over, by the rules or by a repetition.
        if self.game.is_over(cpu, &child.position) || self.path[frame.since as usize..here].contains(&key) {
            self.counts.endings += 1;
            return self.game.final_score(&child.position, frame.ply.into());
        }
        // 2. After a capture no repetition is possible, so the endgame table's word holds.
        if frame.since as usize == here
            && let Some(score) = self.evaluator.prove(&self.game, &child.position, frame.ply.into())
        {
            self.counts.table_hits += 1;
            return score;
        }
        // 3. A win in one move is taken, and the only reply to such a threat costs no depth.
        if self.game.has_sudden_wins() && self.is_selective() && self.policy.parameters().threats > 0 {
            let plies = Score::from(frame.ply);
            match Threat::of(cpu, &self.game, &child.position, &self.path[frame.since as usize..here]) {
                Threat::Wins => return WIN - (plies + 1),
                Threat::Loses => return plies + 2 - WIN,
                Threat::Forces(index) if here + 1 < self.path.len() => {
                    self.path[here] = key;
                    self.forced = Some(index);
                    let frame = Frame { depth: frame.depth.max(0) + 1, ..frame };
                    return self.expand(cpu, &child.position, frame, alpha, beta);
                }
                Threat::Forces(_) | Threat::None => {}
            }
        }
        // 4. The position is a leaf.
        if frame.depth <= 0 || here + 1 == self.path.len() {
            return child.value(cpu, &self.game, self.evaluator);
        }
        // 5. Off the principal variation, the policy may take depth from a position that has a choice.
        if self.is_selective()
            && beta - alpha == 1
            && frame.depth >= 2
            && !score::is_decided(beta)
            && let Some(reduction) = self.policy.position_reduction(frame.depth)
            && self.game.moves(cpu, &child.position).len() > 1
        {
            frame.depth -= reduction.plies(child.value(cpu, &self.game, self.evaluator) - beta);
        }
        // 6. Its moves are searched.
        self.path[here] = key;
        self.expand(cpu, &child.position, frame, alpha, beta)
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
                let forced = if self.game.has_sudden_wins() { self.forced.take() } else { None };
                if self.counts.nodes >= self.next_poll {
                    self.next_poll = (self.counts.nodes + POLL_INTERVAL).min(self.clock.most_nodes());
                    self.stopped |= self.clock.is_up(self.counts.nodes);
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

                let first = First { index: forced.or(hint), is_forced: forced.is_some() };
                let (score, best) = self.try_moves(cpu, position, frame, first, alpha, beta);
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
        let deep_enough = depth == frame.depth || depth > frame.depth && self.policy.parameters().deeper_hits;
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
        first: First,
        first_alpha: Score,
        beta: Score,
    ) -> (Score, u8) {
        let mut alpha = first_alpha;
        let mut room = G::per_move(Candidate::default());
        let candidates = Candidate::list(self.game.moves(cpu, position), room.as_mut());
        let hinted = Candidate::promote(candidates, first.index);
        let candidates = if first.is_forced { &mut candidates[..1] } else { candidates };
        self.counts.expanded += 1;
        self.counts.branches += candidates.len() as u64;

        let mut children: Option<Children<G>> = None;
        let mut best_score = -INFINITE;
        let mut best = candidates[0].index;
        for place in 0..candidates.len() {
            // A hinted move often cuts off, so the others are ordered only once it has not.
            if place == usize::from(hinted) {
                self.order(cpu, position, frame, &mut candidates[place..], &mut children);
            }
            let Candidate { mv, index, .. } = candidates[place];
            let kept = match &mut children {
                Some(children) if P::KEEPS_CHILDREN => children.as_mut()[usize::from(index)],
                _ => None,
            };
            let mut child = match kept {
                Some(child) => child,
                None => Child { position: self.game.play(cpu, position, mv), value: None },
            };
            let late = LateMove {
                depth: frame.depth,
                place,
                moves: candidates.len(),
                alpha,
                open_window: beta - first_alpha > 1,
                best_score,
                irreversible: self.game.is_irreversible(position, &child.position),
                keeps_turn: self.game.keeps_turn(position, &child.position),
                value: child.value.map(|value| self.game.backed_up(position, &child.position, value)),
                details: if place > 0 && child.value.is_some() && self.policy.is_curious() {
                    self.details(cpu, position, mv, &child.position)
                } else {
                    Details::default()
                },
            };
            let Some(score) = self.try_move(cpu, &mut child, frame, &late, beta) else { continue };
            if self.stopped {
                break;
            }
            if frame.ply == 0 && place == 0 {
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
                    self.credit_cutoff(position, frame, &candidates[..=place]);
                    break;
                }
            }
        }
        (best_score, best)
    }

    /// The mover's score for `child`, with the effort that the policy gives it. `None` if that is none.
    #[inline(always)]
    fn try_move(
        &mut self,
        cpu: impl Cpu,
        child: &mut Child<G::Position>,
        frame: Frame,
        late: &LateMove,
        beta: Score,
    ) -> Option<Score> {
        let is_late = late.place > 0 && self.is_selective();
        let is_sampled = is_late && self.policy.trace().is_some_and(|trace| trace.samples(late));
        let effort = if is_late && !is_sampled { self.policy.effort(late) } else { Effort::FULL };
        if effort.pruned && !self.game.is_over(cpu, &child.position) {
            return None;
        }
        let below = frame.below(self.past, late.irreversible);
        let first_beta = if late.place == 0 || frame.depth == 1 { beta } else { late.alpha + 1 };
        let score = self.search_move(cpu, child, below, effort.reduction, late, [first_beta, beta]);
        if is_sampled
            && !self.stopped
            && let Some(trace) = self.policy.trace()
        {
            trace.record(late, score > late.alpha);
        }
        Some(score)
    }

    /// Searches with the reduction and the first of the two betas. Only a move that beats `alpha`
    /// is searched again: without the reduction, and then with the second beta.
    #[inline(always)]
    fn search_move(
        &mut self,
        cpu: impl Cpu,
        child: &mut Child<G::Position>,
        full: Frame,
        mut reduction: i16,
        &LateMove { alpha, keeps_turn, .. }: &LateMove,
        [mut upper, beta]: [Score; 2],
    ) -> Score {
        loop {
            let [low, high] = if keeps_turn { [alpha, upper] } else { [-upper, -alpha] };
            let found = self.visit(cpu, child, Frame { depth: full.depth - reduction, ..full }, low, high);
            let score = if keeps_turn { found } else { -found };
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
    pub(super) fn is_selective(&self) -> bool {
        self.policy.parameters().reductions && G::LONGEST.is_none()
    }
}
