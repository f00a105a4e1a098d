//! Writing a model in a format that other tools read.

use std::fmt;
use std::path::{Path, PathBuf};

use clap::ArgGroup;
use makool_data::text::listed;
use makool_data::{Kind, Note, Observer, Remedy, files};
use makool_engine::features::Learnable;
use makool_model::Model;
use makool_model::export::{self, Precision};
use makool_players::GameModel;
use serde::Serialize;

use super::arguments::{game, one_of};
use crate::jobs::{Content, Context, Error, check_not_input};

const ENDINGS: &str = if cfg!(feature = "workbooks") {
    ".safetensors, .onnx, .json, .c, .m or .xlsx"
} else {
    ".safetensors, .onnx, .json, .c or .m"
};
const PRECISIONS: [(&str, Precision); 2] = [("f32", Precision::Single), ("f64", Precision::Double)];

/// The model to write, and its file.
#[derive(clap::Args)]
#[command(group = ArgGroup::new("subject").required(true))]
pub struct Export {
    /// A model from `train` or `classify`
    #[arg(long, group = "subject")]
    model: Option<PathBuf>,
    /// Or the game whose shipped model is wanted
    #[arg(long, group = "subject")]
    game: Option<String>,
    /// Which of the shipped ones: value, classifier, resources, cutoffs or proof-cost [default: value]
    #[arg(long, conflicts_with = "model", value_parser = kind)]
    kind: Option<Kind>,
    /// The type of the inputs and outputs in ONNX [default: f32, unless that would change the answers]
    #[arg(long, value_parser = one_of(&PRECISIONS))]
    precision: Option<Precision>,
    /// The export: .onnx, .json, .c for C99, .m for MATLAB, .xlsx for a workbook with live formulas, or .safetensors for the model's own file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

/// A model goes by the name of its file, or by that of its rows.
fn kind(name: &str) -> Result<Kind, String> {
    let found = Kind::ALL.iter().find(|kind| [kind.stem(), kind.name()].contains(&name));
    found.copied().ok_or_else(|| {
        format!("choose {}", Kind::ALL.iter().map(|kind| kind.stem()).collect::<Vec<_>>().join(", "))
    })
}

/// An export that was written.
#[derive(Serialize)]
pub struct Exported {
    out: String,
    inputs: Vec<String>,
    outputs: Vec<String>,
    /// What the outputs mean.
    meaning: &'static str,
}

impl fmt::Display for Exported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Exported { out, inputs, meaning, .. } = self;
        write!(f, "Saved as {out}\nInputs, unscaled: {}\nOutput: {meaning}", inputs.join(", "))
    }
}

/// Finds the model, and writes it.
pub fn run(request: &Export, context: &Context) -> Result<Exported, Error> {
    check_not_input(&request.out, &request.model)?;
    let format = Format::of(&request.out, request.precision)?;
    let model = match &request.model {
        Some(path) => Model::load(path)?,
        None => {
            let game = game(request.game.as_deref().unwrap_or_default(), context)?;
            game.shipped_model(&request.kind.unwrap_or(Kind::Positions), context)?
        }
    };
    write(&model, &request.out, format, context.observer)
}

/// The shipped model of that kind which covers the game.
pub fn shipped<G: Learnable>(game: G, kind: &Kind, _: &Context) -> Result<Model, Error> {
    Ok(GameModel::open(&game, *kind, None)?.model)
}

/// What a model can be written as.
#[derive(Clone, Copy, Debug)]
pub enum Format {
    /// ONNX, with inputs and outputs of this type, or else of the one that the model needs.
    Onnx(Option<Precision>),
    /// JSON.
    Json,
    /// C99.
    C,
    /// A MATLAB function.
    Matlab,
    /// A workbook with live formulas.
    #[cfg(feature = "workbooks")]
    Workbook,
    /// A model's own file.
    Own,
}

impl Format {
    /// The one that the extension of `out` names.
    pub fn of(out: &Path, precision: Option<Precision>) -> Result<Format, Error> {
        match files::extension(out).as_str() {
            "onnx" => Ok(Format::Onnx(precision)),
            "json" => Ok(Format::Json),
            "c" => Ok(Format::C),
            "m" if export::is_function_name(&stem(out)) => Ok(Format::Matlab),
            "m" => Err(Error::wrong_call(format!(
                "MATLAB names a function after its file, and {:?} cannot be that name; take one such as my_model.m",
                stem(out)
            ))),
            #[cfg(feature = "workbooks")]
            "xlsx" => Ok(Format::Workbook),
            "safetensors" => Ok(Format::Own),
            _ => Err(Error::wrong_call(Error::Extension { path: out.into(), endings: ENDINGS })),
        }
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Writes a model that is at hand.
pub fn write(model: &Model, out: &Path, format: Format, observer: &dyn Observer) -> Result<Exported, Error> {
    let content = if let Format::Own = format { Content::Model } else { Content::Export };
    content.check(out)?;
    let coding = &model.card.coding;
    match format {
        Format::Onnx(precision) => {
            let blurred = export::beyond_float32(model);
            let loss = format!("float32 cannot carry the values of {} without loss", listed(&blurred));
            match precision.filter(|_| !blurred.is_empty()) {
                Some(Precision::Single) => observer.note(Note::new(loss, Remedy::DoublePrecision)),
                None if !blurred.is_empty() => {
                    observer.note(format!("{loss}, so the input and the output are float64").into())
                }
                _ => {}
            }
            let needed = if blurred.is_empty() { Precision::Single } else { Precision::Double };
            files::write(out, export::onnx(model, precision.unwrap_or(needed)))?;
        }
        Format::C => files::write(out, export::c(model, &export::identifier(&stem(out))))?,
        Format::Matlab => files::write(out, export::matlab(model, &stem(out)))?,
        #[cfg(feature = "workbooks")]
        Format::Workbook => {
            files::write(out, export::workbook(model).map_err(|error| Error::Failed(error.to_string()))?)?
        }
        Format::Json => files::write(out, format!("{:#}\n", export::json(model)))?,
        Format::Own => model.save(out)?,
    }
    Ok(Exported {
        out: out.display().to_string(),
        inputs: coding.inputs.iter().map(|input| input.name.clone()).collect(),
        outputs: coding.target.outputs().into(),
        meaning: model.meaning(),
    })
}
