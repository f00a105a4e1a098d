//! Finding the mistakes in game records.

use std::path::PathBuf;

use makool_board::analysis::Analyst;
use makool_board::record::{self, RecordText};
use makool_board::review::Review;
use makool_data::files;
use makool_players::AgentSpec;
use makool_report::Report;
use rayon::prelude::*;
use serde::Serialize;

use super::check_not_input;
use crate::{AnyGame, Context, Error};

/// What to analyse.
#[derive(Clone)]
pub struct Options {
    /// Game records, with any number of games each.
    pub files: Vec<PathBuf>,
    /// The game of records that do not name one.
    pub game: Option<AnyGame>,
    /// Who judges, if not the strongest agent.
    pub agent: Option<AgentSpec>,
    /// The folder for the page and the annotated records.
    pub out: PathBuf,
}

/// What was found, and where it was written.
#[derive(Clone, Debug, Serialize)]
pub struct Analysed {
    /// Every game, also those that have an error.
    pub games: Vec<Review>,
    /// The page.
    pub page: String,
    /// The record of all games, annotated.
    pub record: String,
}

/// Judges every move, and writes the page and the annotated records.
pub fn run(options: &Options, context: &Context) -> Result<Analysed, Error> {
    let mut games: Vec<(String, RecordText)> = Vec::new();
    for path in &options.files {
        for (place, text) in (1..).zip(record::load(path).map_err(Error::BadRecords)?) {
            games.push((format!("{}, game {place}", path.display()), text));
        }
    }
    let all = options.out.join("annotated.ogn");
    let singles: Vec<PathBuf> =
        (1..=games.len()).map(|number| options.out.join(format!("game-{number}.ogn"))).collect();
    singles.iter().chain([&all]).try_for_each(|out| check_not_input(out, &options.files))?;
    files::check_writable(&all)?;

    let records = games.iter().filter_map(|(_, text)| text.record.as_ref().ok());
    context.observer.begin("analysing", records.map(|record| record.line.plies.len()).sum());
    let analyst = Analyst {
        boards: &context.boards,
        roster: &context.roster,
        agent: options.agent.as_ref(),
        assumed: options.game.as_ref().map(|game| game.board()),
        progress: &|moves| context.observer.advance(moves),
    };
    let reviewed = games.into_par_iter().enumerate().with_max_len(1).map(|(place, (source, text))| {
        let (review, record) = analyst.review(&text)?;
        Ok((Review { number: place + 1, source, ..review }, record))
    });
    let (reviews, records): (Vec<Review>, Vec<String>) = reviewed.collect::<Result<_, Error>>()?;

    singles.iter().zip(&records).try_for_each(|(path, record)| files::write(path, record))?;
    files::write(&all, records.join("\n"))?;
    let report = Report { title: "Analysis".into(), reviews, ..Report::default() };
    report.write(&options.out)?;
    let page = options.out.join("index.html").display().to_string();
    Ok(Analysed { games: report.reviews, page, record: all.display().to_string() })
}
