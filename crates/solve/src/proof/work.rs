//! What a part of a proof has taken. In a rehearsal, that is what the whole part would take.

use std::time::Duration;

/// See the [module](self).
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Work {
    /// The positions in which a move was chosen.
    pub positions: f32,
    /// Those of them that are not below a move that was given up.
    pub kept: f32,
    /// The time that the choices took, on all threads together.
    pub seconds: f32,
    /// What the tally has been credited with.
    pub share: f64,
    /// Whether a reply was left out, so that nothing is proved.
    pub is_sampled: bool,
}

impl Work {
    /// The choice of one move.
    pub fn of_choice(time: Duration) -> Work {
        Work { positions: 1.0, seconds: time.as_secs_f32(), ..Work::default() }
    }

    pub fn add(&mut self, more: Work) {
        self.positions += more.positions;
        self.kept += more.kept;
        self.seconds += more.seconds;
        self.share += more.share;
        self.is_sampled |= more.is_sampled;
    }

    /// The work of that many parts like this one.
    pub fn times(self, parts: f32) -> Work {
        Work {
            positions: parts * self.positions,
            kept: parts * self.kept,
            seconds: parts * self.seconds,
            ..self
        }
    }

    /// What is left of a limit on the cost.
    pub fn leaves(self, limit: f32) -> f32 {
        (limit.exp() - self.positions).max(1e-3).ln()
    }
}
