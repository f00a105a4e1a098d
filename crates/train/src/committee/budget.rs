//! Sharing a limited time among the recipes.

use std::time::Instant;

/// The operations in a second that one thread is expected to do, and the seconds that this guess counts for.
const FIRST_RATE: f64 = 1e10;
const GUESS_SECONDS: f64 = 0.2;
/// The share of the time that is planned, since work is known only roughly.
const PLANNED_SHARE: f64 = 0.8;

/// The time that is left, and how fast work has gone.
pub(super) struct Budget {
    start: Instant,
    seconds: f64,
    done: f64,
}

impl Budget {
    /// Without `seconds` there is no limit, and the clock decides nothing.
    pub fn new(seconds: Option<f64>) -> Budget {
        let done = GUESS_SECONDS * FIRST_RATE * rayon::current_num_threads() as f64;
        Budget { start: Instant::now(), seconds: seconds.unwrap_or(f64::INFINITY), done }
    }

    pub fn elapsed(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    pub fn is_spent(&self) -> bool {
        self.elapsed() >= self.seconds
    }

    /// That many more operations are done.
    pub fn count(&mut self, work: f64) {
        self.done += work;
    }

    /// The operations that there is time for.
    pub fn affordable(&self) -> f64 {
        let elapsed = self.elapsed();
        (PLANNED_SHARE * self.seconds - elapsed).max(0.0) * self.done / (elapsed + GUESS_SECONDS)
    }
}
