//! Writing a model in a format that other tools read.

use std::path::{Path, PathBuf};

use makool_data::files;
use makool_model::{Model, export};
use serde::Serialize;

use super::check_not_input;
use crate::Error;

/// An export that was written.
#[derive(Clone, Debug, Serialize)]
pub struct Exported {
    /// Its file.
    pub out: String,
    /// The names of its inputs, which are unscaled.
    pub inputs: Vec<String>,
    /// The names of its outputs.
    pub outputs: Vec<String>,
    /// What those mean.
    pub meaning: &'static str,
}

/// Writes ONNX or JSON, as the extension of `out` says.
pub fn run(model: &Path, out: &Path) -> Result<Exported, Error> {
    check_not_input(out, [&PathBuf::from(model)])?;
    let convert = match files::extension(out).as_str() {
        "onnx" => export::onnx,
        "json" => |model: &Model| format!("{:#}\n", export::json(model)).into_bytes(),
        _ => return Err(Error::wrong_call(Error::Extension { path: out.into(), endings: ".onnx or .json" })),
    };
    let model = Model::load(model)?;
    files::write(out, convert(&model))?;
    let coding = &model.card.coding;
    Ok(Exported {
        out: out.display().to_string(),
        inputs: coding.inputs.iter().map(|input| input.name.clone()).collect(),
        outputs: coding.target.outputs().into(),
        meaning: model.meaning(),
    })
}
