//! Game records, their analysis, and the boards that people play on.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

pub mod analysis;
mod level;
pub mod record;
pub mod server;
mod sitting;
pub mod view;

use makool_arena::ArenaError;
use makool_arena::agents::{Agent, AgentFactory, AgentSpec, Limits};
use makool_engine::features::Learnable;

pub use level::Level;
pub use sitting::GameInProgress;

/// Loads agents for whichever game comes up.
pub trait Roster {
    /// The agent of that spec, or else the strongest there is.
    fn load<G: Learnable>(&self, game: G, spec: Option<&AgentSpec>) -> Result<AgentFactory<G>, ArenaError>;

    /// The strongest agent, with room for searches within these limits.
    fn adviser<G: Learnable>(&self, game: G, limits: Limits) -> Result<Box<dyn Agent<G>>, ArenaError> {
        let mut factory = self.load(game, None)?;
        factory.spec.limits = limits;
        factory.agent()
    }
}
