//! The list of the learned models, and what each says about its rows.

use makool_data::{DataSet, Kind, Origin};
use makool_engine::features::{Feature, Learnable};
use makool_model::LearnedModel;
use makool_players::{AgentFactory, GameModel};

use crate::{Recorder, Request, SelfPlayError};

/// Evaluates an expression with a name bound to the model of a [`Kind`]. This is the list of the models.
macro_rules! with_model {
    ($kind:expr, |$model:ident| $body:expr) => {
        with_model!($kind, $model, $body;
            Positions => crate::value::Value,
            Moves => crate::move_classifier::Moves,
            Resources => crate::estimator::Resources,
            Cutoffs => crate::cutoffs::Cutoffs,
            Proofs => crate::proof_cost::Proofs
        )
    };
    ($kind:expr, $model:ident, $body:expr; $($variant:ident => $module:path),*) => {
        match $kind {
            $(Kind::$variant => {
                use $module as $model;
                $body
            })*
        }
    };
}
pub(crate) use with_model;

/// How the rows of that kind are fitted and measured.
pub fn learned(kind: Kind) -> &'static dyn LearnedModel {
    with_model!(kind, |M| &M)
}

/// Whether the game has any use for the model of that kind.
pub fn suits<G: Learnable>(kind: Kind) -> bool {
    with_model!(kind, |M| M::suits::<G>())
}

/// The work that a run does for the model of that kind.
pub fn effort<G: Learnable>(game: &G, kind: Kind, size: Size) -> Effort {
    with_model!(kind, |M| M::effort(game, size))
}

/// The features that a model of that kind takes, for a data set that holds little more than positions.
pub fn describe<G: Learnable>(
    game: G,
    kind: Kind,
    model: &GameModel,
    rows: &DataSet,
) -> Result<DataSet, SelfPlayError> {
    with_model!(kind, |M| M::describe(game, model, rows))
}

/// How much work a run of the pipeline does for a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Seconds: too little to learn much.
    Smoke,
    /// A minute or so.
    Quick,
}

/// The size of one data set, and of the fit to it.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Its rows.
    pub rows: usize,
    /// The depth of its searches.
    pub depth: u8,
    /// The most epochs of a network.
    pub epochs: usize,
}

/// How a learned model gets its rows from any game.
pub(crate) trait GameRows {
    /// The rows that are made from one seed.
    const CHUNK_ROWS: usize = 1024;

    /// Whether the game has any use for the model.
    fn suits<G: Learnable>() -> bool {
        true
    }

    /// The work of a run. The depth of a quick one is also the default for any data set.
    fn effort<G: Learnable>(game: &G, size: Size) -> Effort;

    /// The name and the columns of the feature set of that name, or else of the default one.
    fn features<G: Learnable>(
        game: &G,
        name: Option<&str>,
    ) -> Result<(&'static str, Vec<Feature>), SelfPlayError>;

    /// Plays and labels the rows, with this agent.
    fn recorder<G: Learnable>(
        agent: AgentFactory<G>,
        request: &Request<G>,
    ) -> Result<Recorder<'static>, SelfPlayError>;

    /// Adds what else the rows depend on to their origin, which names the agent's network.
    fn complete_origin<G: Learnable>(_origin: &mut Origin, _request: &Request<G>) {}

    /// The features that `model` takes, for a data set that holds little more than positions.
    fn describe<G: Learnable>(game: G, model: &GameModel, rows: &DataSet) -> Result<DataSet, SelfPlayError>;
}
