//! How far a prover has come, and whether it may go on.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::time::Instant;

use super::journal::Journal;

/// The units in which the whole of a task is counted.
const WHOLE: f64 = (1u64 << 60) as f64;

/// What the threads of a prover share with whoever waits for it.
#[derive(Default)]
pub struct Tally<'a> {
    /// Says when the prover must give up for any cause but time.
    is_up: Option<&'a (dyn Fn() -> bool + Sync)>,
    pub(super) deadline: Option<Instant>,
    pub(super) journal: Option<&'a Journal>,
    done: AtomicI64,
    is_stopped: AtomicBool,
}

impl<'a> Tally<'a> {
    /// A tally that stops the prover once `is_up` says so.
    pub fn until(is_up: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Tally { is_up: Some(is_up), ..Tally::default() }
    }

    /// The same tally, which also stops the prover and its guides at this time.
    pub fn by(self, deadline: Option<Instant>) -> Self {
        Tally { deadline, ..self }
    }

    /// The share of the task that is done, by the guide's estimates of its parts.
    pub(super) fn share_done(&self) -> f64 {
        self.done.load(Relaxed) as f64 / WHOLE
    }

    /// Counts a share as done. A negative one takes back work that led nowhere.
    pub(super) fn credit(&self, share: f64) {
        self.done.fetch_add((share * WHOLE) as i64, Relaxed);
    }

    /// Asks the prover to give up.
    pub(super) fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// Whether the prover must give up. It asks before each position that it or its lookahead expands.
    pub(super) fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
            || self.is_up.is_some_and(|is_up| is_up())
            || self.deadline.is_some_and(|deadline| deadline <= Instant::now())
    }

    /// Writes a move in the journal, if there is one. If that fails the prover is stopped, since its work would be lost.
    pub(super) fn record(&self, draw_suffices: bool, code: &[u8], place: u8) {
        if self.journal.is_some_and(|journal| !journal.record(draw_suffices, code, place)) {
            self.stop();
        }
    }
}
