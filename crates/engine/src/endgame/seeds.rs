//! What the tables of all games that are won by a count of seeds have in common.
//!
//! An entry counts the seeds on the board that each side ends up with, whatever the stores hold.

use super::EndgameEntry;
use crate::score::{MAX_EVALUATION, Score, TABLE_WIN};

/// The size of a packed entry.
pub const ENTRY_BYTES: usize = 4;
/// The most seeds that a table can hold.
pub const MAX_SEEDS: u32 = 24;
/// What a seed of the estimated final margin adds to the evaluation.
const SEED_OF_MARGIN: Score = 400;

/// From the lowest bit: 5 and 5 bits of seeds, 6 of the estimate, 8 and 8 of distance.
pub fn pack(EndgameEntry { forced, distance, estimate }: EndgameEntry) -> Option<u32> {
    let values = u16::from(forced[0]) | u16::from(forced[1]) << 5 | (estimate as u16) << 10;
    let [low, high] = values.to_le_bytes();
    Some(u32::from_le_bytes([low, high, distance[0].try_into().ok()?, distance[1].try_into().ok()?]))
}

/// The reverse of [`pack`].
#[inline(always)]
pub fn unpack(word: u32) -> EndgameEntry {
    EndgameEntry {
        forced: [word as u8 & 31, (word >> 5) as u8 & 31],
        distance: [(word >> 16) as u16 & 255, (word >> 24) as u16],
        estimate: (word as i16 >> 10) as i8,
    }
}

/// Each way to share `stored` of `all` seeds between two stores so that neither has more than half of all.
pub fn open_stores(stored: u8, all: u8) -> impl Iterator<Item = [u8; 2]> {
    (stored.saturating_sub(all / 2)..=stored.min(all / 2)).map(move |own| [own, stored - own])
}

/// The mover's score, `plies` from the root, if the seeds that each side is `sure` of decide the game.
#[inline(always)]
pub fn proof([own, other]: [u8; 2], all: u8, plies: usize) -> Option<Score> {
    if own > all / 2 {
        Some(TABLE_WIN - plies as Score)
    } else if other > all / 2 {
        Some(plies as Score - TABLE_WIN)
    } else {
        (own + other == all).then_some(0)
    }
}

/// The evaluation by the entry of a mover whose store has this `lead`, given the `prior` one without the entry.
#[inline(always)]
pub fn appraisal(lead: i32, entry: EndgameEntry, prior: Score) -> Score {
    let margin = lead + Score::from(entry.estimate);
    if prior.abs() > MAX_EVALUATION {
        return prior + 100 * Score::from(entry.estimate);
    }
    (SEED_OF_MARGIN * (margin + margin.signum()) + prior / 4).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}
