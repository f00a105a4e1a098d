//! Ratings from several matches: the Bradley-Terry model, with intervals by resampling pairs.

use makool_work::rng_for;
use rand::distr::weighted::WeightedIndex;
use rand::prelude::*;

use super::elo::{PAIR_SCORES, Z_95};
use crate::{MatchSummary, Rating, Tournament};

const RESAMPLES: usize = 200;

/// One match: the places of its agents, its games, and the first agent's points.
#[derive(Clone, Copy)]
struct Meeting {
    agents: [usize; 2],
    games: f64,
    points: f64,
}

/// Ratings with a mean of zero, by Hunter's iteration. Each match gets one more game, a draw,
/// which keeps the rating finite after a clean sweep.
fn fit(agents: usize, meetings: &[Meeting]) -> Vec<f64> {
    let mut strengths = vec![1.0; agents];
    for _ in 0..2000 {
        let mut sums = vec![[0.0; 2]; agents];
        for &Meeting { agents: [a, b], games, points } in meetings {
            for (agent, points) in [(a, points), (b, games - points)] {
                sums[agent][0] += points + 0.5;
                sums[agent][1] += (games + 1.0) / (strengths[a] + strengths[b]);
            }
        }
        strengths = sums.iter().map(|[points, chances]| points / chances).collect();
    }
    let ratings: Vec<f64> = strengths.iter().map(|strength| 400.0 * strength.log10()).collect();
    ratings.iter().map(|rating| rating - ratings.iter().sum::<f64>() / agents as f64).collect()
}

/// Rates all agents of these matches against their mean.
pub fn rate(matches: Vec<MatchSummary>) -> Tournament {
    let mut names: Vec<&String> = matches.iter().flat_map(|met| [&met.a, &met.b]).collect();
    names.sort();
    names.dedup();
    let meeting = |met: &MatchSummary, points| Meeting {
        agents: [&met.a, &met.b].map(|name| names.partition_point(|other| *other < name)),
        games: met.games as f64,
        points,
    };
    let meetings: Vec<Meeting> =
        matches.iter().map(|met| meeting(met, met.score * met.games as f64)).collect();

    let mut rng = rng_for(0, 0);
    let mut resample = |met: &MatchSummary| {
        // A further won and a further lost pair let a short match or a clean sweep vary too.
        let mut weights = met.pairs.map(|count| count as f64);
        weights[0] += 1.0;
        weights[4] += 1.0;
        let results = WeightedIndex::new(weights).expect("positive weights");
        meeting(met, (0..met.games / 2).map(|_| 2.0 * PAIR_SCORES[results.sample(&mut rng)]).sum())
    };
    let others: Vec<Vec<f64>> = (0..RESAMPLES)
        .map(|_| fit(names.len(), &matches.iter().map(&mut resample).collect::<Vec<_>>()))
        .collect();

    let rating = |(agent, elo): (usize, f64)| {
        let variance =
            others.iter().map(|other| (other[agent] - elo).powi(2)).sum::<f64>() / RESAMPLES as f64;
        let own = || meetings.iter().filter(|met| met.agents.contains(&agent));
        let points: f64 =
            own().map(|met| if met.agents[0] == agent { met.points } else { met.games - met.points }).sum();
        Rating {
            agent: names[agent].clone(),
            elo,
            elo_error: Z_95 * variance.sqrt(),
            score: points / own().map(|met| met.games).sum::<f64>(),
        }
    };
    let mut ratings: Vec<Rating> = fit(names.len(), &meetings).into_iter().enumerate().map(rating).collect();
    ratings.sort_by(|a, b| b.elo.total_cmp(&a.elo));
    Tournament { ratings, matches }
}
