//! The eight symmetries of the board, under which the rules do not change.

use makool_rules::loa::squares::Squares;

use super::shape::count;

/// The two outer ranks at either end.
const END_RANKS: Squares = 0xffff_0000_0000_ffff;
/// The ranks 1 to 4.
const LOWER_HALF: Squares = 0x0000_0000_ffff_ffff;
/// The files a to d.
const LEFT_HALF: Squares = 0x0f0f_0f0f_0f0f_0f0f;

/// Exchanges each square of `mask` with the one that is `distance` above it.
#[inline(always)]
fn exchanged(set: Squares, mask: Squares, distance: u32) -> Squares {
    let differing = (set ^ set >> distance) & mask;
    set ^ differing ^ differing << distance
}

/// The set with files for ranks: the corners of ever larger squares change places.
#[inline(always)]
fn transposed(set: Squares) -> Squares {
    let pairs = exchanged(set, 0x00aa_00aa_00aa_00aa, 7);
    let quads = exchanged(pairs, 0x0000_cccc_0000_cccc, 14);
    exchanged(quads, 0x0000_0000_f0f0_f0f0, 28)
}

/// Every image of the two sides' pieces.
#[inline(always)]
pub fn images([own, other]: [Squares; 2]) -> [[Squares; 2]; 8] {
    let mut images = [[own, other]; 8];
    images[1] = [own.swap_bytes(), other.swap_bytes()];
    for place in 0..2 {
        images[2 + place] = [transposed(images[place][0]), transposed(images[place][1])];
        images[4 + place] = [images[2 + place][0].swap_bytes(), images[2 + place][1].swap_bytes()];
        images[6 + place] = [transposed(images[4 + place][0]), transposed(images[4 + place][1])];
    }
    images
}

/// The one image that stands for all eight, so that a network learns each position once. In it the
/// mover's pieces come from the end ranks, as Black's do, and the pieces lean towards a1.
#[inline(always)]
pub fn canonical(pieces: [Squares; 2]) -> [Squares; 2] {
    let mut best = pieces;
    let mut highest = 0;
    for [own, other] in images(pieces) {
        let all = own | other;
        let leaning = count(own & END_RANKS) - count(other & END_RANKS)
            + count(all & LOWER_HALF)
            + count(all & LEFT_HALF);
        // Of images that lean alike, the squares themselves decide.
        let rank = ((leaning + 64) as u128) << 120 | u128::from(all) << 56 | u128::from(own >> 8);
        (best, highest) =
            std::hint::select_unpredictable(rank > highest, ([own, other], rank), (best, highest));
    }
    best
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use makool_rules::cpu::Portable;
    use makool_rules::{Game, Loa};

    use super::*;

    #[test]
    fn the_eight_images_of_a_square_are_its_orbit() {
        // b1, then g1, a2, h2, a7, h7, b8 and g8.
        let orbit: BTreeSet<u32> = images([1 << 1, 0]).iter().map(|image| image[0].ilog2()).collect();
        assert_eq!(orbit, [1, 6, 8, 15, 48, 55, 57, 62].into());
    }

    #[test]
    fn all_images_have_one_canonical_form() {
        let game = Loa::default();
        let mut position = game.start();
        for ply in 0..60 {
            let pieces = position.pieces();
            assert!(images(pieces).contains(&canonical(pieces)));
            assert!(images(pieces).into_iter().all(|image| canonical(image) == canonical(pieces)));
            let moves: Vec<_> = game.moves(Portable, &position).collect();
            position = game.play(Portable, &position, moves[ply * 7 % moves.len()]);
        }
    }
}
