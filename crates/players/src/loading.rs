//! Which models an agent's spec stands for.

use makool_data::Kind;
use makool_model::{Gain, Model};

use crate::models::AnyRules;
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
    /// Those that the spec names and, for `net`, the usual ones for what it leaves open. `is_selective` says
    /// whether the game is so large that searches reduce moves.
    pub fn load(game: &dyn AnyRules, is_selective: bool, spec: &AgentSpec) -> Result<Models, PlayerError> {
        let open = |kind, source: &Source| GameModel::named(game, kind, source);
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
            // For `net`, `shipped` means the cutoff classifier, unless the spec also asks for move ordering.
            Source::Shipped if spec.is_net() && !asks_for_ordering && is_selective => {
                models.cutoffs = open(Kind::Cutoffs, &Source::Shipped)?;
            }
            source => models.moves = open(Kind::Moves, source)?,
        }
        if spec.is_net() && spec.classifier != Source::None && models.cutoffs.is_none() {
            let gains = |cutoffs: &GameModel| cutoffs.model.card.gain.is_none_or(Gain::is_shown);
            models.cutoffs = models.usual(game, Kind::Cutoffs).filter(gains);
        }
        if spec.is_net() && spec.estimator == Source::Unnamed {
            models.estimator = models.usual(game, Kind::Resources);
        }
        Ok(models)
    }

    /// The shipped model of that kind, or else one that was made with the value network and lies beside it.
    fn usual(&self, game: &dyn AnyRules, kind: Kind) -> Option<GameModel> {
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
