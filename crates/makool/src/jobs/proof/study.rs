//! The guides of a proof. Where the rules have no proof-cost estimator, one is learned from lines near the position in hand.
//!
//! That is done in *terms* that double in length, so that a trial between them can finish a small proof early.

use std::path::PathBuf;
use std::time::Instant;

use makool_data::text::grouped;
use makool_data::{Kind, Observer};
use makool_engine::features::Learnable;
use makool_engine::proof_cost::ProofCostEstimator;
use makool_model::{Body, Milestone, Model, Network};
use makool_players::{AgentFactory, GameModel, Source};
use makool_rules::History;
use makool_selfplay::CHUNK_ROWS;
use makool_selfplay::proof_cost::Lessons;
use makool_solve::proof::Guides;
use makool_train::kronecker::{Online, Round};

use super::refit::Refit;
use crate::jobs::Error;
use crate::jobs::arguments::typed;

const HIDDEN: [usize; 2] = [128, 16];
/// The chunks of rows in a round, in the window, in the first term, and in all terms of a game whose rows are cheap.
const ROUND: usize = 4;
const WINDOW: usize = 48;
const FIRST_TERM: usize = 48;
const ALL_TERMS: usize = 768;
/// A round takes this many steps for each new chunk. They start at this length, and shrink to nothing over the terms.
const PASSES: usize = 4;
const PACE: f64 = 0.7;
/// The positions of the first trial. Each chunk that has been learned from adds some.
const FIRST_TRIAL: usize = 10_000;
const TRIAL_PER_CHUNK: usize = 250;

/// See the [module](self).
pub(in crate::jobs) struct Study<G: Learnable> {
    agent: AgentFactory<G>,
    root: History<G>,
    /// The estimator, if there is one yet.
    model: Option<Model>,
    /// The chunks that are learned from, and those that are still to come.
    done: usize,
    left: usize,
    /// Where an estimator that is being learned is kept.
    file: Option<PathBuf>,
}

fn weights(model: &Model) -> Result<Network, Error> {
    let Body::Network(network) = &model.body else { return Err(makool_train::LearnError::WarmStart.into()) };
    Ok(network.clone())
}

impl<G: Learnable> Study<G> {
    /// Takes the agent's estimator, or else goes on from any in the file.
    pub fn new(agent: AgentFactory<G>, root: History<G>, file: Option<PathBuf>) -> Result<Self, Error> {
        let game = agent.game;
        let own = agent.proof_cost_model()?;
        let learns =
            own.is_none() && agent.spec.proof_cost == Source::Unnamed && !game.feature_sets().is_empty();
        let kept = file.as_deref().filter(|file| learns && file.exists());
        let model = own.or(kept.map(|file| GameModel::open(&game, Kind::Proofs, Some(file))).transpose()?);
        let all = if learns { ALL_TERMS / G::NODE_COST } else { 0 };
        // An estimator that was made in another way has no milestone, and is left as it is.
        let done = model
            .as_ref()
            .map_or(0, |own| own.model.card.learning_curve.last().map_or(all, |last| last.rows / CHUNK_ROWS));
        Ok(Study {
            agent,
            root,
            model: model.map(|own| own.model),
            done,
            left: all.saturating_sub(done),
            file,
        })
    }

    /// The positions that are worth trying for before the next term, if one is left.
    pub fn trial(&self) -> Option<usize> {
        (self.left > 0).then_some(FIRST_TRIAL + TRIAL_PER_CHUNK * self.done)
    }

    fn estimator(&self) -> Result<Option<ProofCostEstimator>, Error> {
        let Some(model) = &self.model else { return Ok(None) };
        let game = self.agent.game;
        Ok(Some(GameModel::new(&game, Kind::Proofs, model.clone(), None)?.proof_cost_estimator(&game)?))
    }

    /// A guide for each thread, with the estimator as it is now. It is refitted while they are used.
    pub fn guides(&self) -> Result<Guides<G>, Error> {
        let mut guides = self.agent.guided_by(self.estimator()?.as_ref(), rayon::current_num_threads())?;
        if let Some(model) = &self.model {
            guides.learn_from(Box::new(Refit::new(self.agent.game, &model.card, weights(model)?)));
        }
        Ok(guides)
    }

    /// Learns for a term, or until the deadline or an interruption, and keeps what it has learned.
    pub fn term(&mut self, deadline: Option<Instant>, observer: &dyn Observer) -> Result<(), Error> {
        let game = self.agent.game;
        let start = Instant::now();
        let mut estimator = self.estimator()?;
        let mut model = self.model.clone().unwrap_or_else(|| Lessons::blank_model(game, &HIDDEN, &typed()));
        let lessons = Lessons::new(game, &model.card);
        let mut online =
            Online::new(weights(&model)?, lessons.blank(), WINDOW * CHUNK_ROWS, None, self.done as u64);
        let (first, all) = (self.done, self.done + self.left);
        let end = all.min(FIRST_TERM.max(2 * first));
        observer.begin("learning a proof-cost estimator", end - first);
        while self.done < end
            && !observer.interrupted()
            && deadline.is_none_or(|deadline| Instant::now() < deadline)
        {
            let chunks = lessons.of_lines(
                &self.agent,
                estimator.as_ref(),
                &self.root,
                self.done..self.done + ROUND,
            )?;
            if chunks.is_empty() {
                self.left = 0;
                break;
            }
            chunks.iter().for_each(|chunk| online.add(chunk));
            let pace = PACE * self.left as f64 / all as f64;
            online.learn(Round { rows: PASSES * ROUND * CHUNK_ROWS, batch: CHUNK_ROWS, pace });
            estimator = Some(lessons.estimator(online.network())?);
            (self.done, self.left) = (self.done + ROUND, self.left.saturating_sub(ROUND));
            observer.advance(ROUND);
        }
        if self.done == first {
            return Ok(());
        }
        let rows = self.done * CHUNK_ROWS;
        let seconds =
            model.card.learning_curve.last().map_or(0.0, |last| last.seconds) + start.elapsed().as_secs_f64();
        model.card.learning_curve.push(Milestone { rows, seconds, ..Milestone::default() });
        model.body = Body::Network(online.network());
        if let Some(file) = &self.file {
            model.save(file)?;
            observer.note(
                format!("the estimator in {} has learned from {} rows", file.display(), grouped(rows)).into(),
            );
        }
        self.model = Some(model);
        Ok(())
    }
}
