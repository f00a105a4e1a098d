//! Al-Hawalees' table holds a win, a draw or a loss, and the plies to the end.

use makool_rules::hawalees::{MAX_HOLES, Position, SEEDS};
use makool_rules::{Game, Hawalees, Side};

use super::{Endgame, EndgameEntry, index};
use crate::score::{MAX_EVALUATION, MAX_PLIES_TO_END, Score, WIN};

impl Endgame for Hawalees {
    const ENTRY_BYTES: usize = 2;
    /// One side's seeds on the smallest board, so that every index is a position.
    const MAX_SEEDS: u32 = 16;
    const SCORES_CAPTURES: bool = false;

    fn table_rules(&self) -> Hawalees {
        self.opening_freely().with_board(self.columns() as u8, *SEEDS.start()).unwrap_or(*self)
    }

    #[inline(always)]
    fn index(&self, position: &Position) -> usize {
        index::rank(&position.rings().each_ref().map(|ring| &ring[..self.holes()]))
    }

    #[inline]
    fn position_at(&self, index: usize) -> Position {
        let mut board = [0; 2 * MAX_HOLES];
        let mut rings = [[0; MAX_HOLES]; 2];
        index::unrank(index, &mut board[..2 * self.holes()]);
        for (ring, holes) in rings.iter_mut().zip(board.chunks(self.holes())) {
            ring[..self.holes()].copy_from_slice(holes);
        }
        self.position(rings, Side::First).expect("no more than MAX_SEEDS")
    }

    fn last_prizes(&self, position: &Position) -> [u8; 2] {
        let sign = self.verdict(position).sign_for(self.to_move(position));
        [sign > 0, sign < 0].map(u8::from)
    }

    fn banked(&self, _: &Position) -> [u8; 2] {
        [0; 2]
    }

    /// From the lowest bit: whether the mover wins, whether the opponent does, 14 bits of plies.
    fn pack(EndgameEntry { forced, distance, .. }: EndgameEntry) -> Option<u32> {
        let plies = distance[0].max(distance[1]);
        (Score::from(plies) <= MAX_PLIES_TO_END)
            .then(|| u32::from(forced[0] | forced[1] << 1) | u32::from(plies) << 2)
    }

    #[inline(always)]
    fn unpack(word: u32) -> EndgameEntry {
        let forced = [word as u8 & 1, (word >> 1) as u8 & 1];
        let distance = forced.map(|wins| u16::from(wins) * (word >> 2) as u16);
        EndgameEntry { forced, distance, estimate: forced[0] as i8 - forced[1] as i8 }
    }

    #[inline(always)]
    fn proof(&self, _: &Position, entry: EndgameEntry, plies: usize) -> Option<Score> {
        let to_end = plies as Score + Score::from(entry.distance[0] + entry.distance[1]);
        Some(Score::from(entry.estimate) * (WIN - to_end))
    }

    /// A drawn position keeps a little of its prior, since an opponent without the table may err.
    #[inline(always)]
    fn appraisal(&self, _: &Position, entry: EndgameEntry, prior: Score) -> Score {
        match entry.estimate {
            0 => prior / 8,
            sign => Score::from(sign) * (MAX_EVALUATION - Score::from(entry.distance[0] + entry.distance[1])),
        }
    }
}
