//! How long an agent may think about one move.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use makool_data::Observer;
use makool_engine::time::{GameClock, TimeManager, Timing};
use makool_engine::{Clock, MAX_DEPTH, Parameters};

/// A search ends at the first of its limits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    /// Plies.
    pub depth: Option<u8>,
    /// Positions visited; for `mcts`, simulations.
    pub nodes: Option<u64>,
    /// Milliseconds.
    pub ms: Option<f64>,
    /// The mover's time for the rest of the game.
    pub clock: Option<GameClock>,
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
        let Limits { depth, nodes, ms, clock } = self;
        [
            depth.map(|n| format!("depth={n}")),
            nodes.map(|n| format!("nodes={n}")),
            ms.map(|n| format!("ms={n}")),
            clock.map(|clock| format!("clock={}+{}", clock.left, clock.increment)),
        ]
        .into_iter()
        .flatten()
    }

    /// Whether time ends a search, so that its result may differ from run to run.
    pub(crate) fn is_timed(self) -> bool {
        self.ms.is_some() || self.clock.is_some()
    }

    /// The depth, if nothing else limits the search.
    pub(crate) fn fixed_depth(self) -> Option<u8> {
        self.depth.filter(|_| self.nodes.is_none() && !self.is_timed())
    }

    /// Charges a move's time to the game clock, if there is one. Says whether the move came in time.
    pub fn spend(&mut self, ms: f64) -> bool {
        self.clock.as_mut().is_none_or(|clock| clock.spend(ms))
    }

    /// These limits, or `default` if none is set.
    pub fn or(self, default: Limits) -> Limits {
        if self == Limits::default() { default } else { self }
    }
}

/// The limits of a search that is under way. Any thread may stop it.
#[derive(Debug)]
pub struct MoveTimer {
    /// As they were at the start.
    pub limits: Limits,
    /// The opponent's clock, for an outside engine to be told of.
    pub other_clock: Option<GameClock>,
    start: Instant,
    /// The nanoseconds after the start from which the time counts, or `u64::MAX` while pondering.
    counts_from: AtomicU64,
    /// The nanoseconds that the move may take from then on.
    allowed: AtomicU64,
    is_stopped: AtomicBool,
    interruption: Option<Arc<AtomicBool>>,
    deadline: Option<Instant>,
}

impl MoveTimer {
    /// Starts now. Of a game clock, the move gets an even share.
    pub fn start(limits: Limits) -> MoveTimer {
        let timer = MoveTimer {
            limits,
            other_clock: None,
            start: Instant::now(),
            counts_from: 0.into(),
            allowed: u64::MAX.into(),
            is_stopped: false.into(),
            interruption: None,
            deadline: None,
        };
        timer.manage(&TimeManager { timing: Timing::Even, parameters: Parameters::SELECTIVE });
        timer
    }

    /// Starts a search that also ends when the user interrupts the work.
    pub fn observed(limits: Limits, observer: &dyn Observer) -> MoveTimer {
        MoveTimer { interruption: observer.interruption().cloned(), ..MoveTimer::start(limits) }
    }

    /// Starts a search whose time counts only from [`MoveTimer::resume`] on.
    pub(crate) fn pondering(limits: Limits) -> MoveTimer {
        MoveTimer { counts_from: u64::MAX.into(), ..MoveTimer::start(limits) }
    }

    /// The same search, cut off at the deadline of the work that it is a part of.
    pub(crate) fn by(self, deadline: Option<Instant>) -> MoveTimer {
        MoveTimer { deadline, ..self }
    }

    /// Lets this manager say how much of the game clock the move may take, and gives its share.
    pub(crate) fn manage(&self, manager: &TimeManager) -> Option<f64> {
        let allowance = self.limits.clock.map(|clock| manager.allowance(clock));
        let most =
            self.limits.ms.into_iter().chain(allowance.map(|allowance| allowance.most)).reduce(f64::min);
        self.allowed.store(most.map_or(u64::MAX, |ms| (ms * 1e6) as u64), Relaxed);
        allowance.map(|allowance| allowance.share)
    }

    /// Ends pondering: the time counts from now.
    pub(crate) fn resume(&self) {
        self.counts_from.store(self.start.elapsed().as_nanos() as u64, Relaxed);
    }

    /// Ends the search now.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// Whether [`MoveTimer::stop`] has been called, or the work is interrupted.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed) || self.interruption.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    /// The time since the start.
    pub fn elapsed_ms(&self) -> f64 {
        self.start.elapsed().as_secs_f64() * 1e3
    }

    /// The time since the start, without any time spent pondering.
    pub(crate) fn used_ms(&self) -> f64 {
        (self.start.elapsed().as_nanos() as u64).saturating_sub(self.counts_from.load(Relaxed)) as f64 / 1e6
    }

    /// The most time that the move may use, if there is a limit.
    pub(crate) fn allowed_ms(&self) -> Option<f64> {
        let nanoseconds = self.allowed.load(Relaxed);
        (nanoseconds != u64::MAX).then(|| nanoseconds as f64 / 1e6)
    }

    /// The time that the move has left, if there is a limit.
    pub(crate) fn left_ms(&self) -> Option<f64> {
        self.allowed_ms().map(|allowed| (allowed - self.used_ms()).max(0.0))
    }

    /// A timer with the same limits on depth and nodes, and none on time.
    pub(crate) fn untimed(&self) -> MoveTimer {
        let limits = Limits { ms: None, clock: None, ..self.limits };
        MoveTimer { interruption: self.interruption.clone(), ..MoveTimer::start(limits) }
    }

    /// The last iteration.
    pub fn max_depth(&self) -> u8 {
        self.limits.depth.unwrap_or(MAX_DEPTH)
    }
}

impl Clock for MoveTimer {
    fn is_up(&self, nodes: u64) -> bool {
        self.is_stopped()
            || self.limits.nodes.is_some_and(|allowed| nodes >= allowed)
            || self.allowed_ms().is_some_and(|ms| self.used_ms() > ms)
            || self.deadline.is_some_and(|deadline| deadline <= Instant::now())
    }

    fn most_nodes(&self) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX)
    }
}
