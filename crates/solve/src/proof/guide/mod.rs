//! The guides that propose the prover's moves. A wrong proposal wastes time, but cannot make a proof false.

mod lookahead;
mod tutor;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use lookahead::Lookahead;
pub use lookahead::total_cost;
use makool_engine::features::Learnable;
use makool_engine::proof_cost::{HIGHEST_LABEL, ProofCostEstimator, UNPROVABLE};
use makool_engine::score::{self, Score};
use makool_rules::cpu::Portable;
use makool_rules::{Game, History, Side, with_cpu};
use tutor::Tuition;
pub use tutor::{Part, Tutor};

use super::{Goal, Store, Tally};

/// From this cost on, the adviser vets a move before it is tried.
const VETTED_FROM: f32 = 14.0;
/// A move whose score is below this may not win at all.
const SURE_SCORE: Score = 800;
/// It is dearer by 1 for each this much that it falls short.
const SCORE_PER_COST: f32 = 100.0;
/// The nodes of a search on which a whole task depends. A part of the task gets its share of them, within these bounds.
const NODES_FOR_ALL: f64 = 2e7;
const NODES: [f64; 2] = [1e3, 1e6];
/// The nodes of a glance by the adviser.
const GLANCE_NODES: u64 = 50;

/// The effort that a choice is worth, by the cost of what follows: `least` at 0, growing with the root of the size.
fn effort_for(cost: f32, least: f32, most: f32) -> f32 {
    (least * (0.5 * cost).exp()).min(most)
}

/// A search by the value of positions, with any endgame table.
pub trait Adviser<G: Game>: Send {
    /// The best move that about this many nodes find in a game that is not over, and its score for the mover.
    fn advise(&mut self, line: &History<G>, nodes: u64) -> (G::Move, Score) {
        self.advise_by(line, nodes, None)
    }

    /// The same from a search that ends at the deadline, if it has not ended before.
    fn advise_by(&mut self, line: &History<G>, nodes: u64, deadline: Option<Instant>) -> (G::Move, Score);
}

/// A move of the prover's.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<G: Game> {
    /// The move.
    pub mv: G::Move,
    /// Its place among the legal moves.
    pub place: u8,
    /// The position after it.
    pub position: G::Position,
    /// The cost of what a proof from there is expected to add.
    pub cost: f32,
}

impl<G: Game> Candidate<G> {
    /// The game after it.
    pub fn played(&self, line: &History<G>) -> History<G> {
        line.followed_by(self.mv, self.position)
    }

    /// Puts the cheapest first.
    pub fn sort(candidates: &mut [Self]) {
        candidates.sort_by(|first, second| first.cost.total_cmp(&second.cost));
    }
}

/// One thread's means of choosing.
pub struct Guide<G: Game> {
    /// Says who stands better.
    pub adviser: Box<dyn Adviser<G>>,
    /// Says which win is cheapest to prove. Without it, the adviser's best move is tried first.
    pub estimator: Option<ProofCostEstimator>,
    /// A factor on all its efforts.
    pub diligence: f32,
}

impl<G: Learnable> Guide<G> {
    /// The moves of a position, cheapest first, with an effort that suits the size of its proof. No proof
    /// will be tried that costs more than `limit`. `share` is the part of the whole task that lies below it.
    /// All effort ends when the tally is stopped.
    pub fn rank(
        &mut self,
        goal: Goal,
        line: &History<G>,
        proved: &Store,
        limit: f32,
        share: f64,
        tally: &Tally,
    ) -> Vec<Candidate<G>> {
        let diligence = self.diligence;
        let expansions = |cost: f32| diligence * effort_for(cost.min(limit), 2.0, 1e5);
        let Some(mut candidates) = self.look_ahead(goal, line, proved, expansions, Some(tally)) else {
            return self.rank_by_value(goal, line, self.nodes_for(share), tally.deadline);
        };
        // The adviser sees far deeper, and may find that the cheapest move does not win at all.
        let mut vetted = Vec::new();
        while let [best, ..] = &mut candidates[..]
            && (VETTED_FROM..limit).contains(&best.cost)
            && !vetted.contains(&best.place)
            && !tally.is_stopped()
        {
            let nodes = diligence * effort_for(best.cost, 1.0, 1e6);
            let score = self.adviser.advise_by(&best.played(line), nodes as u64, tally.deadline).1;
            let doubt = match line.game().backed_up(line.position(), &best.position, score) {
                score if score < 0 && score::is_decided(score) => UNPROVABLE,
                score => (SURE_SCORE - score).max(0) as f32 / SCORE_PER_COST,
            };
            best.cost = (best.cost + doubt).min(UNPROVABLE);
            vetted.push(best.place);
            Candidate::sort(&mut candidates);
        }
        candidates
    }

    /// The same at a glance, which expands about this many of the defender's positions, and leaves no trace.
    pub fn glance(
        &mut self,
        goal: Goal,
        line: &History<G>,
        proved: &Store,
        expansions: f32,
    ) -> Vec<Candidate<G>> {
        self.look_ahead(goal, line, proved, |_| expansions, None)
            .unwrap_or_else(|| self.rank_by_value(goal, line, GLANCE_NODES, None))
    }

    /// The side that a long search prefers in a game that is not over, and that side's score.
    pub fn favourite(&mut self, line: &History<G>) -> (Side, Score) {
        let mover = line.game().to_move(line.position());
        let (_, score) = self.score(line, 1.0);
        (if score < 0 { !mover } else { mover }, score.abs())
    }

    /// The nodes of a search on which this share of a task depends.
    pub(super) fn nodes_for(&self, share: f64) -> u64 {
        (f64::from(self.diligence) * (NODES_FOR_ALL * share).clamp(NODES[0], NODES[1])) as u64
    }

    /// The adviser's move and score, where this share of a task depends on them.
    pub(super) fn score(&mut self, line: &History<G>, share: f64) -> (G::Move, Score) {
        self.adviser.advise(line, self.nodes_for(share))
    }

    /// The prover's score for a move after which there are replies.
    pub(super) fn score_after(&mut self, candidate: &Candidate<G>, line: &History<G>, nodes: u64) -> Score {
        let score = self.adviser.advise(&candidate.played(line), nodes).1;
        line.game().backed_up(line.position(), &candidate.position, score)
    }

    /// The moves by the estimator, if there is one for this goal. `expansions` gives the effort for a cost.
    /// What is found for a prover's tally is remembered.
    fn look_ahead(
        &mut self,
        goal: Goal,
        line: &History<G>,
        proved: &Store,
        expansions: impl Fn(f32) -> f32,
        tally: Option<&Tally>,
    ) -> Option<Vec<Candidate<G>>> {
        let estimator = self.estimator.as_mut().filter(|_| !goal.draw_suffices)?;
        let endless = Tally::default();
        let mut lookahead = Lookahead {
            game: *line.game(),
            goal,
            estimator,
            proved,
            line: line.repeatable().into(),
            remembers: tally.is_some(),
            tally: tally.unwrap_or(&endless),
        };
        Some(with_cpu!(|cpu| {
            let mut candidates = lookahead.candidates(cpu, line.position());
            if candidates.len() > 1 {
                let effort = expansions(candidates[0].cost);
                lookahead.refine(cpu, line.position(), &mut candidates, effort);
            }
            candidates
        }))
    }

    /// The adviser's best move, and after it the others by what they capture.
    fn rank_by_value(
        &mut self,
        goal: Goal,
        line: &History<G>,
        nodes: u64,
        deadline: Option<Instant>,
    ) -> Vec<Candidate<G>> {
        let game = line.game();
        let (best, score) = self.adviser.advise_by(line, nodes, deadline);
        let cost = cost_of_score(goal, score);
        let candidate = |(place, mv)| {
            let position = game.play(Portable, line.position(), mv);
            let behind =
                if mv == best { 0.0 } else { 3.0 - 0.01 * game.gain(line.position(), &position) as f32 };
            let known = lookahead::known_cost(Portable, game, goal, line.repeatable(), &position);
            Candidate { mv, place, position, cost: known.unwrap_or((cost + behind).min(UNPROVABLE)) }
        };
        let mut candidates: Vec<_> =
            (0..).zip(game.moves(Portable, line.position())).map(candidate).collect();
        Candidate::sort(&mut candidates);
        candidates
    }
}

/// A rough cost from the prover's score: the surer or nearer a win, the smaller its proof.
fn cost_of_score(goal: Goal, score: Score) -> f32 {
    match score::plies_to_end(score) {
        Some(plies) if score > 0 => (0.4 * plies as f32).min(8.0),
        _ if score::is_decided(score) && score > 0 => 8.0,
        _ if score::is_decided(score) => UNPROVABLE,
        _ => {
            let margin = score as f32 + if goal.draw_suffices { 1000.0 } else { 0.0 };
            (28.0 * (-margin / 2500.0).exp()).clamp(8.0, HIGHEST_LABEL - 1.0)
        }
    }
}

/// A guide for each thread, and any tutor that improves them.
pub struct Guides<G: Game> {
    all: Vec<Mutex<Guide<G>>>,
    tuition: Option<Tuition<G>>,
}

impl<G: Game> Guides<G> {
    /// With only one, all work stays on the thread that asks for it.
    pub fn new(guides: impl IntoIterator<Item = Guide<G>>) -> Self {
        Guides { all: guides.into_iter().map(Mutex::new).collect(), tuition: None }
    }

    /// This thread's guide, which must be let go before any work is shared out.
    pub fn own(&self) -> MutexGuard<'_, Guide<G>> {
        let thread = rayon::current_thread_index().unwrap_or(0);
        self.all[thread % self.all.len()].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn threads(&self) -> usize {
        self.all.len()
    }

    /// Multiplies every guide's diligence.
    pub fn scale_diligence(&self, factor: f32) {
        self.all.iter().flat_map(Mutex::lock).for_each(|mut guide| guide.diligence *= factor);
    }

    /// From now on, this tutor refits the estimator to the parts that provers finish or give up.
    pub fn learn_from(&mut self, tutor: Box<dyn Tutor<G>>) {
        self.tuition = Some(Tuition::new(tutor));
    }

    /// Tells any tutor of a part. No guide may be in hand.
    pub(super) fn report(&self, part: Part<G>) {
        let Some(refitted) = self.tuition.as_ref().and_then(|tuition| tuition.add(part)) else { return };
        for mut guide in self.all.iter().flat_map(Mutex::lock) {
            guide.estimator.iter_mut().for_each(|estimator| estimator.adopt(&refitted));
        }
    }
}
