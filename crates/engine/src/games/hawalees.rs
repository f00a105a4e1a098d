//! Al-Hawalees: the hand-written evaluation and the feature sets.

use makool_rules::cpu::Cpu;
use makool_rules::hawalees::{Direction, Hawalees, MAX_HOLES, Position};
use makool_rules::{Game, Hole};

use crate::{Heuristics, Parameters, Replies, Score};

/// The score for owning every seed on the board.
const ALL_SEEDS: Score = 3500;

impl Heuristics for Hawalees {
    const PARAMETERS: Parameters = Parameters {
        steer_from: 4,
        slope: 86,
        reduce_below: -198,
        prune_below: -318,
        prune_per_ply: 41,
        steered_gap_per_ply: 374,
        steered_gap_plies: 3,
        moves_ahead: 11,
        soft_percent: 91,
        fit_percent: 139,
        unstable_percent: 57,
        falling_percent: 80,
        decided_percent: 37,
        ..Parameters::SELECTIVE
    };

    const HAS_SLOW_MOVES: bool = true;

    /// The material difference over the seeds left: a lead counts for more as the board empties.
    #[inline(always)]
    fn evaluate(&self, position: &Position) -> Score {
        let [own, other] = position.seeds().map(Score::from);
        ALL_SEEDS * (own - other) / (own + other)
    }

    #[inline(always)]
    fn lead(&self, position: &Position) -> i32 {
        let [own, other] = position.seeds();
        i32::from(own) - i32::from(other)
    }

    #[inline(always)]
    fn replies(&self, cpu: impl Cpu, position: &Position) -> Replies {
        Replies::of(cpu, self, position)
    }

    #[inline(always)]
    fn move_slot(&self, position: &Position, mv: Hole) -> usize {
        let (direction, hole) = Direction::of(mv);
        let seeds = position.rings()[0][hole].min(15);
        let group = 2 * direction as usize + self.to_move(position) as usize;
        (group * MAX_HOLES + hole) * 16 + usize::from(seeds)
    }
}

#[cfg(feature = "std")]
mod features {
    use makool_rules::hawalees::{COLUMNS, SEEDS};

    use super::*;
    use crate::endgame::WithEndgame;
    use crate::features::{FeatureSet, Learnable, Row};

    impl Learnable for Hawalees {
        const FEATURE_SETS: &'static [FeatureSet<Hawalees>] =
            &[FeatureSet { name: "onehot-1", write: one_hot }, FeatureSet { name: "dense-1", write: dense }];

        fn usual_depth(&self) -> u8 {
            [10, 6, 5][self.freedoms()]
        }

        fn row_cost(&self) -> usize {
            1 + self.freedoms()
        }

        fn practice_depth(&self) -> u8 {
            3 - self.freedoms() as u8
        }

        #[inline(always)]
        fn material(&self, position: &Position) -> u32 {
            position.seeds().into_iter().map(u32::from).sum()
        }

        fn final_material(&self, position: &Position) -> [u8; 2] {
            position.seeds()
        }

        fn with_endgame<W: WithEndgame<Self>>(self, work: W) -> Option<W::Output> {
            Some(work.run(self))
        }

        fn board_size(&self) -> u32 {
            2 * self.holes() as u32
        }

        fn base_rules(&self) -> Hawalees {
            self.opening_freely()
        }

        fn family(&self) -> Vec<Hawalees> {
            let sizes = COLUMNS.flat_map(|columns| SEEDS.map(move |seeds| (columns, seeds)));
            sizes.filter_map(|(columns, seeds)| self.base_rules().with_board(columns, seeds)).collect()
        }
    }

    /// Each hole's count up to 6, and each side's seeds.
    fn one_hot(game: &Hawalees, position: &Position, row: &mut Row) {
        let [own, other] = position.rings();
        row.one_hot("own", &own[..game.holes()], 7);
        row.one_hot("other", &other[..game.holes()], 7);
        row.one_hot("seeds", &position.seeds(), game.seeds_per_side() + 1);
    }

    /// For each side its seeds, how they are spread, and what stands to be captured.
    fn dense(game: &Hawalees, position: &Position, row: &mut Row) {
        let by_ring =
            |measure: &dyn Fn(&[u8]) -> u8| position.rings().map(|ring| measure(&ring[..game.holes()]));
        let columns = game.columns();
        let at_stake = |ring: &[u8], column: usize| match ring[ring.len() - 1 - column] {
            0 => 0,
            inner => inner + ring[column],
        };
        row.number("ratio", game.evaluate(position) as f32 / ALL_SEEDS as f32);
        row.numbers("seeds", &position.seeds());
        row.numbers("singles", &by_ring(&|ring| ring.iter().filter(|&&seeds| seeds == 1).count() as u8));
        row.numbers("heaps", &by_ring(&|ring| ring.iter().filter(|&&seeds| seeds > 1).count() as u8));
        row.numbers("inner", &by_ring(&|ring| ring[columns..].iter().sum()));
        row.numbers("exposed", &by_ring(&|ring| (0..columns).map(|column| at_stake(ring, column)).sum()));
        row.numbers(
            "richest",
            &by_ring(&|ring| (0..columns).map(|column| at_stake(ring, column)).fold(0, u8::max)),
        );
    }
}
