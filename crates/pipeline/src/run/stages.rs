//! The single stages of a run, with the preset's settings.

use std::path::Path;

use makool_arena::agents::{AgentFactory, AgentSpec, Limits, Source};
use makool_arena::matches::sprt::Sprt;
use makool_arena::matches::{Match, openings};
use makool_arena::selfplay::{Generator, Label, Shard};
use makool_engine::features::Learnable;
use makool_model::matches::GameRow;
use makool_model::{Kind, Model};

use super::{Folder, Run};
use crate::data::{Data, SplitChoice};
use crate::fit::{Fitted, Task};
use crate::{Error, Method, Training};

/// A run of one game.
pub struct Stages<'a, G> {
    pub game: G,
    pub run: &'a Run<'a>,
    pub folder: &'a Folder,
}

impl<G: Learnable> Stages<'_, G> {
    /// `net` with that network, or else `alphabeta`.
    fn agent(&self, network: Option<&Path>, limits: Limits) -> Result<AgentFactory<G>, Error> {
        let model = network.map_or(Source::None, |path| Source::File(path.into()));
        Ok(AgentFactory::new(self.game, &AgentSpec::searching(model, limits))?)
    }

    /// A seed of its own for each kind of data or match in each generation.
    fn seed(&self, purpose: u32, generation: u32) -> u32 {
        self.run.seed.rotate_left(16).wrapping_add(4 * generation + purpose)
    }

    /// Makes a data set and writes it to `path`.
    pub fn generate(
        &self,
        kind: Kind,
        network: Option<&Path>,
        path: &Path,
        generation: u32,
    ) -> Result<Data, Error> {
        let effort = self.run.preset.effort(kind, network.is_some());
        let observer = self.run.observer;
        let generator = Generator {
            agent: &self.agent(network, Limits::depth(effort.depth))?,
            kind,
            features: &G::FEATURE_SETS[0],
            label: Label::Margin(Label::DEFAULT_MARGIN),
            rows: effort.rows,
            shard: Shard::WHOLE,
            seed: self.seed(kind as u32, generation),
        };
        observer.begin(&format!("self-play for {}", kind.name()), effort.rows);
        let (data_set, _) = generator.run(&|rows| observer.advance(rows))?;
        makool_frames::write(&data_set, path)?;
        Ok(Data { data_set, paths: vec![path.into()] })
    }

    fn task<'a>(&self, data: &'a Data) -> Task<'a> {
        let seed = self.run.seed.into();
        let command = self.run.command.into();
        Task { data, selection: Default::default(), split: SplitChoice::default(), seed, command }
    }

    /// Fits the network that the data are for, by Levenberg-Marquardt.
    pub fn train(&self, data: &Data, start: Option<&Model>) -> Result<Fitted, Error> {
        let preset = &self.run.preset;
        let kind = data.data_set.origin.as_ref().map(|origin| origin.kind);
        let mut training = Training::defaults(Method::Lm, kind);
        training.limits.epochs = kind.map_or(0, |kind| preset.effort(kind, start.is_some()).epochs);
        if let Some(mu) = start.and_then(|start| start.card.history.as_ref()?.epochs.last()?.step.mu) {
            training.lm.mu = training.lm.mu.min(mu);
        }
        training.hidden =
            preset.hidden.clone().filter(|_| kind == Some(Kind::Positions)).unwrap_or(training.hidden);
        self.task(data).train(&training, start, 1, self.run.observer)
    }

    /// A first value network from the hand-written evaluation's games, and then a better one
    /// from the first one's games. Where the labels are exact, the first is as good as any.
    pub fn bootstrap(&self) -> Result<Fitted, Error> {
        let folder = self.folder;
        let kind = Kind::Positions;
        if G::LONGEST.is_some() {
            return self.train(&self.generate(kind, None, &folder.data(kind.name()), 0)?, None);
        }
        let first = self.train(&self.generate(kind, None, &folder.data("first-positions"), 0)?, None)?.model;
        let path = folder.model(kind).with_file_name(format!("first-{}", kind.file_name()));
        first.save(&path)?;
        self.train(&self.generate(kind, Some(&path), &folder.data(kind.name()), 1)?, Some(&first))
    }

    /// Fits the classifier.
    pub fn classify(&self, data: &Data) -> Result<Fitted, Error> {
        self.run.observer.begin("classifying moves", 1);
        self.task(data)
            .classify(Default::default(), self.run.observer)
            .inspect(|_| self.run.observer.advance(1))
    }

    /// A match between two networks, where `None` is the hand-written evaluation.
    pub fn play(
        &self,
        networks: [Option<&Path>; 2],
        games: usize,
        limits: Limits,
        sprt: Option<Sprt>,
        generation: u32,
    ) -> Result<Vec<GameRow>, Error> {
        let observer = self.run.observer;
        let seed = self.seed(3, generation);
        let agents = [&self.agent(networks[0], limits)?, &self.agent(networks[1], limits)?];
        let openings = &openings::random(self.game, games / 2, None, seed)?;
        observer.begin(
            if sprt.is_some() { "match against the champion" } else { "match against alphabeta" },
            games,
        );
        Ok(Match { agents, openings, seed, sprt }.play(&|games| observer.advance(games))?.games)
    }
}
