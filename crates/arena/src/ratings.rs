//! Ratings from several matches: the Bradley-Terry model, with intervals by resampling pairs.

use std::collections::HashSet;

use makool_data::rng_for;
use rand::distr::weighted::WeightedIndex;
use rand::prelude::*;

use super::elo::{PAIR_SCORES, Z_95};
use crate::{MatchSummary, Rating, Tournament};

const RESAMPLES: usize = 200;

/// One match: the places of its agents, its pairs by result, its games, and the first agent's points.
#[derive(Clone, Copy)]
struct Meeting {
    agents: [usize; 2],
    pairs: [usize; 5],
    games: f64,
    points: f64,
}

impl Meeting {
    fn new(agents: [usize; 2], pairs: [usize; 5]) -> Meeting {
        let games = pairs.map(|count| 2.0 * count as f64);
        let points = games.iter().zip(PAIR_SCORES).map(|(games, score)| games * score).sum();
        Meeting { agents, pairs, games: games.iter().sum(), points }
    }
}

/// Ratings by Hunter's iteration, with zero for the `anchor` or else for their mean. Each match gets one more game,
/// a draw, which keeps the rating finite after a clean sweep.
fn fit(agents: usize, meetings: &[Meeting], anchor: Option<usize>) -> Vec<f64> {
    let mut strengths = vec![1.0; agents];
    for _ in 0..2000 {
        let mut sums = vec![[0.0; 2]; agents];
        for &Meeting { agents: [a, b], games, points, .. } in meetings {
            for (agent, points) in [(a, points), (b, games - points)] {
                sums[agent][0] += points + 0.5;
                sums[agent][1] += (games + 1.0) / (strengths[a] + strengths[b]);
            }
        }
        strengths = sums.iter().map(|[points, chances]| points / chances).collect();
    }
    let ratings: Vec<f64> = strengths.iter().map(|strength| 400.0 * strength.log10()).collect();
    let zero = anchor.map_or(ratings.iter().sum::<f64>() / agents as f64, |anchor| ratings[anchor]);
    ratings.iter().map(|rating| rating - zero).collect()
}

/// Rates all agents of these matches against the one named `anchor`, or if there is none, against their mean.
pub fn rate(matches: Vec<MatchSummary>, anchor: Option<&str>) -> Tournament {
    let mut names: Vec<&String> = matches.iter().flat_map(|met| [&met.a, &met.b]).collect();
    names.sort();
    names.dedup();
    let anchor = names.iter().position(|name| Some(name.as_str()) == anchor);
    let mut seen = HashSet::new();
    let mut meetings = Vec::new();
    for met in &matches {
        // Two matches between the same agents may share pairs, which count only in the first.
        let mut pairs = met.pairs;
        for (_, &result) in met.results.iter().filter(|(hash, _)| !seen.insert(**hash)) {
            // A rare result may have been counted as the commonest one.
            let commonest = (0..pairs.len()).max_by_key(|&other| pairs[other]).unwrap_or(result);
            pairs[if pairs[result] > 0 { result } else { commonest }] -= 1;
        }
        if pairs != [0; 5] {
            let agents = [&met.a, &met.b].map(|name| names.partition_point(|other| *other < name));
            meetings.push(Meeting::new(agents, pairs));
        }
    }

    let mut rng = rng_for(0, 0);
    let mut resample = |&Meeting { agents, pairs, .. }: &Meeting| {
        // A further won and a further lost pair let a short match or a clean sweep vary too.
        let mut weights = pairs.map(|count| count as f64);
        weights[0] += 1.0;
        weights[4] += 1.0;
        let results = WeightedIndex::new(weights).expect("positive weights");
        let mut drawn = [0; 5];
        (0..pairs.iter().sum::<usize>()).for_each(|_| drawn[results.sample(&mut rng)] += 1);
        Meeting::new(agents, drawn)
    };
    let others: Vec<Vec<f64>> = (0..RESAMPLES)
        .map(|_| fit(names.len(), &meetings.iter().map(&mut resample).collect::<Vec<_>>(), anchor))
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
    let mut ratings: Vec<Rating> =
        fit(names.len(), &meetings, anchor).into_iter().enumerate().map(rating).collect();
    ratings.sort_by(|a, b| b.elo.total_cmp(&a.elo));
    Tournament { anchor: anchor.map(|anchor| names[anchor].clone()), ratings, matches }
}
