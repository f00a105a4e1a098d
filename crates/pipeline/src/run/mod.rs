//! The whole job for one game: data, the three models, any endgame table, a match and the report.

mod generations;
mod preset;
mod stages;

use std::path::{Path, PathBuf};

use makool_arena::tables;
use makool_engine::endgame::Endgame;
use makool_engine::features::Learnable;
use makool_engine::with_tabled_game;
use makool_model::Kind;
use makool_report::{ModelEntry, Report};

use crate::fit::Fitted;
use crate::{Error, Observer, games};
pub use preset::Preset;
use stages::Stages;

/// Where a run of one game keeps its files.
#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

impl Folder {
    /// The game's folder in `out`. Rule options become part of its name.
    pub fn new(out: &Path, game: &impl ToString) -> Folder {
        Folder(out.join(game.to_string().replace([':', ',', '='], "-")))
    }

    /// One of the three models.
    pub fn model(&self, kind: Kind) -> PathBuf {
        self.0.join("models").join(kind.file_name())
    }

    /// The endgame table.
    pub fn table(&self) -> PathBuf {
        self.0.join("tables").join("endgame.table")
    }

    /// The report's folder.
    pub fn reports(&self) -> PathBuf {
        self.0.join("reports")
    }

    fn data(&self, name: &str) -> PathBuf {
        self.0.join("data").join(name).with_extension("parquet")
    }
}

/// One run of the pipeline.
pub struct Run<'a> {
    /// How much work each stage does.
    pub preset: Preset,
    /// Decides all that is random.
    pub seed: u32,
    /// What the user typed, for the models' record.
    pub command: &'a str,
    /// Is told of every stage.
    pub observer: &'a dyn Observer,
}

impl Run<'_> {
    /// Runs every stage, and returns the report that it has written.
    pub fn run<G: Learnable>(&self, game: G, folder: &Folder) -> Result<Report, Error> {
        let stages = Stages { game, run: self, folder };
        let preset = &self.preset;
        let mut report = Report { title: format!("Makool: {game}"), ..Report::default() };
        makool_model::files::check_writable(&folder.reports().join("index.html"))?;
        let mut keep = |kind: Kind, Fitted { model, assessment, .. }| {
            model.save(&folder.model(kind))?;
            report.models.push(ModelEntry { name: kind.stem().into(), model, assessment: Some(assessment) });
            Ok::<_, Error>(())
        };

        let (value, generations) = match preset.minutes {
            Some(minutes) => generations::evolve(&stages, minutes)?,
            None => (stages.bootstrap()?, Vec::new()),
        };
        keep(Kind::Positions, value)?;
        let network = folder.model(Kind::Positions);
        let data = |kind: Kind| stages.generate(kind, Some(&network), &folder.data(kind.name()), 0);
        keep(Kind::Resources, stages.train(&data(Kind::Resources)?, None)?)?;
        keep(Kind::Moves, stages.classify(&data(Kind::Moves)?)?)?;
        report.generations = generations;

        with_tabled_game!(game.into(), |game| self.build_table(&game, &folder.table())?);
        let played = stages.play([Some(&network), None], preset.games, preset.limits, None, 0)?;
        games::save(&played, &folder.0.join("matches").join("net-alphabeta.json"))?;
        report.matches.push(makool_arena::matches::elo::summary(&played));
        report.write(&folder.reports())?;
        Ok(report)
    }

    /// Builds the largest table within the preset's size, unless a larger one is there.
    fn build_table<G: Endgame>(&self, game: &G, path: &Path) -> Result<(), Error> {
        let fits = |&seeds: &u32| tables::positions(game, seeds) <= self.preset.table_positions;
        let seeds = (0..=G::MAX_SEEDS).take_while(fits).last().unwrap_or(0);
        if tables::EndgameFile::open(path)
            .and_then(|file| file.for_game(game))
            .is_ok_and(|table| table.seeds() >= seeds)
        {
            return Ok(());
        }
        self.observer.begin(&format!("endgame table of {seeds} seeds"), tables::positions(game, seeds));
        let records = tables::build(game, seeds, &|positions| self.observer.advance(positions))?;
        Ok(tables::save(game, seeds, &records, path)?)
    }
}
