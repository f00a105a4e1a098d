//! Plots and the HTML report.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.
//!
//! [`sections`] says what is shown, as plain descriptions. `draw` turns each figure into SVG, PNG,
//! PDF and CSV, and `page` puts it all into one HTML file that needs no other.

mod data;
mod destination;
mod draw;
mod figure;
mod listing;
mod page;
pub mod sections;
mod style;

use std::io::BufRead;
use std::path::{Path, PathBuf};

pub use destination::Destination;
pub use listing::Listing;
use makool_arena::{GameRow, MatchSummary, Tournament, elo};
use makool_board::review::Review;
use makool_data::files::{self, FileError};
use makool_data::{Advice, Remedy};
use makool_model::Model;
use makool_model::assessment::Assessment;
use makool_selfplay::estimator::Trial;
use makool_solve::tree::{Branch, Growth};
use rayon::prelude::*;
pub use sections::experiment::{Comparison, Condition, Estimate, Play};
use serde_json::{Value, json};
pub use style::Style;

/// A report that cannot be made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum ReportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot draw {figure}: {cause}")]
    Drawing { figure: String, cause: String },
    #[error("{} would be overwritten, and it is {owner}", path.display())]
    Taken { path: PathBuf, owner: String },
    #[error("{} would be overwritten, and this command reads it", .0.display())]
    Input(PathBuf),
    #[error("{cause}, and without them the earlier report would lose its figures, so it is left as it is")]
    WouldLoseFigures { cause: String },
}

impl Advice for ReportError {
    fn remedy(&self) -> Option<Remedy> {
        match self {
            ReportError::Taken { .. } | ReportError::Input(_) => Some(Remedy::OtherOut),
            ReportError::WouldLoseFigures { .. } => Some(Remedy::Data),
            ReportError::File(_) | ReportError::Drawing { .. } => None,
        }
    }
}

/// A model in a report.
#[derive(Clone, Debug)]
pub struct ModelEntry {
    /// What the report calls it.
    pub name: String,
    /// The model.
    pub model: Model,
    /// Its figures, if there are data for it.
    pub assessment: Option<Assessment>,
}

impl ModelEntry {
    /// What must be known of the model before its figures are read, each after its name.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.assessment
            .iter()
            .flat_map(Assessment::warnings)
            .map(|warning| format!("{}: {warning}", self.name))
    }
}

/// All that a report can show. What is empty is left out.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The page's heading.
    pub title: String,
    /// Models.
    pub models: Vec<ModelEntry>,
    /// Matches.
    pub matches: Vec<MatchSummary>,
    /// For each of those, its two agents with the hashes of their models.
    pub agents: Vec<[String; 2]>,
    /// Ratings from those matches.
    pub tournament: Option<Tournament>,
    /// The nodes of several searches by depth.
    pub growth: Vec<Growth>,
    /// A small game tree.
    pub tree: Option<Branch>,
    /// Cold estimates against measurements.
    pub trials: Vec<Trial>,
    /// Analysed games.
    pub reviews: Vec<Review>,
    /// An experiment's results.
    pub comparison: Option<Comparison>,
    /// The look of the figures' files.
    pub style: Style,
}

impl Report {
    /// Adds the games of one match.
    pub fn add_match(&mut self, games: &[GameRow]) {
        self.matches.push(elo::summary(games));
        self.agents.push([games[0].a_full.clone(), games[0].b_full.clone()]);
    }

    /// The report's figures. The first game model of each kind also stands under that kind's key.
    pub fn summary(&self) -> Value {
        let mut summary = json!({});
        let mut models = Vec::new();
        for ModelEntry { name, model, assessment } in &self.models {
            let mut figures = assessment.as_ref().unwrap_or(&Assessment::default()).summary(model);
            figures["name"] = json!(name);
            if let Some(gain) = model.card.gain {
                figures["gain"] = json!(gain);
            }
            if !model.card.folds.is_empty() {
                figures["folds"] = json!(model.card.folds);
            }
            if !model.card.learning_curve.is_empty() {
                figures["learning_curve"] = json!(model.card.learning_curve);
            }
            if let Some(kind) = model.kind().filter(|kind| summary.get(kind.stem()).is_none()) {
                summary[kind.stem()] = figures.clone();
            }
            models.push(figures);
        }
        summary["models"] = models.into();
        summary["matches"] = json!(self.matches);
        if let Some(tournament) = &self.tournament {
            summary["ratings"] = json!(tournament.ratings);
        }
        if !self.reviews.is_empty() {
            summary["games"] = json!(self.reviews);
        }
        if let Some(comparison) = &self.comparison {
            summary["rows"] = json!(comparison.conditions);
        }
        summary
    }

    /// Writes `index.html`, `summary.json`, and each plot as SVG, PNG, PDF and CSV, under a name that `is_free`.
    fn write(&self, folder: &Path, is_free: &dyn Fn(&str) -> bool) -> Result<(), ReportError> {
        let draw = |figure: &figure::Figure| {
            let failed = |cause: draw::Failure| ReportError::Drawing {
                figure: figure.name.clone(),
                cause: cause.to_string(),
            };
            let mut columns = String::new();
            for (&ending, bytes) in
                draw::ENDINGS.iter().zip(draw::files(figure, &self.style).map_err(failed)?)
            {
                if ending == "csv" {
                    columns.extend(bytes.lines().next().and_then(Result::ok));
                }
                files::write(&folder.join(format!("{}.{ending}", figure.name)), bytes)?;
            }
            Ok(page::Drawn { svg: draw::for_page(figure).map_err(failed)?, columns })
        };
        sections::all(self, is_free).par_iter().try_for_each(|page| {
            Ok::<_, ReportError>(files::write(
                &folder.join(&page.file),
                page::render(&self.title, &page.sections, &draw)?,
            )?)
        })?;
        Ok(files::write(&folder.join("summary.json"), format!("{:#}\n", self.summary()))?)
    }
}
