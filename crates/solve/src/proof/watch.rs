//! Showing the progress of a prover, and stopping it when the user interrupts.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use makool_data::Observer;
use makool_data::text::{bytes, duration, grouped};

use super::journal::Strategies;
use super::{Forecast, Setback, Tally};

/// The time between two looks at the work.
const INTERVAL: Duration = Duration::from_millis(50);
/// The time between two notes, which show the progress in a log, where there is no bar.
const NOTE_INTERVAL: Duration = Duration::from_secs(60);
/// The time before the first, if there is a forecast to give.
const FIRST_NOTE: Duration = Duration::from_secs(2);
/// The steps of the bar.
const STEPS: f64 = 1000.0;
/// A rehearsal counts for as much as this share of the real work.
const REHEARSAL_WEIGHT: f64 = 0.2;

/// Runs a prover, while another thread shows its progress to the observer.
pub fn watch(
    strategies: &Strategies,
    tally: &Tally,
    observer: &dyn Observer,
    name: &str,
    forecast: Option<Forecast>,
    prove: &dyn Fn() -> Result<(), Setback>,
) -> Result<(), Setback> {
    observer.begin(name, STEPS as usize);
    let (running, ended) = channel::<()>();
    let (start, before) = (Instant::now(), strategies.positions());
    let show = move || {
        let mut shown = 0;
        let mut next_note = if forecast.is_some() { FIRST_NOTE } else { NOTE_INTERVAL };
        while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let done = tally.share_done();
            let steps = ((STEPS * done.min(1.0)) as usize).saturating_sub(shown);
            shown += steps;
            observer.advance(steps);
            let status = status(strategies.positions(), before, done, start.elapsed(), forecast);
            observer.status(&status);
            if start.elapsed() > next_note {
                next_note += NOTE_INTERVAL;
                observer.note(format!("{name}; {status}").into());
            }
            if observer.interrupted() {
                tally.stop();
            }
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(show);
        let _running = running;
        prove()
    })
}

/// How the work stands, and what is left: at first what the rehearsal has forecast, and then more and more what it takes if the
/// rest goes like the share that is `done`.
fn status(
    positions: usize,
    before: usize,
    done: f64,
    elapsed: Duration,
    forecast: Option<Forecast>,
) -> String {
    let so_far = format!("{} positions", grouped(positions));
    let weight = if forecast.is_some() { REHEARSAL_WEIGHT } else { 0.0 };
    if done + weight < 1e-3 {
        return so_far;
    }
    let left = |taken: f64, expected: fn(Forecast) -> f64| {
        (1.0 - done).max(0.0) * (taken + weight * forecast.map_or(0.0, expected)) / (done + weight)
    };
    let more = left((positions - before) as f64, |forecast| forecast.positions);
    let time = duration(left(elapsed.as_secs_f64(), |forecast| forecast.seconds));
    let count = |positions: f64| grouped(positions.round());
    let Some(Forecast { factor, positions, bytes: memory, .. }) = forecast else {
        return format!("{so_far}; about {} more, in {time}", count(more));
    };
    let [low, high] = [more / factor, more * factor].map(count);
    let memory = bytes(more * memory / positions.max(1.0));
    format!("{so_far}; about {} more ({low} to {high}), in {time} and {memory}", count(more))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_rehearsal_the_forecast_goes_by_this_run_alone() {
        let after = |done| status(5000, 4000, done, Duration::from_secs(120), None);
        assert_eq!(after(0.25), "5,000 positions; about 3,000 more, in 6.0 min");
        assert_eq!(after(0.0), "5,000 positions");
    }

    #[test]
    fn the_forecast_starts_as_the_rehearsal_has_it_and_moves_towards_the_real_work() {
        let rehearsed =
            Forecast { positions: 8000.0, seconds: 40.0, bytes: 8192.0, factor: 2.0, time_factor: 3.0 };
        let after = |positions, done, seconds| {
            status(positions, 0, done, Duration::from_secs(seconds), Some(rehearsed))
        };
        let [all, rest] = [8192.0, 9830.4].map(bytes);
        assert_eq!(
            after(0, 0.0, 0),
            format!("0 positions; about 8,000 more (4,000 to 16,000), in 40 s and {all}")
        );
        // A fifth has taken twice what was expected, and counts as much as the rehearsal.
        assert_eq!(
            after(3200, 0.2, 16),
            format!("3,200 positions; about 9,600 more (4,800 to 19,200), in 48 s and {rest}")
        );
    }
}
