//! Gathering what a report shows from models, data and saved games.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use makool_arena::{MatchSummary, Tournament, elo, ratings};
use makool_data::text::listed;
use makool_data::{Dialect, Note, Observer, Remedy};
use makool_model::Model;
use makool_model::assessment::Assessment;
use makool_report::sections::listings;
use makool_report::{Destination, ModelEntry, Report, ReportError, Style};

use crate::jobs::assess::assess_on;
use crate::jobs::data::{Absence, Data, Source, own_data};
use crate::jobs::tournament::check_anchor;
use crate::jobs::{Error, Output, match_files};

const TITLE: &str = "Makool report";

/// The files that a report is made from, and where it goes.
#[derive(Args)]
#[command(group = ArgGroup::new("subject").required(true).multiple(true))]
pub struct ReportRequest {
    /// Models. Networks with the same target are also compared
    #[arg(long, num_args = 1.., group = "subject")]
    model: Vec<PathBuf>,
    /// Data sets to measure them on [default: those that each was fitted to]
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "model")]
    data: Vec<PathBuf>,
    /// Games that `match` or `tournament` saved
    #[arg(long, value_name = "FILE", num_args = 1.., group = "subject")]
    matches: Vec<PathBuf>,
    /// The agent whose rating is 0 in a round robin, by its name [default: the mean of all is 0]
    #[arg(long, value_name = "NAME", requires = "matches")]
    anchor: Option<String>,
    /// The folder for index.html, the plots and summary.json
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    dialect: Dialect,
    #[command(flatten, next_help_heading = "The figures' files (SVG, PNG and PDF)")]
    style: Style,
}

impl ReportRequest {
    /// Makes the report, and puts it in place of any older one.
    pub fn publish(&self, observer: &dyn Observer) -> Result<Output, Error> {
        self.dialect.check()?;
        let inputs =
            [&self.model, &self.data, &self.matches].into_iter().flatten().chain(&self.dialect.target_file);
        let destination = Destination::claim(&self.out, TITLE, &inputs.cloned().collect::<Vec<_>>())?;
        let report = self.gather(&destination, observer)?;
        destination.publish(&report, &[])?;
        let mut lines: Vec<String> = report.models.iter().flat_map(ModelEntry::warnings).collect();
        lines.push(format!("The report is {}", self.out.join("index.html").display()));
        Ok(Output::new(&report.summary(), lines.join("\n")))
    }

    /// Reads every file, and measures every model.
    fn gather(&self, destination: &Destination, observer: &dyn Observer) -> Result<Report, Error> {
        let mut report = Report { title: TITLE.into(), style: self.style, ..Report::default() };
        for path in &self.model {
            let model = Model::load(path)?;
            let name = self.name_of(path);
            let assessment = if self.data.is_empty() {
                self.on_own_data(&model, path, destination, observer)?
            } else {
                Some(self.on_given_data(&model, &name, observer)?)
            };
            report.models.push(ModelEntry { name, assessment, model });
        }
        for path in &self.matches {
            elo::by_match(&match_files::load(path)?).for_each(|games| report.add_match(games));
        }
        report.tournament = round_robin(&report.matches, self.anchor.as_deref());
        let rated = report.tournament.iter().flat_map(|own| &own.ratings).map(|rating| rating.agent.as_str());
        check_anchor(self.anchor.as_deref(), rated.collect())?;
        Ok(report)
    }

    /// A model's file name without its ending, or its whole path if another has the same.
    fn name_of(&self, path: &Path) -> String {
        let stem = path.file_stem().unwrap_or_default();
        let shared = self.model.iter().filter(|other| other.file_stem() == Some(stem)).count() > 1;
        if shared { path.display().to_string() } else { stem.to_string_lossy().into() }
    }

    /// The data files as the model would read them, those that are alike joined into one data set.
    /// One that can be read but does not suit this model may suit another, so its error is kept for later.
    fn data_sets(&self, model: &Model, observer: &dyn Observer) -> Result<Vec<Result<Data, Error>>, Error> {
        let mut data_sets: Vec<Result<Data, Error>> = Vec::new();
        for path in &self.data {
            let source = Source { paths: vec![path.clone()], dialect: self.dialect.clone(), game: None };
            let read = source.read_to_fit(&[], Some(&model.card), observer);
            let is_alike = |other: &&mut Data| {
                read.as_ref().is_ok_and(|Data { data_set, .. }| {
                    other.data_set.origin() == data_set.origin()
                        && other.data_set.names().eq(data_set.names())
                })
            };
            match (data_sets.iter_mut().flatten().find(is_alike), read) {
                (Some(other), Ok(data)) => other.data_set.append(data.data_set)?,
                (_, Err(error @ Error::Format(_))) => return Err(error),
                (_, read) => data_sets.push(read),
            }
        }
        Ok(data_sets)
    }

    /// The figures on the data set that the model was fitted to, or else on the first that suits it.
    fn on_given_data(&self, model: &Model, name: &str, observer: &dyn Observer) -> Result<Assessment, Error> {
        let measure = |data: Result<Data, Error>| {
            let data = data?;
            let (assessment, is_other) = assess_on(model, &data, name)?;
            Ok((assessment, is_other, data))
        };
        let attempts = self.data_sets(model, observer)?.into_iter().map(measure);
        let best = attempts.min_by_key(|attempt| attempt.as_ref().map_or(2, |measured| u8::from(measured.1)));
        let refuse = |cause: Error| Error::NoData { name: name.into(), cause: cause.into() };
        let (assessment, is_other, data) = best.expect("at least one data file").map_err(refuse)?;
        if let count @ 1.. = assessment.incomplete_rows {
            let faults = model.card.coding.faults(&data.data_set)?;
            let note = [vec![format!("{name}: {count} rows are left out")], faults].concat();
            observer.note(note.join("; ").into());
        }
        if let Some(warning) = listings::overlap(&assessment) {
            observer.note(format!("{name}: {warning}").into());
        } else if is_other {
            observer.note(format!("{name} was fitted to other data, so all rows count as test rows").into());
        }
        Ok(assessment)
    }

    /// The figures on the model's own data. Without those it has none, unless an earlier report would lose them.
    fn on_own_data(
        &self,
        model: &Model,
        path: &Path,
        destination: &Destination,
        observer: &dyn Observer,
    ) -> Result<Option<Assessment>, Error> {
        let name = self.name_of(path);
        let what = match own_data(&model.card, Some(path), &self.dialect) {
            Ok(data) => return Ok(Some(assess_on(model, &data, &name)?.0)),
            Err(Absence::Gone) => "cannot be found",
            Err(Absence::Changed) => "have changed",
        };
        let cause = match &model.card.recipe.data[..] {
            [] => format!("{name} names no data"),
            files => format!("the data of {name}, {}, {what}", listed(files)),
        };
        if destination.has_figures_of(&name, &model.hash()) {
            return Err(ReportError::WouldLoseFigures { cause }.into());
        }
        observer.note(Note::new(format!("{cause}, so only its training is shown"), Remedy::Data));
        Ok(None)
    }
}

/// Publishes the report of a model that is at hand, with its figures on any data.
pub fn of_model(
    name: &str,
    model: &Model,
    data: Option<&Data>,
    style: Style,
    out: &Path,
) -> Result<Report, Error> {
    let destination = Destination::claim(out, TITLE, &[])?;
    let assessment = data.map(|data| assess_on(model, data, name)).transpose()?.map(|measured| measured.0);
    let models = vec![ModelEntry { name: name.into(), model: model.clone(), assessment }];
    let report = Report { title: TITLE.into(), models, style, ..Report::default() };
    destination.publish(&report, &[])?;
    Ok(report)
}

/// Ratings, if at least three agents have all met each other at one game.
fn round_robin(matches: &[MatchSummary], anchor: Option<&str>) -> Option<Tournament> {
    let agents: BTreeSet<&String> = matches.iter().flat_map(|met| [&met.a, &met.b]).collect();
    let meetings: BTreeSet<_> =
        matches.iter().map(|met| (&met.game, (&met.a).min(&met.b), (&met.a).max(&met.b))).collect();
    let fair = matches.iter().all(|met| met.game == matches[0].game && met.a != met.b);
    (fair && agents.len() > 2 && 2 * meetings.len() == agents.len() * (agents.len() - 1))
        .then(|| ratings::rate(matches.into(), anchor))
}
