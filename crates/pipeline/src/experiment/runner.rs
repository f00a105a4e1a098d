//! The runs of an experiment. Each piece of work ends in a file that is named after all that decides it,
//! so finished work is found again, and a changed setting never meets an older result.

use std::path::{Path, PathBuf};

use makool_arena::{Elo, elo};
use makool_data::{Kind, files};
use makool_model::Model;
use makool_players::{AgentSpec, Source as ModelSource};
use makool_selfplay::Shard;
use makool_work::Muted;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::plan::{Cell, Games, Generation, Settings};
use crate::assess::test_error;
use crate::data::{Data, Source};
use crate::fit::{Task, check_within};
use crate::jobs::generate;
use crate::jobs::matches::{Duel, Schedule};
use crate::{AnyGame, Context, Error, match_files};

/// What one condition gave with one seed.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The test error with its name, and the seconds of training.
    pub fit: Option<((&'static str, f64), f64)>,
    pub elo: Option<Elo>,
    /// Its files, from the experiment's folder.
    pub model: Option<PathBuf>,
    pub games: Option<PathBuf>,
}

pub struct Runner<'a> {
    /// The folder of the experiment's file, from which its paths lead.
    pub home: &'a Path,
    pub out: &'a Path,
    pub command: &'a str,
    pub context: &'a Context<'a>,
}

fn name(parts: Value) -> String {
    format!("{:016x}", xxh3_64(parts.to_string().as_bytes()))
}

fn agent(spec: &str) -> Result<AgentSpec, Error> {
    spec.parse().map_err(|error| Error::wrong_call(format!("the agent {spec}: {error}")))
}

impl Runner<'_> {
    fn game(&self, settings: &Settings) -> Result<AnyGame, Error> {
        let spec = settings.game.as_deref().unwrap_or_default();
        self.context.games.parse(spec).map_err(|error| Error::wrong_call(format!("the game {spec}: {error}")))
    }

    /// Fails now for what would fail after hours of other runs.
    pub fn check(&self, settings: &Settings) -> Result<(), Error> {
        if let Some(Generation { rows, agent: teacher, .. }) = &settings.generate {
            check_within("rows", [*rows], generate::ROWS)?;
            teacher.as_deref().map(agent).transpose()?;
            self.game(settings)?;
        }
        let Some(games) = &settings.games else { return Ok(()) };
        check_within("games", games.games, Schedule::GAMES)?;
        check_within("opening_plies", games.opening_plies, Schedule::OPENING_PLIES)?;
        let board = self.game(settings)?.board();
        board.check_agent(&agent(&games.opponent)?, &self.context.roster)?;
        let own = agent(&games.agent)?;
        if settings.generate.is_none() && settings.table.is_none() {
            board.check_agent(&own, &self.context.roster)?;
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
                let name = name(json!([digest, cell.written["table"], cell.written["train"], seed]));
                let path = Path::new("models").join(format!("{name}.safetensors"));
                let model = self.model(&cell.settings, data, seed, &self.out.join(&path))?;
                let seconds = model.card.history.as_ref().map_or(f64::NAN, |history| history.length().1);
                outcome.fit = Some((test_error(&model, data)?, seconds));
                outcome.model = Some(path);
            }
            if let Some(games) = &cell.settings.games {
                let openings = games.openings.as_ref().map(|path| self.digest(path)).transpose()?;
                let name =
                    name(json!([outcome.model, cell.written["game"], cell.written["match"], openings, seed]));
                let path = Path::new("matches").join(format!("{name}.json"));
                if !self.out.join(&path).exists() {
                    self.play(&cell.settings, games, outcome.model.as_deref(), seed, &path)?;
                }
                outcome.elo = Some(elo::summary(&match_files::load(&self.out.join(&path))?).elo);
                outcome.games = Some(path);
            }
            Ok(outcome)
        };
        seeds.iter().map(run).collect()
    }

    fn digest(&self, path: &Path) -> Result<String, Error> {
        Ok(format!("{:016x}", xxh3_64(&files::read(&self.home.join(path))?)))
    }

    /// The rows to learn from, and a hash that stands for them.
    fn data(&self, Cell { settings, written, .. }: &Cell) -> Result<Option<(Data, String)>, Error> {
        let observer = self.context.observer;
        if let Some(table) = &settings.table {
            let dialect =
                table.dialect().map_err(|reason| Error::wrong_call(format!("delimiter: {reason}")))?;
            let source = Source { dialect, ..Source::plain(vec![self.home.join(&table.data)]) };
            return Ok(Some((source.read(observer)?, self.digest(&table.data)?)));
        }
        let Some(generation) = &settings.generate else { return Ok(None) };
        let name = name(json!([written["game"], written["generate"]]));
        let out = self.out.join("data").join(format!("{name}.parquet"));
        if !out.exists() {
            let options = generate::Options {
                kind: Kind::Positions,
                rows: generation.rows,
                agent: generation.agent.as_deref().map(agent).transpose()?,
                features: generation.features.clone(),
                label: Default::default(),
                shard: Shard::WHOLE,
                seed: generation.seed.unwrap_or(1),
                out: out.clone(),
            };
            self.game(settings)?.generate(&options, self.context)?;
        }
        Ok(Some((Source::plain(vec![out]).read_to_fit(&[], None, observer)?, name)))
    }

    fn model(&self, settings: &Settings, data: &Data, seed: u32, path: &Path) -> Result<Model, Error> {
        if !path.exists() {
            let mut task = Task::new(data, seed.into(), self.command.into());
            if let Some(table) = &settings.table {
                (task.selection, task.split, task.weighting) = table.roles();
            }
            // The first model's notes are about the columns, and hold for all.
            let observer = self.context.observer;
            let muted = &Muted(observer);
            let is_first = !path.parent().is_some_and(Path::exists);
            task.train_as(&settings.train, None, if is_first { observer } else { muted })?
                .model
                .save(path)?;
        }
        Ok(Model::load(path)?)
    }

    fn play(
        &self,
        settings: &Settings,
        games: &Games,
        model: Option<&Path>,
        seed: u32,
        path: &Path,
    ) -> Result<(), Error> {
        let mut own = agent(&games.agent)?;
        if let Some(model) = model {
            own.model = ModelSource::File(self.out.join(model));
        }
        let schedule = Schedule {
            games: games.games.unwrap_or(100),
            opening_plies: games.opening_plies,
            openings: games.openings.as_ref().map(|path| self.home.join(path)),
            seed,
            out: Some(self.out.join(path)),
        };
        let duel = Duel { agents: [own, agent(&games.opponent)?], schedule, sprt: None };
        let ending = self.game(settings)?.duel(&duel, self.context)?.ending;
        ending.save_error.map_or(Ok(()), |reason| Err(Error::BadRecords(reason)))
    }
}
