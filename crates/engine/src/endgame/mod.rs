//! Endgame tables: what an entry says, and how a search reads it.

mod awale;
mod hawalees;
pub mod index;
mod oracle;
pub mod seeds;

use std::sync::Arc;

use makool_rules::History;
use makool_rules::cpu::Portable;
pub use oracle::Oracle;

use crate::Score;
use crate::features::Learnable;

/// Work that only a game with endgame tables can do: see [`Learnable::with_endgame`].
pub trait WithEndgame<G> {
    /// What the work gives.
    type Output;

    /// Does it.
    fn run(self, game: G) -> Self::Output
    where
        G: Endgame;
}

/// What a table knows about a position that has no history. Pairs start with the mover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EndgameEntry {
    /// The prize that each side can force, if endless play earns nothing.
    pub forced: [u8; 2],
    /// For each side, a count of plies that falls with every move that keeps its prize.
    pub distance: [u16; 2],
    /// The mover's prize less the opponent's, if endless play shares out evenly what is left.
    pub estimate: i8,
}

impl EndgameEntry {
    /// The same entry as the other side sees it.
    pub fn turned(self) -> EndgameEntry {
        let EndgameEntry { forced: [own, other], distance: [near, far], estimate } = self;
        EndgameEntry { forced: [other, own], distance: [far, near], estimate: estimate.saturating_neg() }
    }
}

/// A game whose endings can be tabled. Its *prize* is what the table counts: seeds, or a win.
pub trait Endgame: Learnable {
    /// The size of a packed [`EndgameEntry`].
    const ENTRY_BYTES: usize;
    /// The most seeds that a table can hold.
    const MAX_SEEDS: u32;
    /// Whether captured seeds are the prize, so that distances run only to the next capture.
    /// Otherwise the prize is 1 for the winner, and distances run to the end of the game.
    const SCORES_CAPTURES: bool;

    /// The rules under which the table for these rules is built.
    fn table_rules(&self) -> Self;

    /// Where the position stands in a table, however large that is: see [`index`].
    fn index(&self, position: &Self::Position) -> usize;

    /// A position that has this index.
    fn position_at(&self, index: usize) -> Self::Position;

    /// All the positions that have this index and differ in who wins them, however the game stands otherwise.
    fn positions_at(&self, index: usize) -> Vec<Self::Position> {
        vec![self.position_at(index)]
    }

    /// What the side that has moved from `before` to `after` and its opponent have added to their prizes by that.
    #[inline(always)]
    fn taken(&self, before: &Self::Position, after: &Self::Position) -> [u8; 2] {
        let mover = usize::from(!self.keeps_turn(before, after));
        [0, 1].map(|side| self.banked(after)[side ^ mover] - self.banked(before)[side])
    }

    /// What each side gets when no move is left.
    fn last_prizes(&self, position: &Self::Position) -> [u8; 2];

    /// What each side already has of the prize.
    fn banked(&self, position: &Self::Position) -> [u8; 2];

    /// The entry in its stored form; `None` if a distance does not fit.
    fn pack(entry: EndgameEntry) -> Option<u32>;

    /// The reverse of [`Endgame::pack`].
    fn unpack(word: u32) -> EndgameEntry;

    /// The mover's score, `plies` from the root, if the entry proves the result.
    fn proof(&self, position: &Self::Position, entry: EndgameEntry, plies: usize) -> Option<Score>;

    /// The mover's evaluation by the entry, given the `prior` one without it.
    fn appraisal(&self, position: &Self::Position, entry: EndgameEntry, prior: Score) -> Score;
}

/// The entries of all positions up to some number of seeds. Clones share them.
#[derive(Clone)]
pub struct EndgameTable<G> {
    game: G,
    seeds: u32,
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
}

impl<G: Endgame> EndgameTable<G> {
    /// `bytes` starts with a packed little-endian entry for each index.
    pub fn new(game: G, seeds: u32, bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Self {
        EndgameTable { game, seeds, bytes }
    }

    /// The most seeds of a position in the table.
    pub fn seeds(&self) -> u32 {
        self.seeds
    }

    /// The entry at an index.
    #[inline]
    pub fn entry(&self, index: usize) -> EndgameEntry {
        entry_in::<G>((*self.bytes).as_ref(), index)
    }

    /// The entry of a position, unless it has too many seeds.
    #[inline(always)]
    pub fn probe(&self, position: &G::Position) -> Option<EndgameEntry> {
        (self.game.material(position) <= self.seeds).then(|| self.entry(self.game.index(position)))
    }

    /// How a side stands: first by the prize it is sure of, then by how soon. More is better.
    pub fn standing(&self, position: &G::Position, side: usize) -> Option<(u8, i32)> {
        let entry = self.probe(position)?;
        Some((self.game.banked(position)[side] + entry.forced[side], -i32::from(entry.distance[side])))
    }

    /// For each legal move 1, 0 or -1, as the mover then wins, draws or loses. `None` if the table leaves that open
    /// for any move. The position after each move is taken to have no history.
    pub fn results(&self, position: &G::Position) -> Option<Vec<i8>> {
        let game = &self.game;
        let result = |mv| {
            let child = game.play(Portable, position, mv);
            let score = match game.is_over(Portable, &child) {
                true => game.final_score(&child, 0),
                false => game.proof(&child, self.probe(&child)?, 0)?,
            };
            Some(game.backed_up(position, &child, score).signum() as i8)
        };
        game.moves(Portable, position).map(result).collect()
    }

    /// The move that keeps the mover's best standing.
    pub fn surest_move(&self, position: &G::Position) -> Option<G::Move> {
        self.game.moves(Portable, position).max_by_key(|&mv| {
            let child = self.game.play(Portable, position, mv);
            let cashes_in = G::SCORES_CAPTURES && self.game.is_irreversible(position, &child);
            let mover = usize::from(!self.game.keeps_turn(position, &child));
            self.standing(&child, mover).map(|(prize, nearness)| (prize, cashes_in, nearness))
        })
    }

    /// Whether the prize of the mover (0) or the opponent (1) is safe from the game's past.
    ///
    /// The table's line improves that side's standing at every ply. So it cannot run into an
    /// earlier position, unless the side has stood better since the last capture.
    pub fn holds(&self, history: &History<G>, side: usize) -> bool {
        let game = history.game();
        let position = history.position();
        let then =
            |past| self.standing(past, side ^ usize::from(game.to_move(past) != game.to_move(position)));
        history.repeatable().iter().all(|past| then(past) <= self.standing(position, side))
    }
}

/// The entry at an index of packed entries.
#[inline(always)]
pub fn entry_in<G: Endgame>(bytes: &[u8], index: usize) -> EndgameEntry {
    let mut word = [0; 4];
    word[..G::ENTRY_BYTES].copy_from_slice(&bytes[index * G::ENTRY_BYTES..][..G::ENTRY_BYTES]);
    G::unpack(u32::from_le_bytes(word))
}
