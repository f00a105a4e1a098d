//! A model's answers for the rows of a data set.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;
use makool_data::text::listed;
use makool_data::{Column, DataSet, Dialect, Kind, MOVE, Observer, POSITION, Values};
use makool_engine::features::Learnable;
use makool_model::{Card, Intervals, Model, Target, Vote};
use makool_players::GameModel;
use makool_selfplay::describe;

use crate::jobs::data::{Data, Source};
use crate::jobs::{Content, Context, Error};

/// What to predict.
#[derive(Args)]
pub struct Prediction {
    /// A model from `train` or `classify`
    #[arg(long)]
    model: PathBuf,
    /// The rows. For a game's model, a column of positions is enough
    #[arg(long, value_name = "FILE", required = true, num_args = 1..)]
    data: Vec<PathBuf>,
    /// Write to this .csv or .parquet file instead of stdout
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// For the table that the model was fitted to: add each row's part, train, validation or test
    #[arg(long)]
    part: bool,
    /// The share of rows that the interval from low to high is meant to hold
    #[arg(long, default_value_t = Intervals::LEVEL, value_parser = level)]
    level: f64,
    #[command(flatten)]
    dialect: Dialect,
}

fn level(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&level| 0.0 < level && level < 1.0)
        .ok_or("write a share between 0 and 1, such as 0.95")
}

/// A row of answers for each row of the files. A game model needs no more than positions, which then lead the result.
pub fn run(options: &Prediction, context: &Context) -> Result<DataSet, Error> {
    let path = &options.model;
    let mut source = Source { paths: options.data.clone(), dialect: options.dialect.clone(), game: None };
    Content::Predictions.check_rows(options.out.as_deref(), source.files().chain([path]))?;
    let model = &Model::load(path)?;
    let card = &model.card;
    let game = card.origin.as_ref().map(|origin| context.games.find(&origin.game));
    source.game = game.iter().flatten().next().cloned();
    let data = source.read_for(card, context.observer)?;
    let parts = options.part.then(|| parts(card, &data)).transpose()?;

    let directory = data.data_set.directory();
    let has_inputs = card.coding.inputs.iter().all(|input| directory.find(&input.name).is_some());
    let same_origin = data.check_origin(card, &path.display().to_string());
    let is_other_game =
        card.origin.as_ref().zip(data.data_set.origin()).is_some_and(|(own, other)| own.game != other.game);
    if let Some((kind, game)) =
        model.kind().zip(game).filter(|_| !is_other_game && (!has_inputs || same_origin.is_err()))
    {
        let worked_out =
            game?.model_features(&Rows { kind, model, path, positions: &data.data_set }, context)?;
        let leading =
            [POSITION.name, MOVE.name].into_iter().filter_map(|name| worked_out.find(name).cloned());
        let columns =
            leading.chain(answers(model, &worked_out, options.level, None, context.observer)?).collect();
        return Ok(DataSet { columns, schema: None });
    }
    same_origin?;
    let mut columns = answers(model, &data.data_set, options.level, parts, context.observer)?;
    columns.iter_mut().for_each(|column| column.values.insert_missing(&data.gaps));
    Ok(DataSet { columns, schema: None })
}

/// The columns `prediction`, with `prediction_NAME` for each of several targets or `score_NAME` for each class; any
/// intervals; any `parts`; and for a model of a user's own data `outside`. A row that cannot be read is empty.
fn answers(
    model: &Model,
    data_set: &DataSet,
    level: f64,
    parts: Option<Column>,
    observer: &dyn Observer,
) -> Result<Vec<Column>, Error> {
    let card = &model.card;
    let rows = data_set.rows();
    let readable = card.coding.readable_rows(data_set)?;
    if let unread @ 1.. = rows - readable.len() {
        let faults = card.coding.input_faults(data_set)?.join("; ");
        observer.note(format!("{unread} of {rows} rows get no prediction: {faults}").into());
    }
    let mut votes = vec![None; rows];
    for (&row, vote) in readable.iter().zip(model.votes(data_set, &readable)?) {
        votes[row] = Some(vote);
    }
    let numbers = |name: String, number: &dyn Fn(&Vote) -> Option<f64>| {
        let cells = votes.iter().map(|vote| vote.as_ref().and_then(number).unwrap_or(f64::NAN));
        Column::new(name, Values::Real(cells.collect()))
    };
    let names = card.coding.target.outputs();
    let each = names.iter().enumerate().filter(|_| names.len() > 1);
    let output = |name: String, place: usize| numbers(name, &|vote| Some(vote.outputs[place]));

    let mut columns = Vec::new();
    if let Target::Classes { .. } = card.coding.target {
        let class = |vote: &Option<Vote>| {
            vote.as_ref().map_or(String::new(), |vote| names[model.class(&vote.outputs)].clone())
        };
        columns.push(Column::new("prediction", Values::Text(votes.iter().map(class).collect())));
        columns.extend(each.map(|(place, name)| output(format!("score_{name}"), place)));
    } else {
        columns.push(output("prediction".into(), 0));
        columns.extend(each.clone().map(|(place, name)| output(format!("prediction_{name}"), place)));
        let suffixes =
            [(0, String::new())].into_iter().chain(each.map(|(place, name)| (place, format!("_{name}"))));
        for (place, suffix) in suffixes.filter(|_| !card.intervals.is_empty()) {
            columns.extend(["low", "high"].iter().enumerate().map(|(end, name)| {
                numbers(format!("{name}{suffix}"), &|vote| {
                    Some(card.interval(place, vote.guess(place), level)?[end])
                })
            }));
        }
        if card.intervals.is_empty() && card.origin.is_none() {
            observer.note("the model keeps no errors of held-out rows, so it gives no intervals".into());
        }
    }
    columns.extend(parts);
    if card.origin.is_none() {
        columns.push(outside(card, data_set, observer)?);
    }
    Ok(columns)
}

/// For each row, the inputs that lie well beyond the training rows.
fn outside(card: &Card, data_set: &DataSet, observer: &dyn Observer) -> Result<Column, Error> {
    let rows: Vec<usize> = (0..data_set.rows()).collect();
    let outside = card.coding.outside(data_set, &rows)?;
    if let count @ 1.. = outside.iter().filter(|inputs| !inputs.is_empty()).count() {
        let inputs = listed(outside.iter().flatten().collect::<BTreeSet<_>>());
        let note = format!(
            "{count} of {} rows lie well outside the training rows in {inputs}, so their predictions cannot be \
             trusted; the column \"outside\" marks them",
            rows.len()
        );
        observer.note(note.into());
    }
    Ok(Column::new("outside", Values::Text(outside.iter().map(|inputs| inputs.join("; ")).collect())))
}

/// The part that each row had in the fit; empty for one that was left out.
fn parts(card: &Card, data: &Data) -> Result<Column, Error> {
    if !data.belongs_to(card) {
        return Err(Error::NoParts);
    }
    let mut cells = vec![String::new(); data.data_set.rows()];
    let division = data.divide_for(&card.coding, &card.recipe.split)?;
    for (name, rows) in ["train", "validation", "test"].into_iter().zip(division.parts) {
        rows.into_iter().for_each(|row| cells[row] = name.into());
    }
    Ok(Column::new("part", Values::Text(cells)))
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
    Ok(describe(game, rows.kind, &model, rows.positions)?)
}
