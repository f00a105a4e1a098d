//! An experiment: a grid of settings by seeds, from one file to one table and one figure.

mod identity;
mod plan;
mod runner;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use makool_arena::MatchSummary;
use makool_data::files;
use makool_data::text::exact;
use makool_report::{Comparison, Condition, Destination, Estimate, Listing, Play, Report};
use makool_train::Spread;
use plan::{Cell, Plan};
use runner::{Outcome, Runner};
use serde_json::json;

use crate::jobs::arguments::typed;
use crate::jobs::run::manifest::Manifest;
use crate::jobs::{Context, Error, Output};

const TITLE: &str = "Experiment";
/// The files that go beside the page.
const TABLES: [&str; 4] = ["results.csv", "results.md", "results.tex", "runs.csv"];

/// Which experiment to run.
#[derive(Args)]
#[command(after_help = "docs/guides/experiments.md describes the file.")]
pub struct Experiment {
    /// The settings, the grid and the seeds, in TOML
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The folder for the work, the table and the figure; the same command goes on
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

/// Does whatever runs are not finished yet, and writes the results.
pub fn run(Experiment { file, out }: &Experiment, context: &Context) -> Result<Output, Error> {
    let command = &typed();
    let bytes = files::read(file)?;
    let plan = files::decode(&bytes).ok_or("it is not text".into()).and_then(|text| Plan::parse(&text));
    let plan = plan.map_err(|reason| Error::BadSettings { path: file.into(), reason })?;
    let home = file.parent().unwrap_or(Path::new(""));
    let runner = Runner { home, out, command, context };
    plan.cells.iter().try_for_each(|cell| runner.check(&cell.settings))?;

    let mut inputs = vec![file.into()];
    for table in plan.cells.iter().filter_map(|cell| cell.settings.table.as_ref()) {
        inputs.extend(table.source(home).files().cloned());
    }
    let mut destination = Destination::claim(out, TITLE, &inputs)?;
    TABLES.into_iter().try_for_each(|name| destination.reserve(name))?;
    let _lock = Manifest::lock(out)?;

    let mut outcomes = Vec::new();
    for (number, cell) in (1..).zip(&plan.cells) {
        context.observer.note(format!("condition {number} of {}", plan.cells.len()).into());
        let runs = runner.run(cell, &plan.seeds)?;
        if let Some(repeats) = runs.iter().find_map(|run| run.met.as_ref()?.repeats()) {
            context.observer.note(repeats.into());
        }
        outcomes.push(runs);
    }

    let comparison = compare(&plan.cells, &outcomes);
    let listing = comparison.listing();
    let texts =
        [means_csv(&comparison.conditions), listing.markdown(), listing.latex(), runs_csv(&plan, &outcomes)];
    let rows = comparison.conditions.clone();
    let title = format!("{TITLE}: {}", file.file_stem().unwrap_or_default().display());
    let report = Report { title, comparison: Some(comparison), style: plan.style, ..Report::default() };
    destination.publish(&report, &TABLES.map(String::from).into_iter().zip(texts).collect::<Vec<_>>())?;
    let page = out.join("index.html").display().to_string();
    Ok(Output::new(&json!({ "rows": rows, "report": page }), format!("{listing}\nThe report is {page}")))
}

fn mean(figures: Vec<f64>) -> Estimate {
    let spread = Spread::of(figures);
    let [low, high] = spread.interval().map_or([None; 2], |ends| ends.map(Some));
    Estimate { mean: spread.mean, low, high }
}

fn distinct_games(matches: &[&MatchSummary]) -> usize {
    2 * matches.iter().flat_map(|met| met.results.keys()).collect::<HashSet<_>>().len()
}

fn play(matches: &[&MatchSummary]) -> Play {
    let over_all = |of: &dyn Fn(&MatchSummary) -> f64| mean(matches.iter().map(|met| of(met)).collect()).mean;
    Play {
        score: over_all(&|met| met.score),
        material: [0, 1].map(|agent| over_all(&|met| met.seeds[agent])),
        moves: [0, 1].map(|agent| over_all(&|met| met.moves[agent])),
    }
}

fn compare(cells: &[Cell], outcomes: &[Vec<Outcome>]) -> Comparison {
    let condition = |(cell, outcomes): (&Cell, &Vec<Outcome>)| {
        let over_seeds = |figure: fn(&Outcome) -> Option<f64>| {
            outcomes.iter().map(figure).collect::<Option<Vec<_>>>().map(mean)
        };
        // Seeds that led to the very same games are one piece of evidence.
        let mut seen = HashSet::new();
        let matches = outcomes.iter().filter_map(|outcome| outcome.met.as_ref());
        let distinct: Vec<&MatchSummary> = matches.filter(|met| seen.insert(&met.results)).collect();
        let elo = match distinct[..] {
            [] => None,
            [MatchSummary { elo, .. }] => {
                Some(Estimate { mean: elo.elo, low: elo.elo_low, high: elo.elo_high })
            }
            _ => Some(mean(distinct.iter().map(|met| met.elo.elo).collect())),
        };
        let not_negative = |own: Estimate| Estimate { low: own.low.map(|low| low.max(0.0)), ..own };
        Condition {
            settings: cell.varied.clone(),
            seeds: outcomes.len(),
            test_error: over_seeds(|outcome| Some(outcome.fit?.error)).map(not_negative),
            seconds: over_seeds(|outcome| outcome.fit?.seconds).map(not_negative),
            elo,
            distinct_games: elo.map(|_| distinct_games(&distinct)),
            play: elo.map(|_| play(&distinct)),
        }
    };
    let opponent = |cell: &Cell| Some(cell.settings.games.as_ref()?.opponent.spec.label().to_owned());
    let has_classes = outcomes[0][0].fit.is_some_and(|fit| fit.error_name == "error_rate");
    Comparison {
        conditions: cells.iter().zip(outcomes).map(condition).collect(),
        error: if has_classes { "error rate" } else { "mean squared error" },
        opponent: opponent(&cells[0])
            .filter(|first| cells.iter().all(|cell| opponent(cell).as_ref() == Some(first))),
    }
}

fn means_csv(conditions: &[Condition]) -> String {
    let header = conditions[0].settings.keys().cloned().chain(["seeds".into()]).chain(Condition::columns());
    let of_play = ["score", "material", "opponent_material", "moves", "opponent_moves"];
    let row = |own: &Condition| {
        let play = own.play.map_or([None; 5], |Play { score, material, moves }| {
            [score, material[0], material[1], moves[0], moves[1]].map(Some)
        });
        own.values()
            .chain([own.seeds.to_string()])
            .chain(own.cells())
            .chain(play.map(number))
            .collect::<Vec<_>>()
    };
    Listing::new(header.chain(of_play.map(String::from)), conditions.iter().map(row)).csv()
}

fn runs_csv(plan: &Plan, outcomes: &[Vec<Outcome>]) -> String {
    let names = ["seed", "test_error", "seconds", "elo", "model", "games"].map(String::from);
    let mut rows: Vec<Vec<String>> = Vec::new();
    for (cell, outcomes) in plan.cells.iter().zip(outcomes) {
        for (seed, Outcome { fit, met, model, games }) in plan.seeds.iter().zip(outcomes) {
            let settings = cell.varied.values().map(|value| value.as_str().unwrap_or_default().to_owned());
            let figures = [
                fit.map(|fit| fit.error),
                fit.and_then(|fit| fit.seconds),
                met.as_ref().map(|met| met.elo.elo),
            ]
            .map(number);
            let paths = [model, games]
                .map(|path| path.as_ref().map_or(String::new(), |path| path.display().to_string()));
            rows.push(settings.chain([seed.to_string()]).chain(figures).chain(paths).collect());
        }
    }
    Listing::new(plan.cells[0].varied.keys().cloned().chain(names), rows).csv()
}

fn number(figure: Option<f64>) -> String {
    figure.map(exact).unwrap_or_default()
}
