//! Positions and the costs of their proofs, along lines that a proof would hold.
//!
//! A position's label is backed up from the guide's costs for its replies, in which the one that the line
//! follows is replaced by its own label: Precup's tree backup. Some lines meet a real proof on their way.

use makool_data::Rng;
use makool_engine::features::Learnable;
use makool_engine::proof_cost::{self, HIGHEST_LABEL};
use makool_players::AgentFactory;
use makool_rules::cpu::Portable;
use makool_rules::{History, Side};
use makool_solve::proof::{Candidate, Goal, Guides, Prover, Store, Tally, total_cost, turns};
use rand::prelude::*;

use super::{COST, PROVED};
use crate::{Recorder, SelfPlayError};

/// The most plies that are played by value before the rows begin.
const OPENING: usize = 12;
/// The nodes of each of the prover's moves in them.
const OPENING_NODES: u64 = 1000;
/// The lines from one opening.
const LINES: usize = 3;
/// The most of the defender's positions in a line.
const LONGEST: usize = 60;
/// Replies are drawn in proportion to exp of this times their cost. A proof has 1, which would starve the small ones.
const FOCUS: f32 = 0.4;
/// A line ends where there is little hope of a proof.
const HOPELESS: f32 = HIGHEST_LABEL - 4.0;
/// The estimates at which real proofs are built.
const REAL_COSTS: std::ops::Range<f32> = 1.0..11.0;
/// The share of the lines that meet one.
const REAL_SHARE: f32 = 0.06;
/// The effort of the look ahead for each reply.
const EXPANSIONS: f32 = 2.0;
/// The share of the prover's moves that are not the cheapest, whose costs must be learned too.
const STRAYING: f32 = 0.12;
/// λ: how far a move's cost goes from its estimate towards its label.
const DECAY: f32 = 0.8;
/// What each move adds. Without it, a line that never gets anywhere would stay cheap round after round.
const STEP: f32 = 0.15;

struct Labeller<'a, G: Learnable> {
    goal: Goal,
    guides: &'a Guides<G>,
    nothing: &'a Store,
    rng: &'a mut Rng,
    /// The line's first position with an estimate below this is really proved.
    prove_below: f32,
    /// Each position, its cost, and whether that is a real proof's.
    rows: Vec<(G::Position, f32, bool)>,
}

impl<G: Learnable> Labeller<'_, G> {
    /// The prover's moves, or else the cost of a game that is over.
    fn glance(&self, line: &History<G>) -> Result<Vec<Candidate<G>>, f32> {
        match line.outcome() {
            Some(outcome) => {
                Err(if self.goal.is_met_by(outcome) { f32::NEG_INFINITY } else { HIGHEST_LABEL })
            }
            None => Ok(self.guides.own().glance(self.goal, line, self.nothing, EXPANSIONS)),
        }
    }

    /// Goes on by one of the prover's moves, and puts the label that it gets in place of its estimate.
    fn follow(&mut self, line: &History<G>, candidates: &mut [Candidate<G>], left: usize) {
        let strays = self.rng.random::<f32>() < STRAYING;
        let rank = if strays { self.rng.random_range(0..candidates.len().min(4)) } else { 0 };
        let candidate = &mut candidates[rank];
        if 0.0 < candidate.cost && candidate.cost < HIGHEST_LABEL && left > 0 {
            let next = candidate.played(line);
            let label = if line.game().keeps_turn(line.position(), next.position()) {
                let Ok(mut further) = self.glance(&next) else { return };
                self.follow(&next, &mut further, left - 1);
                total_cost([further[0].cost])
            } else {
                self.label(&next, candidate.cost, left - 1)
            };
            candidate.cost += DECAY * (label - candidate.cost);
            Candidate::sort(candidates);
        }
    }

    /// Adds the rows of a line from a defender's position, and gives that one's cost.
    fn label(&mut self, line: &History<G>, estimate: f32, left: usize) -> f32 {
        let real = (estimate < self.prove_below).then(|| self.prove(line, estimate));
        let lines = turns(line);
        let mut replies: Vec<_> = lines.iter().map(|reply| self.glance(reply)).collect();
        let cost = |reply: &Result<Vec<Candidate<G>>, f32>| {
            reply.as_ref().map_or_else(|cost| *cost, |candidates| candidates[0].cost)
        };

        let places: Vec<usize> = (0..replies.len()).collect();
        if total_cost(replies.iter().map(cost)) < HOPELESS
            && let Ok(&place) =
                places.choose_weighted(self.rng, |&place| (FOCUS * cost(&replies[place])).exp())
            && let Ok(candidates) = &mut replies[place]
        {
            self.follow(&lines[place], candidates, left);
        }
        let backed_up = (total_cost(replies.iter().map(cost)) + STEP).min(HIGHEST_LABEL);
        let cost = match real {
            Some(Ok(cost)) => cost,
            Some(Err(least)) => backed_up.max(least),
            None => backed_up,
        };
        self.rows.push((*line.position(), cost, matches!(real, Some(Ok(_)))));
        cost
    }

    /// The cost of a real proof, or else the limit within which none was found.
    fn prove(&mut self, line: &History<G>, estimate: f32) -> Result<f32, f32> {
        self.prove_below = 0.0;
        let proved = Store::default();
        let limit = estimate + 3.0;
        let result = Prover::new(self.goal, &proved, self.guides, &Tally::default()).prove(line, limit, 0.0);
        result.map(|()| (proved.positions() as f32).ln_1p()).map_err(|_| limit)
    }
}

/// A game in which the side to move is the prover, and has mostly played well against chance.
fn opening<G: Learnable>(root: &History<G>, guides: &Guides<G>, rng: &mut Rng) -> History<G> {
    let game = root.game();
    let prover = if rng.random() { Side::First } else { Side::Second };
    let plies = rng.random_range(0..=G::LONGEST.map_or(OPENING, usize::from));
    let mut history = root.clone();
    while let Some(&by_chance) = history.legal().choose(rng) {
        let is_provers = game.to_move(history.position()) == prover;
        if is_provers && history.moves().len() >= plies {
            break;
        }
        let is_advised = is_provers && !rng.random_ratio(1, 10);
        history.play(if is_advised {
            guides.own().adviser.advise(&history, OPENING_NODES).0
        } else {
            by_chance
        });
    }
    history
}

/// The rows of a few lines from one opening after `root`. That share of the lines meets a real proof.
/// Without a proof-cost estimator, the adviser's scores stand in for its costs.
pub(super) fn lines<G: Learnable>(
    root: &History<G>,
    guides: &Guides<G>,
    nothing: &Store,
    real_share: f32,
    rng: &mut Rng,
) -> Vec<(G::Position, f32, bool)> {
    let start = opening(root, guides, rng);
    let goal = Goal::win(root.game().to_move(start.position()));
    let mut labeller = Labeller { goal, guides, nothing, rng, prove_below: 0.0, rows: Vec::new() };
    let Ok(candidates) = labeller.glance(&start) else { return Vec::new() };
    for _ in 0..LINES {
        let proves = labeller.rng.random::<f32>() < real_share;
        labeller.prove_below = if proves { labeller.rng.random_range(REAL_COSTS) } else { 0.0 };
        labeller.follow(&start, &mut candidates.clone(), LONGEST);
    }
    labeller.rows
}

pub(crate) fn recorder<G: Learnable>(agent: AgentFactory<G>) -> Result<Recorder<'static>, SelfPlayError> {
    let game = agent.game;
    let guides = agent.guides(1)?;
    let real_share = if guides.own().estimator.is_some() { REAL_SHARE } else { 0.0 };
    let columns = proof_cost::columns(&game);
    let (root, nothing) = (History::start(game.until_decided()), Store::default());
    Ok(Box::new(move |rng, writer| {
        for (position, cost, is_real) in lines(&root, &guides, &nothing, real_share, rng) {
            writer.start_row(game.position_text(&position));
            writer.features(&columns, |row| proof_cost::write(Portable, &game, &position, row));
            writer.integer(PROVED, is_real);
            writer.real(COST, cost);
        }
        Ok(())
    }))
}
