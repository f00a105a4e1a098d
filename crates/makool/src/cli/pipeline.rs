//! `pipeline`.

use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, ValueEnum};
use makool_engine::features::Learnable;
use makool_model::text::{percent, significant};
use makool_pipeline::Observer;
use makool_pipeline::run::{Folder, Preset, Run};
use makool_report::{ModelEntry, Report};
use makool_rules::{AnyGame, with_game};
use serde_json::json;

use super::arguments::{RUNS, typed, within};
use super::{Console, Output, Result};

#[derive(Clone, Copy, ValueEnum)]
enum Size {
    /// Every stage in a few seconds
    Smoke,
    /// A player that beats the hand-written one, in a few minutes a game
    Quick,
    /// Generations of self-play for an hour a game; run it again to go on
    Strong,
}

#[derive(Args)]
pub struct Pipeline {
    /// The games; may be repeated
    #[arg(long, default_values = ["awale", "hawalees"])]
    game: Vec<AnyGame>,
    /// How much work to do
    #[arg(long, value_enum, default_value = "quick")]
    preset: Size,
    /// Learn generation after generation for about this long a game, with any preset
    #[arg(long, value_parser = within(0.0..=1e7f64))]
    minutes: Option<f64>,
    /// The positions of each generation after the first
    #[arg(long, value_name = "N", value_parser = within(1000..=2_000_000_000usize))]
    rows: Option<usize>,
    /// The value network's hidden layers
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', value_parser = within(1..=1_000_000usize))]
    hidden: Option<Vec<usize>>,
    /// The seed of all that is random
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Each game gets a folder in this one, with data, models, tables, matches and reports
    #[arg(long, value_name = "DIR", default_value = RUNS)]
    out: PathBuf,
}

impl Pipeline {
    fn preset<G: Learnable>(&self, _: G) -> Preset {
        let mut preset = match self.preset {
            Size::Smoke => Preset::smoke::<G>(),
            Size::Quick => Preset::quick::<G>(),
            Size::Strong => Preset::strong::<G>(),
        };
        preset.minutes = self.minutes.or(preset.minutes);
        preset.hidden = self.hidden.clone().or(preset.hidden);
        preset.positions.rows = self.rows.unwrap_or(preset.positions.rows);
        preset
    }

    pub fn run(&self, console: &Console) -> Result<Output> {
        let mut output = Output { json: json!({}), text: String::new() };
        for &game in &self.game {
            let folder = Folder::new(&self.out, &game);
            let start = Instant::now();
            console.note(&format!("{game} goes into {}", folder.0.display()));
            let preset = with_game!(game, |game| self.preset(game));
            let run = Run { preset, seed: self.seed, command: &typed(), observer: console };
            let report = with_game!(game, |game| run.run(game, &folder))?;
            let seconds = start.elapsed().as_secs_f64();
            let page = folder.reports().join("index.html").display().to_string();
            output.text +=
                &format!("{game}, in {seconds:.0} s\n{}  report              {page}\n\n", headlines(&report));
            let mut summary = report.summary();
            summary["seconds"] = json!(seconds);
            summary["report"] = json!(page);
            if self.game.len() == 1 {
                output.json = summary.clone();
            }
            output.json["games"][game.to_string()] = summary;
        }
        Ok(output)
    }
}

/// A line for each model's test figures, and one for the match.
fn headlines(report: &Report) -> String {
    let model = |ModelEntry { model, assessment, .. }: &ModelEntry| {
        let assessment = assessment.as_ref()?;
        let figures = match (
            assessment.regressions.first().map(|regression| &regression.parts.test),
            &assessment.classification,
        ) {
            (Some(fit), Some(winner)) => {
                let own = winner.parts.test.accuracy;
                let seeds = winner.seed_count.as_ref()?.test.accuracy;
                format!(
                    "R {:.3}; names the winner {} of the time, a count of material {}",
                    fit.r,
                    percent(own),
                    percent(seeds)
                )
            }
            (Some(fit), None) => {
                let cost = fit.cost.as_ref()?;
                format!(
                    "warm R {:.3}; error {}, its baseline {}",
                    cost.warm_r,
                    significant(cost.log_error),
                    significant(cost.baseline_log_error)
                )
            }
            (None, classes) => {
                let test = &classes.as_ref()?.parts.test;
                format!(
                    "accuracy {}, the majority class {}; AUC {:.3}",
                    percent(test.accuracy),
                    percent(test.majority),
                    test.auc
                )
            }
        };
        Some(format!("  {:20}{figures}\n", model.kind()?.model()))
    };
    let matches = report.matches.iter().map(|met| {
        format!(
            "  net v alphabeta     {} wins, {} draws, {} losses; Elo {}\n",
            met.wins, met.draws, met.losses, met.elo
        )
    });
    report.models.iter().filter_map(model).chain(matches).collect()
}
