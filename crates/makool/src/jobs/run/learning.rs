//! Learning by self-play: many cheap games and a short round of Levenberg-Marquardt, again and again.
//!
//! The rounds are grouped into *legs*. Each ends in a milestone, at which the network is measured and saved whole.
//! A leg starts from nothing but that file, so a run that was killed comes to the same network as one that was not.

use std::path::Path;
use std::time::Instant;

use makool_arena::grade::grade;
use makool_arena::truth::Truth;
use makool_data::text::{grouped, percent};
use makool_data::{Kind, Unobserved};
use makool_engine::features::Learnable;
use makool_model::training::{Epoch, Step, Stop, TrainingHistory};
use makool_model::{Body, ErrorRate, Milestone, Model, Network};
use makool_players::{AgentFactory, AgentSpec, GameModel, Limits, Source};
use makool_selfplay::CHUNK_ROWS;
use makool_selfplay::value::Practice;
use makool_train::kronecker::{Online, Round};

use super::preset::Goal;
use super::stages::{Stages, gain};
use crate::jobs::Error;

/// A run has about this many legs, unless they would be too long.
const LEGS: f64 = 8.0;
/// The most rounds in a leg, which is the most that a kill can lose.
const LONGEST_LEG: usize = 256;
/// A network that was given starts with steps of this length. Full ones would undo more of what it knows than a short run restores.
const WARM_PACE: f64 = 0.1;
/// The steps of the progress bar.
const BAR_STEPS: f64 = 1000.0;
/// The nodes for each move at a milestone, in the match and in the grades.
const MILESTONE_NODES: u64 = 600;
/// Keeps the seeds of the games that are learned from apart from those of every data set and match.
const PRACTICE_SEEDS: u32 = 0x5555_5555;

/// One network that is learning.
pub(super) struct Learner<'a, G: Learnable> {
    pub stages: &'a Stages<'a, G>,
    /// What it is graded on at each milestone. It never learns from them.
    pub truths: &'a [Truth<G>],
    /// The network as of the last milestone, with the record of all of them.
    pub model: Model,
}

fn network_of(model: &Model) -> Result<&Network, Error> {
    match &model.body {
        Body::Network(network) => Ok(network),
        Body::Classifier(_) | Body::Committee(_) => Err(makool_train::LearnError::WarmStart.into()),
    }
}

impl<G: Learnable> Learner<'_, G> {
    /// The rows and the seconds so far.
    fn reached(&self) -> (usize, f64) {
        self.model.card.learning_curve.last().map_or((0, 0.0), |last| (last.rows, last.seconds))
    }

    /// Goes on until the goal is reached, and gives the network. One that has no weights yet learns for a round at least.
    pub fn learn(mut self, goal: Goal) -> Result<Model, Error> {
        let Stages { game, folder, observer, .. } = *self.stages;
        if self.model.card.learning_curve.is_empty() && !network_of(&self.model)?.weights.is_empty() {
            self.reach_milestone(0, 0.0)?;
        }
        let features =
            GameModel::new(&game, Kind::Positions, self.model.clone(), None)?.feature_set(&game)?;
        let practice = Practice::new(game, features, &self.model.card);
        let (rows, seconds) = self.reached();
        if rows > 0 {
            observer.note(
                format!(
                    "the network in {} has learned from {} rows",
                    folder.checkpoint().display(),
                    grouped(rows)
                )
                .into(),
            );
        }
        observer.begin("learning by self-play", BAR_STEPS as usize);
        observer.advance((BAR_STEPS * goal.progress(rows, seconds)) as usize);
        while self.model.card.learning_curve.is_empty()
            || goal.progress(self.reached().0, self.reached().1) < 1.0
        {
            let (rows, seconds) = self.leg(&practice, goal)?;
            self.reach_milestone(rows, seconds)?;
        }
        // A run that had nothing left to learn may still have been given other truths.
        let grades = self.grades(&self.stages.folder.checkpoint())?;
        if let Some(last) = self.model.card.learning_curve.last_mut().filter(|_| !grades.is_empty()) {
            last.grades = grades;
        }
        Ok(self.model)
    }

    /// The network as it is, with one milestone that has its grades.
    pub fn graded(mut self) -> Result<Model, Error> {
        let candidate = self.stages.next.model(Kind::Positions);
        self.model.save(&candidate)?;
        let seconds = self.model.card.history.as_ref().map_or(0.0, |history| history.length().1);
        let rows = self.stages.plan.effort(Kind::Positions).rows;
        self.model.card.learning_curve =
            vec![Milestone { rows, seconds, grades: self.grades(&candidate)?, ..Milestone::default() }];
        Ok(self.model)
    }

    /// Plays and learns up to the next milestone, and gives the rows and the seconds that the run has then taken.
    fn leg(&mut self, practice: &Practice<G>, goal: Goal) -> Result<(usize, f64), Error> {
        let Stages { plan, observer, .. } = *self.stages;
        let seed = self.stages.seed(Kind::Positions);
        let start = Instant::now();
        let (mut rows, seconds_before) = self.reached();
        let seconds = || seconds_before + start.elapsed().as_secs_f64();
        let end = ((LEGS * goal.progress(rows, seconds_before)).floor() + 1.0) / LEGS;

        let first_pace = if self.model.card.recipe.warm_start.is_some() { WARM_PACE } else { 1.0 };
        let round_rows = plan.round_rows();
        let history = self.model.card.history.get_or_insert_with(|| TrainingHistory {
            method: "lm".into(),
            epochs: Vec::new(),
            best_epoch: 0,
            stop: Stop::Epochs,
        });
        let mu = history.epochs.last().and_then(|last| last.step.mu);
        let network = network_of(&self.model)?.clone();
        let mut online = Online::new(
            network,
            practice.blank(),
            plan.window_rounds * round_rows,
            mu,
            u64::from(seed) << 32 ^ rows as u64,
        );
        for rounds in 1.. {
            let before = goal.progress(rows, seconds());
            let first = rows / CHUNK_ROWS;
            let chunks =
                practice.play(online.network(), seed ^ PRACTICE_SEEDS, first..first + plan.round_chunks)?;
            chunks.iter().for_each(|chunk| online.add(chunk));
            rows += round_rows;
            let progress = goal.progress(rows, seconds());
            let is_last = progress >= end.min(1.0) || rounds == LONGEST_LEG;
            let error = |online: &Online| {
                chunks.iter().map(|chunk| online.error(chunk)).sum::<f64>() / chunks.len() as f64
            };
            let unseen_error = is_last.then(|| error(&online));
            // The steps shrink to nothing over the run, which averages out the noise of the games.
            let pace = first_pace * if before < 1.0 { 1.0 - before.midpoint(progress) } else { 1.0 };
            online.learn(Round { rows: plan.passes * round_rows, batch: plan.batch, pace });
            observer.advance((BAR_STEPS * progress) as usize - (BAR_STEPS * before) as usize);
            if is_last {
                self.record(&online, error(&online), unseen_error, seconds());
                break;
            }
        }
        Ok((rows, seconds()))
    }

    /// Takes the weights over, and adds the leg to the history as an epoch.
    fn record(&mut self, online: &Online, train: f64, validation: Option<f64>, seconds: f64) {
        self.model.body = Body::Network(online.network());
        if let Some(history) = &mut self.model.card.history {
            history.best_epoch = history.epochs.len();
            let step = Step { mu: Some(online.mu()), ..Step::default() };
            history.epochs.push(Epoch {
                epoch: history.best_epoch,
                seconds,
                train,
                validation,
                test: None,
                failures: 0,
                step,
            });
        }
    }

    /// The player of a milestone. It uses nothing but the network.
    fn player(&self, network: &Path) -> Result<AgentFactory<G>, Error> {
        let limits = Limits { nodes: Some(MILESTONE_NODES), ..Limits::default() };
        let mut spec = AgentSpec::searching(Source::File(network.into()), limits);
        (spec.classifier, spec.estimator) = (Source::None, Source::None);
        Ok(AgentFactory::new(self.stages.game, &spec)?)
    }

    fn grades(&self, network: &Path) -> Result<Vec<ErrorRate>, Error> {
        let player = self.player(network)?;
        let rate = |truth| {
            let grade = grade(&player, truth, 0, &Unobserved)?;
            Ok(ErrorRate { name: grade.name, error_rate: grade.error_rate })
        };
        self.truths.iter().map(rate).collect()
    }

    /// Measures the network, and saves it as the one to go on from.
    fn reach_milestone(&mut self, rows: usize, seconds: f64) -> Result<(), Error> {
        let Stages { plan, folder, next, observer, .. } = *self.stages;
        let candidate = next.model(Kind::Positions);
        self.model.save(&candidate)?;
        let mut milestone =
            Milestone { rows, seconds, grades: self.grades(&candidate)?, ..Milestone::default() };
        if self.model.card.learning_curve.is_empty() {
            // The first network of an earlier run is no yardstick for this one's checkpoints.
            let _ = std::fs::remove_file(folder.checkpoint());
            self.model.save(&folder.first_milestone())?;
        } else {
            let agents = [&self.player(&candidate)?, &self.player(&folder.first_milestone())?];
            milestone.gain =
                gain(&self.stages.play(agents, plan.milestone_games, Kind::Positions, &Unobserved)?);
        }
        let errors =
            milestone.error_rate().map(|rate| format!(", errors {}", percent(rate))).unwrap_or_default();
        observer.status(&format!("{} rows, Elo {:+.0}{errors}", grouped(rows), milestone.gain.elo));
        self.model.card.learning_curve.push(milestone);
        Ok(self.model.save(&folder.checkpoint())?)
    }
}
