//! Principal-variation search with a transposition table and repetition detection.

mod candidates;
mod node;
mod parameters;
mod policy;
mod threats;

use candidates::Child;
use makool_rules::cpu::{Cpu, Portable};
use node::Frame;
pub use parameters::{Parameter, Parameters, Scope};
pub use policy::{Details, Effort, Exact, GapReduction, LateMove, Policy, Promise, Trace};

use crate::score::{INFINITE, Score, is_decided, plies_to_end};
use crate::{Clock, Evaluator, Heuristics, Memory, Root};

/// The deepest iteration.
pub const MAX_DEPTH: u8 = 100;
/// Scores of shallower iterations swing too much for a narrow window.
const ASPIRE_FROM: u8 = 4;

/// The work of a search so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Positions visited below the root.
    pub nodes: u64,
    /// Positions whose moves were tried.
    pub expanded: u64,
    /// The legal moves of those positions.
    pub branches: u64,
    /// Positions answered by the transposition table.
    pub hash_hits: u64,
    /// Positions answered by the endgame table.
    pub table_hits: u64,
    /// Positions visited under the first move of the root, which is the best so far.
    pub under_first: u64,
    /// Positions in which the game was over.
    pub endings: u64,
}

/// The result of searching to one depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Iteration<M> {
    /// The nominal depth, in plies.
    pub depth: u8,
    /// The best move.
    pub best: M,
    /// Its score for the side to move.
    pub score: Score,
    /// What the second-best move scores at most; the same if there is none.
    pub runner_up: Score,
    /// The work of this and all earlier iterations.
    pub counts: Counts,
}

/// A search of one position, in which the game must not be over.
pub struct Search<'a, G: Heuristics, E, M, P, C: ?Sized> {
    game: G,
    root: G::Position,
    evaluator: &'a mut E,
    memory: &'a mut M,
    /// The keys of the `past` positions before the root, then of the line being searched.
    path: &'a mut [u64],
    past: usize,
    policy: P,
    clock: &'a C,
    stopped: bool,
    next_poll: u64,
    counts: Counts,
    /// The node count when the root's first move was done.
    first_done: u64,
    /// The highest score of a root move that is not the best, in this iteration.
    runner_up: Option<Score>,
    /// The index and score of the best root move so far.
    best: Option<(u8, Score)>,
    /// The index of the only move that is worth trying in the position that is about to be expanded.
    forced: Option<u8>,
}

impl<'a, G: Heuristics, E: Evaluator<G>, M: Memory, P: Policy, C: Clock + ?Sized> Search<'a, G, E, M, P, C> {
    /// A search that has visited nothing yet.
    pub fn new(
        root: &'a mut Root<G, impl AsMut<[u64]>>,
        evaluator: &'a mut E,
        memory: &'a mut M,
        policy: P,
        clock: &'a C,
    ) -> Self {
        let path = root.path.as_mut();
        path[root.past] = root.game.key(&root.position);
        Search {
            game: root.game,
            root: root.position,
            evaluator,
            memory,
            path,
            past: root.past,
            policy,
            clock,
            stopped: false,
            next_poll: 0,
            counts: Counts::default(),
            first_done: 0,
            runner_up: None,
            best: None,
            forced: None,
        }
    }

    /// Iterative deepening, until the clock is up, the result is proved, `max_depth` is done, or
    /// `goes_on` says no. That is shown each finished iteration, the last included.
    pub fn deepen(
        &mut self,
        cpu: impl Cpu,
        max_depth: u8,
        mut goes_on: impl FnMut(&Self, &Iteration<G::Move>) -> bool,
    ) -> Iteration<G::Move> {
        let mut depth = 1;
        loop {
            let iteration = self.iterate(cpu, depth);
            if self.stopped {
                return Iteration { depth: depth - 1, ..iteration };
            }
            let is_proved = plies_to_end(iteration.score).is_some_and(|plies| plies <= depth.into());
            if !goes_on(self, &iteration) || is_proved || G::LONGEST == Some(depth) || depth == max_depth {
                return iteration;
            }
            depth += 1;
        }
    }

    /// Searches to `depth`, from 1 to [`MAX_DEPTH`]. Depth 1 is never stopped.
    ///
    /// A stopped iteration returns what it found if that beats or confirms the earlier best move,
    /// and otherwise that move and its score.
    pub fn iterate(&mut self, cpu: impl Cpu, depth: u8) -> Iteration<G::Move> {
        self.next_poll = if depth == 1 { u64::MAX } else { self.counts.nodes };

        let before = self.counts.nodes;
        self.first_done = before;
        self.search_root(cpu, depth);
        self.counts.under_first += self.first_done - before;
        let (index, score) = self.best.unwrap_or_default();
        let best = self.game.moves(cpu, &self.root).nth(index.into()).unwrap_or_default();
        Iteration { depth, best, score, runner_up: self.runner_up.unwrap_or(score), counts: self.counts }
    }

    /// Searches in a window round the last score, which is widened until the score falls inside.
    fn search_root(&mut self, cpu: impl Cpu, depth: u8) {
        let root = self.root;
        let mut reach = Score::from(self.policy.parameters().aspiration);
        let [mut alpha, mut beta] = match self.best {
            Some((_, last))
                if self.is_selective() && reach > 0 && depth >= ASPIRE_FROM && !is_decided(last) =>
            {
                [last - reach, last + reach]
            }
            _ => [-INFINITE, INFINITE],
        };
        loop {
            self.runner_up = None;
            let score = self.expand(cpu, &root, Frame::root(depth), alpha, beta);
            if self.stopped || !self.is_selective() || alpha < score && score < beta {
                return;
            }
            reach *= 3;
            if score <= alpha {
                alpha = (score - reach).max(-INFINITE);
            } else {
                beta = (score + reach).min(INFINITE);
            }
        }
    }

    /// The exact score of one root move at `depth`, the move included. `None` if stopped.
    pub fn score_move(&mut self, cpu: impl Cpu, mv: G::Move, depth: u8) -> Option<Score> {
        self.next_poll = self.counts.nodes;
        let position = self.game.play(cpu, &self.root, mv);
        let frame = Frame::root(depth).below(self.past, self.game.is_irreversible(&self.root, &position));
        let score = self.visit(cpu, &mut Child { position, value: None }, frame, -INFINITE, INFINITE);
        (!self.stopped).then_some(self.game.backed_up(&self.root, &position, score))
    }

    /// The work so far.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// Whether the clock has ended the search.
    pub fn stopped(&self) -> bool {
        self.stopped
    }

    /// The expected line after `first`, as far as the memory holds it. It may go round in circles.
    pub fn continuation(&self, first: G::Move) -> impl Iterator<Item = G::Move> {
        let mut position = self.game.play(Portable, &self.root, first);
        core::iter::from_fn(move || {
            let entry = self.memory.probe(self.game.key(&position))?;
            let mv = self.game.moves(Portable, &position).nth(entry.best.into())?;
            position = self.game.play(Portable, &position, mv);
            Some(mv)
        })
    }
}
