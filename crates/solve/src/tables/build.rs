//! A table's entries, from the fewest seeds up.

use std::ops::Range;

use makool_data::{Progress, free_bytes};
use makool_engine::endgame::{Endgame, EndgameEntry, entry_in, index};
use makool_rules::cpu::Cpu;
use makool_rules::with_cpu;
use rayon::prelude::*;

use super::attractor::{self, Node};
use super::graph::Parents;
use super::positions;
use crate::EndgameError;

/// The most moves of a position that stay within its stage, on average.
const INNER_MOVES: f64 = 5.0;

/// The ranges of positions that are solved together, each with its largest prize. Where distances
/// run through captures, all positions must be.
fn stages<G: Endgame>(game: &G, seeds: u32) -> Vec<(Range<usize>, u8)> {
    if !G::SCORES_CAPTURES {
        return vec![(0..positions(game, seeds), 1)];
    }
    (0..=seeds)
        .map(|seeds| (index::first(game.board_size(), seeds)..positions(game, seeds), seeds as u8))
        .collect()
}

/// Fails if the table cannot be built here.
pub fn check_size<G: Endgame>(game: &G, seeds: u32) -> Result<(), EndgameError> {
    let refuse = |reason| Err(EndgameError::TableLimit { game: game.to_string(), seeds, reason });
    if seeds > G::MAX_SEEDS {
        return refuse(format!("its format ends at {}", G::MAX_SEEDS));
    }
    if G::SCORES_CAPTURES && seeds > game.material(&game.start()) {
        return refuse(format!("the game has only {}", game.material(&game.start())));
    }
    let largest = stages(game, seeds).iter().map(|stage| stage.0.len()).max().unwrap_or(0) as f64;
    let working = size_of::<Node>() as f64 + size_of::<u32>() as f64 * (2.0 + INNER_MOVES);
    let needed = positions(game, seeds) as f64 * G::ENTRY_BYTES as f64 + largest * working;
    let free = free_bytes();
    if needed > free {
        Err(EndgameError::TableTooLarge { seeds, needed, free })
    } else if largest * INNER_MOVES > u32::MAX.into() {
        refuse("its moves outnumber a 32-bit index".into())
    } else {
        Ok(())
    }
}

/// The packed entries of every position with up to `seeds` seeds. `progress` counts positions.
pub fn build<G: Endgame>(game: &G, seeds: u32, progress: Progress) -> Result<Vec<u8>, EndgameError> {
    check_size(game, seeds)?;
    let game = &game.table_rules();
    let mut bytes = vec![0; positions(game, seeds) * G::ENTRY_BYTES];
    for (range, largest) in stages(game, seeds) {
        let (solved, fresh) = bytes[..range.end * G::ENTRY_BYTES].split_at_mut(range.start * G::ENTRY_BYTES);
        let parents = Parents::new(game, range.clone());
        let third = range.len() / 3;
        progress(third);

        let nodes = analyse(game, &range, solved, &parents, largest, Prize::Own);
        let fits = update::<G>(fresh, &nodes, |_, node| EndgameEntry {
            forced: node.forced(),
            distance: node.distance(),
            estimate: 0,
        });
        if !fits {
            return Err(EndgameError::TableLimit {
                game: game.to_string(),
                seeds,
                reason: "a distance outgrows its format".into(),
            });
        }
        drop(nodes);
        progress(third);

        if G::SCORES_CAPTURES {
            let nodes = analyse(game, &range, solved, &parents, largest, Prize::Lead);
            update::<G>(fresh, &nodes, |entry, node| EndgameEntry {
                estimate: node.forced()[0] as i8 - node.forced()[1] as i8,
                ..entry
            });
        }
        progress(range.len() - 2 * third);
    }
    Ok(bytes)
}

/// What the two sides play for in one analysis.
#[derive(Clone, Copy)]
enum Prize {
    /// Each for the game's own prize.
    Own,
    /// Each for a lead in it. Endless play that earns nothing is then an even split.
    Lead,
}

impl Prize {
    /// The mover's and the opponent's prize for taking `taken` and leaving the opponent `rest`.
    fn of(self, taken: [u8; 2], rest: EndgameEntry) -> [u8; 2] {
        let lead = taken[0] as i8 - taken[1] as i8 - rest.estimate;
        match self {
            Prize::Own => [taken[0] + rest.forced[1], taken[1] + rest.forced[0]],
            Prize::Lead => [lead, -lead].map(|lead| lead.max(0) as u8),
        }
    }
}

/// Solves the positions of `range`, given the `solved` entries of all before it.
fn analyse<G: Endgame>(
    game: &G,
    range: &Range<usize>,
    solved: &[u8],
    parents: &Parents,
    largest: u8,
    prize: Prize,
) -> Vec<Node> {
    let node = |index| with_cpu!(|cpu| node(cpu, game, &game.position_at(index), solved, prize));
    let nodes: Vec<Node> = range.clone().into_par_iter().map(node).collect();
    attractor::solve(&nodes, parents, largest);
    nodes
}

/// A position with its moves sorted into those that stay in its stage and those that leave it.
fn node<G: Endgame>(cpu: impl Cpu, game: &G, position: &G::Position, solved: &[u8], prize: Prize) -> Node {
    cpu.run(
        #[inline(always)]
        || {
            let moves = game.moves(cpu, position);
            let mut node = Node::new();
            if moves.len() == 0 {
                node.add_exit(prize.of(game.last_prizes(position), EndgameEntry::default()));
            }
            for mv in moves {
                let child = game.play(cpu, position, mv);
                if G::SCORES_CAPTURES && game.is_irreversible(position, &child) {
                    let rest = entry_in::<G>(solved, game.index(&child));
                    let rest = if game.keeps_turn(position, &child) { rest.turned() } else { rest };
                    node.add_exit(prize.of(game.taken(position, &child), rest));
                } else {
                    node.add_inner_move();
                }
            }
            node
        },
    )
}

/// Rewrites each entry from its node. False if one of them does not fit.
fn update<G: Endgame>(
    entries: &mut [u8],
    nodes: &[Node],
    change: impl Fn(EndgameEntry, &Node) -> EndgameEntry + Sync,
) -> bool {
    entries.par_chunks_exact_mut(G::ENTRY_BYTES).zip(nodes).all(|(bytes, node)| {
        let word = G::pack(change(entry_in::<G>(bytes, 0), node));
        word.map(|word| bytes.copy_from_slice(&word.to_le_bytes()[..G::ENTRY_BYTES])).is_some()
    })
}
