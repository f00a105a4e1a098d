//! `predict`, `features` and `export`: taking models and their inputs elsewhere.

use std::path::{Path, PathBuf};

use clap::Args;
use makool_engine::features::Learnable;
use makool_model::text::grouped;
use makool_model::{DataSet, Model, Values, export, files};
use makool_pipeline::data::{Data, feature_set};
use makool_pipeline::{features, predict};
use makool_rules::History;
use serde_json::json;

use super::arguments::{GameChoice, ReadingFlags, check_not_input};
use super::{Console, Output, Result, wrong_call};

/// Writes the data set to `out`, or else gives it as CSV, or as JSON with a list for each column.
fn deliver(data_set: &DataSet, out: Option<&Path>, as_json: bool) -> Result<Output> {
    let mut output = Output { json: json!({ "rows": data_set.rows() }), text: String::new() };
    if let Some(out) = out {
        makool_frames::write(data_set, out)?;
        output.text = format!("{} rows: {}", grouped(data_set.rows()), out.display());
    } else if as_json {
        for column in &data_set.columns {
            output.json["columns"][&column.name] = match &column.values {
                Values::Integer(cells) => json!(cells),
                Values::Real(cells) => json!(cells),
                Values::Text(cells) => json!(cells),
            };
        }
    } else {
        let mut bytes = Vec::new();
        makool_frames::write_csv(data_set, &mut bytes)?;
        output.text = String::from_utf8(bytes)?;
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
    pub fn run(&self, as_json: bool, console: &Console) -> Result<Output> {
        self.out.iter().try_for_each(|out| check_not_input(out, &self.data))?;
        let model = Model::load(&self.model)?;
        let data = Data::read(&self.data, &self.reading.dialect(), console)?;
        deliver(&predict::predict(&model, &self.model, &data, console)?, self.out.as_deref(), as_json)
    }
}

#[derive(Args)]
pub struct Features {
    #[command(flatten)]
    pub game: GameChoice,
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
    pub fn run<G: Learnable>(&self, game: G, as_json: bool, console: &Console) -> Result<Output> {
        self.out.iter().try_for_each(|out| check_not_input(out, &self.data))?;
        let set =
            feature_set(&game, self.features.as_deref()).or_else(|error| wrong_call(error.to_string()))?;
        let data_set = if self.data.is_empty() {
            let history =
                History::parse(game, self.position.as_deref(), self.moves.as_deref().unwrap_or_default())?;
            features::single(game.position_text(history.position()))
        } else {
            Data::read(&self.data, &self.reading.dialect(), console)?.data_set
        };
        deliver(&features::replace(game, &data_set, set)?, self.out.as_deref(), as_json)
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
        check_not_input(&self.out, [&self.model])?;
        let convert = match files::extension(&self.out).as_str() {
            "onnx" => export::onnx,
            "json" => |model: &Model| format!("{:#}\n", export::json(model)).into_bytes(),
            _ => {
                return wrong_call(format!(
                    "cannot write {}: its name must end in .onnx or .json",
                    self.out.display()
                ));
            }
        };
        let model = Model::load(&self.model)?;
        files::write(&self.out, convert(&model))?;
        let coding = &model.card.coding;
        let out = self.out.display().to_string();
        let inputs: Vec<&str> = coding.inputs.iter().map(|input| input.name.as_str()).collect();
        Ok(Output {
            text: format!(
                "Saved as {out}\nInputs, unscaled: {}\nOutput: {}",
                inputs.join(", "),
                model.meaning()
            ),
            json: json!({ "out": out, "inputs": inputs, "outputs": coding.target.outputs(), "meaning": model.meaning() }),
        })
    }
}
