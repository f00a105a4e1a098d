//! The single stages of a run, with the preset's settings.

use std::path::Path;

use makool_arena::truth::Truth;
use makool_arena::{Elo, GameRow, Match, elo, openings};
use makool_data::{DataSet, Kind, Observer};
use makool_engine::features::{FeatureSet, Learnable};
use makool_model::{Fitting, Gain, Model};
use makool_players::{AgentFactory, AgentSpec, GameModel, Limits, Source};
use makool_selfplay::{Effort, Request, learned};
use makool_solve::tables::{self, EndgameFile};
use makool_train::Training;

use super::learning::Learner;
use super::{Folder, Pipeline, Plan};
use crate::jobs::assess::assess_on;
use crate::jobs::data::Data;
use crate::jobs::fit::{self, Fitted};
use crate::jobs::{Error, estimate};

/// The estimator is tried on one search for this many of its rows.
const ROWS_PER_TRIAL: usize = 50;

/// A run of one game.
pub(crate) struct Stages<'a, G> {
    pub game: G,
    pub options: &'a Pipeline,
    pub plan: &'a Plan,
    pub observer: &'a dyn Observer,
    pub folder: &'a Folder,
    /// Where the files wait that will replace those of `folder`.
    pub next: &'a Folder,
}

impl<G: Learnable> Stages<'_, G> {
    /// `net` with that network, or else `alphabeta`.
    fn agent(&self, network: Option<&Path>, limits: Limits) -> Result<AgentFactory<G>, Error> {
        let model = network.map_or(Source::None, |path| Source::File(path.into()));
        let mut spec = AgentSpec::searching(model, limits);
        // Only shipped models may help, since any beside the network are those of an earlier run.
        spec.estimator = Source::None;
        if GameModel::open(&self.game, Kind::Cutoffs, None).is_err() {
            spec.classifier = Source::None;
        }
        Ok(AgentFactory::new(self.game, &spec)?)
    }

    /// A seed of its own for each kind of data.
    pub(super) fn seed(&self, kind: Kind) -> u32 {
        self.options.seed.rotate_left(16).wrapping_add(kind as u32)
    }

    /// Makes the data set of that kind from the games of a value network, or else of `alphabeta`. Its file comes
    /// into place with the next models, and its rows are kept in compact form.
    pub fn generate(
        &self,
        kind: Kind,
        network: Option<&Path>,
        features: &'static FeatureSet<G>,
    ) -> Result<Data, Error> {
        let Effort { rows, depth, .. } = self.plan.effort(kind);
        let agent = self.agent(network, Limits::depth(depth))?;
        let request = Request::new(kind, features, rows, self.seed(kind));
        let mut data_set = DataSet::default();
        makool_formats::write_batches(&self.next.data(kind), |sink| {
            makool_selfplay::generate(&agent, &request, self.observer, &mut |mut batch| {
                sink(&batch)?;
                batch.compact();
                data_set.append(batch).map_err(Error::from)
            })
        })?;
        Ok(Data { data_set, paths: vec![self.folder.data(kind)], ..Data::default() })
    }

    /// Fits the model of that kind: a network by Levenberg-Marquardt, or a classifier.
    pub fn fit(&self, kind: Kind, data: &Data, start: Option<&Model>) -> Result<Fitted, Error> {
        let mut task = fit::task(data, self.options.seed.into(), self.options.command.clone());
        task.rates_inputs = true;
        let mut training = Training { epochs: Some(self.plan.effort(kind).epochs), ..Training::default() };
        if kind == Kind::Positions {
            training.hidden = start.is_none().then(|| self.plan.hidden.clone());
            training.activation = start.is_none().then_some(self.plan.activation);
        }
        Ok(match learned(kind).fitting() {
            Fitting::Classifier => task.classify(Default::default(), self.observer)?,
            Fitting::Network(_) => task.train(&training, start, self.observer)?,
        })
    }

    /// The finished value network, with its figures on rows that it has not learned from.
    pub fn value_network(
        &self,
        start: Model,
        features: &'static FeatureSet<G>,
        truths: &[Truth<G>],
    ) -> Result<Fitted, Error> {
        let kind = Kind::Positions;
        if G::LONGEST.is_some() {
            let given = self.options.model.is_some().then_some(&start);
            let mut fitted = self.fit(kind, &self.generate(kind, None, features)?, given)?;
            if !truths.is_empty() {
                fitted.model = Learner { stages: self, truths, model: fitted.model }.graded()?;
            }
            return Ok(fitted);
        }
        let mut model = Learner { stages: self, truths, model: start }.learn(self.plan.goal)?;
        let data = self.generate(kind, Some(&self.folder.checkpoint()), features)?;
        data.become_test_rows(&mut model.card)?;
        let (assessment, _) = assess_on(&model, &data, kind.model())?;
        Ok(Fitted::new(model, assessment))
    }

    /// Builds the largest endgame table within the plan, unless the game has none or a larger one is there.
    pub(crate) fn build_table(&self) -> Result<(), Error> {
        let Ok(tables) = tables::of(self.game) else { return Ok(()) };
        let path = self.folder.table();
        let seeds = tables.seeds_within(self.plan.table_positions);
        if !EndgameFile::open(&path).is_ok_and(|file| file.seeds >= seeds && tables.oracle(file).is_ok()) {
            tables.build(seeds, &path, self.observer)?;
        }
        Ok(())
    }

    /// The spec of the run's own player, with its models in that folder.
    fn own_spec(folder: &Folder, uses_cutoffs: bool, limits: Limits) -> AgentSpec {
        let mut spec = AgentSpec::searching(Source::File(folder.model(Kind::Positions)), limits);
        spec.classifier = if uses_cutoffs { Source::File(folder.model(Kind::Cutoffs)) } else { Source::None };
        spec
    }

    /// What the next cutoff classifier brings the next network's search, at equal time.
    pub(crate) fn cutoffs_gain(&self) -> Result<Gain, Error> {
        let Plan { trial_games, trial_limits, .. } = *self.plan;
        let player = |uses_cutoffs| {
            AgentFactory::new(self.game, &Self::own_spec(self.next, uses_cutoffs, trial_limits))
        };
        self.observer.begin("trying the cutoff classifier", trial_games);
        Ok(gain(&self.play([&player(true)?, &player(false)?], trial_games, Kind::Cutoffs, self.observer)?))
    }

    /// Sets the next estimator's intervals by real searches of the run's player.
    pub(crate) fn calibrate_estimator(&self, uses_cutoffs: bool) -> Result<(), Error> {
        let kind = Kind::Resources;
        let mut player =
            AgentFactory::new(self.game, &Self::own_spec(self.next, uses_cutoffs, Limits::default()))?;
        let trials = self.plan.effort(kind).rows / ROWS_PER_TRIAL;
        estimate::calibrate(&mut player, &self.next.model(kind), trials, self.seed(kind), self.observer)
    }

    /// The match of the run's player against the hand-written evaluation.
    pub(crate) fn closing_match(&self, uses_cutoffs: bool) -> Result<Vec<GameRow>, Error> {
        let Plan { games, limits, .. } = *self.plan;
        let mut learned = AgentFactory::new(self.game, &Self::own_spec(self.next, uses_cutoffs, limits))?;
        // The games name its files by the places that they are about to have.
        learned.spec = Self::own_spec(self.folder, uses_cutoffs, limits);
        self.observer.begin("match against alphabeta", games);
        self.play([&learned, &self.agent(None, limits)?], games, Kind::Moves, self.observer)
    }

    /// A match from random openings, which differ with the `kind`.
    pub(super) fn play(
        &self,
        agents: [&AgentFactory<G>; 2],
        games: usize,
        kind: Kind,
        observer: &dyn Observer,
    ) -> Result<Vec<GameRow>, Error> {
        // The complement is far from the seeds of any data.
        let seed = !self.seed(kind);
        let openings = &openings::at_most(self.game, games / 2, seed)?;
        Ok(Match { agents, openings, seed, sprt: None }.play(observer)?.games)
    }
}

/// How much stronger the first agent of a match is.
pub(super) fn gain(games: &[GameRow]) -> Gain {
    let Elo { elo, elo_low, elo_high, .. } = elo::summary(games).elo;
    Gain { elo, elo_low, elo_high }
}
