//! The searches as the textbooks and the papers give them: moves in order, nothing remembered.

use makool_rules::cpu::Portable;

use crate::score::{INFINITE, Score};
use crate::{Evaluator, Heuristics};

/// How scores are backed up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Every move of every position.
    Minimax,
    /// The same result, without the moves that cannot change it.
    AlphaBeta,
}

/// A fixed-depth search.
pub struct Textbook<'a, G, E, S> {
    game: G,
    evaluator: &'a mut E,
    method: Method,
    path: &'a mut [u64],
    past: usize,
    stop: S,
    nodes: u64,
}

impl<'a, G: Heuristics, E: Evaluator<G>, S: FnMut(u64) -> bool> Textbook<'a, G, E, S> {
    /// `path`, `past` and `stop` are as for [`Search::new`](crate::Search::new).
    pub fn new(
        game: G,
        (path, past): (&'a mut [u64], usize),
        evaluator: &'a mut E,
        method: Method,
        stop: S,
    ) -> Self {
        Textbook { game, evaluator, method, path, past, stop, nodes: 0 }
    }

    /// Positions visited below the root, in all calls so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The first best move and its score. `None` if stopped, which depth 1 never is.
    pub fn search(&mut self, root: &G::Position, depth: u8) -> Option<(G::Move, Score)> {
        self.best_move(root, depth, 0, -INFINITE, INFINITE)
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
        for mv in self.game.moves(Portable, position) {
            let child = self.game.play(Portable, position, mv);
            let score = -self.score(&child, depth - 1, ply + 1, -beta, -alpha.max(best.1))?;
            if score > best.1 {
                best = (mv, score);
            }
            if self.method == Method::AlphaBeta && score >= beta {
                break;
            }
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
        if repeated || self.game.moves(Portable, position).len() == 0 {
            Some(self.game.final_score(position, ply))
        } else if depth == 0 {
            Some(self.evaluator.evaluate(Portable, &self.game, position))
        } else if depth > 1 && (self.stop)(self.nodes) {
            None
        } else {
            Some(self.best_move(position, depth, ply, alpha, beta)?.1)
        }
    }
}
