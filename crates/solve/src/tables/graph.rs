//! The moves within a range of a table's positions, turned round.

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use makool_engine::endgame::Endgame;
use makool_rules::cpu::Cpu;
use makool_rules::with_cpu;
use rayon::prelude::*;

/// Marks a move after which the same side moves again. No range has so many positions that it needs this bit.
const AGAIN: u32 = 1 << 31;

/// For each position the positions that lead to it, all numbered from the start of the range.
pub(crate) struct Parents {
    /// Where each position's parents start; one more entry ends the last.
    starts: Vec<u32>,
    parents: Vec<u32>,
    /// Whether every move passes the turn.
    pub alternates: bool,
}

impl Parents {
    /// Plays every move twice: once to count, and once to fill in. That is cheaper than taking
    /// moves back, and needs nothing of a game but its rules.
    pub fn new<G: Endgame>(game: &G, range: Range<usize>) -> Parents {
        let each_move = |visit: &(dyn Fn(u32, usize) + Sync)| {
            range.clone().into_par_iter().for_each(|index| {
                with_cpu!(|cpu| cpu.run(
                    #[inline(always)]
                    || {
                        let position = game.position_at(index);
                        for mv in game.moves(cpu, &position) {
                            let next = game.play(cpu, &position, mv);
                            if let Some(child) = game.index(&next).checked_sub(range.start) {
                                let again = if game.keeps_turn(&position, &next) { AGAIN } else { 0 };
                                visit((index - range.start) as u32 | again, child);
                            }
                        }
                    }
                ));
            });
        };
        let mut ends = zeros(range.len() + 1);
        each_move(&|_, child| _ = ends[child].fetch_add(1, Relaxed));
        let mut total = 0;
        for end in &mut ends {
            total += *end.get_mut();
            *end.get_mut() = total;
        }
        // Filling each list from its end leaves its start behind.
        let parents = zeros(total as usize);
        each_move(&|parent, child| {
            parents[ends[child].fetch_sub(1, Relaxed) as usize - 1].store(parent, Relaxed)
        });
        let [starts, parents] =
            [ends, parents].map(|list| list.into_iter().map(AtomicU32::into_inner).collect());
        Parents { starts, parents, alternates: G::ALTERNATES }
    }

    /// The position before each move that leads to `child` and either keeps the turn or passes it, as is asked.
    #[inline]
    pub fn of(&self, child: u32, keeps_turn: bool) -> impl Iterator<Item = u32> {
        let moves =
            &self.parents[self.starts[child as usize] as usize..self.starts[child as usize + 1] as usize];
        moves.iter().filter(move |&&parent| (parent & AGAIN != 0) == keeps_turn).map(|parent| parent & !AGAIN)
    }
}

fn zeros(count: usize) -> Vec<AtomicU32> {
    (0..count).into_par_iter().map(|_| AtomicU32::new(0)).collect()
}
