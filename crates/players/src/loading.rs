//! Which models an agent's spec stands for.

use makool_data::Kind;
use makool_engine::features::Learnable;
use makool_model::Model;

use crate::spec::Strategy;
use crate::{AgentSpec, GameModel, PlayerError, Source};

/// The models of one agent.
#[derive(Default)]
pub struct Models {
    pub value: Option<GameModel>,
    pub moves: Option<GameModel>,
    pub cutoffs: Option<GameModel>,
    pub estimator: Option<GameModel>,
}

impl Models {
    /// Those that the spec names and, for `net`, the usual ones for what it leaves open.
    pub fn load<G: Learnable>(game: &G, spec: &AgentSpec) -> Result<Models, PlayerError> {
        let open = |kind, source: &Source| match source {
            Source::Unnamed | Source::None => Ok(None),
            Source::Shipped => GameModel::open(game, kind, None).map(Some),
            Source::File(path) => GameModel::open(game, kind, Some(path)).map(Some),
        };
        let mut models = Models {
            value: open(Kind::Positions, &spec.model)?,
            estimator: open(Kind::Resources, &spec.estimator)?,
            ..Models::default()
        };
        let asks_for_ordering =
            matches!(spec.strategy, Strategy::Search(options) if options.order_from.is_some());
        match &spec.classifier {
            Source::File(path) => {
                let model = Model::load(path)?;
                if model.kind() == Some(Kind::Cutoffs) && spec.is_full_search() {
                    models.cutoffs = Some(GameModel::new(game, Kind::Cutoffs, model, Some(path))?);
                } else {
                    models.moves = Some(GameModel::new(game, Kind::Moves, model, Some(path))?);
                }
            }
            // For `net`, the shipped classifier is the one that gains, unless ordering is asked for too.
            Source::Shipped if spec.is_net() && !asks_for_ordering && G::LONGEST.is_none() => {
                models.cutoffs = open(Kind::Cutoffs, &Source::Shipped)?;
            }
            source => models.moves = open(Kind::Moves, source)?,
        }
        if spec.is_net() && spec.classifier != Source::None && models.cutoffs.is_none() {
            models.cutoffs = models.usual(game, Kind::Cutoffs);
        }
        if spec.is_net() && spec.estimator == Source::Unnamed {
            models.estimator = models.usual(game, Kind::Resources);
        }
        Ok(models)
    }

    /// The shipped model of that kind, or else one that was made with the value network and lies beside it.
    fn usual<G: Learnable>(&self, game: &G, kind: Kind) -> Option<GameModel> {
        GameModel::open(game, kind, None).ok().or_else(|| self.value.as_ref()?.sibling(game, kind))
    }

    /// `key=#hash` for each.
    pub fn hashes(&self) -> Vec<String> {
        let keyed = [
            ("model", &self.value),
            ("classifier", &self.moves),
            ("cutoffs", &self.cutoffs),
            ("estimator", &self.estimator),
        ];
        keyed
            .into_iter()
            .filter_map(|(key, model)| Some(format!("{key}=#{}", model.as_ref()?.model.hash())))
            .collect()
    }
}
