//! How a prover's experience reaches whoever refits its estimator.

use std::sync::{Mutex, PoisonError};

use makool_engine::proof_cost::ProofCostEstimator;
use makool_rules::Game;

/// The parts between two refits.
const PARTS: usize = 1 << 18;

/// The work below one of the prover's moves.
#[derive(Clone, Copy, Debug)]
pub struct Part<G: Game> {
    /// The position after the move, in which the defender is to move.
    pub position: G::Position,
    /// The positions that the work took.
    pub positions: f32,
    /// Whether that was enough for a proof. Otherwise it is a lower bound.
    pub is_finished: bool,
}

/// Refits a proof-cost estimator while a prover uses it.
pub trait Tutor<G: Game>: Send {
    /// The estimator after it has learned from these parts, unless it could not.
    fn refit(&mut self, parts: &[Part<G>]) -> Option<ProofCostEstimator>;
}

/// A tutor, and the parts that it has yet to see.
pub(super) struct Tuition<G: Game> {
    tutor: Mutex<Box<dyn Tutor<G>>>,
    parts: Mutex<Vec<Part<G>>>,
}

impl<G: Game> Tuition<G> {
    pub fn new(tutor: Box<dyn Tutor<G>>) -> Self {
        Tuition { tutor: Mutex::new(tutor), parts: Mutex::default() }
    }

    /// Keeps a part. The thread that brings the last of a batch does the refit, and the others prove on meanwhile.
    pub fn add(&self, part: Part<G>) -> Option<ProofCostEstimator> {
        let mut parts = self.parts.lock().unwrap_or_else(PoisonError::into_inner);
        parts.push(part);
        if parts.len() < PARTS {
            return None;
        }
        let batch = std::mem::take(&mut *parts);
        drop(parts);
        self.tutor.try_lock().ok()?.refit(&batch)
    }
}
