//! Predicting the cost of a search or a proof, and checking the predictions for searches.

use std::path::{Path, PathBuf};

use clap::ArgGroup;
use makool_data::text::{bytes, grouped, significant};
use makool_data::{Kind, Observer};
use makool_engine::MAX_DEPTH;
use makool_engine::features::Learnable;
use makool_players::estimator::{Estimator, Interval};
use makool_players::{AgentFactory, AgentSpec, GameModel};
use makool_report::sections::listings;
use makool_report::{Destination, Listing, Report};
use makool_selfplay::estimator::{CostEstimate, CostPredictor, Trial};
use serde_json::json;

use super::arguments::{AGENT_HELP, within};
use super::output::plots_line;
use super::proof::forecast;
use crate::jobs::{Context, Error, Moment, Output};

/// Fewer than these cannot show where one search in twenty lies.
const FEWEST_TRIALS: usize = 40;

/// A search or a proof to estimate, or a check of the estimator.
#[derive(clap::Args)]
#[command(group = ArgGroup::new("question").required(true).multiple(true))]
pub struct Estimate {
    #[command(flatten)]
    moment: Moment,
    #[arg(long, help = AGENT_HELP)]
    agent: Option<AgentSpec>,
    /// The depth of the search
    #[arg(long, value_name = "D", group = "question", conflicts_with_all = ["ms", "memory"], value_parser = within(1..=MAX_DEPTH))]
    depth: Option<u8>,
    /// Or find the deepest search that fits this time
    #[arg(long, group = "question", value_parser = within(0.001..=1e12f64))]
    ms: Option<f64>,
    /// Or this much hash memory, or both
    #[arg(long, value_name = "MIB", group = "question", value_parser = within(0.001..=1e9f64))]
    memory: Option<f64>,
    /// Or forecast a proof of the position: who is likely to win, and the proof's size, time and memory
    #[arg(long, group = "question", conflicts_with_all = ["depth", "ms", "memory", "trials", "out"])]
    proof: bool,
    /// Or check the estimator: estimate and then run this many searches of fresh positions
    #[arg(long, value_name = "N", group = "question", conflicts_with_all = ["depth", "ms", "memory", "position", "moves"], value_parser = within(1..=1_000_000usize))]
    trials: Option<usize>,
    /// First set this estimator's intervals for these rules by as many other trials, and save it again
    #[arg(long, value_name = "MODEL", requires = "trials", conflicts_with_all = ["depth", "ms", "memory"])]
    calibrate: Option<PathBuf>,
    /// The seed of those positions
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Plot the trials in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["depth", "ms", "memory"])]
    out: Option<PathBuf>,
}

/// Estimates one search that starts with an empty transposition table, or estimates and then runs many.
pub fn run<G: Learnable>(game: G, request: &Estimate, context: &Context) -> Result<Output, Error> {
    let observer = context.observer;
    let history = request.moment.open_history(game)?;
    if request.proof {
        return forecast::run(
            context.roster.load(game, request.agent.as_ref())?,
            *history.position(),
            observer,
        );
    }
    let mut agent = AgentFactory::or_strongest(game, request.agent.as_ref(), observer)?;
    if let Some((path, count)) = request.calibrate.as_ref().zip(request.trials) {
        calibrate(&mut agent, path, count, request.seed, observer)?;
    }
    let mut predictor = CostPredictor::new(&agent)?;

    if let Some(count) = request.trials {
        let title = format!("Cold estimates for {game}");
        let destination = request.out.as_ref().map(|out| Destination::claim(out, &title, &[])).transpose()?;
        observer.begin("searching", count);
        let trials = predictor.trials(count, request.seed, &|done| observer.advance(done))?;
        let report = Report { title, trials, ..Report::default() };
        destination.into_iter().try_for_each(|destination| destination.publish(&report, &[]))?;
        return Ok(describe_trials(&report.trials, request));
    }

    let [ms, mib] = [request.ms, request.memory].map(|limit| limit.unwrap_or(f64::INFINITY));
    let estimate = match request.depth {
        Some(depth) => predictor.at(&history, depth),
        None => predictor.within(&history, ms, mib * 1_048_576.0),
    };
    if estimate.extrapolated {
        let note = "the estimator has not learned from searches this deep, so the interval is too narrow";
        observer.note(note.into());
    }
    Ok(describe_estimate(&estimate))
}

/// Corrects the estimator at `path` by `count` of the agent's searches, saves it, and gives it to the agent.
pub(super) fn calibrate<G: Learnable>(
    agent: &mut AgentFactory<G>,
    path: &Path,
    count: usize,
    seed: u32,
    observer: &dyn Observer,
) -> Result<(), Error> {
    if count < FEWEST_TRIALS {
        return Err(Error::wrong_call(format!("a calibration takes at least {FEWEST_TRIALS} trials")));
    }
    let mut estimator = GameModel::open(&agent.game, Kind::Resources, Some(path))?;
    agent.estimator = Some(Estimator::new(&estimator)?);
    observer.begin("calibrating the estimator", count);
    let correction = CostPredictor::correction(agent, count, seed, &|done| observer.advance(done))?;
    if let Some(calibration) = &mut estimator.model.card.calibration {
        calibration
            .corrections
            .retain(|old| (&old.game, old.learned) != (&correction.game, correction.learned));
        calibration.corrections.push(correction);
    }
    estimator.model.save(path)?;
    agent.estimator = Some(Estimator::new(&estimator)?);
    Ok(())
}

/// Gives the JSON a key for an estimate, and one for each end of its interval.
pub(super) fn put_interval(json: &mut serde_json::Value, key: &str, estimate: Option<Interval>) {
    json[key] = estimate.map(|own| own.value).into();
    json[format!("{key}_low")] = estimate.map(|own| own.low).into();
    json[format!("{key}_high")] = estimate.map(|own| own.high).into();
}

/// The same as a row of a listing.
pub(super) fn interval_row(name: &str, estimate: Interval, show: fn(f64) -> String) -> [String; 4] {
    [name.into(), show(estimate.value), show(estimate.low), show(estimate.high)]
}

/// The JSON has a key for each end of each interval.
fn describe_estimate(cost: &CostEstimate) -> Output {
    let CostEstimate { depth, hash_bytes, extrapolated, .. } = *cost;
    let mut json = json!({ "depth": depth, "hash_bytes": hash_bytes, "extrapolated": extrapolated });
    for (key, estimate) in [("nodes", cost.nodes), ("ms", cost.ms), ("bytes", cost.bytes)] {
        put_interval(&mut json, key, Some(estimate));
    }
    let rows = [
        interval_row("nodes", cost.nodes, |nodes| grouped(nodes.round())),
        interval_row("ms", cost.ms, significant),
        interval_row("hash memory", cost.bytes, bytes),
    ];
    let listing = Listing::new([format!("depth {depth}").as_str(), "estimate", "90% from", "to"], rows);
    let table = bytes(hash_bytes as f64);
    Output::new(&json, format!("{listing}\nA transposition table of {table} leaves room to spare."))
}

/// The JSON has the number of trials, and the accuracy of each cost.
fn describe_trials(trials: &[Trial], request: &Estimate) -> Output {
    let mut json = json!({ "trials": trials.len() });
    for (cost, key) in ["nodes", "ms", "bytes"].into_iter().enumerate() {
        let (factor, coverage) = Trial::accuracy(trials, cost);
        json[key] = json!({ "factor": factor, "coverage": coverage });
    }
    Output::new(&json, format!("{}{}", listings::trials(trials), plots_line(request.out.as_deref())))
}
