//! `generate`.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use makool_arena::selfplay::{Generator, Label, Shard};
use makool_engine::features::Learnable;
use makool_model::Kind;
use makool_model::text::grouped;
use makool_pipeline::Observer;
use makool_pipeline::data::feature_set;
use serde_json::json;

use super::agents::AgentChoice;
use super::arguments::{GameChoice, one_of, within};
use super::{Console, Output, Result, wrong_call};

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    pub game: GameChoice,
    /// positions for the value network, moves for the classifier, resources for the estimator
    #[arg(long, default_value = "positions")]
    kind: Kind,
    /// The number of rows
    #[arg(long, value_name = "N", value_parser = within(1..=2_000_000_000usize))]
    rows: usize,
    #[command(flatten)]
    agent: AgentChoice,
    /// For positions: the feature set, such as onehot or dense [default: the game's first]
    #[arg(long, value_name = "SET")]
    features: Option<String>,
    /// For moves: good means within the margin of the best, or leading to a win [default: margin]
    #[arg(long, value_parser = one_of(&[("margin", Label::Margin(Label::DEFAULT_MARGIN)), ("outcome", Label::Outcome)]))]
    label: Option<Label>,
    /// For moves: the margin, on the scale from -1 (a loss) to 1 (a win) [default: 0.1]
    #[arg(long, value_parser = within(0.0..=1.5f32))]
    margin: Option<f32>,
    /// Make only the Kth of N parts of the rows
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    /// The same seed gives the same rows, unless the agent has a time limit
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// The data set: .parquet or .csv
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Generate {
    fn label(&self) -> Result<Label> {
        match (self.label, self.margin) {
            (None, None) => Ok(Label::Margin(Label::DEFAULT_MARGIN)),
            _ if self.kind != Kind::Moves => wrong_call("--label and --margin are for --kind moves"),
            (Some(Label::Outcome), Some(_)) => wrong_call("--margin has no part in --label outcome"),
            (_, Some(margin)) => Ok(Label::Margin(margin)),
            (Some(label), None) => Ok(label),
        }
    }

    pub fn run<G: Learnable>(&self, game: G, console: &Console) -> Result<Output> {
        if self.features.is_some() && self.kind != Kind::Positions {
            return wrong_call("--features is for --kind positions; the other kinds have one set each");
        }
        let features =
            feature_set(&game, self.features.as_deref()).or_else(|error| wrong_call(error.to_string()))?;
        let label = self.label()?;
        let agent = &self.agent.load(game, console)?;
        let generator = Generator {
            agent,
            kind: self.kind,
            features,
            label,
            rows: self.rows,
            shard: self.shard,
            seed: self.seed,
        };
        makool_frames::check_writable(&self.out)?;

        let start = Instant::now();
        console.begin(&format!("self-play for {}", self.kind.name()), generator.shard_rows());
        let (data_set, games) = generator.run(&|rows| console.advance(rows))?;
        makool_frames::write(&data_set, &self.out)?;
        let rows = data_set.rows();
        let seconds = start.elapsed().as_secs_f64();
        let out = self.out.display().to_string();
        Ok(Output {
            text: format!("{} rows from {} games in {seconds:.1} s: {out}", grouped(rows), grouped(games)),
            json: json!({ "rows": rows, "games": games, "seconds": seconds, "out": out }),
        })
    }
}
