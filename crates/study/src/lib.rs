//! Game records, their analysis, and the boards that people play on.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

pub mod analysis;
pub mod exhibit;
mod level;
pub mod record;
pub mod server;
mod sitting;

use makool_arena::ArenaError;
use makool_arena::agents::{Agent, AgentSpec, Blueprint, Limits};
use makool_engine::features::Learnable;

pub use level::Level;
pub use sitting::Sitting;

/// Loads agents for whichever game comes up.
pub trait Roster {
    /// The agent of that spec, or else the strongest there is.
    fn load<G: Learnable>(&self, game: G, spec: Option<&AgentSpec>) -> Result<Blueprint<G>, ArenaError>;

    /// The strongest agent, with room for searches within these limits.
    fn adviser<G: Learnable>(&self, game: G, limits: Limits) -> Result<Box<dyn Agent<G>>, ArenaError> {
        let mut blueprint = self.load(game, None)?;
        blueprint.spec.limits = limits;
        blueprint.agent()
    }
}
