//! Training on rows that keep coming, with a whole first factor and with a sparse one.

use makool_model::Activation::{Linear, Screlu};
use makool_model::{Active, Network, Samples};
use makool_train::kronecker::{Online, Round};
use makool_train::network::NetworkError;
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

const ROWS: usize = 2048;
const LEVELS: usize = 30;

/// Rows in which most columns are at level 0. The target is `sign` times a function of all the others.
fn rows(columns: usize, count: usize, sign: f64, rng: &mut impl Rng) -> Samples {
    let mut levels = Vec::new();
    let mut targets = Vec::new();
    for _ in 0..count {
        let row: Vec<u8> = (0..columns)
            .map(|_| rng.random_range(0..LEVELS as u8) * u8::from(rng.random_ratio(1, 4)))
            .collect();
        let term = |(column, &level): (usize, &u8)| (f64::from(level) * (column + 1) as f64).sin();
        targets.push(sign * (row.iter().enumerate().map(term).sum::<f64>() / (columns as f64).sqrt()).tanh());
        levels.extend(row);
    }
    let active =
        Active::Levels { firsts: (0..columns).map(|column| (column * LEVELS) as u32).collect(), levels };
    Samples { rows: count, one_hot_inputs: columns * LEVELS, active, targets, ..Samples::default() }
}

fn error(network: &Network, samples: &Samples) -> f64 {
    NetworkError::new(network, samples).mean_error(&network.weights).unwrap()
}

#[test]
fn the_network_follows_a_target_that_changes() {
    for columns in [8, 50] {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        let sizes = vec![columns * LEVELS, 16, 4, 1];
        let blank = Network { sizes, activation: Screlu, output: Linear, weights: Vec::new() };
        let mut online = Online::new(blank, rows(columns, 0, 1.0, rng), 4 * ROWS, None, 1);
        for sign in [1.0, -1.0] {
            for round in 0..80 {
                online.add(&rows(columns, ROWS, sign, rng));
                online.learn(Round { rows: 2 * ROWS, batch: 256, pace: 1.0 - f64::from(round) / 80.0 });
            }
            let unseen = rows(columns, ROWS, sign, rng);
            let variance = unseen.targets.iter().map(|target| target * target).sum::<f64>() / ROWS as f64;
            let left = error(&online.network(), &unseen);
            assert!(left < 0.03 * variance, "{columns} columns: {left} of {variance}");
            assert!((online.error(&unseen) - left).abs() < 1e-5);
        }
    }
}

#[test]
fn a_network_that_is_taken_over_gives_the_same_outputs() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    let samples = rows(8, 100, 1.0, rng);
    let network = crate::common::network(&samples, &[6, 3], Screlu, Linear);
    let taken = Online::new(network.clone(), rows(8, 0, 1.0, rng), ROWS, None, 1).network();
    assert!(
        taken.weights != network.weights
            && (error(&taken, &samples) - error(&network, &samples)).abs() < 1e-6
    );
}
