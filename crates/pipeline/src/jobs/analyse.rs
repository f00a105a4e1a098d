//! Finding the mistakes in game records.

use std::path::PathBuf;

use makool_board::analysis::Analyst;
use makool_board::record::{self, RecordText};
use makool_board::review::Review;
use makool_players::AgentSpec;
use makool_report::{Destination, Report};
use rayon::prelude::*;
use serde::Serialize;

use crate::{AnyGame, Context, Error};

const TITLE: &str = "Analysis";
const ALL_GAMES: &str = "annotated.ogn";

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
    let mut destination = Destination::claim(&options.out, TITLE, &options.files)?;
    let single = |number: usize| format!("game-{number}.ogn");
    let older = (1..).map(single).take_while(|name| options.out.join(name).exists());
    older
        .chain((1..=games.len()).map(single))
        .chain([ALL_GAMES.into()])
        .try_for_each(|name| destination.reserve(&name))?;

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

    let mut files: Vec<(String, String)> = (1..).map(single).zip(records.clone()).collect();
    files.push((ALL_GAMES.into(), records.join("\n")));
    let report = Report { title: TITLE.into(), reviews, ..Report::default() };
    destination.publish(&report, &files)?;
    let [page, record] = ["index.html", ALL_GAMES].map(|name| options.out.join(name).display().to_string());
    Ok(Analysed { games: report.reviews, page, record })
}
