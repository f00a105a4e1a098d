//! Lines of Action: the feature sets.

use makool_rules::cpu::Cpu;
use makool_rules::loa::squares::{Squares, euler, first_group, grown};
use makool_rules::loa::{Loa, Position};
use makool_rules::with_cpu;

use super::shape::{EDGE, Mobility, Shape, centralisation, count};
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

    fn essence(&self) -> Loa {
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

/// One side, seen as its largest group, the *body*, and the *strays* that have yet to join it.
struct Army {
    all: Squares,
    body: Squares,
    groups: i32,
    shape: Shape,
    /// That of the body, then that of the strays.
    mobility: [Mobility; 2],
}

impl Army {
    #[inline(always)]
    fn of(all: Squares, other: Squares) -> Army {
        let shape = Shape::of(all);
        // Of two groups of one size, the body is the one nearer the centre of mass.
        let weight = |group: Squares| 16 * count(group) + count(group & shape.around(1));
        let (mut body, mut groups, mut rest) = (0, 0, all);
        while rest != 0 {
            let group = first_group(rest);
            body = if weight(group) > weight(body) { group } else { body };
            (groups, rest) = (groups + 1, rest ^ group);
        }
        let mobility = [Mobility::of(body, all, other), Mobility::of(all ^ body, all, other)];
        Army { all, body, groups, shape, mobility }
    }

    /// The squares that it can move to.
    #[inline(always)]
    fn reach(&self) -> Squares {
        self.mobility[0].reach | self.mobility[1].reach
    }
}

/// Twenty-five measures of each side: its shape, its way to one group, and what hinders it.
fn dense(_: &Loa, position: &Position, row: &mut Row) {
    with_cpu!(|cpu| cpu.run(
        #[inline(always)]
        || {
            let [own, other] = position.pieces();
            let (own, other) = (Army::of(own, other), Army::of(other, own));
            measure(&own, &other, row);
        }
    ))
}

#[inline(always)]
fn measure(own: &Army, other: &Army, row: &mut Row) {
    macro_rules! both {
        ($name:literal, |$us:ident, $them:pat_param| $value:expr) => {
            row.numbers(
                $name,
                &[
                    {
                        let ($us, $them) = (own, other);
                        $value as f32
                    },
                    {
                        let ($us, $them) = (other, own);
                        $value as f32
                    },
                ],
            )
        };
    }
    both!("pieces", |us, _| us.shape.pieces);
    both!("central", |us, _| centralisation(us.all));
    both!("on_edge", |us, _| count(us.all & EDGE));
    both!("mass_central", |us, _| centralisation(1 << us.shape.centre));
    both!("spread", |us, _| us.shape.spread);
    both!("far_out", |us, _| count(us.all & !us.shape.around(3)));
    both!("links", |us, _| us.shape.links);
    both!("solid", |us, _| us.shape.solid);
    both!("euler", |us, _| euler(us.all));
    both!("groups", |us, _| us.groups);
    both!("strays", |us, _| count(us.all ^ us.body));
    both!("nearness", |us, _| 1.0 / count(us.all ^ us.body).max(1) as f32);
    both!("body_central", |us, _| centralisation(us.body));
    both!("distant", |us, _| count(us.all & !grown(grown(us.body))));
    both!("walled", |us, them| count(us.all & !us.body & EDGE & grown(them.all)));
    both!("bridges", |us, _| count(grown(us.body) & grown(us.all ^ us.body) & us.reach()));
    both!("joins", |us, _| count(us.mobility[1].reach & grown(us.body)));
    both!("approaches", |us, _| count(us.mobility[1].reach & grown(grown(us.body))));
    both!("body_moves", |us, _| us.mobility[0].moves);
    both!("stray_moves", |us, _| us.mobility[1].moves);
    both!("edge_moves", |us, _| us.mobility[0].to_edge + us.mobility[1].to_edge);
    both!("body_attacked", |us, them| count(us.body & them.reach()));
    both!("strays_attacked", |us, them| count(us.all & !us.body & them.reach()));
    both!("crowded", |us, them| count(grown(us.body) & them.all));
    both!("intruders", |us, them| count(grown(us.body) & grown(us.all ^ us.body) & them.all));
}
