//! Opponents for people, by strength.

use makool_engine::features::Learnable;
use makool_players::{AgentFactory, AgentSpec, Limits, PlayerError, Roster, Source};
use strum::{EnumString, IntoStaticStr, VariantNames};

/// The time for a move at full strength.
const FULL_MS: f64 = 1000.0;

/// How hard an opponent tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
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
    pub const NAMES: &[&str] = Level::VARIANTS;

    /// Its name.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The lower levels are the hand-written evaluation, with some moves left to chance. The two
    /// highest are the strongest agent, and only the last may use an endgame table or a proof.
    pub fn opponent<G: Learnable>(self, game: G, roster: &Roster) -> Result<AgentFactory<G>, PlayerError> {
        let depth = |tenths: u8| Limits::depth((tenths * game.usual_depth()).div_ceil(10));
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
        if self == Level::Full {
            // Where the book ends, it proves the rest.
            opponent.spec.proof = Source::Shipped;
        } else {
            opponent.book = None;
            opponent.knowledge.table = None;
            opponent.spec.search_options().into_iter().for_each(|options| options.threads = 1);
        }
        Ok(opponent)
    }
}
