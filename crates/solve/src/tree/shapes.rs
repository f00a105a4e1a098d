//! Measurements of game trees, as commands print them and reports draw them.

use serde::Serialize;

/// The nodes below the root at one depth. `None` where a search was given up.
#[derive(Clone, Debug, Serialize)]
pub struct Growth {
    /// The depth l.
    pub depth: u8,
    /// Without pruning.
    pub minimax: Option<u64>,
    /// With textbook alpha-beta.
    pub alpha_beta: Option<u64>,
    /// With the full search, all its iterations together.
    pub full: Option<u64>,
    /// The mean branching factor b to the power l.
    pub b_l: f64,
    /// Its square root, which perfect ordering would approach.
    pub b_half_l: f64,
}

/// A position in a drawn tree.
#[derive(Clone, Debug, Serialize)]
pub struct Branch {
    /// The move that leads to it; nothing at the root.
    #[serde(rename = "move")]
    pub mv: String,
    /// The value backed up to it, for the side to move at the root. `None` if it was cut.
    pub score: Option<i32>,
    /// The positions after it.
    pub children: Vec<Branch>,
}

impl Branch {
    /// The positions at its tips.
    pub fn leaves(&self) -> usize {
        self.children.iter().map(Branch::leaves).sum::<usize>().max(1)
    }
}
