//! Scores, always from the point of view of the side to move.
//!
//! | Size | Meaning |
//! |---|---|
//! | up to [`MAX_EVALUATION`] | an evaluation: `tanh(score / 1000)` is the expected result |
//! | around `SETTLED` | the winner is known, but not how long the game will last |
//! | [`PROVED_WIN`] | a win by a proof |
//! | just below `TABLE_WIN` | a win by the endgame table, reached in `TABLE_WIN - score` plies |
//! | above that | a win in `WIN - score` plies |

use makool_rules::{Outcome, Side};

/// See the [module](self).
pub type Score = i32;

/// The score at which the expected result is `tanh(1)`.
pub const UNIT: Score = 1000;
/// The largest evaluation.
pub const MAX_EVALUATION: Score = 8000;
/// The middle of the band of results that are known without a distance.
pub(crate) const SETTLED: Score = 15_000;
/// A win by a checked or newly built proof, which does not say how soon.
pub const PROVED_WIN: Score = 22_000;
/// Scores above this count plies.
const COUNTS_PLIES: Score = 25_000;
/// A position that the endgame table proves won, without saying how soon.
pub(crate) const TABLE_WIN: Score = 26_000;
/// The longest distance that a table may add to a line.
#[cfg(feature = "std")]
pub(crate) const MAX_PLIES_TO_END: Score = 3500;
/// A game that is won here and now.
pub const WIN: Score = 30_000;
/// Beyond every score.
pub const INFINITE: Score = 32_000;

/// The score for `side` of a game that ends `plies` from the root.
#[inline]
pub(crate) fn of_outcome(outcome: Outcome, side: Side, plies: usize) -> Score {
    Score::from(outcome.sign_for(side)) * (WIN - plies as Score)
}

/// The score of a game whose winner is certain although play goes on. Every seed of the mover's `lead` still counts.
#[inline]
pub fn settled(mover_wins: bool, lead: i32) -> Score {
    100 * lead.clamp(-60, 60) + if mover_wins { SETTLED } else { -SETTLED }
}

/// Whether the score states a win or a loss, rather than estimating one.
#[inline]
pub fn is_decided(score: Score) -> bool {
    score.abs() > MAX_EVALUATION
}

/// The plies to the end of the game, for a proven win or loss.
#[inline]
pub fn plies_to_end(score: Score) -> Option<Score> {
    (score.abs() > TABLE_WIN).then_some(WIN - score.abs())
}

/// The same result seen from `plies` earlier in the game; a negative number looks from later.
#[inline]
pub(crate) fn delayed(score: Score, plies: Score) -> Score {
    if score.abs() > COUNTS_PLIES { score - score.signum() * plies } else { score }
}

/// The expected result, from -1 for a loss to 1 for a win.
#[cfg(feature = "std")]
#[inline]
pub fn expected_result(score: Score) -> f32 {
    if is_decided(score) { score.signum() as f32 } else { crate::inference::tanh(score as f32 / UNIT as f32) }
}

/// The evaluation that stands for an expected result. One beyond -1 or 1 counts as that.
#[cfg(feature = "std")]
pub fn of_expected_result(value: f32) -> Score {
    ((value.clamp(-1.0, 1.0).atanh() * UNIT as f32).round() as Score).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

/// A score with what it means for the mover.
#[cfg(feature = "std")]
pub fn meaning(score: Score) -> String {
    let result = if score > 0 { "win" } else { "loss" };
    match plies_to_end(score) {
        Some(1) => format!("{result} in 1 ply"),
        Some(plies) => format!("{result} in {plies} plies"),
        None if score.abs() == PROVED_WIN => format!("a proved {result}"),
        None if is_decided(score) => format!("a sure {result}"),
        None => format!("{score:+} ({:+.2})", expected_result(score)),
    }
}
