//! Awale's table counts the seeds on the board that each side ends up with, whatever the stores.

use makool_rules::awale::{PITS, Position, SEEDS};
use makool_rules::{Awale, Side};

use super::{Endgame, EndgameEntry, index, seeds};
use crate::games::by_margin;
use crate::{Heuristics, Score};

impl Endgame for Awale {
    const ENTRY_BYTES: usize = seeds::ENTRY_BYTES;
    const MAX_SEEDS: u32 = seeds::MAX_SEEDS;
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

    /// The board with each pair of stores in which neither has a majority.
    fn positions_at(&self, index: usize) -> Vec<Position> {
        let pits = *self.position_at(index).pits();
        let stored = SEEDS - pits.iter().sum::<u8>();
        seeds::open_stores(stored, SEEDS)
            .filter_map(|stores| Position::new(pits, stores, Side::First))
            .collect()
    }

    fn last_prizes(&self, position: &Position) -> [u8; 2] {
        [0, 1].map(|side| position.harvest()[side] - position.stores()[side])
    }

    #[inline(always)]
    fn banked(&self, position: &Position) -> [u8; 2] {
        position.stores()
    }

    fn pack(entry: EndgameEntry) -> Option<u32> {
        seeds::pack(entry)
    }

    #[inline(always)]
    fn unpack(word: u32) -> EndgameEntry {
        seeds::unpack(word)
    }

    #[inline(always)]
    fn proof(&self, position: &Position, entry: EndgameEntry, plies: usize) -> Option<Score> {
        let sure = [0, 1].map(|side| position.stores()[side] + entry.forced[side]);
        if self.playout {
            return (sure[0] + sure[1] == SEEDS).then(|| by_margin(sure));
        }
        seeds::proof(sure, SEEDS, plies)
    }

    #[inline(always)]
    fn appraisal(&self, position: &Position, entry: EndgameEntry, prior: Score) -> Score {
        seeds::appraisal(self.lead(position), entry, prior)
    }
}
