//! Saying who is likely to win, and what the proof will take.

use std::time::{Duration, Instant};

use makool_data::Observer;
use makool_data::text::{bytes, duration, grouped};
use makool_engine::features::Learnable;
use makool_players::AgentFactory;
use makool_players::estimator::Interval;
use makool_report::Listing;
use makool_rules::History;
use makool_solve::proof::{Forecast, Outlook, REHEARSAL_TIME, Tally, outlook};
use serde_json::json;

use super::study::Study;
use crate::jobs::estimate::{interval_row, put_interval};
use crate::jobs::{Error, Output};

/// While an estimator is being learned, the rehearsals get this long for each position of a trial.
const TRIAL_POSITION: Duration = Duration::from_micros(25);
/// And they count only if they come to a proof that such a trial would finish.
const TRIAL_SHARE: f64 = 0.5;

/// Forecasts what `proof build` would do for a position in which the game is not over.
pub(in crate::jobs) fn run<G: Learnable>(
    agent: AgentFactory<G>,
    position: G::Position,
    observer: &dyn Observer,
) -> Result<Output, Error> {
    let start = Instant::now();
    let root = History::new(agent.game.until_decided(), position);
    if let Some(outcome) = root.outcome() {
        return Err(Error::GameOver(G::outcome_text(outcome)));
    }
    let mut study = Study::new(agent, root.clone(), None)?;
    let is_interrupted = || observer.interrupted();
    loop {
        let trial = study.trial();
        let time = trial.map_or(REHEARSAL_TIME, |positions| TRIAL_POSITION * positions as u32);
        observer.begin("rehearsing the proof", 0);
        let found =
            outlook(&root, &study.guides()?, &Tally::until(&is_interrupted).by(Some(Instant::now() + time)));
        let is_small = |most| found.forecast.is_some_and(|own| own.positions < TRIAL_SHARE * most as f64);
        if trial.is_none_or(is_small) || is_interrupted() {
            return Ok(describe::<G>(found, start.elapsed().as_secs_f64()));
        }
        study.term(None, observer)?;
    }
}

/// The JSON has the result, and a key for each end of each interval. What is not known is null.
/// A build learns and rehearses in the same way first, so its time includes what was `spent` on that.
fn describe<G: Learnable>(Outlook { result, forecast }: Outlook, spent: f64) -> Output {
    let mut json = json!({ "result": result });
    let around = |value: f64, factor: f64| Interval { value, low: value / factor, high: value * factor };
    let intervals = forecast.map(|Forecast { positions, seconds, bytes, factor, time_factor }| {
        [around(positions, factor), around(spent + seconds, time_factor), around(bytes, factor)]
    });
    for (place, key) in ["positions", "seconds", "bytes"].into_iter().enumerate() {
        put_interval(&mut json, key, intervals.map(|all| all[place]));
    }
    let text = match (result.map(|claim| claim.text::<G>()), intervals) {
        (Some(verdict), Some([positions, seconds, memory])) => {
            let rows = [
                interval_row("positions", positions, |count| grouped(count.round())),
                interval_row("time", seconds, duration),
                interval_row("memory", memory, bytes),
            ];
            format!(
                "Likely result: {verdict}\n{}",
                Listing::new(["its proof", "estimate", "90% from", "to"], rows)
            )
        }
        (Some(verdict), None) => {
            format!(
                "Likely result: {verdict}\nIts proof is too large to rehearse, so there is no forecast of its size."
            )
        }
        (None, _) => "The rehearsal of every result has failed, so a proof is unlikely to be found.".into(),
    };
    Output::new(&json, text)
}
