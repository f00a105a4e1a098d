//! Learning the proof-cost estimator, in rounds of generating and training.
//!
//! The first round's labels come from the value network, and each later one's from the estimator before it.
//! A round ends in its model's file, so a run that was killed goes on from the last.

use std::path::{Path, PathBuf};

use makool_data::Kind;
use makool_engine::features::Learnable;
use makool_model::Model;
use makool_players::{AgentFactory, Source};
use makool_report::{Destination, ModelEntry, Report};
use makool_selfplay::{Request, Size, effort, learned};
use makool_train::Training;

use crate::jobs::arguments::{RUNS, typed, within};
use crate::jobs::assess::assess_on;
use crate::jobs::data::{self, Data};
use crate::jobs::fit::{self, Fitted};
use crate::jobs::run::Folder;
use crate::jobs::run::manifest::{Manifest, Setting};
use crate::jobs::{Content, Context, Error, Output};

/// A network is trained on the rows of this many rounds.
const WINDOW: u32 = 3;
/// The first round has this many times fewer rows, since its labels are slow and rough.
const FIRST_ROUND_DIVISOR: usize = 4;

/// What to learn.
#[derive(clap::Args)]
pub struct Learn {
    /// The rounds in all
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = within(1..=999u32))]
    rounds: u32,
    /// The rows of each [default: 500000; in loa, fewer]
    #[arg(long, value_name = "N", value_parser = within(4000..=2_000_000_000usize))]
    rows: Option<usize>,
    /// The hidden layers
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', default_value = "128,16", value_parser = within(1..=1_000_000usize))]
    hidden: Vec<usize>,
    /// The seed of all that is random
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Go on from earlier rounds although --rows or --hidden differ from theirs
    #[arg(long)]
    change: bool,
    /// The work goes into GAME/proofs in this folder
    #[arg(long, value_name = "DIR", default_value = RUNS)]
    out: PathBuf,
    /// What the user typed, for the model's record.
    #[arg(skip = typed())]
    command: String,
}

struct Rounds<'a, G: Learnable> {
    agent: AgentFactory<G>,
    request: &'a Learn,
    folder: &'a Path,
    context: &'a Context<'a>,
}

impl<G: Learnable> Rounds<'_, G> {
    fn file(&self, round: u32, ending: &str) -> PathBuf {
        self.folder.join("rounds").join(format!("{round:03}.{ending}"))
    }

    fn window(&self, round: u32) -> Result<Data, Error> {
        let oldest = (round + 1).saturating_sub(WINDOW).max(2).min(round);
        let paths: Vec<_> = (oldest..=round).map(|round| self.file(round, makool_formats::ENDING)).collect();
        data::Source::plain(paths).read_to_fit(&[], None, self.context.observer)
    }

    /// The estimator that a round starts from.
    fn earlier(&self, round: u32) -> Option<PathBuf> {
        (round > 1).then(|| self.file(round - 1, "safetensors"))
    }

    fn generate(&self, round: u32) -> Result<(), Error> {
        let all = self.request.rows.unwrap_or(effort(&self.agent.game, Kind::Proofs, Size::Quick).rows);
        let rows = if round == 1 { all / FIRST_ROUND_DIVISOR } else { all };
        let features = makool_selfplay::feature_set(&self.agent.game, None)?;
        let request =
            Request::new(Kind::Proofs, features, rows, self.request.seed.rotate_left(16).wrapping_add(round));
        let mut agent = self.agent.clone();
        agent.spec.proof_cost = self.earlier(round).map_or(Source::None, Source::File);
        makool_formats::write_batches(&self.file(round, makool_formats::ENDING), |sink| {
            let take = &mut |batch| sink(&batch).map_err(Error::from);
            makool_selfplay::generate(&agent, &request, self.context.observer, take).map(drop)
        })
    }

    fn train(&self, round: u32) -> Result<Fitted, Error> {
        let earlier = self.earlier(round).as_deref().map(Model::load).transpose()?;
        let start = earlier.filter(|model| model.hidden() == Some(&self.request.hidden));
        let training = Training {
            hidden: Some(self.request.hidden.clone()),
            epochs: start.is_some().then(|| effort(&self.agent.game, Kind::Proofs, Size::Quick).epochs),
            ..Training::default()
        };
        let data = self.window(round)?;
        let seed = u64::from(self.request.seed) + u64::from(round);
        let mut task = fit::task(&data, seed, self.request.command.clone());
        task.selection.split = Some([90.0, 3.0, 7.0]);
        Ok(task.train(&training, start.as_ref(), self.context.observer)?)
    }
}

/// Plays the rounds that are missing, and reports on the last.
pub fn run<G: Learnable>(game: G, request: &Learn, context: &Context) -> Result<Output, Error> {
    let folder = &Folder::new(&request.out, &game.to_string()).0.join("proofs");
    let manifest = Manifest::lock(folder)?;
    let title = format!("Makool: proofs of {game}");
    let destination = Destination::claim(&folder.join("report"), &title, &[])?;
    let path = folder.join(Kind::Proofs.file_name());
    Content::Model.check(&path)?;
    let agent = AgentFactory::or_strongest(game, None, context.observer)?;
    let rounds = Rounds { agent, request, folder, context };
    let settings = [
        Setting::fixed("seed", request.seed),
        Setting::changeable("rows", request.rows),
        Setting::changeable("hidden", &request.hidden),
    ];
    if rounds.file(1, "safetensors").exists() {
        manifest.check(&settings, request.change)?;
    }
    manifest.write(&settings)?;
    let headline = |assessment: &_| learned(Kind::Proofs).headline(assessment).unwrap_or_default();
    for round in 1..=request.rounds {
        if !rounds.file(round, "safetensors").exists() {
            rounds.generate(round)?;
            let Fitted { mut model, assessment, .. } = rounds.train(round)?;
            data::make_portable(&mut model.card.recipe, &path);
            model.save(&rounds.file(round, "safetensors"))?;
            context.observer.note(format!("round {round}: {}", headline(&assessment)).into());
        }
    }
    let model = Model::load(&rounds.file(request.rounds, "safetensors"))?;
    model.save(&path)?;
    let (assessment, _) = assess_on(&model, &rounds.window(request.rounds)?, "the estimator")?;
    let page = folder.join("report").join("index.html");
    let text = format!("{}\nModel: {}\nReport: {}", headline(&assessment), path.display(), page.display());
    let mut output = Output::new(&assessment.summary(&model), text);
    output.json["model"] = path.display().to_string().into();
    output.json["report"] = page.display().to_string().into();
    let models = vec![ModelEntry { name: Kind::Proofs.stem().into(), model, assessment: Some(assessment) }];
    destination.publish(&Report { title, models, ..Report::default() }, &[])?;
    Ok(output)
}
