//! The resource estimator: the nodes that a search will take.

mod figures;
mod labels;
mod predictor;
mod trial;

use makool_data::text::significant;
use makool_data::{DataError, DataSet, Field};
use makool_engine::MAX_DEPTH;
use makool_engine::cost::{self, CostFeatures};
use makool_engine::features::{Feature, Learnable};
use makool_model::assessment::Assessment;
use makool_model::{Activation, Body, Division, Fitting, LearnedModel, Model};
use makool_players::{AgentFactory, GameModel};
pub use predictor::{CostEstimate, CostPredictor};
pub use trial::Trial;

use crate::rows::positions;
use crate::{Effort, GameRows, Recorder, Request, RowWriter, SelfPlayError, Size, shallow_depth};

/// The natural logarithm of the nodes of all iterations up to the depth.
const LN_NODES: Field<f64> = Field::new("ln_nodes");
/// What the search filled of its transposition table, for each node.
const BYTES_PER_NODE: Field<f64> = Field::new("bytes_per_node");
/// The feature that holds the depth of the search.
const DEPTH: Field<f64> = Field::new("depth");
/// The feature that says whether earlier iterations are known.
const WARM: Field<f64> = Field::new("warm");
/// The features that hold their costs, from the latest back.
const EARLIER: [Field<f64>; 3] =
    [Field::new("ln_nodes_back_1"), Field::new("ln_nodes_back_2"), Field::new("ln_nodes_back_3")];

/// See the [module](self).
pub(crate) struct Resources;

impl GameRows for Resources {
    fn effort<G: Learnable>(game: &G, size: Size) -> Effort {
        match size {
            Size::Smoke => Effort { rows: 3000, depth: 2 * shallow_depth(game), epochs: 5 },
            Size::Quick => {
                Effort { rows: 40_000 / game.row_cost(), depth: 2 * game.usual_depth(), epochs: 60 }
            }
        }
    }

    fn features<G: Learnable>(_: &G, _: Option<&str>) -> Result<(&'static str, Vec<Feature>), SelfPlayError> {
        Ok((cost::NAME, cost::columns()))
    }

    fn recorder<G: Learnable>(
        agent: AgentFactory<G>,
        _: &Request<G>,
    ) -> Result<Recorder<'static>, SelfPlayError> {
        labels::recorder(agent)
    }

    /// Each row is about a cold search to the depth in its column `depth`.
    fn describe<G: Learnable>(game: G, model: &GameModel, rows: &DataSet) -> Result<DataSet, SelfPlayError> {
        let mut evaluator = model.companion(&game, None)?;
        let mut writer = RowWriter::default();
        let is_learned = evaluator.is_some();
        let columns = cost::columns();
        for (row, (text, position)) in positions(&game, rows)?.into_iter().enumerate() {
            let depth =
                rows.numeric(DEPTH)?.number(row).filter(|depth| (1.0..=MAX_DEPTH.into()).contains(depth));
            let Some(depth) = depth else {
                let reason = format!("the depth must be from 1 to {MAX_DEPTH}");
                return Err(SelfPlayError::BadRow { row: row + 1, reason });
            };
            let features = CostFeatures::new(&game, &position, &mut evaluator, is_learned);
            writer.start_row(text);
            writer.features(&columns, |row| features.write::<()>(depth as u8, &[], row));
        }
        Ok(writer.into_data_set())
    }
}

impl LearnedModel for Resources {
    fn target(&self) -> &'static str {
        LN_NODES.name
    }

    fn fitting(&self) -> Fitting {
        Fitting::Network(Activation::Linear)
    }

    fn calibrate(&self, model: &mut Model, rows: &DataSet, division: &Division) -> Result<(), DataError> {
        match model.body {
            Body::Network(_) => figures::calibrate(model, rows, division),
            Body::Classifier(_) | Body::Committee(_) => Ok(()),
        }
    }

    fn add_figures(
        &self,
        assessment: &mut Assessment,
        model: &Model,
        rows: &DataSet,
        division: &Division,
    ) -> Result<(), DataError> {
        let Some(regression) = assessment.regressions.first_mut() else { return Ok(()) };
        figures::add_figures(regression, model, rows, &division.by_part())
    }

    fn headline(&self, assessment: &Assessment) -> Option<String> {
        let cost = assessment.regressions.first()?.parts.test.cost.as_ref()?;
        let [error, baseline] = [cost.log_error, cost.baseline_log_error].map(significant);
        Some(format!("warm R {:.3}; error {error}, its baseline {baseline}", cost.warm_r))
    }
}
