//! The search against unpruned negamax, and its handling of endings.

use makool_engine::cutoffs::Selective;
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
    parameters: Parameters,
    depth: u8,
) -> Iteration<G::Move> {
    let mut root = Root::of(history);
    let mut search = Search::new(&mut root, &mut evaluator, &mut memory, parameters, &NoClock);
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
        let found = search(Portable, &history, Hashed, SearchTables::new(1 << 16), Parameters::EXACT, depth);
        assert_eq!(found.score, expected);
        assert_eq!(-negamax(&after(&history, found.best), depth - 1, 1), expected);
        assert_eq!(search(Portable, &history, Hashed, NoMemory, Parameters::EXACT, depth).score, expected);

        let [all, pruned] = [Backup::Minimax, Backup::AlphaBeta].map(|method| {
            let mut root = Root::of(&history);
            let mut evaluator = Hashed;
            let mut textbook = Textbook::new(&mut root, &mut evaluator, method, &NoClock);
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
        let vector = with_cpu!(|cpu| search(cpu, &history, HandWritten, memory(), Parameters::SELECTIVE, 7));
        assert_eq!(vector, search(Portable, &history, HandWritten, memory(), Parameters::SELECTIVE, 7));
    }
}

#[test]
fn a_win_is_scored_by_its_distance() {
    let history = History::parse(Awale::default(), Some("0-0-0-0-1-1-1-3-0-0-0-0-23-19-S"), "").unwrap();
    let found = search(Portable, &history, HandWritten, SearchTables::new(1 << 16), Parameters::SELECTIVE, 6);
    assert_eq!((found.best.0, found.score, plies_to_end(found.score)), (5, WIN - 1, Some(1)));
}

#[test]
fn a_repetition_of_the_past_is_seen() {
    let position = "0-0-0-0-0-2-1-0-1-0-1-0-0-0-0-2-1-0-0-0-0-0-0-0-1-0-1-0-S";
    let history = History::parse(Hawalees::default(), Some(position), "FbGcHdMeNfAgBhCiDj").unwrap();
    let score = |history| search(Portable, history, Hashed, NoMemory, Parameters::EXACT, 2).score;
    assert_eq!(score(&history), 0);
    assert_ne!(score(&History::new(*history.game(), *history.position())), 0);
}

#[test]
fn a_stopped_search_still_has_a_move() {
    let history = History::start(Awale::default());
    let mut root = Root::of(&history);
    let mut evaluator = HandWritten;
    let mut memory = NoMemory;
    let mut search = Search::new(&mut root, &mut evaluator, &mut memory, Exact, &|_| true);
    let first = search.iterate(Portable, 1);
    assert!(!search.stopped());
    let second = search.iterate(Portable, 9);
    assert!(search.stopped());
    assert_eq!((second.best, second.score), (first.best, first.score));
}

/// Records every move that it is asked about, with whether that raised alpha.
#[derive(Default)]
struct Everything(Vec<(LateMove, bool)>);

impl Trace for Everything {
    fn samples(&mut self, _: &LateMove) -> bool {
        true
    }

    fn record(&mut self, late: &LateMove, raised_alpha: bool) {
        self.0.push((*late, raised_alpha));
    }
}

#[test]
fn a_trace_says_which_moves_raised_alpha() {
    for history in samples(Awale::default()) {
        let mut trace = Everything::default();
        let policy =
            Selective { parameters: Parameters::SELECTIVE, classifier: None, trace: Some(&mut trace) };
        Search::new(&mut Root::of(&history), &mut Hashed, &mut NoMemory, policy, &NoClock)
            .iterate(Portable, 1);

        let mut scores: Vec<Score> =
            history.legal().into_iter().map(|mv| -negamax(&after(&history, mv), 0, 1)).collect();
        scores.sort();
        let last_raise = trace.0.iter().rposition(|&(_, raised_alpha)| raised_alpha);
        assert_eq!(trace.0.len(), scores.len() - 1);
        for (place, (late, _)) in trace.0.iter().enumerate() {
            assert_eq!(late.place, place + 1);
            assert_eq!(Some(&late.alpha) == scores.last(), Some(place) > last_raise);
        }
    }
}

#[test]
fn deepening_ends_at_the_depth_at_the_clock_or_when_told() {
    let history = History::start(Awale::default());
    let deepen = |most_nodes: u64, wanted: u8| {
        let mut root = Root::of(&history);
        let clock = |nodes| nodes >= most_nodes;
        Search::new(&mut root, &mut HandWritten, &mut NoMemory, Exact, &clock)
            .deepen(Portable, 6, |_, iteration| iteration.depth < wanted)
            .depth
    };
    assert_eq!([deepen(u64::MAX, 9), deepen(u64::MAX, 4), deepen(0, 9)], [6, 4, 1]);
}
