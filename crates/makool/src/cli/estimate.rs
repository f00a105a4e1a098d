//! `estimate`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use makool_arena::estimator;
use makool_arena::forecast::CostPredictor;
use makool_engine::MAX_DEPTH;
use makool_engine::features::Learnable;
use makool_model::search::Trial;
use makool_model::text::{bytes, grouped, significant};
use makool_pipeline::Observer;
use makool_report::sections::listings;
use makool_report::{Listing, Report};
use serde_json::json;

use super::agents::AgentChoice;
use super::arguments::{Moment, within};
use super::{Console, Output, Result};

#[derive(Args)]
#[command(group = ArgGroup::new("question").required(true).multiple(true))]
pub struct Estimate {
    #[command(flatten)]
    pub at: Moment,
    #[command(flatten)]
    agent: AgentChoice,
    /// The depth of the search
    #[arg(long, value_name = "D", group = "question", conflicts_with_all = ["ms", "memory"], value_parser = within(1..=MAX_DEPTH))]
    depth: Option<u8>,
    /// Or find the deepest search that fits this time
    #[arg(long, group = "question", value_parser = within(0.001..=1e12f64))]
    ms: Option<f64>,
    /// Or this much hash memory, or both
    #[arg(long, value_name = "MIB", group = "question", value_parser = within(0.001..=1e9f64))]
    memory: Option<f64>,
    /// Or check the estimator: estimate and then run this many searches of fresh positions
    #[arg(long, value_name = "N", group = "question", conflicts_with_all = ["depth", "ms", "memory", "position", "moves"], value_parser = within(1..=1_000_000usize))]
    trials: Option<usize>,
    /// The seed of those positions
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Plot the trials in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["depth", "ms", "memory"])]
    out: Option<PathBuf>,
}

impl Estimate {
    pub fn run<G: Learnable>(&self, game: G, console: &Console) -> Result<Output> {
        let history = self.at.open_history(game)?;
        let mut predictor = CostPredictor::new(&self.agent.load(game, console)?)?;
        if let Some(count) = self.trials {
            console.begin("searching", count);
            return self.check(game, predictor.trials(count, self.seed, &|trials| console.advance(trials))?);
        }
        let forecast = match self.depth {
            Some(depth) => predictor.at(&history, depth),
            None => predictor.within(
                &history,
                self.ms.unwrap_or(f64::INFINITY),
                self.memory.map_or(f64::INFINITY, |mib| mib * 1_048_576.0),
            ),
        };
        if forecast.extrapolated {
            console
                .note("the estimator has not learned from searches this deep, so the interval is too narrow");
        }
        let row = |name: &str, estimate: estimator::Estimate, show: fn(f64) -> String| {
            [name.into(), show(estimate.value), show(estimate.low), show(estimate.high)]
        };
        let rows = [
            row("nodes", forecast.nodes, |nodes| grouped(nodes.round())),
            row("ms", forecast.ms, significant),
            row("hash memory", forecast.bytes, bytes),
        ];
        let table =
            Listing::new([format!("depth {}", forecast.depth).as_str(), "estimate", "90% from", "to"], rows);

        let mut json = json!({ "depth": forecast.depth, "hash_bytes": forecast.hash_bytes, "extrapolated": forecast.extrapolated });
        for (key, estimate) in [("nodes", forecast.nodes), ("ms", forecast.ms), ("bytes", forecast.bytes)] {
            for (suffix, value) in [("", estimate.value), ("_low", estimate.low), ("_high", estimate.high)] {
                json[format!("{key}{suffix}")] = json!(value);
            }
        }
        Ok(Output {
            json,
            text: format!(
                "{table}\nA hash table of {} leaves room to spare.",
                bytes(forecast.hash_bytes as f64)
            ),
        })
    }

    fn check<G: Learnable>(&self, game: G, trials: Vec<Trial>) -> Result<Output> {
        let mut output =
            Output { json: json!({ "trials": trials.len() }), text: listings::trials(&trials).to_string() };
        for (cost, key) in ["nodes", "ms", "bytes"].into_iter().enumerate() {
            let (factor, coverage) = Trial::accuracy(&trials, cost);
            output.json[key] = json!({ "factor": factor, "coverage": coverage });
        }
        if let Some(out) = &self.out {
            Report { title: format!("Cold estimates for {game}"), trials, ..Report::default() }.write(out)?;
            output.text += &format!("\nThe plots are in {}", out.join("index.html").display());
        }
        Ok(output)
    }
}
