//! A perfect index of the ways to put seeds into holes, by the combinatorial number system.
//!
//! With sᵢ the seeds in the first i holes, the index is the sum of C(sᵢ + i - 1, i). Boards with
//! fewer seeds come first, so a small table is the start of a larger one.

/// The most holes of a board.
pub const MAX_HOLES: usize = 32;
const MAX_SEEDS: usize = 32;

/// At `[i][s]`: the boards of i holes with fewer than s seeds, C(s + i - 1, i).
static FEWER: [[u64; MAX_SEEDS]; MAX_HOLES + 1] = {
    let mut fewer = [[0; MAX_SEEDS]; MAX_HOLES + 1];
    let mut cell = 0;
    while cell < (MAX_HOLES + 1) * MAX_SEEDS {
        let holes = cell / MAX_SEEDS;
        let seeds = cell % MAX_SEEDS;
        if seeds > 0 {
            fewer[holes][seeds] =
                if holes == 0 { 1 } else { fewer[holes][seeds - 1] + fewer[holes - 1][seeds] };
        }
        cell += 1;
    }
    fewer
};

/// The number of boards with fewer than `seeds` seeds, which is the first index with that many.
pub fn first(holes: u32, seeds: u32) -> usize {
    FEWER[holes as usize][seeds as usize] as usize
}

/// The index of a board, which may come in several rows.
#[inline(always)]
pub fn rank(rows: &[&[u8]]) -> usize {
    let mut index = 0;
    let mut seeds = 0;
    let mut holes = 0;
    for row in rows {
        for &count in *row {
            seeds += usize::from(count);
            holes += 1;
            index += FEWER[holes][seeds];
        }
    }
    index as usize
}

/// Fills `board` with the seeds of this index.
#[inline]
pub fn unrank(index: usize, board: &mut [u8]) {
    let mut rest = index as u64;
    let mut seeds = FEWER[board.len()].partition_point(|&first| first <= rest) - 1;
    for hole in (0..board.len()).rev() {
        rest -= FEWER[hole + 1][seeds];
        board[hole] = 0;
        while FEWER[hole][seeds] > rest {
            board[hole] += 1;
            seeds -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_is_perfect_and_goes_by_seeds() {
        assert_eq!([first(12, 13), first(28, 9)], [2_704_156, 30_260_340]);
        for index in 0..first(12, 6) {
            let mut board = [9; 12];
            unrank(index, &mut board);
            assert_eq!(rank(&[&board[..5], &board[5..]]), index);
            let seeds = board.iter().sum::<u8>().into();
            assert!((first(12, seeds)..first(12, seeds + 1)).contains(&index));
        }
    }
}
