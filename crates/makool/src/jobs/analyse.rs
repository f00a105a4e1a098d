//! Finding the mistakes in game records.

use std::fmt;
use std::path::PathBuf;

use makool_board::analysis::Analyst;
use makool_board::record::{self, Record, RecordText};
use makool_board::review::{Review, Total};
use makool_data::files;
use makool_players::AgentSpec;
use makool_report::sections::review::{faults, page_of, totals, worst_moves};
use makool_report::{Destination, Report};
use makool_rules::{Awale, Notation};
use rayon::prelude::*;
use serde::Serialize;

use crate::jobs::{Context, Error, Output, arguments, match_files};

const TITLE: &str = "Analysis";
const ALL_GAMES: &str = "annotated.ogn";

/// The records to analyse.
#[derive(clap::Args)]
pub struct Analyse {
    /// Game records in OGN or PGN, or games that `match` or `tournament` saved
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The game of records that do not name one [default: told from the first move]
    #[arg(long)]
    game: Option<String>,
    /// Who judges, such as net:ms=500 or alphabeta:depth=10 [default: net:ms=100]
    #[arg(long)]
    agent: Option<AgentSpec>,
    /// The folder for index.html, annotated.ogn, and each game by itself
    #[arg(long, value_name = "DIR", default_value = "analysis")]
    out: PathBuf,
}

/// What was found, and where it was written.
#[derive(Serialize)]
struct Analysed {
    /// Every game, also those that have an error.
    games: Vec<Review>,
    /// What each named player gave away in all of them.
    totals: Vec<Total>,
    page: String,
    /// The file that has all games, annotated.
    record: String,
}

impl fmt::Display for Analysed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.games.iter().try_for_each(|review| describe(review, f))?;
        if let Some(listing) = totals(&self.totals) {
            writeln!(f, "{listing}")?;
        }
        write!(f, "The page is {}, and the annotated record {}", self.page, self.record)
    }
}

fn describe(review: &Review, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let title = [Some(review.title()), review.proof()].into_iter().flatten().collect::<Vec<_>>().join("\n");
    if review.game.is_empty() {
        return writeln!(f, "{title} cannot be read.\n");
    }
    write!(f, "{title}\n{} plies of {}", review.moves.len(), review.game)?;
    match review.faults().count() {
        0 => writeln!(f, ", none clearly worse than the best")?,
        _ => write!(f, "\n{}", faults(review))?,
    }
    writeln!(f, "{}\n", worst_moves(review).join("\n"))
}

/// Judges every move, and writes the page and the annotated records.
pub fn run(request: &Analyse, context: &Context) -> Result<Output, Error> {
    let assumed = arguments::board(request.game.as_deref(), context)?;
    let mut games: Vec<(String, RecordText)> = Vec::new();
    for path in &request.files {
        let texts = match files::extension(path).as_str() {
            "json" | "csv" | "parquet" => match_files::load_records(path, context.games)?,
            _ => record::load(path).map_err(Error::Failed)?,
        };
        for (place, text) in (1..).zip(texts) {
            games.push((format!("{}, game {place}", path.display()), text));
        }
    }
    let mut destination = Destination::claim(&request.out, TITLE, &request.files)?;
    let single = |number: usize| format!("game-{number}.ogn");
    (1..=games.len()).try_for_each(|number| destination.reserve(&page_of(number)))?;
    let older = (1..).map(single).take_while(|name| request.out.join(name).exists());
    older
        .chain((1..=games.len()).map(single))
        .chain([ALL_GAMES.into()])
        .try_for_each(|name| destination.reserve(&name))?;

    let records = games.iter().filter_map(|(_, text)| text.record.as_ref().ok());
    context.observer.begin("analysing", records.map(|record| record.line.plies.len()).sum());
    let analyst = Analyst {
        boards: context.games,
        roster: &context.roster,
        agent: request.agent.as_ref(),
        assumed,
        progress: &|moves| context.observer.advance(moves),
    };
    let reviewed = games.into_par_iter().enumerate().with_max_len(1).map(|(place, (source, text))| {
        let (review, record) = analyst.review(&text)?;
        let opening_plies = record.as_ref().map_or(0, Record::opening_plies);
        let whole = record.as_ref().map_or(format!("{}\n", text.source), Record::to_string);
        let for_auale =
            record.filter(|_| review.game.split(':').next() == Some(Awale::NAME)).map(Record::for_auale);
        let alone = for_auale.map_or(whole.clone(), |record| record.to_string());
        Ok((Review { number: place + 1, source, opening_plies, ..review }, whole, alone))
    });
    let (reviews, whole, alone): (Vec<Review>, Vec<String>, Vec<String>) =
        reviewed.collect::<Result<Vec<_>, Error>>()?.into_iter().collect();
    for Review { source, note, .. } in &reviews {
        note.iter().for_each(|note| context.observer.note(format!("{source}: {note}").into()));
    }

    let mut files: Vec<(String, String)> = (1..).map(single).zip(alone).collect();
    files.push((ALL_GAMES.into(), whole.join("\n")));
    let report = Report { title: TITLE.into(), reviews, ..Report::default() };
    destination.publish(&report, &files)?;
    let [page, record] = ["index.html", ALL_GAMES].map(|name| request.out.join(name).display().to_string());
    let error = |review: &Review| Some(format!("{}: {}", review.source, review.error.as_ref()?));
    let errors = report.reviews.iter().filter_map(error).collect();
    let analysed = Analysed { totals: Total::of_each(&report.reviews), games: report.reviews, page, record };
    Ok(Output { errors, ..Output::of(analysed) })
}
