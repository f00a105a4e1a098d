//! A model's answers for the rows of a data set.

use std::path::Path;

use makool_data::{Column, DataSet, Kind, MOVE, POSITION, Values};
use makool_engine::features::Learnable;
use makool_learned::{LearnedModel, with_model};
use makool_model::{Model, Target};
use makool_players::GameModel;

use crate::data::Data;
use crate::{Context, Error};

/// A column `prediction`, with a row for each row of the data; empty where a row cannot be read.
/// Several targets add `prediction_NAME` for each, and classes add `score_NAME`.
///
/// A game model needs no more than positions. They then lead the result.
pub fn run(model: &Model, path: &Path, data: &Data, context: &Context) -> Result<DataSet, Error> {
    let coding = &model.card.coding;
    let mut result = DataSet::default();
    let has_inputs = coding.inputs.iter().all(|input| data.data_set.find(&input.name).is_some());
    let same_origin = data.check_origin(model.card.origin.as_ref(), &path.display().to_string());
    let worked_out;
    let data_set = match (&model.card.origin, data.data_set.origin()) {
        (Some(own), Some(other)) if own.game != other.game => same_origin.map(|()| &data.data_set)?,
        (Some(origin), _) if !has_inputs || same_origin.is_err() => {
            let rows = Rows { kind: origin.kind, model, path, positions: &data.data_set };
            worked_out = context.games.parse(&origin.game)?.model_features(&rows, context)?;
            result
                .columns
                .extend([POSITION.name, MOVE.name].iter().filter_map(|name| worked_out.find(name)).cloned());
            &worked_out
        }
        _ => &data.data_set,
    };

    let readable = coding.readable_rows(data_set)?;
    if readable.len() < data_set.rows() {
        let unread = data_set.rows() - readable.len();
        let rows = data_set.rows();
        context.observer.note(
            format!(
                "{unread} of {rows} rows have a missing cell or an unknown category, and get no prediction"
            )
            .into(),
        );
    }
    let mut outputs = vec![None; data_set.rows()];
    for (&row, output) in readable.iter().zip(makool_learn::assess::predict(model, data_set, &readable)?) {
        outputs[row] = Some(output);
    }
    let numbers = |place: usize| {
        Values::Real(
            outputs.iter().map(|output| output.as_ref().map_or(f64::NAN, |output| output[place])).collect(),
        )
    };
    let (first, prefix) = match &coding.target {
        Target::Numbers { .. } => (numbers(0), "prediction"),
        Target::Classes { names, .. } => {
            let class = |scores: &Option<Vec<f64>>| {
                scores.as_ref().map_or(String::new(), |scores| names[model.class(scores)].clone())
            };
            (Values::Text(outputs.iter().map(class).collect()), "score")
        }
    };
    result.columns.push(Column::new("prediction", first));
    let names = coding.target.outputs().iter().enumerate().filter(|_| coding.target.outputs().len() > 1);
    result.columns.extend(names.map(|(place, name)| Column::new(format!("{prefix}_{name}"), numbers(place))));
    Ok(result)
}

/// Positions, and the model whose features are wanted for them.
pub struct Rows<'a> {
    kind: Kind,
    model: &'a Model,
    path: &'a Path,
    positions: &'a DataSet,
}

/// The features that a game's model takes.
pub fn features<G: Learnable>(game: G, rows: &Rows, _: &Context) -> Result<DataSet, Error> {
    let model = GameModel::new(&game, rows.kind, rows.model.clone(), Some(rows.path))?;
    Ok(with_model!(rows.kind, |M| M::describe(game, &model, rows.positions))?)
}
