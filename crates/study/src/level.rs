//! Opponents for people, by strength.

use makool_arena::ArenaError;
use makool_arena::agents::{AgentFactory, AgentSpec, Limits};
use makool_engine::features::Learnable;

use crate::Roster;

/// The time for a move at full strength.
const FULL_MS: f64 = 1000.0;

/// How hard an opponent tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`Level::opponent` says what each is")]
pub enum Level {
    Beginner,
    Easy,
    Medium,
    Hard,
    Full,
}

impl Level {
    /// From the weakest up.
    pub const NAMED: [(&str, Level); 5] = [
        ("beginner", Level::Beginner),
        ("easy", Level::Easy),
        ("medium", Level::Medium),
        ("hard", Level::Hard),
        ("full", Level::Full),
    ];

    /// The level of that name.
    pub fn named(name: &str) -> Option<Level> {
        Level::NAMED.into_iter().find(|pair| pair.0 == name).map(|pair| pair.1)
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        Level::NAMED[self as usize].0
    }

    /// The lower levels are the hand-written evaluation, with some moves left to chance. The two
    /// highest are the strongest agent, and only the last may use an endgame table.
    pub fn opponent<G: Learnable>(
        self,
        game: G,
        roster: &impl Roster,
    ) -> Result<AgentFactory<G>, ArenaError> {
        let depth = |tenths: u8| Limits::depth((tenths * G::DEPTH).div_ceil(10));
        let (limits, blunder) = match self {
            Level::Beginner => (depth(1), 0.4),
            Level::Easy => (depth(2), 0.15),
            Level::Medium => (depth(5), 0.03),
            Level::Hard => (depth(8), 0.0),
            Level::Full => (Limits::ms(FULL_MS), 0.0),
        };
        let mut opponent = match self {
            Level::Hard | Level::Full => roster.load(game, None)?,
            _ => AgentFactory::new(game, &AgentSpec::searching(Default::default(), limits))?,
        };
        opponent.spec.limits = limits;
        opponent.spec.blunder = blunder;
        if self != Level::Full {
            opponent.knowledge.table = None;
            opponent.spec.tuning().into_iter().for_each(|tuning| tuning.threads = 1);
        }
        Ok(opponent)
    }
}
