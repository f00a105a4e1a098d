//! `predict`, `features` and `export`: taking models and their inputs elsewhere.

use std::path::{Path, PathBuf};

use clap::Args;
use makool_data::text::grouped;
use makool_data::{DataSet, Values};
use makool_model::Model;
use makool_pipeline::Context;
use makool_pipeline::data::Data;
use makool_pipeline::jobs::export::{self, Exported};
use makool_pipeline::jobs::features::{self, Positions};
use makool_pipeline::jobs::{Moment, check_not_input, predict};
use serde_json::json;

use super::arguments::{GameChoice, ReadingFlags};
use super::{Output, Result};

/// Writes the data set to `out`, or else gives it as CSV, or as JSON with a list for each column.
fn deliver(data_set: &DataSet, out: Option<&Path>, as_json: bool) -> Result<Output> {
    let mut output = Output::new(&json!({ "rows": data_set.rows() }), "");
    if let Some(out) = out {
        makool_frames::write(data_set, out)?;
        output.text = format!("{} rows: {}", grouped(data_set.rows()), out.display());
    } else if as_json {
        for column in &data_set.columns {
            output.json["columns"][&column.name] = match &column.values {
                Values::Integer(cells) => json!(cells),
                Values::Small(cells) => json!(cells),
                Values::Real(cells) => json!(cells),
                Values::Text(cells) => json!(cells),
            };
        }
    } else {
        let mut bytes = Vec::new();
        makool_frames::write_csv(data_set, &mut bytes)?;
        output.text = String::from_utf8_lossy(&bytes).into();
    }
    Ok(output)
}

#[derive(Args)]
pub struct Predict {
    /// A model from `train` or `classify`
    #[arg(long)]
    model: PathBuf,
    /// The rows. For a game's model, a column of positions is enough
    #[arg(long, value_name = "FILE", required = true, num_args = 1..)]
    data: Vec<PathBuf>,
    /// Write to this .csv or .parquet file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Predict {
    pub fn run(&self, as_json: bool, context: &Context) -> Result<Output> {
        self.out.iter().try_for_each(|out| check_not_input(out, &self.data))?;
        let model = Model::load(&self.model)?;
        let data = Data::read(&self.data, &self.reading.dialect(), context.observer)?;
        deliver(&predict::run(&model, &self.model, &data, context)?, self.out.as_deref(), as_json)
    }
}

#[derive(Args)]
pub struct Features {
    #[command(flatten)]
    game: GameChoice,
    /// The feature set, such as onehot or dense [default: the game's first]
    #[arg(long, value_name = "SET")]
    features: Option<String>,
    /// A data set with a column `position`. Its other columns are kept, but for older features
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["position", "moves"])]
    data: Vec<PathBuf>,
    /// Or one position [default: the start]
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Play these moves from it first
    #[arg(long, value_name = "M")]
    moves: Option<String>,
    /// Write to this .csv or .parquet file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Features {
    pub fn run(&self, as_json: bool, context: &Context) -> Result<Output> {
        let game = self.game.get(context)?;
        self.out.iter().try_for_each(|out| check_not_input(out, &self.data))?;
        let positions = if self.data.is_empty() {
            Positions::Single(Moment {
                position: self.position.clone(),
                moves: self.moves.clone().unwrap_or_default(),
            })
        } else {
            Positions::Rows(Data::read(&self.data, &self.reading.dialect(), context.observer)?.data_set)
        };
        let options = features::Options { features: self.features.clone(), positions };
        deliver(&game.features(&options, context)?, self.out.as_deref(), as_json)
    }
}

#[derive(Args)]
pub struct Export {
    /// A model from `train` or `classify`
    #[arg(long)]
    model: PathBuf,
    /// The export: .onnx or .json
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Export {
    pub fn run(&self) -> Result<Output> {
        let exported = export::run(&self.model, &self.out)?;
        let Exported { out, inputs, meaning, .. } = &exported;
        Ok(Output::new(
            &exported,
            format!("Saved as {out}\nInputs, unscaled: {}\nOutput: {meaning}", inputs.join(", ")),
        ))
    }
}
