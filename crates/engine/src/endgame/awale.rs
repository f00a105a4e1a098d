//! Awale's table counts the seeds on the board that each side ends up with, whatever the stores.

use makool_rules::awale::{MAJORITY, PITS, Position, SEEDS};
use makool_rules::{Awale, Side};

use super::{Endgame, EndgameEntry, index};
use crate::games::by_margin;
use crate::score::{MAX_EVALUATION, Score, TABLE_WIN};

/// What a seed of the estimated final margin adds to the evaluation.
const SEED_OF_MARGIN: Score = 400;

impl Endgame for Awale {
    const ENTRY_BYTES: usize = 4;
    const MAX_SEEDS: u32 = 24;
    const SCORES_CAPTURES: bool = true;

    fn table_rules(&self) -> Awale {
        Awale { playout: true }
    }

    #[inline(always)]
    fn index(&self, position: &Position) -> usize {
        index::rank(&[position.pits()])
    }

    #[inline]
    fn position_at(&self, index: usize) -> Position {
        let mut pits = [0; PITS];
        index::unrank(index, &mut pits);
        Position::new(pits, [SEEDS - pits.iter().sum::<u8>(), 0], Side::First).expect("48 seeds in all")
    }

    fn last_prizes(&self, position: &Position) -> [u8; 2] {
        [0, 1].map(|side| position.harvest()[side] - position.stores()[side])
    }

    #[inline(always)]
    fn banked(&self, position: &Position) -> [u8; 2] {
        position.stores()
    }

    /// From the lowest bit: 5 and 5 bits of seeds, 6 of the estimate, 8 and 8 of distance.
    fn pack(EndgameEntry { forced, distance, estimate }: EndgameEntry) -> Option<u32> {
        let values = u16::from(forced[0]) | u16::from(forced[1]) << 5 | (estimate as u16) << 10;
        let [low, high] = values.to_le_bytes();
        Some(u32::from_le_bytes([low, high, distance[0].try_into().ok()?, distance[1].try_into().ok()?]))
    }

    #[inline(always)]
    fn unpack(word: u32) -> EndgameEntry {
        EndgameEntry {
            forced: [word as u8 & 31, (word >> 5) as u8 & 31],
            distance: [(word >> 16) as u16 & 255, (word >> 24) as u16],
            estimate: (word as i16 >> 10) as i8,
        }
    }

    #[inline(always)]
    fn proof(&self, position: &Position, entry: EndgameEntry, plies: usize) -> Option<Score> {
        let sure = [0, 1].map(|side| position.stores()[side] + entry.forced[side]);
        match sure {
            [own, other] if self.playout => (own + other == SEEDS).then(|| by_margin(sure)),
            [MAJORITY..=SEEDS, _] => Some(TABLE_WIN - plies as Score),
            [_, MAJORITY..=SEEDS] => Some(plies as Score - TABLE_WIN),
            [own, other] => (own + other == SEEDS).then_some(0),
        }
    }

    #[inline(always)]
    fn appraisal(&self, position: &Position, entry: EndgameEntry, prior: Score) -> Score {
        let [own, other] = position.stores().map(Score::from);
        let margin = own - other + Score::from(entry.estimate);
        if prior.abs() > MAX_EVALUATION {
            return prior + 100 * Score::from(entry.estimate);
        }
        (SEED_OF_MARGIN * (margin + margin.signum()) + prior / 4).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}
