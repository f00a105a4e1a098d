//! Lines of Action: the feature sets.

use makool_rules::cpu::Cpu;
use makool_rules::loa::squares::{Squares, euler, grown};
use makool_rules::loa::{Loa, Position};
use makool_rules::with_cpu;

use super::army::Army;
use super::shape::{EDGE, centralisation, count};
use super::symmetry::canonical;
use crate::features::{FeatureSet, Learnable, Row};

impl Learnable for Loa {
    const FEATURE_SETS: &'static [FeatureSet<Loa>] = &[
        FeatureSet { name: "dense-1", write: dense },
        FeatureSet { name: "onehot-1", write: one_hot },
        FeatureSet { name: "squares-1", write: squares },
    ];
    const NODE_COST: usize = 5;

    fn usual_depth(&self) -> u8 {
        4
    }

    fn practice_features(&self) -> Option<&'static str> {
        Some("squares-1")
    }

    fn practice_depth(&self) -> u8 {
        2
    }

    #[inline(always)]
    fn material(&self, position: &Position) -> u32 {
        position.pieces().into_iter().map(Squares::count_ones).sum()
    }

    fn final_material(&self, position: &Position) -> [u8; 2] {
        position.pieces().map(|set| set.count_ones() as u8)
    }

    fn board_size(&self) -> u32 {
        64
    }

    fn base_rules(&self) -> Loa {
        Loa::default()
    }
}

/// Each square: empty, the mover's or the opponent's.
fn one_hot(_: &Loa, position: &Position, row: &mut Row) {
    let [own, other] = position.pieces();
    let board: [u8; 64] =
        std::array::from_fn(|square| (own >> square & 1 | (other >> square & 1) << 1) as u8);
    row.one_hot("square", &board, 3);
}

/// Measures of each side: its shape, its way to one group, and what hinders it.
fn dense(_: &Loa, position: &Position, row: &mut Row) {
    let [own, other] = position.pieces();
    with_cpu!(|cpu| cpu.run(
        #[inline(always)]
        || measure(&Army::of(own, other), &Army::of(other, own), row)
    ))
}

#[inline(always)]
fn measure(own: &Army, other: &Army, row: &mut Row) {
    // A closure would not be compiled for the vector instruction set.
    macro_rules! both {
        ($name:literal, |$us:ident, $them:pat_param| $value:expr) => {{
            let mut values = [0.0; 2];
            for (value, ($us, $them)) in values.iter_mut().zip([(own, other), (other, own)]) {
                *value = $value as f32;
            }
            row.numbers($name, &values)
        }};
    }
    both!("pieces", |us, _| us.shape.pieces);
    both!("central", |us, _| us.per_piece(centralisation(us.all)));
    both!("on_edge", |us, _| count(us.all & EDGE));
    both!("spread", |us, _| us.per_piece(us.shape.spread));
    both!("links", |us, _| us.per_piece(us.shape.links));
    both!("euler", |us, _| euler(us.all));
    both!("groups", |us, _| us.groups);
    both!("strays", |us, _| count(us.strays));
    both!("nearness", |us, _| 1.0 / count(us.strays).max(1) as f32);
    both!("body_central", |us, _| centralisation(us.body));
    both!("distant", |us, _| count(us.strays & !grown(grown(us.body))));
    both!("inward", |us, _| us.room.inward);
    both!("walls", |us, _| us.room.walls);
    both!("hemmed_in", |us, them| count(grown(us.strays) & them.all));
    both!("bridges", |us, _| count(us.gaps() & us.reach()));
    both!("joins", |us, _| count(us.of_strays.reach & grown(us.body)));
    both!("approaches", |us, _| count(us.of_strays.reach & grown(grown(us.body))));
    both!("body_moves", |us, _| us.of_body.moves);
    both!("stray_moves", |us, _| us.of_strays.moves);
    both!("edge_moves", |us, _| us.of_body.to_edge + us.of_strays.to_edge);
    both!("body_attacked", |us, them| count(us.body & them.reach()));
    both!("strays_attacked", |us, them| count(us.strays & them.reach()));
    both!("crowded", |us, them| count(grown(us.body) & them.all));
    both!("intruders", |us, them| count(us.gaps() & them.all));
}

/// The canonical image of the board, with each piece as a body's or a stray, and measures as counts.
fn squares(_: &Loa, position: &Position, row: &mut Row) {
    with_cpu!(|cpu| cpu.run(
        #[inline(always)]
        || {
            let [own, other] = canonical(position.pieces());
            let armies = [Army::of(own, other), Army::of(other, own)];
            row.one_hot("square", &occupants(&armies), 5);
            count_measures(&armies, row);
        }
    ))
}

/// For each square 0 if it is empty, 1 or 2 for the mover's body or strays, and 3 or 4 for the opponent's.
#[inline(always)]
fn occupants([own, other]: &[Army; 2]) -> [u8; 64] {
    /// For the eight bits of a rank, a byte each.
    static SPREAD: [u64; 256] = {
        let mut spread = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            spread[bits] = spread[bits / 2] << 8 | bits as u64 & 1;
            bits += 1;
        }
        spread
    };
    let mut board = [0; 64];
    let [ones, twos, fours] = [own.body | other.body, own.strays | other.body, other.strays];
    for (rank, squares) in board.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let spread = |set: Squares| SPREAD[usize::from(set.to_le_bytes()[rank])];
        *squares = (spread(ones) | spread(twos) << 1 | spread(fours) << 2).to_le_bytes();
    }
    board
}

#[inline(always)]
fn count_measures([own, other]: &[Army; 2], row: &mut Row) {
    // A closure would not be compiled for the vector instruction set.
    macro_rules! both {
        ($name:literal, $levels:literal, |$us:ident, $them:pat_param| $value:expr) => {{
            let mut counts = [0; 2];
            for (count, ($us, $them)) in counts.iter_mut().zip([(own, other), (other, own)]) {
                *count = $value as u8;
            }
            row.one_hot($name, &counts, $levels)
        }};
    }
    both!("strays", 10, |us, _| count(us.strays));

    both!("spread", 22, |us, _| us.shape.spread.max(0));
    both!("links", 20, |us, _| us.shape.links);
    both!("groups", 8, |us, _| us.groups - 1);
    both!("distant", 7, |us, _| count(us.strays & !grown(grown(us.body))));
    both!("inward", 16, |us, _| us.room.inward / 4);
    both!("walls", 8, |us, _| us.room.walls);
    both!("hemmed_in", 9, |us, them| count(grown(us.strays) & them.all));
    both!("intruders", 5, |us, them| count(us.gaps() & them.all));

    both!("bridges", 5, |us, _| count(us.gaps() & us.reach()));
    both!("joins", 7, |us, _| count(us.of_strays.reach & grown(us.body)));
    both!("stray_moves", 12, |us, _| (us.of_strays.moves - us.of_strays.to_edge + 1) / 2);
    both!("body_moves", 14, |us, _| (us.of_body.moves - us.of_body.to_edge) / 2);
    both!("body_attacked", 5, |us, them| count(us.body & them.reach()));
    both!("strays_attacked", 4, |us, them| count(us.strays & them.reach()));
}
