//! The searches as the textbooks and the papers give them: moves in order, nothing remembered.

use makool_rules::cpu::Portable;

use crate::score::{INFINITE, MAX_EVALUATION, Score};
use crate::{Clock, Evaluator, Heuristics, Root};

/// What a decided game counts for in a mean.
const CERTAIN: Score = MAX_EVALUATION;

/// How scores are backed up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backup {
    /// Every move of every position.
    Minimax,
    /// The same result, without the moves that cannot change it.
    AlphaBeta,
    /// The opponent's turns are chance nodes: its best move or, with this probability, any.
    Expectimax {
        /// From 0 to 1.
        slip: f32,
    },
}

/// A fixed-depth search.
pub struct Textbook<'a, G: Heuristics, E> {
    game: G,
    root: G::Position,
    evaluator: &'a mut E,
    method: Backup,
    path: &'a mut [u64],
    past: usize,
    clock: &'a dyn Clock,
    nodes: u64,
}

impl<'a, G: Heuristics, E: Evaluator<G>> Textbook<'a, G, E> {
    /// A search that has visited nothing yet.
    pub fn new(
        root: &'a mut Root<G, impl AsMut<[u64]>>,
        evaluator: &'a mut E,
        method: Backup,
        clock: &'a dyn Clock,
    ) -> Self {
        Textbook {
            game: root.game,
            root: root.position,
            evaluator,
            method,
            past: root.past,
            path: root.path.as_mut(),
            clock,
            nodes: 0,
        }
    }

    /// Positions visited below the root, in all calls so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The first best move and its score. `None` if stopped, which depth 1 never is.
    pub fn search(&mut self, depth: u8) -> Option<(G::Move, Score)> {
        let root = self.root;
        self.best_move(&root, depth, 0, -INFINITE, INFINITE)
    }

    /// The score of one move at `depth`, the move included. `None` if stopped.
    pub fn score_move(&mut self, mv: G::Move, depth: u8) -> Option<Score> {
        self.path[self.past] = self.game.key(&self.root);
        let root = self.root;
        self.score_after(&root, mv, depth, 0, [-INFINITE, INFINITE])
    }

    /// The mover's score for a move from a position that is `ply` plies from the root.
    fn score_after(
        &mut self,
        position: &G::Position,
        mv: G::Move,
        depth: u8,
        ply: usize,
        [alpha, beta]: [Score; 2],
    ) -> Option<Score> {
        let child = self.game.play(Portable, position, mv);
        let [low, high] =
            if self.game.keeps_turn(position, &child) { [alpha, beta] } else { [-beta, -alpha] };
        let score = self.score(&child, depth - 1, ply + 1, low, high)?;
        Some(self.game.backed_up(position, &child, score))
    }

    fn best_move(
        &mut self,
        position: &G::Position,
        depth: u8,
        ply: usize,
        alpha: Score,
        beta: Score,
    ) -> Option<(G::Move, Score)> {
        self.path[self.past + ply] = self.game.key(position);
        let mut best = (G::Move::default(), -INFINITE);
        let mut total = 0;
        let moves = self.game.moves(Portable, position);
        for mv in moves.clone() {
            let score = self.score_after(position, mv, depth, ply, [alpha.max(best.1), beta])?;
            total += score.clamp(-CERTAIN, CERTAIN);
            if score > best.1 {
                best = (mv, score);
            }
            if self.method == Backup::AlphaBeta && score >= beta {
                break;
            }
        }
        // A win that no move can escape stays a win, with its distance.
        if let Backup::Expectimax { slip } = self.method
            && self.game.to_move(position) != self.game.to_move(&self.root)
            && best.1 > -CERTAIN
        {
            let mean = total as f32 / moves.len() as f32;
            best.1 = ((1.0 - slip) * best.1.min(CERTAIN) as f32 + slip * mean) as Score;
        }
        Some(best)
    }

    fn score(
        &mut self,
        position: &G::Position,
        depth: u8,
        ply: usize,
        alpha: Score,
        beta: Score,
    ) -> Option<Score> {
        self.nodes += 1;
        let repeated = self.path[..self.past + ply].contains(&self.game.key(position));
        if repeated || self.game.is_over(Portable, position) {
            Some(self.game.final_score(position, ply))
        } else if depth == 0 {
            Some(self.evaluator.evaluate(Portable, &self.game, position))
        } else if depth > 1 && self.clock.is_up(self.nodes) {
            None
        } else {
            Some(self.best_move(position, depth, ply, alpha, beta)?.1)
        }
    }
}
