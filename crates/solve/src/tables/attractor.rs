//! Retrograde analysis: what each side can force when endless play earns nothing.
//!
//! Prizes are settled from the largest down. For one prize, a breadth-first wave runs backwards
//! from the positions where it is at hand: the mover can force it if some move leads into the
//! wave, and the opponent if every move does. The step at which the wave arrives is the distance.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16};

use rayon::prelude::*;

use super::graph::Parents;

const MOVER: usize = 0;
const OPPONENT: usize = 1;

/// One position during the analysis. Pairs start with the mover.
#[derive(Debug, Default)]
pub struct Node {
    /// By the moves that leave the graph: the most the mover gets, and the least the opponent does.
    exits: [u8; 2],
    /// The moves within the graph after which the opponent's prize is still unsettled.
    open: AtomicU8,
    forced: [AtomicU8; 2],
    distance: [AtomicU16; 2],
}

impl Node {
    /// A position without moves so far.
    pub fn new() -> Node {
        Node { exits: [0, u8::MAX], ..Node::default() }
    }

    /// Adds a way out of the graph, with both sides' prizes.
    pub(crate) fn add_exit(&mut self, [own, other]: [u8; 2]) {
        self.exits = [self.exits[MOVER].max(own), self.exits[OPPONENT].min(other)];
    }

    /// Adds a move that stays in the graph.
    pub(crate) fn add_inner_move(&mut self) {
        *self.open.get_mut() += 1;
    }

    pub fn forced(&self) -> [u8; 2] {
        self.forced.each_ref().map(|prize| prize.load(Relaxed))
    }

    pub fn distance(&self) -> [u16; 2] {
        self.distance.each_ref().map(|plies| plies.load(Relaxed))
    }

    /// Gives `side` its prize, unless it has one. Says whether it did.
    fn settle(&self, side: usize, prize: u8, distance: u16) -> bool {
        let new = self.forced[side].load(Relaxed) == 0 && self.forced[side].swap(prize, Relaxed) == 0;
        if new {
            self.distance[side].store(distance, Relaxed);
        }
        new
    }

    /// Whether `side` has the prize without another move in the graph that only equals it.
    fn starts_wave(&self, side: usize, prize: u8) -> bool {
        self.exits[side] == prize
            && (side == MOVER || self.open.load(Relaxed) == 0)
            && self.settle(side, prize, 0)
    }

    /// Hears that after one more of its moves `side` can force the prize.
    fn joins_wave(&self, side: usize, prize: u8, distance: u16) -> bool {
        (side == MOVER || self.open.fetch_sub(1, Relaxed) == 1 && self.exits[OPPONENT] >= prize)
            && self.settle(side, prize, distance)
    }
}

/// Settles every prize from `largest` down to 1. The result does not depend on the threads.
pub fn solve(nodes: &[Node], parents: &Parents, largest: u8) {
    for prize in (1..=largest).rev() {
        let starters = |side| {
            (0..nodes.len() as u32)
                .into_par_iter()
                .filter(|&node| nodes[node as usize].starts_wave(side, prize))
                .collect()
        };
        let mut wave: [Vec<u32>; 2] = [MOVER, OPPONENT].map(starters);
        let mut distance: u16 = 0;
        while wave.iter().any(|front| !front.is_empty()) {
            distance = distance.saturating_add(1);
            wave = [MOVER, OPPONENT].map(|side| {
                // A move that passes the turn changes who the mover is, and one that keeps it does not.
                let reached = |keeps_turn: bool| {
                    let children = match keeps_turn {
                        false => &wave[1 - side][..],
                        true if parents.alternates => &[],
                        true => &wave[side],
                    };
                    children
                        .par_iter()
                        .with_min_len(512)
                        .flat_map_iter(move |&child| parents.of(child, keeps_turn))
                };
                let mut front: Vec<u32> = reached(false)
                    .chain(reached(true))
                    .filter(|&parent| nodes[parent as usize].joins_wave(side, prize, distance))
                    .collect();
                // In order, the next step reads memory that lies close together.
                front.par_sort_unstable();
                front
            });
        }
    }
}
