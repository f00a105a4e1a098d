//! From games to Elo. The two games of an opening are not independent, so the unit is the pair.

use crate::interval::lowest_score;
use crate::{Elo, GameRow, MatchSummary, Tally};

/// The half-width of a 95% interval, in standard errors.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;
/// The share of the points in each of the five results of a pair.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The mean and the variance of a pair's score, given the weight of each result.
pub(super) fn moments(weights: [f64; 5]) -> (f64, f64) {
    let mean = |of: &dyn Fn(f64) -> f64| {
        PAIR_SCORES.iter().zip(weights).map(|(&score, weight)| weight * of(score)).sum::<f64>()
            / weights.iter().sum::<f64>()
    };
    let score = mean(&|score| score);
    (score, mean(&|own| (own - score).powi(2)))
}

/// The logistic Elo difference. A score that no finite difference gives has none.
fn difference(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

/// Elo with its 95% interval.
pub fn elo(counts: [usize; 5]) -> Elo {
    let (score, _) = moments(counts.map(|count| count as f64));
    let mut opponents = counts;
    opponents.reverse();
    let [elo_low, elo_high] = [lowest_score(counts), 1.0 - lowest_score(opponents)].map(difference);
    // A sweep has no finite estimate. It gets its one bound, but never one that favours the loser.
    let of_sweep = elo_low.map(|low| low.max(0.0)).or(elo_high.map(|high| high.min(0.0)));
    let elo = difference(score).or(of_sweep).unwrap_or(0.0);
    let elo_error = match (elo_low, elo_high) {
        (Some(low), Some(high)) => (high - low) / 2.0,
        (Some(end), None) | (None, Some(end)) => (elo - end).abs(),
        (None, None) => 0.0,
    };
    Elo { elo, elo_error, elo_low, elo_high }
}

/// Elo in units of the results' own spread, and half its 95% interval. Results that
/// are all alike have no spread, and so no such figure.
pub fn normalised(counts: [usize; 5]) -> Option<(f64, f64)> {
    let (score, variance) = moments(counts.map(|count| count as f64));
    let scale = NORMALISED_SCALE / std::f64::consts::SQRT_2;
    let pairs = counts.iter().sum::<usize>() as f64;
    (variance > 0.0).then(|| (scale * (score - 0.5) / variance.sqrt(), scale * Z_95 / pairs.sqrt()))
}

/// Normalised Elo for a score that is one standard deviation of a game above a half.
pub(super) const NORMALISED_SCALE: f64 = 800.0 / std::f64::consts::LN_10;

/// Cuts saved games into their matches.
pub fn by_match(games: &[GameRow]) -> impl Iterator<Item = &[GameRow]> {
    games.chunk_by(|a, b| (&a.game, &a.a, &a.b, a.seed) == (&b.game, &b.a, &b.b, b.seed) && a.pair <= b.pair)
}

/// The result of one match, which has at least one pair of games.
pub fn summary(games: &[GameRow]) -> MatchSummary {
    let count = |test: &dyn Fn(&GameRow) -> bool| games.iter().filter(|game| test(game)).count();
    let mean = |of: &dyn Fn(&GameRow) -> f64| games.iter().map(of).sum::<f64>() / games.len() as f64;
    let Tally { results, counts: pairs, .. } = Tally::of(games);
    MatchSummary {
        game: games[0].game.clone(),
        a: games[0].a.clone(),
        b: games[0].b.clone(),
        games: games.len(),
        distinct_games: 2 * results.len(),
        wins: count(&|game| game.score == 1.0),
        draws: count(&|game| game.score == 0.5),
        losses: count(&|game| game.score == 0.0),
        score: moments(pairs.map(|count| count as f64)).0,
        pairs,
        results,
        elo: elo(pairs),
        forfeits: [0.0, 1.0].map(|score| count(&|game| !game.forfeit.is_empty() && game.score == score)),
        time_losses: [0.0, 1.0]
            .map(|score| count(&|game| game.forfeit == GameRow::OUT_OF_TIME && game.score == score)),
        moves: [
            mean(&|game| game.a_plies.into()),
            mean(&|game| f64::from(game.plies) - f64::from(game.a_plies)),
        ],
        seeds: [mean(&|game| game.a_seeds.into()), mean(&|game| game.b_seeds.into())],
    }
}
