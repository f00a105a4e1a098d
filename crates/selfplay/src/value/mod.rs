//! The value network: the mover's expected result in a position.

mod labels;
mod practice;
mod winners;

use makool_data::text::percent;
use makool_data::{Column, DataError, DataSet, Field, Kind, Origin};
use makool_engine::features::{Feature, FeatureSet, Learnable};
use makool_model::assessment::Assessment;
use makool_model::{
    Activation, Body, Card, Division, Fitting, LearnedModel, MethodFamily, Model, Network, Range,
    TrainingDefaults,
};
use makool_players::{AgentFactory, GameModel};
pub use practice::{Practice, blank_model};

use crate::rows::{positions, schema};
use crate::{
    Effort, GameRows, Recorder, Request, RowWriter, SelfPlayError, Size, encoder, feature_set, shallow_depth,
};

/// How many seeds or pieces the mover is ahead.
const LEAD: Field<i64> = Field::new("lead");
/// The expected result by the agent's search.
const SCORE: Field<f64> = Field::new("score");
/// How the game ended for the mover: 1, 0 or -1.
const RESULT: Field<i64> = Field::new("result");
/// The mix of the two that is learned.
const TARGET: Field<f64> = Field::new("target");

/// See the [module](self).
pub(crate) struct Value;

impl GameRows for Value {
    const CHUNK_ROWS: usize = 2048;

    fn effort<G: Learnable>(game: &G, size: Size) -> Effort {
        match size {
            Size::Smoke => Effort { rows: 20_000, depth: shallow_depth(game), epochs: 5 },
            Size::Quick => {
                Effort { rows: 100_000 / game.row_cost(), depth: game.usual_depth() * 3 / 4, epochs: 6 }
            }
        }
    }

    fn features<G: Learnable>(
        game: &G,
        name: Option<&str>,
    ) -> Result<(&'static str, Vec<Feature>), SelfPlayError> {
        let set = feature_set(game, name)?;
        Ok((set.name, set.columns(game)))
    }

    fn recorder<G: Learnable>(
        agent: AgentFactory<G>,
        request: &Request<G>,
    ) -> Result<Recorder<'static>, SelfPlayError> {
        labels::recorder(agent, request.features)
    }

    /// The features need no network, so the games of any agents can be mixed.
    fn complete_origin<G: Learnable>(origin: &mut Origin, _: &Request<G>) {
        origin.network = None;
    }

    fn describe<G: Learnable>(game: G, model: &GameModel, rows: &DataSet) -> Result<DataSet, SelfPlayError> {
        features_of(game, model.feature_set(&game)?, rows)
    }
}

impl LearnedModel for Value {
    fn target(&self) -> &'static str {
        TARGET.name
    }

    fn fitting(&self) -> Fitting {
        Fitting::Network(Activation::Tanh)
    }

    fn claims(&self, targets: &[&str], as_classes: bool) -> bool {
        !as_classes && [[TARGET.name], [SCORE.name], [RESULT.name]].iter().any(|own| own == targets)
    }

    fn target_range(&self) -> Option<Range> {
        Some(Range::UNIT)
    }

    /// The network is wide, unless its exact matrix has to be formed.
    fn defaults(&self, family: MethodFamily) -> TrainingDefaults {
        let wide = TrainingDefaults {
            hidden: &[64, 16],
            activation: Activation::Screlu,
            decay: 3.0,
            epochs: 10,
            max_fail: 3,
        };
        match family {
            MethodFamily::Lm => wide,
            MethodFamily::ExactLm => {
                TrainingDefaults { hidden: &[16, 16], activation: Activation::Isru, epochs: 20, ..wide }
            }
            MethodFamily::FirstOrder => TrainingDefaults { epochs: 40, max_fail: 6, ..wide },
        }
    }

    fn add_figures(
        &self,
        assessment: &mut Assessment,
        _: &Model,
        rows: &DataSet,
        division: &Division,
    ) -> Result<(), DataError> {
        if let Some(regression) = assessment.regressions.first() {
            assessment.classification = winners::winners(regression, rows, &division.by_part());
        }
        Ok(())
    }

    fn headline(&self, assessment: &Assessment) -> Option<String> {
        let winner = assessment.classification.as_ref()?;
        Some(format!(
            "R {:.3}; names the winner {} of the time, a count of material {}",
            assessment.regressions.first()?.parts.test.r,
            percent(winner.parts.test.accuracy),
            percent(winner.seed_count.as_ref()?.test.accuracy)
        ))
    }
}

/// The card of a network on the unscaled inputs of `set`. `source` says where it is from.
fn card<G: Learnable>(game: G, set: &FeatureSet<G>, source: &str) -> Card {
    encoder::card(game, Kind::Positions, (set.name, set.columns(&game)), source)
}

/// The model for a network that was trained elsewhere, on the unscaled inputs of `set`: an input
/// for each level of each one-hot column, and then the numbers. `source` says where it is from.
pub fn adopt<G: Learnable>(
    game: G,
    set: &FeatureSet<G>,
    network: Network,
    source: &str,
) -> Result<Model, SelfPlayError> {
    let card = card(game, set, source);
    let coding = &card.coding;
    let fault = match network.sizes[..] {
        [inputs, ..] if inputs != coding.width() => {
            format!("it has {inputs} inputs, and the features {} have {}", set.name, coding.width())
        }
        [_, _, .., 1] if network.activation == Activation::Linear => "its hidden units are linear".into(),
        [_, _, .., 1] if !matches!(network.output, Activation::Tanh | Activation::Linear) => {
            "its output must be tanh or linear".into()
        }
        [_, _, .., 1] if network.weights.len() != network.weight_count() || network.sizes.contains(&0) => {
            "its layers do not fit together".into()
        }
        [_, _, .., 1] if network.weights.iter().all(|&weight| (weight as f32).is_finite()) => {
            return Ok(Model { body: Body::Network(network), card });
        }
        [_, _, .., 1] => "one of its weights is not a finite number".into(),
        _ => "it needs at least one hidden layer, and a single output".into(),
    };
    Err(SelfPlayError::Foreign(fault))
}

fn features_of<G: Learnable>(game: G, set: &FeatureSet<G>, rows: &DataSet) -> Result<DataSet, SelfPlayError> {
    let mut writer = RowWriter::default();
    let columns = set.columns(&game);
    for (text, position) in positions(&game, rows)? {
        writer.start_row(text);
        writer.features(&columns, |row| (set.write)(&game, &position, row));
    }
    Ok(writer.into_data_set())
}

/// The rows with the features of `set` in place of any that they had, ready for training.
pub fn with_features<G: Learnable>(
    game: G,
    set: &FeatureSet<G>,
    rows: &DataSet,
) -> Result<DataSet, SelfPlayError> {
    let mut result = features_of(game, set, rows)?;
    if rows.columns.len() > 1 {
        let old = rows.schema.as_ref().map_or(&[][..], |schema| &schema.inputs);
        let is_kept = |column: &&Column| {
            result.find(&column.name).is_none() && old.iter().all(|old| old.name != column.name)
        };
        let kept: Vec<Column> = rows.columns.iter().filter(is_kept).cloned().collect();
        result.columns.extend(kept);
    }
    result.schema = Some(schema(Kind::Positions, &game, (set.name, set.columns(&game))));
    Ok(result)
}
