//! Time, which the engine is told and never reads.

/// Says when a search must end.
pub trait Clock {
    /// Whether a search that has visited `nodes` must end. It is asked every hundred nodes or so.
    fn is_up(&self, nodes: u64) -> bool;

    /// The nodes at which it will say so at the latest. It is then asked at once.
    fn most_nodes(&self) -> u64 {
        u64::MAX
    }
}

impl<F: Fn(u64) -> bool> Clock for F {
    #[inline(always)]
    fn is_up(&self, nodes: u64) -> bool {
        self(nodes)
    }
}

/// Never ends a search.
#[derive(Clone, Copy, Debug)]
pub struct NoClock;

impl Clock for NoClock {
    #[inline(always)]
    fn is_up(&self, _: u64) -> bool {
        false
    }
}
