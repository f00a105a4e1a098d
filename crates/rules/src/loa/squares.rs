//! Sets of squares, a bit each from a1 along the ranks to h8, and whether they hang together.

/// A set of squares.
pub type Squares = u64;

const A_FILE: Squares = 0x0101_0101_0101_0101;
const H_FILE: Squares = A_FILE << 7;

/// The set, one file towards h.
#[inline(always)]
pub const fn east(set: Squares) -> Squares {
    set << 1 & !A_FILE
}

/// The set, one file towards a.
#[inline(always)]
pub const fn west(set: Squares) -> Squares {
    set >> 1 & !H_FILE
}

/// The set with all its neighbours.
#[inline(always)]
pub const fn grown(set: Squares) -> Squares {
    let wide = set | east(set) | west(set);
    wide | wide << 8 | wide >> 8
}

/// The number of each square in the set, from the lowest.
#[inline(always)]
pub fn each(mut set: Squares) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let square = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(square)
    })
}

/// The Euler number of a set: its groups less its holes.
///
/// Over the 81 two-by-two quads it is (Q1 - Q3 - 2·Qd)/4, by Gray's count of the quads that hold
/// one piece, three, or a diagonal pair. Each of the four turns of a quad adds the same, so one
/// turn is counted: the outer corners that point north-east, less the inner ones.
#[inline(always)]
pub fn euler(set: Squares) -> i32 {
    let right = west(set);
    let above = set >> 8;
    let diagonal = west(set) >> 8;
    (set & !(right | above | diagonal)).count_ones() as i32 - (right & above & !diagonal).count_ones() as i32
}

/// The group that holds the set's lowest square, by a flood fill.
#[inline(always)]
pub fn first_group(set: Squares) -> Squares {
    let mut group = set & set.wrapping_neg();
    loop {
        let next = grown(group) & set;
        if next == group {
            return group;
        }
        group = next;
    }
}

/// Whether the set is one group. An Euler number above 1 rules that out without a flood fill.
#[inline(always)]
pub fn is_connected(set: Squares) -> bool {
    euler(set) <= 1 && first_group(set) == set
}
