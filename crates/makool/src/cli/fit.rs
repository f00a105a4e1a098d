//! `classify`, and what it shares with `train`.

use std::path::{Path, PathBuf};

use clap::Args;
use makool_data::{Dialect, Observer, files};
use makool_model::Model;
use makool_train::classifier::ClassifierSettings;
use makool_train::{Data, Fitted, Selection, Task};

use super::arguments::typed;
use super::{Console, Error, Output, Result, fitted};
use crate::jobs::data::{Source, make_portable};
use crate::jobs::{Content, check_not_input, fit};

/// What a fit reads, and where its model goes.
#[derive(Args)]
pub struct FitFiles {
    /// Data sets with the same columns: Parquet, Excel, MAT, or text such as CSV
    #[arg(long, value_name = "FILE", required = true, num_args = 1..)]
    data: Vec<PathBuf>,
    /// The model's file, usually .safetensors
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// The seed of the starting weights and the batches; the split has its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    dialect: Dialect,
}

impl FitFiles {
    /// Checks that the model can be written, and reads the data. `start` is a model to go on from.
    pub fn read(&self, start: Option<&Model>, console: &Console) -> Result<Data> {
        self.selection.check()?;
        let source = Source { paths: self.data.clone(), dialect: self.dialect.clone(), game: None };
        check_not_input(&self.out, source.files())?;
        if matches!(files::extension(&self.out).as_str(), "onnx" | "json" | "csv" | "parquet" | "c" | "xlsx")
        {
            return Err(Error::wrong_call(
                "a model is a .safetensors file; `export` turns it into ONNX, JSON, C, MATLAB or a workbook",
            ));
        }
        Content::Model.check(&self.out)?;
        source.read_to_fit(&self.selection.named(), start.map(|start| &start.card), console)
    }

    pub fn task<'a>(&self, data: &'a Data) -> Task<'a> {
        let mut task = fit::task(data, self.seed, typed());
        task.selection = self.selection.clone();
        task
    }

    /// Saves the model, and gives its figures.
    pub fn save(&self, mut fitted: Fitted, console: &Console) -> Result<Output> {
        let is_partial = console.interrupted();
        let out = if is_partial { partial_name(&self.out) } else { self.out.clone() };
        make_portable(&mut fitted.model.card.recipe, &out);
        fitted.model.save(&out)?;

        let text = format!("{}\n\nSaved as {}", fitted::describe(&fitted), out.display());
        let mut output = Output::new(&fitted, text);
        output.json["out"] = out.display().to_string().into();
        output.json["interrupted"] = is_partial.into();
        Ok(output)
    }
}

/// A name beside `out` that no file has, for a fit that Ctrl-C has cut short.
fn partial_name(out: &Path) -> PathBuf {
    let name = out.file_name().unwrap_or_default().display();
    let mut path = out.with_file_name(format!("partial-{name}"));
    let mut number = 1;
    while path.exists() {
        number += 1;
        path.set_file_name(format!("partial-{number}-{name}"));
    }
    path
}

#[derive(Args)]
pub struct Classify {
    #[command(flatten)]
    settings: ClassifierSettings,
    #[command(flatten)]
    files: FitFiles,
}

impl Classify {
    pub fn run(&self, console: &Console) -> Result<Output> {
        self.settings.check()?;
        let data = self.files.read(None, console)?;
        self.files.save(self.files.task(&data).classify(self.settings, console)?, console)
    }
}
