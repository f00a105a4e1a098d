//! `report`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use makool_pipeline::jobs::report::Sources;

use super::reading::ReadingFlags;
use super::{Console, Output, Result};

#[derive(Args)]
#[command(group = ArgGroup::new("subject").required(true).multiple(true))]
pub struct Report {
    /// Models. Networks with the same target are also compared
    #[arg(long, num_args = 1.., group = "subject")]
    model: Vec<PathBuf>,
    /// Data sets to measure them on [default: those that each was fitted to]
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "model")]
    data: Vec<PathBuf>,
    /// Games that `match` or `tournament` saved
    #[arg(long, value_name = "FILE", num_args = 1.., group = "subject")]
    matches: Vec<PathBuf>,
    /// The folder for index.html, the plots and summary.json
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Report {
    pub fn run(&self, console: &Console) -> Result<Output> {
        let sources = Sources {
            models: self.model.clone(),
            data: self.data.clone(),
            dialect: self.reading.dialect(),
            matches: self.matches.clone(),
        };
        let report = sources.publish(&self.out, console)?;
        Ok(Output::new(&report.summary(), format!("The report is {}", self.out.join("index.html").display())))
    }
}

/// Says where a command has put its plots, on a line of its own.
pub fn plots_line(folder: &Path) -> String {
    format!("\nThe plots are in {}", folder.join("index.html").display())
}
