//! Monte Carlo tree search: UCT with random playouts.

use std::ops::Range;

use makool_data::Rng;
use makool_engine::endgame::Oracle;
use makool_engine::features::Learnable;
use makool_engine::score::UNIT;
use makool_engine::{Clock, Root, Score};
use makool_rules::cpu::Cpu;
use makool_rules::{History, Side, with_cpu};
use rand::prelude::*;

use crate::{Agent, Answer, Choice, MoveTimer, Watch};

/// The weight of exploration, for results from -1 to 1.
const EXPLORATION: f32 = std::f32::consts::SQRT_2;
/// The tree stops growing here, at about 200 MB.
const MAX_NODES: usize = 1 << 23;
/// The simulations of a search that only a depth limits.
const DEFAULT_SIMULATIONS: u64 = 1000;

/// A depth limit caps the tree; a table ends playouts as soon as it proves their result.
pub struct Mcts<G: Learnable> {
    pub table: Option<Oracle<G>>,
    pub rng: Rng,
}

struct TreeNode<M> {
    /// The move that leads here.
    mv: M,
    /// The side that plays it.
    side: Side,
    /// The sum of the results, for that side.
    total: f64,
    visits: u32,
    children: Range<u32>,
}

impl<M> TreeNode<M> {
    fn new(mv: M, side: Side) -> Self {
        TreeNode { mv, side, visits: 0, total: 0.0, children: 0..0 }
    }

    fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }

    fn mean(&self) -> f32 {
        self.total as f32 / self.visits as f32
    }
}

impl<G: Learnable> Mcts<G> {
    /// Plays one game to its end, down the tree and then at random, and records its result.
    /// Returns how deep into the tree it went.
    fn simulate(
        &mut self,
        cpu: impl Cpu,
        root: &Root<G, Vec<u64>>,
        tree: &mut Vec<TreeNode<G::Move>>,
        max_depth: usize,
    ) -> usize {
        let Root { game, mut position, path: mut keys, past } = root.clone();
        keys.truncate(past);
        let mut line = vec![0];
        let mut plies = 0;
        let result = loop {
            let key = game.key(&position);
            let mut moves = game.moves(cpu, &position);
            if moves.len() == 0 || keys.contains(&key) {
                break game.final_score(&position, 0);
            }
            let table = self.table.as_ref().filter(|_| plies > 0 && keys.is_empty());
            if let Some(score) = table.and_then(|table| table.prove(&position, 0)) {
                break score;
            }
            let leaf = line.get(plies).copied();
            let ripe = |&leaf: &usize| {
                plies == 0 || tree[leaf].visits > 0 && plies < max_depth && tree.len() < MAX_NODES
            };
            if let Some(leaf) = leaf.filter(|&leaf| tree[leaf].children.is_empty()).filter(ripe) {
                let first = tree.len();
                tree.extend(moves.clone().map(|mv| TreeNode::new(mv, game.to_move(&position))));
                tree[first..].shuffle(&mut self.rng);
                tree[leaf].children = first as u32..tree.len() as u32;
            }
            let mv = match leaf.and_then(|leaf| most_urgent(tree, leaf)) {
                Some(child) => {
                    line.push(child);
                    tree[child].mv
                }
                None => moves.nth(self.rng.random_range(0..moves.len())).unwrap_or_default(),
            };
            let next = game.play(cpu, &position, mv);
            if game.is_irreversible(&position, &next) {
                keys.clear()
            } else {
                keys.push(key)
            }
            position = next;
            plies += 1;
        };
        let last_mover = game.to_move(&position);
        for &node in &line {
            tree[node].visits += 1;
            tree[node].total +=
                f64::from(result.signum()) * if tree[node].side == last_mover { 1.0 } else { -1.0 };
        }
        line.len() - 1
    }
}

/// The child with the highest upper confidence bound.
fn most_urgent<M>(tree: &[TreeNode<M>], parent: usize) -> Option<usize> {
    let spread = (tree[parent].visits.max(1) as f32).ln();
    let bound = |&child: &usize| match tree[child].visits {
        0 => f32::INFINITY,
        visits => tree[child].mean() + EXPLORATION * (spread / visits as f32).sqrt(),
    };
    tree[parent].children().max_by(|a, b| bound(a).total_cmp(&bound(b)))
}

impl<G: Learnable> Agent<G> for Mcts<G> {
    fn new_game(&mut self, _: Side, seed: u64) {
        self.rng = Rng::seed_from_u64(seed);
    }

    fn think(&mut self, history: &History<G>, timer: &MoveTimer, _: Watch<G>) -> Answer<G> {
        let most = if timer.limits.fixed_depth().is_some() { DEFAULT_SIMULATIONS } else { u32::MAX.into() };
        let mut tree = vec![TreeNode::new(G::Move::default(), Side::First)];
        let mut choice = Choice::bare(G::Move::default());
        let root = Root::of(history);
        while choice.counts.nodes == 0 || choice.counts.nodes < most && !timer.is_up(choice.counts.nodes) {
            let depth = with_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || self.simulate(cpu, &root, &mut tree, timer.max_depth().into())
            ));
            choice.depth = choice.depth.max(depth as u8);
            choice.counts.nodes += 1;
        }
        let favourite = |node: &&TreeNode<G::Move>| {
            tree[node.children()].iter().filter(|child| child.visits > 0).max_by_key(|child| child.visits)
        };
        let mut line = std::iter::successors(Some(&tree[0]), favourite).skip(1);
        if let Some(first) = line.next() {
            choice.best = first.mv;
            choice.score = Some((first.mean().clamp(-0.999, 0.999).atanh() * UNIT as f32) as Score);
        }
        choice.continuation = line.map(|node| node.mv).collect();
        Ok(choice)
    }
}
