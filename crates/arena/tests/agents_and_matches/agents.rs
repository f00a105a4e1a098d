//! Each agent plays as its name says.

use crate::common::{duel, factory, games, on_threads};
use makool_arena::sprt::Sprt;
use makool_arena::{Match, openings};
use makool_engine::features::Learnable;
use makool_players::{AgentSpec, Choice};
use makool_rules::{Awale, Game, Hawalees, History, Loa, TicTacToe};

fn choose<G: Learnable>(game: G, spec: &str, position: Option<&str>, moves: &str) -> (String, Choice<G>) {
    let history = History::parse(game, position, moves).unwrap();
    let agent = factory(game, spec);
    let choice = agent.agent().unwrap().choose(&history, agent.limits()).unwrap();
    (game.move_text(history.position(), choice.best), choice)
}

#[test]
fn every_agent_beats_random() {
    for spec in [
        "greedy",
        "greedy:cost=f,ties=net",
        "minimax:depth=3",
        "expectimax:depth=3",
        "alphabeta:depth=4",
        "net:nodes=300",
        "hybrid",
        "mcts:nodes=100",
        "net:depth=7,classifier=shipped,estimator=shipped,threads=2",
    ] {
        for score in [
            duel(Awale::default(), spec, "random", 40).score,
            duel(Hawalees::default(), spec, "random", 40).score,
        ] {
            assert!(score >= 0.7, "{spec} scored {score}");
        }
    }
    for spec in [
        "minimax:depth=2",
        "expectimax:depth=2",
        "alphabeta:depth=3",
        "net:nodes=300",
        "hybrid:depth=2",
        "mcts:nodes=100",
    ] {
        for score in
            [duel(Loa::default(), spec, "random", 6).score, duel(TicTacToe, spec, "random", 100).score]
        {
            assert!(score >= 0.6, "{spec} scored {score}");
        }
    }
}

#[test]
fn the_baseline_of_lines_of_action_beats_the_papers_evaluations() {
    for variant in ["central", "quad", "combined"] {
        let paper = format!("alphabeta:depth=2,eval={variant}");
        assert!(
            duel(Loa::default(), "alphabeta:depth=2", &paper, 100).elo.elo_low.unwrap() > 0.0,
            "{variant}"
        );
    }
    // Black's best is from a corner to b2 or g2, which are worth 10. White is on a5 and h2.
    let score = |spec| choose(Loa::default(), spec, Some("8/8/8/l7/8/8/7l/L6L w"), "").1.score.unwrap();
    assert_eq!(score("minimax:depth=1,eval=central"), 3 * ((10 - 80) - (-20 - 25)));
}

#[test]
fn the_shipped_networks_beat_the_hand_written_evaluation_at_equal_nodes() {
    assert!(
        duel(Awale::default(), "net:nodes=1000", "alphabeta:nodes=1000", 100).elo.elo_low.unwrap() > 100.0
    );
    assert!(
        duel(Hawalees::default(), "net:nodes=1000", "alphabeta:nodes=1000", 100).elo.elo_low.unwrap() > 50.0
    );
    assert!(duel(Loa::default(), "net:nodes=1000", "alphabeta:nodes=1000", 100).elo.elo_low.unwrap() > 50.0);
}

#[test]
fn the_classifier_breaks_ties_better_than_chance() {
    assert!(duel(Awale::default(), "hybrid", "hybrid:classifier=none", 200).elo.elo_low.unwrap() > 0.0);
    assert!(duel(Hawalees::default(), "hybrid", "hybrid:classifier=none", 400).elo.elo_low.unwrap() > 0.0);
}

#[test]
fn the_greedy_costs_weigh_captures_and_losses() {
    // F takes 2 seeds, and leaves f to take A and B's 5. A takes none, and leaves nothing to take.
    // D takes none and leaves those 5, which the paper's |f - h| prizes most.
    let position = Some("1-2-0-4-4-1-1-0-0-0-4-2-15-14-S");
    let play = |spec| choose(Awale::default(), spec, position, "").0;
    assert_eq!(
        ["greedy:cost=f", "greedy:cost=h", "greedy:cost=d", "greedy:cost=abs"].map(play),
        ["F", "A", "A", "D"].map(String::from)
    );
    // After these moves E is an endless relay, which leaves no reply and loses.
    assert_ne!(choose(Hawalees::default(), "greedy:cost=h", None, "GhCc").0, "E");
}

#[test]
fn expectimax_is_minimax_without_slips_and_more_hopeful_with_them() {
    let score = |spec| choose(Awale::default(), spec, None, "FfBeDa").1.score.unwrap();
    assert_eq!(score("expectimax:slip=0"), score("minimax"));
    assert!(
        score("minimax") < score("expectimax:slip=0.1")
            && score("expectimax:slip=0.1") < score("expectimax:slip=1")
    );
}

#[test]
fn the_estimator_skips_what_cannot_finish_and_keeps_to_the_memory() {
    let game = Awale::default();
    let nodes = |spec| -> u64 {
        ["", "F", "Ff", "Ca", "Ab", "Dd", "EaB", "Bc"]
            .iter()
            .map(|moves| choose(game, spec, None, moves).1.counts.nodes)
            .sum()
    };
    assert!(nodes("net:nodes=30000,estimator=shipped") < nodes("net:nodes=30000") * 99 / 100);
    let depth = |spec| choose(game, spec, None, "").1.depth;
    assert!(
        depth("net:depth=16,hash=0.004,estimator=shipped") < depth("net:depth=16,hash=4,estimator=shipped")
    );
}

#[test]
fn a_match_is_paired_and_does_not_depend_on_the_threads() {
    let play = |threads| on_threads(threads, || games(Awale::default(), "mcts:nodes=20", "random", 30));
    let rows = play(1);
    assert_eq!(rows, play(3));
    for [first, second] in rows.as_chunks().0 {
        assert_eq!(
            (&first.opening, first.first.as_str(), second.first.as_str()),
            (&second.opening, "a", "b")
        );
        let replay = History::parse(Awale::default(), None, &first.moves).unwrap();
        assert_eq!(
            f64::from(replay.outcome().unwrap().sign_for(makool_rules::Side::First) + 1) / 2.0,
            first.score
        );
        assert_eq!(first.a_seeds.cmp(&first.b_seeds), first.score.total_cmp(&0.5));
    }
}

#[test]
fn openings_are_distinct_and_a_sequential_test_stops_early() {
    let game = Awale::default();
    let openings = &openings::random(game, 1500, None, 1).unwrap();
    assert_eq!(
        openings
            .iter()
            .map(|opening| game.key(opening.position()))
            .collect::<std::collections::HashSet<_>>()
            .len(),
        1500
    );
    assert!(openings::random(game, 7, Some(1), 1).unwrap_err().to_string().contains("there are 6"));

    let agents = [&factory(game, "minimax:depth=2"), &factory(game, "random")];
    let sprt = Some(Sprt { bounds: [0.0, 50.0], normalised: false });
    assert!(
        Match { agents, openings, seed: 1, sprt }.play(&makool_data::Unobserved).unwrap().games.len() < 100
    );
}

#[test]
fn a_wrong_spec_is_named() {
    for (spec, cause) in [
        ("nett", "unknown agent"),
        ("net:depth=0", "from 1 to 100"),
        ("random:depth=2", "it takes name, clock"),
        ("mcts:estimator=x", "no use for one"),
        ("uci", "starts the engine"),
        ("net:ms=NaN", "ms must be"),
    ] {
        let error = spec.parse::<AgentSpec>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
