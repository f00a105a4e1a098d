//! Match statistics. The expected values are those of fastchess's tests.

use std::collections::HashMap;

use makool_arena::sprt::Sprt;
use makool_arena::{MatchSummary, elo, ratings};
use makool_data::rng_for;
use rand::prelude::*;

fn assert_within_one_percent(found: f64, expected: f64) {
    assert!((found / expected - 1.0).abs() < 0.01, "{found} is not {expected}");
}

#[test]
fn elo_agrees_with_fastchess() {
    for (counts, expected) in [
        ([34, 54, 63, 64, 75], [55.58, 27.65, 57.94, 28.28]),
        ([332, 433, 498, 333, 334], [-8.64, 10.33, -9.17, 10.96]),
    ] {
        let logistic = elo::elo(counts);
        let normalised = elo::normalised(counts).unwrap();
        for (found, expected) in
            [logistic.elo, logistic.elo_error, normalised.0, normalised.1].into_iter().zip(expected)
        {
            assert_within_one_percent(found, expected);
        }
    }
}

#[test]
fn the_sequential_test_agrees_with_fastchess() {
    for (counts, bounds, normalised, llr, passed) in [
        ([365, 16618, 36229, 16974, 390], [0.0, 2.0], true, 2.25, None),
        ([127, 4883, 10712, 5150, 104], [-1.75, 0.25], true, 3.01, Some(true)),
        ([0, 0, 0, 0, 5550], [0.0, 5.0], true, 111.8, Some(true)),
        ([223, 9863, 21279, 10037, 246], [0.5, 2.5], false, -3.07, Some(false)),
    ] {
        let judgement = Sprt { bounds, normalised }.judge(counts);
        assert_within_one_percent(judgement.llr, llr);
        assert_eq!(judgement.passed, passed);
    }
}

#[test]
fn results_that_are_all_alike_give_bounds() {
    let few = elo::elo([0, 0, 0, 0, 10]);
    let many = elo::elo([0, 0, 0, 0, 100]);
    let lost = elo::elo([100, 0, 0, 0, 0]);
    let even = elo::elo([0, 0, 50, 0, 0]);
    // Whatever the pairs' results, a true score under 96.4% gives such a sweep less than once in 40.
    assert!(many.elo_low == Some(many.elo) && (570.0..607.0).contains(&many.elo), "{many}");
    assert_eq!(elo::normalised([0, 0, 50, 0, 0]), None);
    assert!(few.elo < many.elo && many.elo_high.is_none() && lost.elo_low.is_none());
    assert_within_one_percent(lost.elo, -many.elo);
    assert!(even.elo == 0.0 && even.elo_error > 10.0);
    assert_eq!([[0, 0, 0, 0, 4], [4, 0, 0, 0, 0]].map(|sweep| elo::elo(sweep).elo), [0.0; 2]);
}

#[test]
fn ratings_recover_consistent_strengths() {
    // Scores of 64% and 76% are 100 and 200 Elo.
    let met = |a: &str, b: &str, won: usize| MatchSummary {
        a: a.into(),
        b: b.into(),
        games: 2000,
        score: won as f64 / 1000.0,
        pairs: [1000 - won, 0, 0, 0, won],
        ..MatchSummary::default()
    };
    let ratings =
        ratings::rate(vec![met("c", "b", 360), met("a", "b", 640), met("a", "c", 760)], None).ratings;
    for (rating, (agent, elo)) in ratings.iter().zip([("a", 100.0), ("b", 0.0), ("c", -100.0)]) {
        assert!(
            rating.agent == agent
                && (rating.elo - elo).abs() < 1.0
                && (7.0..16.0).contains(&rating.elo_error),
            "{rating:?}"
        );
    }
}

/// The ends of the interval, as scores.
fn score_interval(counts: [usize; 5]) -> [f64; 2] {
    let elo = elo::elo(counts);
    let score = |elo: f64| 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    [elo.elo_low.map_or(0.0, score), elo.elo_high.map_or(1.0, score)]
}

/// The points of a pair, in halves, with this share of draws and of pairs whose two games end alike.
fn random_pair(score: f64, draws: f64, alike: f64, rng: &mut impl Rng) -> usize {
    let draws = draws.min(2.0 * (1.0 - score));
    let mut game = || match rng.random::<f64>() {
        lot if lot < draws => 1,
        lot if lot < score + draws / 2.0 => 2,
        _ => 0,
    };
    let [first, second] = [game(), game()];
    first + if rng.random_bool(alike) { first } else { second }
}

#[test]
fn the_interval_holds_the_true_score_in_short_matches_and_near_sweeps() {
    const MATCHES: usize = 4000;
    let mut rng = rng_for(12, 0);
    let mut known = HashMap::new();
    for games in [6, 8, 10, 14, 20, 30, 50, 100, 200] {
        for score in [0.5, 0.55, 0.6, 0.7, 0.8, 0.9, 0.95, 0.97, 0.98, 0.99] {
            for (draws, alike) in [(0.0, 0.0), (0.3, 0.0), (0.1, 0.5), (0.0, 1.0)] {
                let holds = |_: &usize| {
                    let mut counts = [0; 5];
                    (0..games / 2).for_each(|_| counts[random_pair(score, draws, alike, &mut rng)] += 1);
                    let [low, high] = *known.entry(counts).or_insert_with(|| score_interval(counts));
                    (low..=high).contains(&score)
                };
                let coverage = (0..MATCHES).filter(holds).count() as f64 / MATCHES as f64;
                assert!(
                    coverage >= 0.93,
                    "{coverage} in {games} games at {score}, {draws} drawn, {alike} alike"
                );
            }
        }
    }
}

#[test]
fn a_better_game_never_lowers_either_end() {
    let mut rng = rng_for(12, 1);
    for pairs in [1, 3, 10, 50, 400] {
        for _ in 0..4 {
            let mut counts = [pairs, 0, 0, 0, 0];
            while let Some(result) = (0..4).filter(|&result| counts[result] > 0).choose(&mut rng) {
                let before = score_interval(counts);
                counts[result] -= 1;
                counts[result + 1] += 1;
                let after = score_interval(counts);
                assert!(after[0] >= before[0] - 1e-9 && after[1] >= before[1] - 1e-9, "{counts:?}");
            }
        }
    }
}

#[test]
fn ratings_seldom_tell_equal_players_apart_in_a_short_match() {
    let mut rng = rng_for(12, 2);
    let tells_apart = |_: &usize| {
        let mut pairs = [0; 5];
        let results = [(); 4].map(|()| random_pair(0.5, 0.0, 0.0, &mut rng));
        results.iter().for_each(|&result| pairs[result] += 1);
        let score = results.iter().sum::<usize>() as f64 / 16.0;
        let met =
            MatchSummary { a: "a".into(), b: "b".into(), games: 8, score, pairs, ..MatchSummary::default() };
        let best = &ratings::rate(vec![met], None).ratings[0];
        best.elo > best.elo_error
    };
    assert!((0..200).filter(tells_apart).count() <= 14);
}
