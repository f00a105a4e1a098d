//! The whole job for one game: data, the learned models, any endgame table, a match and the report.

mod learning;
pub(crate) mod manifest;
mod preset;
mod request;
mod stages;
mod standing;
mod start;

use std::path::{Path, PathBuf};
use std::time::Instant;

use makool_data::{Kind, Staging};
use makool_engine::features::Learnable;
use makool_players::GameModel;
use makool_report::{Destination, ModelEntry, Report};
use makool_selfplay::suits;
use manifest::Manifest;
use preset::{Plan, Preset};
pub use request::{Finished, Pipeline, run_all};
use stages::Stages;

use crate::jobs::data::make_portable;
use crate::jobs::fit::Fitted;
use crate::jobs::grade::read_truths;
use crate::jobs::{Content, Context, Error, match_files};

/// Where a run of one game keeps its files.
#[derive(Clone, Debug)]
pub(crate) struct Folder(pub PathBuf);

impl Folder {
    /// The game's folder in `out`. Rule options become part of its name.
    pub fn new(out: &Path, game: &str) -> Folder {
        Folder(out.join(game.replace([':', ',', '='], "-")))
    }

    /// One of the learned models.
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

    /// The value network as of the last milestone, from which learning goes on.
    fn checkpoint(&self) -> PathBuf {
        self.0.join("learning").join("latest.safetensors")
    }

    /// The one of the first milestone, against which the later ones are measured.
    fn first_milestone(&self) -> PathBuf {
        self.checkpoint().with_file_name("first.safetensors")
    }

    fn closing_match(&self) -> PathBuf {
        self.0.join("matches").join("net-alphabeta.json")
    }

    /// The finished models.
    fn models(&self) -> impl Iterator<Item = PathBuf> {
        Kind::OF_PLAYERS.iter().map(|&kind| self.model(kind))
    }

    /// Fails if a file of another kind has the place of one that a run writes.
    fn check_places(&self) -> Result<(), Error> {
        Kind::OF_PLAYERS.iter().try_for_each(|&kind| Content::DataSet.check(&self.data(kind)))?;
        let mut models = self.models().chain([self.checkpoint(), self.first_milestone()]);
        models.try_for_each(|path| Content::Model.check(&path))?;
        Content::Table.check(&self.table())?;
        Content::Games.check(&self.closing_match())
    }

    fn data(&self, kind: Kind) -> PathBuf {
        self.0.join("data").join(kind.name()).with_extension(makool_formats::ENDING)
    }
}

/// Runs every stage. The models, their data, the match and the report replace the older ones together, at the end.
pub fn run<G: Learnable>(game: G, options: &Pipeline, context: &Context) -> Result<Finished, Error> {
    let start = Instant::now();
    let truths = read_truths(game, &options.truth, None, options.seed, context.observer)?;
    let folder = &Folder::new(&options.out, &game.to_string());
    let _lock = Manifest::lock(&folder.0)?;
    let staging = Staging::new(&folder.0)?;
    let next = &Folder(staging.path());
    let plan = Plan::new(&game, options);
    let stages = Stages { game, options, plan: &plan, folder, next, observer: context.observer };
    folder.check_places()?;
    let first = stages.resume(stages.start()?)?;
    let features = GameModel::new(&game, Kind::Positions, first.clone(), None)?.feature_set(&game)?;
    let title = format!("Makool: {game}");
    let destination = Destination::claim(&folder.reports(), &title, &[])?;
    context.observer.note(format!("{game} goes into {}", folder.0.display()).into());

    let mut report = Report { title, ..Report::default() };
    let mut keep = |kind: Kind, Fitted { mut model, assessment, .. }| {
        make_portable(&mut model.card.recipe, &folder.model(kind));
        model.save(&next.model(kind))?;
        report.models.push(ModelEntry { name: kind.stem().into(), model, assessment: Some(assessment) });
        Ok::<_, Error>(())
    };
    keep(Kind::Positions, stages.value_network(first, features, &truths)?)?;
    let mut uses_cutoffs = false;
    for &kind in Kind::OF_PLAYERS[1..].iter().filter(|&&kind| suits::<G>(kind)) {
        let data = stages.generate(kind, Some(&next.model(Kind::Positions)), features)?;
        let mut fitted = stages.fit(kind, &data, None)?;
        if kind == Kind::Cutoffs {
            fitted.model.save(&next.model(kind))?;
            uses_cutoffs = fitted.model.card.gain.insert(stages.cutoffs_gain()?).is_shown();
        }
        keep(kind, fitted)?;
    }

    stages.calibrate_estimator(uses_cutoffs)?;
    stages.build_table()?;
    let played = stages.closing_match(uses_cutoffs)?;
    match_files::save(&played, &next.closing_match())?;
    report.add_match(&played);
    destination.write(&report, &next.reports())?;
    staging.commit(folder.models().chain(destination.older()))?;
    Ok(Finished { report, page: folder.reports().join("index.html"), seconds: start.elapsed().as_secs_f64() })
}
