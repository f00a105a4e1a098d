//! An agent's spec with its files loaded.

use makool_engine::Knowledge;
use makool_engine::features::Learnable;
use makool_model::Kind;

use super::hybrid::Hybrid;
use super::mcts::Mcts;
use super::outside::UciEngine;
use super::plain::{Blundering, Greedy, Random, TextbookAgent};
use super::spec::Strategy;
use super::{Agent, AgentSpec, Limits, Searcher, Source};
use crate::estimator::Estimator;
use crate::models::GameModel;
use crate::tables::EndgameFile;
use crate::{ArenaError, rng_for};

/// Makes agents of one spec for one game.
#[derive(Clone)]
pub struct AgentFactory<G: Learnable> {
    /// The rules.
    pub game: G,
    /// As it was named.
    pub spec: AgentSpec,
    /// Its network, table and classifier.
    pub knowledge: Knowledge<G>,
    /// The model behind its network.
    pub value: Option<GameModel>,
    /// Its resource estimator.
    pub estimator: Option<Estimator>,
    /// `key=#hash` for each file that it uses.
    hashes: Vec<String>,
}

/// The place of a hand-written evaluation among the game's variants.
fn variant<G: Learnable>(name: &str) -> Result<usize, ArenaError> {
    G::VARIANTS.iter().position(|known| *known == name).ok_or_else(|| {
        let known = [&["baseline"], G::VARIANTS].concat().join(", ");
        ArenaError::UnknownVariant { game: G::NAME, name: name.into(), known }
    })
}

impl<G: Learnable> AgentFactory<G> {
    /// Loads and checks every file that the spec names.
    pub fn new(game: G, spec: &AgentSpec) -> Result<Self, ArenaError> {
        let open = |kind, source: &Source| match source {
            Source::Unnamed | Source::None => Ok(None),
            Source::Shipped => GameModel::open(&game, kind, None).map(Some),
            Source::File(path) => GameModel::open(&game, kind, Some(path)).map(Some),
        };
        let value = open(Kind::Positions, &spec.model)?;
        let classifier = open(Kind::Moves, &spec.classifier)?;
        let estimator = open(Kind::Resources, &spec.estimator)?;
        let table = if let Source::File(path) = &spec.tables { Some(EndgameFile::open(path)?) } else { None };

        let models = [("model", &value), ("classifier", &classifier), ("estimator", &estimator)];
        let hashes = models
            .into_iter()
            .filter_map(|(key, model)| Some(format!("{key}=#{}", model.as_ref()?.model.hash())));
        Ok(AgentFactory {
            game,
            spec: spec.clone(),
            hashes: hashes
                .chain(table.as_ref().map(|table| format!("tables=#{}", table.checksum())))
                .collect(),
            knowledge: Knowledge {
                value: value.as_ref().map(|model| model.evaluator(&game)).transpose()?,
                variant: spec.variant.as_deref().map(variant::<G>).transpose()?,
                table: table.map(|table| table.oracle(game)).transpose()?,
                classifier: classifier.map(|model| model.classifier(&game, value.as_ref())).transpose()?,
            },
            estimator: estimator.as_ref().map(Estimator::new).transpose()?,
            value,
        })
    }

    /// The limits for a move.
    pub fn limits(&self) -> Limits {
        self.spec.limits_in_play()
    }

    /// The agent with every option spelled out, and hashes in place of files.
    pub fn in_full(&self) -> String {
        self.spec.in_full(&self.hashes)
    }

    /// A new agent, if it is one that does the full search.
    pub fn searcher(&self) -> Option<Searcher<G>> {
        let Strategy::Search(tuning) = self.spec.style else { return None };
        Some(Searcher::new(self.knowledge.clone(), self.estimator.clone(), tuning, self.limits()))
    }

    /// A new agent. Fails only for an outside engine that does not start.
    pub fn agent(&self) -> Result<Box<dyn Agent<G>>, ArenaError> {
        let knowledge = self.knowledge.clone();
        let rng = rng_for(0, 0);
        let agent: Box<dyn Agent<G>> = match &self.spec.style {
            Strategy::Random => Box::new(Random(rng)),
            Strategy::Greedy(cost) => Box::new(Greedy { cost: *cost, value: knowledge.value }),
            Strategy::Textbook(method) => Box::new(TextbookAgent { method: *method, knowledge }),
            Strategy::Search(tuning) => {
                Box::new(Searcher::new(knowledge, self.estimator.clone(), *tuning, self.limits()))
            }
            Strategy::Hybrid => Box::new(Hybrid::new(knowledge, rng)),
            Strategy::Mcts => Box::new(Mcts { table: knowledge.table, rng }),
            Strategy::UciEngine(launch) => Box::new(UciEngine::start(launch.clone())?),
        };
        Ok(match self.spec.blunder {
            0.0 => agent,
            blunder => Box::new(Blundering { agent, blunder, chance: Random(rng_for(0, 1)) }),
        })
    }
}
