//! Building a proof, whole or in parts.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use makool_data::files;
use makool_engine::features::Learnable;
use makool_players::AgentSpec;
use makool_rules::{History, Outcome};
use makool_solve::proof::{self, Claim, Goal};
use serde_json::json;

use super::Standing;
use super::study::Study;
use crate::jobs::arguments::{one_of, within};
use crate::jobs::{Context, Error, Moment, Output, check_not_input};

/// The part of the free memory that the work may fill, unless it is told otherwise.
const MEMORY_SHARE: f64 = 0.7;
const GIB: f64 = (1 << 30) as f64;

/// What to prove, and with whose help. The moves only lead to the position: its proof knows no history.
#[derive(clap::Args)]
struct Task {
    #[command(flatten)]
    moment: Moment,
    /// Whose models guide the prover, such as net:proof_cost=FILE,tables=TABLE [default: net]
    #[arg(long)]
    agent: Option<AgentSpec>,
}

#[derive(clap::Args)]
pub struct Build {
    #[command(flatten)]
    task: Task,
    /// The result to try first [default: the one that is forecast]
    #[arg(long, value_name = "RESULT", value_parser = one_of(&[("first", Claim::First), ("second", Claim::Second), ("draw", Claim::Draw)]))]
    expect: Option<Claim>,
    /// Build on these finished proofs of other positions
    #[arg(long, value_name = "PROOF", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Leave the proof open after this long
    #[arg(long, value_name = "M", value_parser = within(0.0..=1e7f64))]
    minutes: Option<f64>,
    /// Or once its positions fill this much memory [default: 70% of what is free]
    #[arg(long, value_name = "GIB", value_parser = within(0.001..=900.0f64))]
    memory: Option<f64>,
    /// The file of the work, which becomes the proof
    #[arg(long, value_name = "PROOF")]
    out: PathBuf,
}

impl Build {
    /// Solves a position, or goes on with that.
    pub(super) fn run<G: Learnable>(&self, game: G, context: &Context) -> Result<Output, Error> {
        let start = Instant::now();
        let root = *self.task.moment.history(game)?.position();
        check_not_input(&self.out, &self.merge)?;
        files::check_writable(&self.out)?;
        let agent = context.roster.load(game, self.task.agent.as_ref())?;
        let estimator_file = self.out.with_added_extension("safetensors");
        let mut study = Study::new(agent, History::new(game.until_decided(), root), Some(estimator_file))?;
        let deadline = self.minutes.map(|minutes| start + Duration::from_secs_f64(60.0 * minutes));
        let memory = self.memory.map_or_else(|| MEMORY_SHARE * makool_data::free_bytes(), |gib| gib * GIB);
        loop {
            let build = proof::Build {
                game: game.until_decided(),
                root,
                expected: self.expect,
                parts: &self.merge,
                deadline,
                memory,
                trial: study.trial(),
                out: &self.out,
                guides: study.guides()?,
                observer: context.observer,
            };
            let built = build.run()?;
            if build.trial.is_none() || built.result.is_some() || built.is_cut_short {
                return Ok(Standing::new(game, &root, built, start).output("Proved"));
            }
            study.term(deadline, context.observer)?;
        }
    }
}

#[derive(clap::Args)]
pub struct Split {
    #[command(flatten)]
    task: Task,
    /// The least number of positions
    #[arg(long, value_name = "N", value_parser = within(1..=100_000usize))]
    parts: usize,
}

impl Split {
    /// Cuts the win of the side that a search favours into positions that can be proved apart, the largest first.
    pub(super) fn run<G: Learnable>(&self, game: G, context: &Context) -> Result<Output, Error> {
        let root = History::new(game.until_decided(), *self.task.moment.open_history(game)?.position());
        let guides = context.roster.load(game, self.task.agent.as_ref())?.guides(1)?;
        let (favourite, _) = guides.own().favourite(&root);
        let parts = proof::parts(Goal::win(favourite), root, self.parts, &guides);
        let positions: Vec<String> = parts.iter().map(|position| game.position_text(position)).collect();
        let expected = Claim::from(Outcome::Win(favourite));
        Ok(Output::new(&json!({ "expected": expected, "positions": positions }), positions.join("\n")))
    }
}
