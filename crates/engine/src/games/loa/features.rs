//! Lines of Action: the feature sets.

use makool_rules::cpu::Cpu;
use makool_rules::loa::squares::{self, Squares, euler, first_group, grown};
use makool_rules::loa::{Loa, Position, targets};
use makool_rules::with_cpu;

use super::shape::{EDGE, Room, Shape, centralisation, count};
use crate::features::{FeatureSet, Learnable, Row};

impl Learnable for Loa {
    const FEATURE_SETS: &'static [FeatureSet<Loa>] =
        &[FeatureSet { name: "dense-1", write: dense }, FeatureSet { name: "onehot-1", write: one_hot }];
    const DEPTH: u8 = 4;
    const COST: usize = 5;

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

/// What some pieces could do, were it their move.
#[derive(Default)]
struct Mobility {
    moves: i32,
    /// Those of the moves that end on the edge.
    to_edge: i32,
    /// The squares that they can move to.
    reach: Squares,
}

impl Mobility {
    /// The mobility of `some` of the pieces of `own`.
    #[inline(always)]
    fn of(some: Squares, own: Squares, other: Squares) -> Mobility {
        let mut mobility = Mobility::default();
        for square in squares::each(some) {
            let targets = targets(square, own, other);
            mobility.moves += count(targets);
            mobility.to_edge += count(targets & EDGE);
            mobility.reach |= targets;
        }
        mobility
    }
}

/// One side, seen as its largest group, the *body*, and the *strays* that have yet to join it.
struct Army {
    all: Squares,
    body: Squares,
    strays: Squares,
    groups: i32,
    shape: Shape,
    room: Room,
    of_body: Mobility,
    of_strays: Mobility,
}

impl Army {
    #[inline(always)]
    fn of(all: Squares, other: Squares) -> Army {
        // Of two groups of one size, the body is the one with less on the edge.
        let weight = |group: Squares| 16 * count(group) - count(group & EDGE);
        let mut body = 0;
        let mut groups = 0;
        let mut rest = all;
        while rest != 0 {
            let group = first_group(rest);
            body = if weight(group) > weight(body) { group } else { body };
            groups += 1;
            rest ^= group;
        }
        let strays = all ^ body;
        let shape = Shape::of(all);
        let room = Room::of(all, other);
        let of_body = Mobility::of(body, all, other);
        let of_strays = Mobility::of(strays, all, other);
        Army { all, body, strays, groups, shape, room, of_body, of_strays }
    }

    /// The squares that it can move to.
    #[inline(always)]
    fn reach(&self) -> Squares {
        self.of_body.reach | self.of_strays.reach
    }

    /// The squares that touch both the body and a stray.
    #[inline(always)]
    fn gaps(&self) -> Squares {
        grown(self.body) & grown(self.strays)
    }

    #[inline(always)]
    fn per_piece(&self, sum: i32) -> f32 {
        sum as f32 / self.shape.pieces as f32
    }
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
