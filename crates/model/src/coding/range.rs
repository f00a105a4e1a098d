//! Scaling to the interval from -1 to 1.

use serde::{Deserialize, Serialize};

/// The values that are scaled to -1 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    /// Becomes -1.
    pub min: f64,
    /// Becomes 1.
    pub max: f64,
}

impl Range {
    /// Scales nothing.
    pub const UNIT: Range = Range { min: -1.0, max: 1.0 };
    /// The range of a class's output: 1 in its own rows, 0 in the others.
    pub(crate) const MEMBERSHIP: Range = Range { min: 0.0, max: 1.0 };

    /// The value that becomes 0.
    pub fn middle(self) -> f64 {
        self.min / 2.0 + self.max / 2.0
    }

    /// Half the width.
    pub fn radius(self) -> f64 {
        self.max / 2.0 - self.min / 2.0
    }

    /// From the data set's units to the model's.
    pub fn scale(self, value: f64) -> f64 {
        (value - self.middle()) / self.radius()
    }

    /// From the model's units to the data set's.
    pub fn unscale(self, value: f64) -> f64 {
        value * self.radius() + self.middle()
    }
}
