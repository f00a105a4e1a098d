//! Gathering what a report shows from models, data and saved games.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use makool_arena::{MatchSummary, Tournament, elo, ratings};
use makool_frames::Dialect;
use makool_model::Model;
use makool_model::assessment::Assessment;
use makool_report::{ModelEntry, Report};
use makool_work::{Note, Observer, Remedy};

use crate::assess::assess_on;
use crate::data::Data;
use crate::{Error, match_files};

/// The files that a report is made from.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// Models.
    pub models: Vec<PathBuf>,
    /// Data sets to measure them on. Without any, each model's own are used if they are still there.
    pub data: Vec<PathBuf>,
    /// How to read those.
    pub dialect: Dialect,
    /// Saved games.
    pub matches: Vec<PathBuf>,
}

impl Sources {
    /// Reads every file, and measures every model.
    pub fn gather(&self, observer: &dyn Observer) -> Result<Report, Error> {
        let mut report = Report { title: "Makool report".into(), ..Report::default() };
        let models = self.models.iter().map(|path| Model::load(path)).collect::<Result<Vec<_>, _>>()?;
        let data_sets = self.data_sets(&models, observer)?;
        for (path, model) in self.models.iter().zip(models) {
            let name = self.name_of(path);
            let measured = if data_sets.is_empty() {
                self.on_own_data(&model, &name, observer)
            } else {
                Some(on_any(&model, &data_sets, &name)?)
            };
            if let Some((_, true)) = measured {
                observer
                    .note(format!("{name} was fitted to other data, so all rows count as test rows").into());
            }
            report.models.push(ModelEntry { name, assessment: measured.map(|measured| measured.0), model });
        }
        for path in &self.matches {
            report.matches.extend(elo::by_match(&match_files::load(path)?).map(elo::summary));
        }
        report.tournament = round_robin(&report.matches);
        Ok(report)
    }

    /// A model's file name without its ending, or its whole path if another has the same.
    fn name_of(&self, path: &Path) -> String {
        let stem = path.file_stem().unwrap_or_default();
        let shared = self.models.iter().filter(|other| other.file_stem() == Some(stem)).count() > 1;
        if shared { path.display().to_string() } else { stem.to_string_lossy().into() }
    }

    /// The data files, those that are alike joined into one data set.
    fn data_sets(&self, models: &[Model], observer: &dyn Observer) -> Result<Vec<Data>, Error> {
        let mut data_sets: Vec<Data> = Vec::new();
        for path in &self.data {
            let named = models.iter().flat_map(|model| model.card.columns());
            let data = Data::read_to_fit(std::slice::from_ref(path), &self.dialect, named, observer)?;
            let alike = |other: &&mut Data| {
                other.data_set.origin() == data.data_set.origin()
                    && other.data_set.names().eq(data.data_set.names())
            };
            match data_sets.iter_mut().find(alike) {
                Some(other) => other.data_set.append(data.data_set)?,
                None => data_sets.push(data),
            }
        }
        Ok(data_sets)
    }

    fn on_own_data(&self, model: &Model, name: &str, observer: &dyn Observer) -> Option<(Assessment, bool)> {
        let paths: Vec<PathBuf> = model.card.recipe.data.iter().map(PathBuf::from).collect();
        let data = paths
            .iter()
            .all(|path| path.is_file())
            .then(|| Data::read_to_fit(&paths, &self.dialect, model.card.columns(), observer).ok())
            .flatten();
        let measured =
            data.and_then(|data| assess_on(model, &data, name).ok()).filter(|measured| !measured.1);
        if measured.is_none() {
            let gone = format!("the data of {name} are gone or changed, so only its training is shown");
            observer.note(Note::new(gone, Remedy::Data));
        }
        measured
    }
}

/// The figures on the data set that the model was fitted to, or else on the first that suits it.
fn on_any(model: &Model, data_sets: &[Data], name: &str) -> Result<(Assessment, bool), Error> {
    let attempts = data_sets.iter().map(|data| assess_on(model, data, name));
    let best = attempts.min_by_key(|attempt| attempt.as_ref().map_or(2, |measured| u8::from(measured.1)));
    best.unwrap_or(Err(Error::NoUsableRows))
        .map_err(|cause| Error::NoData { name: name.into(), cause: cause.into() })
}

/// Ratings, if at least three agents have all met each other at one game.
fn round_robin(matches: &[MatchSummary]) -> Option<Tournament> {
    let agents: BTreeSet<&String> = matches.iter().flat_map(|met| [&met.a, &met.b]).collect();
    let meetings: BTreeSet<_> =
        matches.iter().map(|met| (&met.game, (&met.a).min(&met.b), (&met.a).max(&met.b))).collect();
    let fair = matches.iter().all(|met| met.game == matches[0].game && met.a != met.b);
    (fair && agents.len() > 2 && 2 * meetings.len() == agents.len() * (agents.len() - 1))
        .then(|| ratings::rate(matches.into()))
}
