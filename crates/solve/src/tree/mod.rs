//! The game tree: how much of it each search visits, and a small piece of it in full.

pub mod tictactoe;

use makool_data::Observer;
use makool_engine::features::Learnable;
use makool_engine::score::INFINITE;
use makool_engine::textbook::{Backup, Textbook};
use makool_engine::{Evaluator, FullSearch, HandWritten, Heuristics, Knowledge, Root, Score, SearchTables};
use makool_rules::cpu::Portable;
use makool_rules::{History, Notation, perft, with_cpu};
use serde::Serialize;

/// The nodes below the root at one depth. `None` where a search was given up.
#[derive(Clone, Debug, Serialize)]
pub struct Growth {
    /// The depth l.
    pub depth: u8,
    /// Without pruning.
    pub minimax: Option<u64>,
    /// With textbook alpha-beta.
    pub alpha_beta: Option<u64>,
    /// With the full search, all its iterations together.
    pub full: Option<u64>,
    /// The mean branching factor b to the power l.
    pub b_l: f64,
    /// Its square root, which perfect ordering would approach.
    pub b_half_l: f64,
}

/// A position in a drawn tree.
#[derive(Clone, Debug, Serialize)]
pub struct Branch {
    /// The move that leads to it; nothing at the root.
    #[serde(rename = "move")]
    pub mv: String,
    /// The value backed up to it, for the side to move at the root. `None` if it was cut.
    pub score: Option<i32>,
    /// Whether the side to move in it is the one that is to move at the root, and so seeks the highest score.
    #[serde(skip)]
    pub maximises: bool,
    /// The positions after it.
    pub children: Vec<Branch>,
}

impl Branch {
    /// The positions at its tips.
    pub fn leaves(&self) -> usize {
        self.children.iter().map(Branch::leaves).sum::<usize>().max(1)
    }
}

/// The nodes below the root at each depth up to `deepest`, with the hand-written evaluation.
/// A textbook search is given up at `most_nodes`. The game must not be over.
pub fn growth<G: Learnable>(
    history: &History<G>,
    deepest: u8,
    most_nodes: u64,
    observer: &dyn Observer,
) -> Vec<Growth> {
    observer.begin("counting the nodes of each depth", deepest.into());
    let game = *history.game();
    let root = *history.position();
    let clock = |nodes| nodes > most_nodes;
    let textbook = |method| {
        let count = |depth| {
            observer.advance(usize::from(matches!(method, Backup::Minimax)));
            let mut root = Root::of(history);
            let mut evaluator = HandWritten;
            let mut search = Textbook::new(&mut root, &mut evaluator, method, &clock);
            search.search(depth).map(|_| search.nodes())
        };
        (1..=deepest).map_while(count).collect::<Vec<u64>>()
    };
    let (minimax, alpha_beta) = rayon::join(|| textbook(Backup::Minimax), || textbook(Backup::AlphaBeta));
    // The deepest ply that minimax has counted and that some game reaches.
    let leaves = |depth| with_cpu!(|cpu| perft(cpu, &game, &root, depth));
    let counted = minimax.len().max(1) as u32;
    let (known, leaves) = (1..=counted)
        .rev()
        .map(|depth| (depth, leaves(depth)))
        .find(|&(_, leaves)| leaves > 0)
        .unwrap_or((1, 1));
    let branching = (leaves as f64).powf(1.0 / f64::from(known));
    // Where every game has ended, the tree grows no more.
    let plies = |depth: u8| f64::from(if known < counted { known.min(depth.into()) } else { depth.into() });

    let mut root = Root::of(history);
    let mut evaluator = Knowledge::NONE;
    let mut memory = SearchTables::new(1 << 24);
    let mut search = FullSearch::new(&mut root, &mut evaluator, &mut memory, G::PARAMETERS.into(), &clock);
    let row = |depth: u8| Growth {
        depth,
        minimax: minimax.get(usize::from(depth) - 1).copied(),
        alpha_beta: alpha_beta.get(usize::from(depth) - 1).copied(),
        full: Some(with_cpu!(|cpu| search.iterate(cpu, depth)).counts.nodes).filter(|_| !search.stopped()),
        b_l: branching.powf(plies(depth)),
        b_half_l: branching.powf(plies(depth) / 2.0),
    };
    (1..=deepest).map(row).collect()
}

/// The trees that textbook alpha-beta visits, with the first move of each cut branch.
/// One for each depth from 1, until a tree has more than `most_leaves`.
pub fn drawings<G: Heuristics + Notation>(
    history: &History<G>,
    most_leaves: usize,
) -> impl Iterator<Item = Branch> {
    (1..=u8::MAX)
        .map(|depth| grow(history, String::new(), depth, 0, -INFINITE, INFINITE).0)
        .take_while(move |tree| tree.leaves() <= most_leaves)
}

/// The branch, and its score for the side to move in it.
fn grow<G: Heuristics + Notation>(
    history: &History<G>,
    mv: String,
    depth: u8,
    ply: usize,
    alpha: Score,
    beta: Score,
) -> (Branch, Score) {
    let game = history.game();
    let position = history.position();
    let mut best = -INFINITE;
    let mut children = Vec::new();
    if history.outcome().is_some() {
        best = game.final_score(position, ply);
    } else if depth == 0 {
        best = HandWritten.evaluate(Portable, game, position);
    } else {
        for (mv, text) in history.legal().into_iter().zip(history.legal_text()) {
            if best >= beta {
                children.push(Branch { mv: text, score: None, maximises: false, children: Vec::new() });
                continue;
            }
            let after = history.after(mv);
            let keeps_turn = game.keeps_turn(position, after.position());
            let [low, high] = if keeps_turn { [alpha.max(best), beta] } else { [-beta, -alpha.max(best)] };
            let (child, score) = grow(&after, text, depth - 1, ply + 1, low, high);
            best = best.max(game.backed_up(position, after.position(), score));
            children.push(child);
        }
    }
    let maximises = game.to_move(position) == game.to_move(&history.positions()[history.moves().len() - ply]);
    (Branch { mv, score: Some(if maximises { best } else { -best }), maximises, children }, best)
}
