//! The runs of an experiment. Each piece of work ends in a file that is named after all that decides it,
//! so finished work is found again, and a changed setting or input never meets an older result.

use std::path::{Path, PathBuf};

use makool_arena::{MatchSummary, elo};
use makool_data::{Muted, files};
use makool_model::Model;
use makool_players::Source as ModelSource;
use serde_json::{Value, json};

use super::identity::{self, digest, name};
use super::plan::{Cell, Settings};
use crate::jobs::data::{Data, Source, make_portable};
use crate::jobs::generate::Generate;
use crate::jobs::matches::Duel;
use crate::jobs::tables::Tables;
use crate::jobs::{AnyGame, Context, Error, fit, generate, match_files};

/// How a model did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FitFigures {
    /// `mse` or `error_rate`.
    pub error_name: &'static str,
    /// The error on the test rows, or with folds its mean over them.
    pub error: f64,
    /// The time of a network's training.
    pub seconds: Option<f64>,
}

/// What one condition gave with one seed.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub fit: Option<FitFigures>,
    pub met: Option<MatchSummary>,
    /// Its files, from the experiment's folder.
    pub model: Option<PathBuf>,
    pub games: Option<PathBuf>,
}

pub(crate) struct Runner<'a> {
    /// The folder of the experiment's file, from which its paths lead.
    pub home: &'a Path,
    pub out: &'a Path,
    pub command: &'a str,
    pub context: &'a Context<'a>,
}

impl Runner<'_> {
    fn game(&self, settings: &Settings) -> Result<AnyGame, Error> {
        let spec = settings.game.as_deref().unwrap_or_default();
        self.context.games.find(spec).map_err(|error| Error::wrong_call(format!("the game {spec}: {error}")))
    }

    /// Fails now for what would fail after hours of other runs.
    pub fn check(&self, settings: &Settings) -> Result<(), Error> {
        if let Some(generation) = &settings.generate {
            generation.check()?;
            self.game(settings)?;
        }
        let Some(duel) = &settings.games else { return Ok(()) };
        duel.check()?;
        let game = self.game(settings)?;
        game.agent_in_full(&duel.opponent.spec)?;
        let own = &duel.agent.spec;
        if settings.classify.is_some() || settings.generate.is_none() && settings.table.is_none() {
            game.agent_in_full(own)?;
        } else if own.model != ModelSource::Shipped {
            return Err(Error::wrong_call(format!(
                "{own} would not play by the network that is trained; use net"
            )));
        }
        Ok(())
    }

    /// The outcome for each seed.
    pub fn run(&self, cell: &Cell, seeds: &[u32]) -> Result<Vec<Outcome>, Error> {
        let data = self.data(cell)?;
        let run = |&seed: &u32| {
            let mut outcome = Outcome::default();
            if let Some((data, digest)) = &data {
                let Settings { train, classify, .. } = &cell.settings;
                let name = name(json!([digest, cell.written["table"], train, classify, seed]));
                let path = Path::new("models").join(format!("{name}.safetensors"));
                outcome.fit = Some(self.fit(&cell.settings, data, seed, &self.out.join(&path))?);
                outcome.model = Some(path);
            }
            if let Some(games) = &cell.settings.games {
                let path = self.play(cell, games, outcome.model.as_deref(), seed)?;
                outcome.met = Some(elo::summary(&match_files::load(&self.out.join(&path))?));
                outcome.games = Some(path);
            }
            Ok(outcome)
        };
        seeds.iter().map(run).collect()
    }

    /// The rows to learn from, and a hash that stands for them.
    fn data(&self, Cell { settings, written, .. }: &Cell) -> Result<Option<(Data, u64)>, Error> {
        let observer = self.context.observer;
        if let Some(table) = &settings.table {
            let source = table.source(self.home);
            let data = source.read_to_fit(&table.selection.named(), None, observer)?;
            let digests = source.files().map(|path| digest(path)).collect::<Result<Vec<_>, _>>()?;
            return Ok(Some((data, digests.into_iter().fold(0, |all: u64, own| all.rotate_left(1) ^ own))));
        }
        let Some(generation) = &settings.generate else { return Ok(None) };
        let game = self.game(settings)?;
        let identity =
            generation.agent.as_ref().map(|agent| identity::of_agent(&game, &agent.spec)).transpose()?;
        let name = name(json!([written["game"], written["generate"], identity]));
        let out = self.out.join("data").join(name.as_str()).with_extension(makool_formats::ENDING);
        if !out.exists() {
            let request = Generate { generation: generation.clone(), out: out.clone() };
            generate::run(&game, &request, self.context)?;
        }
        let digest = digest(&out)?;
        Ok(Some((Source::plain(vec![out]).read_to_fit(&[], None, observer)?, digest)))
    }

    /// Fits the model unless that is done, and measures it.
    fn fit(&self, settings: &Settings, data: &Data, seed: u32, path: &Path) -> Result<FitFigures, Error> {
        let mut task = fit::task(data, seed.into(), self.command.into());
        task.selection = settings.table.as_ref().map(|table| table.selection.clone()).unwrap_or_default();
        let folds_path = path.with_extension("folds.json");
        if !path.exists() || task.selection.folds.is_some() && !folds_path.exists() {
            // The first model's notes are about the columns, and hold for all.
            let observer = self.context.observer;
            let muted = &Muted(observer);
            let is_first = !path.parent().is_some_and(Path::exists);
            let observer = if is_first { observer } else { muted };
            let mut fitted = match settings.classify {
                Some(classify) => task.classify(classify, observer)?,
                None => task.train(&settings.train, None, observer)?,
            };
            if let Some(folds) = &fitted.folds {
                files::write(&folds_path, json!(folds).to_string())?;
            }
            make_portable(&mut fitted.model.card.recipe, path);
            fitted.model.save(path)?;
        }
        let model = Model::load(path)?;
        let (error_name, mut error) = data.test_error(&model)?;
        if task.selection.folds.is_some() {
            let damaged = |error: serde_json::Error| Error::BadSettings {
                path: folds_path.clone(),
                reason: error.to_string(),
            };
            let folds: Value = serde_json::from_slice(&files::read(&folds_path)?).map_err(damaged)?;
            error = folds["error"]["mean"].as_f64().unwrap_or(f64::NAN);
        }
        Ok(FitFigures { error_name, error, seconds: model.seconds() })
    }

    /// Plays the match unless that is done, and gives its file from the experiment's folder.
    fn play(&self, cell: &Cell, duel: &Duel, model: Option<&Path>, seed: u32) -> Result<PathBuf, Error> {
        let game = self.game(&cell.settings)?;
        let mut duel = duel.clone();
        let own = &mut duel.agent.spec;
        if let Some(model) = model {
            let place = if cell.settings.classify.is_some() { &mut own.classifier } else { &mut own.model };
            *place = ModelSource::File(self.out.join(model));
        }
        if let Some(tables) = &cell.settings.tables {
            let out =
                self.out.join("tables").join(name(json!([cell.written["game"], tables.seeds])) + ".table");
            own.tables = ModelSource::File(out.clone());
            if !out.exists() {
                game.tables(&Tables::Build { game: String::new(), seeds: tables.seeds, out }, self.context)?;
            }
        }
        duel.schedule.openings = duel.schedule.openings.map(|path| self.home.join(path));
        let inputs = json!([
            identity::of_agent(&game, &duel.agent.spec)?,
            identity::of_agent(&game, &duel.opponent.spec)?,
            duel.schedule.openings.as_deref().map(digest).transpose()?
        ]);
        let name = name(json!([model, cell.written["game"], cell.written["match"], inputs, seed]));
        let path = Path::new("matches").join(format!("{name}.json"));
        if self.out.join(&path).exists() {
            return Ok(path);
        }
        duel.schedule.seed = seed;
        duel.schedule.out = Some(self.out.join(&path));
        let ending = game.duel(&duel, self.context)?.ending;
        ending.save_error.map_or(Ok(path), |reason| Err(Error::Failed(reason)))
    }
}
