//! How a pass is cut into batches and stretches, and how long each step is.

use std::ops::Range;

/// The length of the first step, as a share of the damped Gauss-Newton step.
pub(crate) const FIRST_LENGTH: f64 = 0.45;
/// A batch's size over the square root of the rows. So more rows give both more steps and less
/// noise in each.
const ROWS_PER_ROOT: f64 = 2.0;
/// The most steps in a stretch.
const MAX_STRETCH: usize = 16;
/// The fewest stretches in a pass, if it has that many batches.
const MIN_STRETCHES: usize = 4;

pub struct Schedule {
    /// The rows of a pass.
    rows: usize,
    /// In each pass.
    batches: usize,
    lengths: Lengths,
    steps: usize,
}

enum Lengths {
    /// They fall in a straight line, from the first length to 0 after this many steps.
    Falling(f64),
    /// They stay at this length.
    Steady(f64),
}

impl Schedule {
    /// For that many passes over all rows.
    pub fn new(rows: usize, epochs: usize) -> Schedule {
        let batches = ((rows as f64).sqrt() / ROWS_PER_ROOT).ceil() as usize;
        Schedule { rows, batches, lengths: Lengths::Falling(batches as f64 * epochs.max(1) as f64), steps: 0 }
    }

    /// For one pass over some of the rows, in a run that has taken `steps` already.
    pub fn steady(rows: usize, batches: usize, length: f64, steps: usize) -> Schedule {
        Schedule { rows, batches, lengths: Lengths::Steady(length), steps }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The batches in a pass.
    pub fn batches(&self) -> usize {
        self.batches
    }

    /// Where a batch stands in the order of its pass.
    pub fn places(&self, batch: usize) -> Range<usize> {
        batch * self.rows / self.batches..(batch + 1) * self.rows / self.batches
    }

    /// The batches of the stretch that starts with `first`; `None` at the end of the pass. The
    /// stretches of a run start short, since its factors and its μ change fastest then.
    pub(crate) fn stretch_from(&self, first: usize) -> Option<Range<usize>> {
        let longest = match self.lengths {
            Lengths::Falling(_) => MAX_STRETCH.min(self.batches.div_ceil(MIN_STRETCHES)),
            Lengths::Steady(_) => MAX_STRETCH,
        };
        let length = longest.min(1 + self.steps / 4);
        (first < self.batches).then(|| first..self.batches.min(first + length))
    }

    /// Counts a step, and returns its length.
    pub(crate) fn next_length(&mut self) -> f64 {
        let done = self.steps as f64;
        self.steps += 1;
        match self.lengths {
            Lengths::Falling(planned) => FIRST_LENGTH * (planned - done).max(1.0) / planned,
            Lengths::Steady(length) => length,
        }
    }
}
