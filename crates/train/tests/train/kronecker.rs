//! Kronecker-factored Levenberg-Marquardt against the exact method, and its safeguards.

use crate::common::{network, samples};
use makool_model::Activation::{Isru, Linear, Logistic, Tanh};
use makool_model::training::{Optimiser, Stop};
use makool_model::{Network, Samples};
use makool_train::kronecker::{self, Plan};
use makool_train::lm::Settings;
use makool_train::network::{NetworkError, Sampling, Trainer};
use makool_train::supervise::{Stopping, Supervisor};

/// The error that a noise of 0.2 leaves by itself.
const NOISE: f64 = 0.2 * 0.2 / 3.0;

fn error(network: &Network, samples: &Samples) -> f64 {
    NetworkError::new(network, samples).mean_error(&network.weights).unwrap()
}

fn start<'a>(
    network: &Network,
    samples: &'a Samples,
    settings: Settings,
    epochs: usize,
) -> kronecker::Trainer<'a> {
    kronecker::Trainer::new(network, samples, settings, Plan { epochs, seed: 1 })
}

/// Trains, and returns the error after each epoch.
fn train(network: &mut Network, samples: &Samples, settings: Settings, epochs: usize) -> Vec<f64> {
    let mut trainer = start(network, samples, settings, epochs);
    let epoch = |_| {
        trainer.epoch(&mut network.weights).unwrap();
        error(network, samples)
    };
    (0..epochs).map(epoch).collect()
}

#[test]
fn every_kind_of_network_comes_near_the_noise() {
    let cases: [(u32, usize, &[usize], _, _); 4] = [
        (0, 1, &[10, 5], Tanh, Linear),
        (3, 1, &[85, 16], Isru, Tanh),
        (2, 3, &[12, 7, 5], Logistic, Linear),
        (1, 2, &[20], Isru, Linear),
    ];
    for (columns, outputs, hidden, activation, output) in cases {
        let samples = samples(20_000, columns, outputs, 0.2);
        let mut network = network(&samples, hidden, activation, output);
        let errors = train(&mut network, &samples, Settings::default(), 10);
        assert!(errors[9] < 1.1 * NOISE, "{hidden:?}: {errors:?}");
    }
}

#[test]
fn it_finds_the_exact_minimum_of_a_ridge_regression_on_one_hot_inputs() {
    let mut samples = samples(5000, 3, 2, 0.2);
    let firsts: Vec<u32> = (0..samples.rows).filter_map(|row| samples.active(row).next()).collect();
    for (target, number) in samples.targets.iter_mut().zip(firsts.into_iter().flat_map(|n| [n, n])) {
        *target += 0.1 * f64::from(number);
    }
    samples.numbers.clear();
    let settings = Settings { decay: 200.0, ..Settings::default() };
    let mut factored = network(&samples, &[], Tanh, Linear);
    let mut exact = factored.clone();
    train(&mut factored, &samples, settings, 40);
    let undamped = Settings { mu: 1e-12, ..settings };
    Trainer::new(&exact, &samples, undamped, Sampling::None).epoch(&mut exact.weights).unwrap();
    assert!(exact.weights.iter().any(|weight| weight.abs() > 0.3));
    for (found, expected) in factored.weights.iter().zip(&exact.weights) {
        assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
    }
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    // Enough rows for several shards, and enough inputs for several panels.
    let samples = samples(160_000, 8, 2, 0.2);
    let [one, two, five] = [1, 2, 5].map(|threads| {
        let mut network = network(&samples, &[20, 6], Isru, Tanh);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            start(&network, &samples, Settings::default(), 1).epoch(&mut network.weights).unwrap()
        });
        network.weights
    });
    assert!(one == two && one == five);
}

#[test]
fn mu_finds_its_level_from_far_above_and_below() {
    let samples = samples(20_000, 2, 1, 0.2);
    for mu in [1e-7, 1e8] {
        let mut network = network(&samples, &[16, 8], Isru, Tanh);
        let errors = train(&mut network, &samples, Settings { mu, ..Settings::default() }, 12);
        assert!(errors[11] < 1.1 * NOISE, "from {mu}: {errors:?}");
    }
}

#[test]
fn stretches_that_spoil_a_warm_start_are_taken_back() {
    let samples = samples(2000, 0, 1, 0.0);
    let mut network = network(&samples, &[10, 5], Tanh, Linear);
    let mut exact = Trainer::new(&network, &samples, Settings::default(), Sampling::None);
    for _ in 0..30 {
        exact.epoch(&mut network.weights).unwrap();
    }
    let before = error(&network, &samples);
    let reckless = Settings { mu: 1e-20, min_gradient: 0.0, ..Settings::default() };
    let errors = train(&mut network, &samples, reckless, 5);
    assert!(errors.iter().all(|&error| error < 2.0 * before), "{before}: {errors:?}");
}

#[test]
fn rows_beyond_f32_stop_it_with_the_weights_unchanged() {
    let mut samples = samples(500, 0, 1, 0.2);
    let mut network = network(&samples, &[4], Tanh, Linear);
    samples.targets[7] = 1e100;
    let before = network.clone();
    let mut trainer = start(&network, &samples, Settings { mu_max: 1.0, ..Settings::default() }, 5);
    assert_eq!(trainer.epoch(&mut network.weights), Err(Stop::Mu));
    assert_eq!(network, before);
}

#[test]
fn a_handful_of_rows_is_enough() {
    for rows in [1, 3, 70] {
        let samples = samples(rows, 1, 1, 0.2);
        let mut network = network(&samples, &[5], Tanh, Linear);
        let before = error(&network, &samples);
        let errors = train(&mut network, &samples, Settings { min_gradient: 0.0, ..Settings::default() }, 20);
        assert!(errors[19] < 0.5 * before, "{rows} rows, {before}: {errors:?}");
    }
}

#[test]
fn the_record_of_a_large_fit_agrees_with_f64() {
    let samples = [210_000, 40_001, 100].map(|rows| samples(rows, 3, 1, 0.2));
    let mut network = network(&samples[0], &[64, 16], Isru, Tanh);
    let mut trainer = start(&network, &samples[0], Settings::default(), 1);
    let limits = Stopping { epochs: 1, ..Stopping::default() };
    let supervisor = Supervisor { method: "lm", samples: &samples, error_scale: 1.0, limits };
    let last = supervisor.run(&mut network, &mut trainer, &mut |_| true).unwrap().epochs[1];
    let deviation = |recorded: f64, part: usize| (recorded / error(&network, &samples[part]) - 1.0).abs();
    assert!(deviation(last.train, 0) < 0.01);
    assert!(deviation(last.validation.unwrap(), 1) < 1e-5);
    assert_eq!(deviation(last.test.unwrap(), 2), 0.0);
}
