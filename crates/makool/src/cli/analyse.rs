//! `analyse`.

use std::path::PathBuf;

use clap::Args;
use makool_arena::agents::AgentSpec;
use makool_model::files;
use makool_model::review::Review;
use makool_pipeline::Observer;
use makool_report::Report;
use makool_report::sections::review::faults;
use makool_rules::AnyGame;
use makool_study::analysis::Analyst;
use makool_study::record;
use rayon::prelude::*;
use serde_json::json;

use super::agents::ForPeople;
use super::arguments::check_not_input;
use super::{Console, Output, PartlyDone, Result};

#[derive(Args)]
pub struct Analyse {
    /// Game records in OGN, with any number of games each
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The game of records that do not name one [default: told from the first move]
    #[arg(long)]
    game: Option<AnyGame>,
    /// Who judges, such as net:ms=500 or alphabeta:depth=10 [default: net:ms=100]
    #[arg(long)]
    agent: Option<AgentSpec>,
    /// The folder for index.html, annotated.ogn, and each game by itself
    #[arg(long, value_name = "DIR", default_value = "analysis")]
    out: PathBuf,
}

impl Analyse {
    pub fn run(&self, roster: &ForPeople, console: &Console) -> Result<Output> {
        let mut entries = Vec::new();
        for path in &self.files {
            let games = (1..).zip(record::load(path)?);
            entries.extend(games.map(|(place, entry)| (format!("{}, game {place}", path.display()), entry)));
        }
        let all = self.out.join("annotated.ogn");
        let page = self.out.join("index.html");
        let singles: Vec<PathBuf> =
            (1..=entries.len()).map(|number| self.out.join(format!("game-{number}.ogn"))).collect();
        singles.iter().chain([&all]).try_for_each(|out| check_not_input(out, &self.files))?;
        files::check_writable(&all)?;

        let plies = entries
            .iter()
            .filter_map(|(_, entry)| entry.record.as_ref().ok())
            .map(|record| record.line.plies.len());
        console.begin("analysing", plies.sum());
        let progress = &|moves| console.advance(moves);
        let analyst = Analyst { roster, agent: self.agent.as_ref(), assumed: self.game, progress };
        let done = entries.into_par_iter().enumerate().with_max_len(1).map(|(place, (source, entry))| {
            let (review, record) = analyst.review(&entry)?;
            Ok((Review { number: place + 1, source, ..review }, record))
        });
        let (reviews, records): (Vec<Review>, Vec<String>) = done.collect::<Result<_>>()?;

        singles.iter().zip(&records).try_for_each(|(path, record)| files::write(path, record))?;
        files::write(&all, records.join("\n"))?;
        let report = Report { title: "Analysis".into(), reviews, ..Report::default() };
        report.write(&self.out)?;

        let all = all.display().to_string();
        let page = page.display().to_string();
        let games: String = report.reviews.iter().map(describe).collect();
        let output = Output {
            text: format!("{games}The page is {page}, and the annotated record {all}"),
            json: json!({ "games": report.reviews, "page": page, "record": all }),
        };
        let errors = report
            .reviews
            .iter()
            .filter_map(|review| Some(format!("{}: {}", review.source, review.error.as_ref()?)));
        match errors.collect::<Vec<_>>() {
            errors if errors.is_empty() => Ok(output),
            errors => Err(PartlyDone { output, cause: errors.join("\nerror: ") }.into()),
        }
    }
}

fn describe(review: &Review) -> String {
    let title = review.title();
    let moves = review.moves.len();
    match review.faults().count() {
        _ if review.game.is_empty() => format!("{title} cannot be read.\n\n"),
        0 => format!("{title}\n{moves} plies of {}, none clearly worse than the best\n\n", review.game),
        _ => format!("{title}\n{moves} plies of {}\n{}\n", review.game, faults(review)),
    }
}
