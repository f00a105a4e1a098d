//! The cutoff classifier, game clocks and tuning, as agents use them.

use std::sync::Mutex;

use crate::common::{duel, factory, on_threads};
use makool_arena::openings;
use makool_arena::spsa::Spsa;
use makool_engine::features::Learnable;
use makool_engine::time::{GameClock, Timing};
use makool_players::{Agent, Limits, MoveTimer, SearchOptions};
use makool_rules::{Awale, Hawalees, History, Loa, TicTacToe};

#[test]
fn the_classifier_wins_games_at_equal_nodes() {
    fn lower_bound<G: Learnable>(game: G, games: usize) -> f64 {
        duel(game, "net:nodes=1500", "net:nodes=1500,classifier=none", games).elo.elo_low.unwrap()
    }
    assert!(lower_bound(Awale::default(), 300) > 0.0);
    assert!(lower_bound(Loa::default(), 500) > 0.0);
}

#[test]
fn only_net_learns_its_effort_and_its_timing_unasked() {
    let game = Awale::default();
    let own_network =
        format!("net:model={}/../makool/tests/formats/1/value.safetensors", env!("CARGO_MANIFEST_DIR"));
    for (spec, is_steered, timing) in [
        ("net", true, Timing::Learned),
        (&own_network, true, Timing::Learned),
        ("net:classifier=none,estimator=none", false, Timing::Soft),
        ("net:timing=even", true, Timing::Even),
        ("alphabeta", false, Timing::Soft),
    ] {
        let agent = factory(game, spec);
        assert_eq!((agent.cutoffs.is_some(), agent.timing()), (is_steered, timing), "{spec}");
    }
    assert!(!factory(game, "alphabeta").in_full().contains('#'));
}

#[test]
fn a_classifier_that_has_shown_no_gain_is_used_only_if_it_is_named() {
    let is_steered = |spec| factory(Hawalees::default(), spec).cutoffs.is_some();
    assert_eq!(["default", "net", "net:classifier=shipped"].map(is_steered), [false, false, true]);
}

#[test]
fn an_option_that_has_no_effect_is_named() {
    let idle = |spec| factory(Awale::default(), spec).idle_options().concat();
    for (spec, cause) in [
        ("alphabeta:depth=8,classifier=shipped", "only from depth 14"),
        ("net:depth=8,classifier=shipped,order_from=9", "only from depth 9"),
        ("alphabeta:order_from=5", "no move classifier"),
        ("net:classifier=shipped,reductions=off", "reduces nothing"),
        ("net:timing=soft", "no clock"),
        ("alphabeta:clock=100,timing=learned", "no estimator"),
        ("net:param.gap_per_ply=100", "gap_per_ply has no effect"),
        ("hybrid:classifier=none,model=shipped", "model has no effect"),
    ] {
        assert!(idle(spec).contains(cause), "{spec}: {}", idle(spec));
    }
    for spec in
        ["net", "net:depth=8,classifier=shipped", "net:clock=100,timing=soft,param.slope=50", "hybrid"]
    {
        assert_eq!(idle(spec), "");
    }
    assert!(
        factory(TicTacToe, "net:classifier=shipped").idle_options().concat().contains("only from depth 14")
    );
}

#[test]
fn the_estimator_sizes_the_table_for_an_analysis() {
    let history = History::start(Awale::default());
    for spec in ["net:depth=1", "net:estimator=shipped"] {
        let mut searcher = factory(Awale::default(), spec).searcher().unwrap();
        searcher.weigh_moves(&history, &MoveTimer::start(Limits::depth(14))).unwrap();
        assert!(searcher.bytes_used() > 8000 && 2 * searcher.bytes_used() < searcher.table_bytes(), "{spec}");
    }
}

#[test]
fn any_agent_plays_under_a_clock_and_one_that_runs_out_loses() {
    let game = Hawalees::default();
    for spec in ["random", "greedy", "minimax:depth=2", "mcts:nodes=20", "hybrid:depth=2", "net:depth=3"] {
        let separator = if spec.contains(':') { ',' } else { ':' };
        let played = duel(game, &format!("{spec}{separator}clock=3600000+1.5"), "random", 2);
        assert_eq!((played.forfeits, played.time_losses), ([0, 0], [0, 0]), "{spec}");
    }
    // No machine looks at every reply to some hundred moves in a hundredth of a millisecond.
    let played = duel(Loa::default(), "greedy:clock=0.01", "random", 4);
    assert_eq!((played.losses, played.forfeits, played.time_losses), (4, [4, 0], [4, 0]));
}

#[test]
fn a_clock_ends_a_search_that_has_no_other_limit() {
    let limits = Limits {
        clock: Some(GameClock { left: 20.0, increment: 0.0, moves_to_go: None }),
        ..Limits::default()
    };
    for spec in ["net", "net:timing=soft", "net:timing=even", "mcts", "minimax", "hybrid"] {
        let mut agent = factory(Awale::default(), spec).agent().unwrap();
        let choice = agent.choose(&History::start(Awale::default()), limits).unwrap();
        assert!((1..40).contains(&choice.depth), "{spec}");
    }
}

#[test]
fn tuning_mends_a_bad_parameter_on_any_number_of_threads() {
    let game = Awale::default();
    // Pruning at even odds leaves little of the search.
    let agent = &factory(game, "net:nodes=400,param.prune_below=0,param.prune_per_ply=0");
    let tuned = &[SearchOptions::parameter_named("prune_below").unwrap()];
    let openings = &openings::random(game, 100, None, 1).unwrap();
    let games = Mutex::new(0);
    let tune = || {
        Spsa { agent, tuned, openings, pairs: 200, seed: 1 }
            .run(&|more| *games.lock().unwrap() += more)
            .unwrap()
    };
    let found = on_threads(1, tune);
    assert!(found[0] < -50.0, "{found:?}");
    assert_eq!((on_threads(3, tune), *games.lock().unwrap()), (found, 800));
}
