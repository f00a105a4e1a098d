//! Endgame tables for a user's game of seeds.

use makool_engine::Score;
use makool_engine::endgame::{Endgame, EndgameEntry, index, seeds};
use makool_engine::features::Learnable;

use super::inputs::seeds_in_pits;
use super::{Adapter, Game, for_mover, lead};

/// All the seeds of the game, if a table can count them.
fn all_seeds<G: Game>() -> Option<u8> {
    let stored: u32 = G::START.stores()?.into_iter().map(u32::from).sum();
    (seeds_in_pits(&G::START) + stored).try_into().ok()
}

/// The position with these seeds in its pits, from the first side's first, and these stores.
fn position<G: Game>(pits: &[u8], stores: [u8; 2]) -> Option<G> {
    let (own, other) = pits.split_at(pits.len() / 2);
    G::from_seeds([own, other], stores)
}

/// Whether the game has two equal rows and [`Game::from_seeds`], and goes on although a store has nearly all seeds.
pub(super) fn has_tables<G: Game>() -> bool {
    let [own, other] = G::START.pits().map(<[u8]>::len);
    let goes_on = |all: u8| {
        let pits: Vec<u8> = (0..2 * own).map(|pit| u8::from(pit % own == own - 1)).collect();
        position::<G>(&pits, [all - 2, 0]).is_some_and(|position| position.outcome().is_none())
    };
    own == other
        && (1..=index::MAX_HOLES / 2).contains(&own)
        && G::START.squares().is_empty()
        && all_seeds::<G>().is_some_and(|all| all >= 2 && goes_on(all))
}

impl<G: Game> Adapter<G> {
    /// The pits that have this index, and the seeds that are left for the stores.
    fn pits_at(&self, index: usize) -> (Vec<u8>, u8) {
        let mut pits = vec![0; self.board_size() as usize];
        index::unrank(index, &mut pits);
        let stored = all_seeds::<G>().unwrap_or(0).saturating_sub(pits.iter().sum());
        (pits, stored)
    }
}

impl<G: Game> Endgame for Adapter<G> {
    const ENTRY_BYTES: usize = seeds::ENTRY_BYTES;
    const MAX_SEEDS: u32 = seeds::MAX_SEEDS;
    const SCORES_CAPTURES: bool = true;

    fn table_rules(&self) -> Self {
        self.played_to_the_end()
    }

    fn index(&self, position: &G) -> usize {
        index::rank(&for_mover(position, position.pits()))
    }

    fn position_at(&self, index: usize) -> G {
        let (pits, stored) = self.pits_at(index);
        position(&pits, [stored, 0]).expect("from_seeds must give a position for all seeds or for none")
    }

    fn positions_at(&self, index: usize) -> Vec<G> {
        let (pits, stored) = self.pits_at(index);
        let stores = seeds::open_stores(stored, all_seeds::<G>().unwrap_or(0));
        stores.filter_map(|stores| position(&pits, stores)).collect()
    }

    fn last_prizes(&self, position: &G) -> [u8; 2] {
        for_mover(position, position.pits()).map(|pits| pits.iter().sum())
    }

    fn banked(&self, position: &G) -> [u8; 2] {
        self.final_material(position)
    }

    fn pack(entry: EndgameEntry) -> Option<u32> {
        seeds::pack(entry)
    }

    fn unpack(word: u32) -> EndgameEntry {
        seeds::unpack(word)
    }

    fn proof(&self, position: &G, entry: EndgameEntry, plies: usize) -> Option<Score> {
        let sure = [0, 1].map(|side| self.banked(position)[side] + entry.forced[side]);
        seeds::proof(sure, all_seeds::<G>()?, plies)
    }

    fn appraisal(&self, position: &G, entry: EndgameEntry, prior: Score) -> Score {
        seeds::appraisal(lead(position), entry, prior)
    }
}
