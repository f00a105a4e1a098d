//! `train`.

use std::path::PathBuf;

use clap::Args;
use makool_model::Model;
use makool_train::Training;

use super::defaults::with_defaults;
use super::fit::FitFiles;
use super::{Console, Output, Result};

#[derive(Args)]
#[command(
    after_help = "The first default is MATLAB's, for one network on data of your own. Those after it are for other methods, and for data from `generate`.",
    allow_negative_numbers = true,
    mut_args = with_defaults
)]
pub struct Train {
    #[command(flatten)]
    training: Training,
    /// Start from this model's columns, shape and weights
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["hidden", "activation", "inputs", "exclude", "categories", "target", "restarts", "fill_missing", "folds"])]
    warm_start: Option<PathBuf>,
    #[command(flatten)]
    files: FitFiles,
}

impl Train {
    pub fn run(&self, console: &Console) -> Result<Output> {
        self.training.check()?;
        let start = self.warm_start.as_deref().map(Model::load).transpose()?;
        let data = self.files.read(start.as_ref(), console)?;
        console.catch_interrupt()?;
        let fitted = self.files.task(&data).train(&self.training, start.as_ref(), console)?;
        self.files.save(fitted, console)
    }
}
