//! The search against unpruned negamax, and its handling of endings.

use makool_engine::score::{WIN, plies_to_end};
use makool_engine::textbook::{Backup, Textbook};
use makool_engine::*;
use makool_rules::cpu::{Cpu, Portable};
use makool_rules::{Awale, Game, Hawalees, History, Loa, TicTacToe, with_cpu};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

/// An evaluation without structure, so that no mistake in pruning hides behind equal scores.
struct Hashed;

impl<G: Game> Evaluator<G> for Hashed {
    fn evaluate(&mut self, _: impl Cpu, game: &G, position: &G::Position) -> Score {
        (game.key(position) % 4001) as Score - 2000
    }
}

fn negamax<G: Heuristics>(history: &History<G>, depth: u8, ply: usize) -> Score {
    if history.outcome().is_some() {
        return history.game().final_score(history.position(), ply);
    } else if depth == 0 {
        return Hashed.evaluate(Portable, history.game(), history.position());
    }
    history.legal().into_iter().map(|mv| -negamax(&after(history, mv), depth - 1, ply + 1)).max().unwrap()
}

fn after<G: Game>(history: &History<G>, mv: G::Move) -> History<G> {
    let mut next = history.clone();
    next.play(mv);
    next
}

fn search<G: Heuristics>(
    cpu: impl Cpu,
    history: &History<G>,
    mut evaluator: impl Evaluator<G>,
    mut memory: impl Memory,
    selectivity: Selectivity,
    depth: u8,
) -> Iteration<G::Move> {
    let mut root = Root::of(history);
    let mut search = Search::new(&mut root, &mut evaluator, &mut memory, selectivity, |_| false);
    (1..=depth).map(|depth| search.iterate(cpu, depth)).last().unwrap()
}

/// Unfinished games from all stages of random play.
fn samples<G: Game>(game: G) -> Vec<History<G>> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut samples = Vec::new();
    while samples.len() < 60 {
        let mut history = History::start(game);
        while let Some(&mv) = history.legal().choose(&mut rng) {
            if rng.random_ratio(1, 15) {
                samples.push(history.clone());
            }
            history.play(mv);
        }
    }
    samples
}

fn agrees_with_negamax<G: Heuristics>(game: G, depth: u8) {
    for history in samples(game) {
        let expected = negamax(&history, depth, 0);
        let found = search(Portable, &history, Hashed, SearchTables::new(1 << 16), Selectivity::NONE, depth);
        assert_eq!(found.score, expected);
        assert_eq!(-negamax(&after(&history, found.best), depth - 1, 1), expected);
        assert_eq!(search(Portable, &history, Hashed, NoMemory, Selectivity::NONE, depth).score, expected);

        let [all, pruned] = [Backup::Minimax, Backup::AlphaBeta].map(|method| {
            let mut root = Root::of(&history);
            let mut evaluator = Hashed;
            let mut textbook = Textbook::new(&mut root, &mut evaluator, method, |_| false);
            assert_eq!(textbook.search(depth).unwrap().1, expected);
            textbook.nodes()
        });
        assert!(pruned <= all);
    }
}

#[test]
fn alpha_beta_agrees_with_unpruned_negamax() {
    agrees_with_negamax(Awale::default(), 6);
    agrees_with_negamax(Hawalees::default(), 4);
    agrees_with_negamax(Loa::default(), 2);
    agrees_with_negamax(TicTacToe, 6);
}

#[test]
fn vector_and_portable_searches_are_identical() {
    for history in samples(Hawalees::default()) {
        let memory = || SearchTables::new(1 << 16);
        let vector = with_cpu!(|cpu| search(cpu, &history, HandWritten, memory(), Selectivity::FULL, 7));
        assert_eq!(vector, search(Portable, &history, HandWritten, memory(), Selectivity::FULL, 7));
    }
}

#[test]
fn a_win_is_scored_by_its_distance() {
    let history = History::parse(Awale::default(), Some("0-0-0-0-1-1-1-3-0-0-0-0-23-19-S"), "").unwrap();
    let found = search(Portable, &history, HandWritten, SearchTables::new(1 << 16), Selectivity::FULL, 6);
    assert_eq!((found.best.0, found.score, plies_to_end(found.score)), (5, WIN - 1, Some(1)));
}

#[test]
fn a_repetition_of_the_past_is_seen() {
    let position = "0-0-0-0-0-2-1-0-1-0-1-0-0-0-0-2-1-0-0-0-0-0-0-0-1-0-1-0-S";
    let history = History::parse(Hawalees::default(), Some(position), "FbGcHdMeNfAgBhCiDj").unwrap();
    let score = |history| search(Portable, history, Hashed, NoMemory, Selectivity::NONE, 2).score;
    assert_eq!(score(&history), 0);
    assert_ne!(score(&History::new(*history.game(), *history.position())), 0);
}

#[test]
fn a_stopped_search_still_has_a_move() {
    let history = History::start(Awale::default());
    let mut root = Root::of(&history);
    let mut evaluator = HandWritten;
    let mut memory = NoMemory;
    let mut search = Search::new(&mut root, &mut evaluator, &mut memory, Selectivity::FULL, |_| true);
    let first = search.iterate(Portable, 1);
    assert!(!search.stopped());
    let second = search.iterate(Portable, 9);
    assert!(search.stopped());
    assert_eq!((second.best, second.score), (first.best, first.score));
}
