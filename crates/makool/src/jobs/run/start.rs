//! The value network that a run starts from.

use makool_data::Kind;
use makool_data::text::grouped;
use makool_engine::features::Learnable;
use makool_model::{Body, Card, Model};
use makool_players::GameModel;
use makool_selfplay::learned;
use makool_selfplay::value::blank_model;
use makool_train::{Setup, Training};

use super::Stages;
use crate::jobs::Error;

/// What a row of a data set takes in training, in bytes, for each of its columns.
const CELL_BYTES: usize = 16;

impl<G: Learnable> Stages<'_, G> {
    /// The network that the options name, or else one without weights. Its card is that of this run.
    pub(super) fn start(&self) -> Result<Model, Error> {
        let Stages { game, options, plan, .. } = *self;
        let (mut model, warm_start) = match &options.model {
            Some(path) => {
                let given = GameModel::open(&game, Kind::Positions, Some(path))?;
                given.evaluator(&game)?;
                let hash = given.model.hash();
                (given.model, Some(hash))
            }
            None => (blank_model(game, options.feature_set(&game)?, &plan.hidden, plan.activation), None),
        };
        self.check_memory(&model)?;
        let Card { origin, coding, .. } = model.card;
        model.card = Card::bare(origin.expect("a game's model has an origin"), coding, &options.command);
        model.card.recipe.seed = options.seed.into();
        model.card.recipe.warm_start = warm_start;
        Ok(model)
    }

    /// Fails if the network, or the rows that are held at one time, cannot fit.
    fn check_memory(&self, model: &Model) -> Result<(), Error> {
        let rows =
            self.plan.effort(Kind::Positions).rows.max(self.plan.window_rounds * self.plan.round_rows());
        let needed = rows as f64 * (CELL_BYTES * model.card.coding.inputs.len()) as f64;
        let free = makool_data::free_bytes();
        if needed > free && G::LONGEST.is_some() {
            return Err(Error::TooManyRows { what: format!("{} rows", grouped(rows)), needed, free });
        }
        let Body::Network(network) = &model.body else { return Ok(()) };
        Ok(Setup::new(&Training::default(), Some(learned(Kind::Positions)))
            .check_memory(&network.sizes, rows)?)
    }
}
