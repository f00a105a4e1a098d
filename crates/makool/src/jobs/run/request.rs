//! The request for a run of each of several games, and its result.

use std::fmt;
use std::path::PathBuf;

use makool_data::text::{grouped, percent};
use makool_engine::features::{FeatureSet, Learnable};
use makool_report::{ModelEntry, Report};
use makool_selfplay::{feature_set, learned};
use serde_json::json;

use super::Preset;
use crate::jobs::arguments::{RUNS, game, typed, within};
use crate::jobs::{Context, Error, Output};

/// A run of each of the games.
#[derive(Clone, clap::Args)]
pub struct Pipeline {
    /// The games; may be repeated
    #[arg(long, default_values = ["awale", "hawalees"])]
    pub(super) game: Vec<String>,
    /// How much work to do
    #[arg(long, value_enum, default_value = "quick")]
    pub(super) preset: Preset,
    /// Learn for this long a game in all, counting what earlier runs in the folder have done
    #[arg(long, value_parser = within(0.0..=1e7f64))]
    pub(super) minutes: Option<f64>,
    /// Or from this many rows of self-play in all
    #[arg(long, value_name = "N", value_parser = within(1000..=usize::MAX / 2))]
    pub(super) rows: Option<usize>,
    /// Start from this value network, and not from random weights
    #[arg(long, value_name = "FILE", conflicts_with_all = ["hidden", "features"])]
    pub(super) model: Option<PathBuf>,
    /// Grade the player on these files as it learns, as `grade` does. It never learns from them
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub(super) truth: Vec<PathBuf>,
    /// The value network's hidden layers
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', value_parser = within(1..=1_000_000usize))]
    pub(super) hidden: Option<Vec<usize>>,
    /// Its feature set [default: the one that the game learns best with]
    #[arg(long, value_name = "SET")]
    pub(super) features: Option<String>,
    /// The seed of all that is random
    #[arg(long, default_value_t = 1)]
    pub(super) seed: u32,
    /// Start afresh although the folder has a network of the same preset that has learned more than this run will
    #[arg(long)]
    pub(super) change: bool,
    /// Each game gets a folder in this one, with data, models, tables, matches and reports
    #[arg(long, value_name = "DIR", default_value = RUNS)]
    pub(super) out: PathBuf,
    /// What the user typed, for the models' record.
    #[arg(skip = typed())]
    pub(super) command: String,
}

impl Pipeline {
    /// The features of a network that starts from random weights.
    pub(super) fn feature_set<G: Learnable>(&self, game: &G) -> Result<&'static FeatureSet<G>, Error> {
        feature_set(game, self.features.as_deref().or(game.practice_features())).map_err(Error::wrong_call)
    }
}

/// Runs the games one after the other. The JSON has each under `games`, and a single one also at its top.
pub fn run_all(request: &Pipeline, context: &Context) -> Result<Output, Error> {
    let games = request.game.iter().map(|spec| game(spec, context)).collect::<Result<Vec<_>, _>>()?;
    if games.len() > 1 && (request.model.is_some() || !request.truth.is_empty()) {
        return Err(Error::wrong_call("a model and true values belong to one game, so name that game alone"));
    }
    let mut output = Output::default();
    for game in &games {
        let finished = game.pipeline(request, context)?;
        let mut summary = finished.report.summary();
        summary["seconds"] = json!(finished.seconds);
        summary["report"] = json!(finished.page.display().to_string());
        if games.len() == 1 {
            output.json = summary.clone();
        }
        output.json["games"][game.to_string()] = summary;
        output.text += &format!("{game}, in {:.0} s\n{finished}\n", finished.seconds);
    }
    Ok(output)
}

/// A finished run of one game.
pub struct Finished {
    pub(super) report: Report,
    pub(super) page: PathBuf,
    pub(super) seconds: f64,
}

/// A line for each model's test figures, one for each match, and one for the report.
impl fmt::Display for Finished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headline = |ModelEntry { model, assessment, .. }: &ModelEntry| {
            let kind = model.kind()?;
            Some((kind.model(), learned(kind).headline(assessment.as_ref()?)?))
        };
        for (name, figures) in self.report.models.iter().filter_map(headline) {
            writeln!(f, "  {name:20}{figures}")?;
        }
        for gain in self.report.models.iter().filter_map(|entry| entry.model.card.gain) {
            writeln!(f, "  {:20}{}", "its worth in play", gain.verdict())?;
        }
        let curves = self.report.models.iter().map(|entry| &entry.model.card.learning_curve);
        for last in curves.filter_map(|curve| curve.last()) {
            let errors =
                last.error_rate().map(|rate| format!("; errors against perfect play {}", percent(rate)));
            let rows = grouped(last.rows);
            writeln!(
                f,
                "  {:20}{rows} rows in {:.0} s{}",
                "learning",
                last.seconds,
                errors.unwrap_or_default()
            )?;
        }
        for summary in &self.report.matches {
            writeln!(f, "  {:20}{}; Elo {}", "net v alphabeta", summary.results_text(), summary.elo)?;
        }
        writeln!(f, "  {:20}{}", "report", self.page.display())
    }
}
