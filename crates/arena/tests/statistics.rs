//! Match statistics. The expected values are those of fastchess's tests.

use makool_arena::sprt::Sprt;
use makool_arena::{MatchSummary, elo, ratings};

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
        let normalised = elo::normalised(counts);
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
    assert_within_one_percent(many.elo, 606.9);
    assert!(few.elo < many.elo && many.elo_high.is_none() && lost.elo_low.is_none());
    assert_within_one_percent(lost.elo, -many.elo);
    assert!(even.elo == 0.0 && even.elo_error > 10.0);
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
    let ratings = ratings::rate(vec![met("c", "b", 360), met("a", "b", 640), met("a", "c", 760)]).ratings;
    for (rating, (agent, elo)) in ratings.iter().zip([("a", 100.0), ("b", 0.0), ("c", -100.0)]) {
        assert!(
            rating.agent == agent
                && (rating.elo - elo).abs() < 1.0
                && (7.0..16.0).contains(&rating.elo_error),
            "{rating:?}"
        );
    }
}
