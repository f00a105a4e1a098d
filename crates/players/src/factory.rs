//! An agent's spec with its files loaded.

use makool_data::Kind;
use makool_engine::Knowledge;
use makool_engine::features::Learnable;
use makool_solve::tables::{self, EndgameFile};
use makool_work::{Observer, rng_for};

use crate::agents::{Blundering, Greedy, Hybrid, Mcts, Random, TextbookAgent};
use crate::estimator::Estimator;
use crate::spec::Strategy;
use crate::uci::UciEngine;
use crate::{Agent, AgentSpec, GameModel, Limits, PlayerError, Searcher, Source};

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
fn variant<G: Learnable>(name: &str) -> Result<usize, PlayerError> {
    G::VARIANTS.iter().position(|known| *known == name).ok_or_else(|| {
        let known = [&["baseline"], G::VARIANTS].concat().join(", ");
        PlayerError::UnknownVariant { game: G::NAME, name: name.into(), known }
    })
}

impl<G: Learnable> AgentFactory<G> {
    /// Loads and checks every file that the spec names.
    pub fn new(game: G, spec: &AgentSpec) -> Result<Self, PlayerError> {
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
                table: table.map(|file| tables::of(game)?.oracle(file)).transpose()?,
                classifier: classifier.map(|model| model.classifier(&game, value.as_ref())).transpose()?,
            },
            estimator: estimator.as_ref().map(Estimator::new).transpose()?,
            value,
        })
    }

    /// The agent of that spec. Without one it is `net`, or `alphabeta` where no shipped model covers the rules.
    pub fn or_strongest(
        game: G,
        spec: Option<&AgentSpec>,
        observer: &dyn Observer,
    ) -> Result<Self, PlayerError> {
        if let Some(spec) = spec {
            return AgentFactory::new(game, spec);
        }
        let searching = |model| AgentFactory::new(game, &AgentSpec::searching(model, Limits::default()));
        match searching(Source::Shipped) {
            Err(PlayerError::NotShipped { .. }) => {
                observer.note(format!("no shipped model covers {game}, so the agent is alphabeta").into());
                searching(Source::None)
            }
            loaded => loaded,
        }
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
        let Strategy::Search(options) = self.spec.strategy else { return None };
        Some(Searcher::new(self.knowledge.clone(), self.estimator.clone(), options, self.limits()))
    }

    /// A new agent. Fails only for an outside engine that does not start.
    pub fn agent(&self) -> Result<Box<dyn Agent<G>>, PlayerError> {
        let knowledge = self.knowledge.clone();
        let rng = rng_for(0, 0);
        let agent: Box<dyn Agent<G>> = match &self.spec.strategy {
            Strategy::Random => Box::new(Random(rng)),
            Strategy::Greedy(cost) => Box::new(Greedy { cost: *cost, value: knowledge.value }),
            Strategy::Textbook(method) => Box::new(TextbookAgent { method: *method, knowledge }),
            Strategy::Search(options) => {
                Box::new(Searcher::new(knowledge, self.estimator.clone(), *options, self.limits()))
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
