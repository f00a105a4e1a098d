//! How long an agent may think about one move.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use makool_engine::{Clock, MAX_DEPTH};

/// A search ends at the first of its limits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    /// Plies.
    pub depth: Option<u8>,
    /// Positions visited; for `mcts`, simulations.
    pub nodes: Option<u64>,
    /// Milliseconds.
    pub ms: Option<f64>,
}

impl Limits {
    /// A limit on depth alone.
    pub fn depth(depth: u8) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// A limit on time alone.
    pub fn ms(ms: f64) -> Limits {
        Limits { ms: Some(ms), ..Limits::default() }
    }

    /// Each limit as an option of an agent's spec.
    pub(crate) fn options(self) -> impl Iterator<Item = String> {
        let Limits { depth, nodes, ms } = self;
        [
            depth.map(|n| format!("depth={n}")),
            nodes.map(|n| format!("nodes={n}")),
            ms.map(|n| format!("ms={n}")),
        ]
        .into_iter()
        .flatten()
    }

    /// These limits, or `default` if none is set.
    pub fn or(self, default: Limits) -> Limits {
        if self == Limits::default() { default } else { self }
    }
}

/// The limits of a search that is under way. Any thread may move its deadline.
#[derive(Debug)]
pub struct MoveTimer {
    /// As they were at the start.
    pub limits: Limits,
    start: Instant,
    /// Nanoseconds after the start.
    deadline: AtomicU64,
}

impl MoveTimer {
    /// Starts now.
    pub fn start(limits: Limits) -> MoveTimer {
        let deadline = limits.ms.map_or(u64::MAX, |ms| (ms * 1e6) as u64);
        MoveTimer { limits, start: Instant::now(), deadline: deadline.into() }
    }

    /// Ends the search this long from now.
    pub fn end_in(&self, ms: f64) {
        self.deadline.store(((self.elapsed_ms() + ms) * 1e6) as u64, Relaxed);
    }

    /// The time since the start.
    pub fn elapsed_ms(&self) -> f64 {
        self.start.elapsed().as_secs_f64() * 1e3
    }

    /// The time from the start to the deadline, if there is one.
    pub fn allowed_ms(&self) -> Option<f64> {
        Some(self.deadline.load(Relaxed))
            .filter(|&deadline| deadline != u64::MAX)
            .map(|nanos| nanos as f64 / 1e6)
    }

    /// The last iteration.
    pub fn max_depth(&self) -> u8 {
        self.limits.depth.unwrap_or(MAX_DEPTH)
    }
}

impl Clock for MoveTimer {
    #[inline]
    fn is_up(&self, nodes: u64) -> bool {
        self.limits.nodes.is_some_and(|allowed| nodes >= allowed)
            || self.allowed_ms().is_some_and(|ms| self.elapsed_ms() >= ms)
    }
}
