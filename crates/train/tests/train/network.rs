//! The trainer's fast paths against plain ones, and Levenberg-Marquardt's behaviour.

use crate::common::{network, samples};
use faer::Mat;
use makool_model::training::{Optimiser, Stop, TrainingHistory};
use makool_model::{Activation, Network, Samples};
use makool_train::lm::{Form, Lm, Objective, Settings, accumulate_densely};
use makool_train::network::{NetworkError, Sampling, Trainer};
use makool_train::supervise::{Stopping, Supervisor};

fn train(
    network: &mut Network,
    samples: &[Samples; 3],
    settings: Settings,
    limits: Stopping,
) -> TrainingHistory {
    let mut trainer = Trainer::new(network, &samples[0], settings, Sampling::None);
    Supervisor { method: "lm", samples, error_scale: 1.0, limits }
        .run(network, &mut trainer, &mut |_| true)
        .unwrap()
}

#[test]
fn the_jacobian_agrees_with_finite_differences() {
    use Activation::*;
    let samples = samples(5, 2, 2, 0.1);
    for (hidden, activation, output) in [
        (&[4][..], Tanh, Linear),
        (&[16, 3], Isru, Tanh),
        (&[6, 4], Activation::Screlu, Tanh),
        (&[6, 4], Activation::Relu, Tanh),
        (&[3, 4, 2], Logistic, Linear),
    ] {
        let network = network(&samples, hidden, activation, output);
        let width = network.weights.len() + 1;
        let mut rows = vec![f64::NAN; 10 * width];
        NetworkError::new(&network, &samples).differentiate(&network.weights, 0..5, &mut rows);
        for (residual, found) in rows.chunks(width).enumerate() {
            let moved = |weight: usize, by: f64| {
                let mut network = network.clone();
                network.weights[weight] += by;
                network.run(&samples.dense(residual / 2))[residual % 2]
            };
            for (weight, derivative) in found[..width - 1].iter().enumerate() {
                assert!((derivative - (moved(weight, 1e-6) - moved(weight, -1e-6)) / 2e-6).abs() < 1e-8);
            }
            assert!((found[width - 1] - (moved(0, 0.0) - samples.targets[residual])).abs() < 1e-14);
        }
    }
}

#[test]
fn the_one_hot_sum_agrees_with_the_dense_one() {
    for (rows, hidden, outputs) in [(40_000, [16, 3], 1), (1500, [5, 4], 2)] {
        let samples = samples(rows, 3, outputs, 0.1);
        let network = network(&samples, &hidden, Activation::Isru, Activation::Tanh);
        let (regression, size) = (NetworkError::new(&network, &samples), network.weights.len() + 1);
        let (mut sparse, mut dense) = (Mat::zeros(size, size), Mat::zeros(size, size));
        regression.accumulate(&network.weights, sparse.as_mut());
        accumulate_densely(&regression, 0..rows, &network.weights, dense.as_mut());
        assert_ne!(sparse, dense, "the one-hot path, with its f32 blocks, was not taken");
        for (row, column) in (0..size).flat_map(|row| (0..=row).map(move |column| (row, column))) {
            let scale = (dense[(row, row)] * dense[(column, column)]).sqrt();
            assert!(
                (sparse[(row, column)] - dense[(row, column)]).abs() <= 1e-4 * scale,
                "at {row}, {column}"
            );
        }
    }
}

#[test]
fn the_dual_form_takes_the_steps_of_the_primal_one() {
    let samples = samples(30, 0, 2, 0.1);
    let network = network(&samples, &[20, 20], Activation::Tanh, Activation::Linear);
    for bayesian in [false, true] {
        let [primal, dual] = [Form::Primal, Form::Dual].map(|form| {
            let settings = Settings {
                decay: 0.05,
                bayesian: bayesian.then_some(makool_train::lm::Noise::Evidence),
                ..Settings::default()
            };
            let (mut lm, mut weights) =
                (Lm::new(settings, form, 60, network.weights.len()), network.weights.clone());
            let steps: Vec<_> = (0..3)
                .map(|_| lm.epoch(&NetworkError::new(&network, &samples), &mut weights).unwrap())
                .collect();
            weights.extend(steps[2].effective_weights);
            weights
        });
        assert_eq!(primal.len(), network.weights.len() + usize::from(bayesian));
        assert!(primal.iter().zip(dual).all(|(primal, dual)| (primal - dual).abs() < 1e-7));
    }
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    for columns in [0, 4] {
        let samples = [samples(3000, columns, 1, 0.1), Samples::default(), Samples::default()];
        let [one, three] = [1, 3].map(|threads| {
            let mut network = network(&samples[0], &[24, 16], Activation::Tanh, Activation::Linear);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                train(
                    &mut network,
                    &samples,
                    Settings::default(),
                    Stopping { epochs: 3, ..Stopping::default() },
                )
            });
            network
        });
        assert_eq!(one, three);
    }
}

#[test]
fn overfitting_stops_training_and_the_best_weights_are_kept() {
    let samples = [60, 61, 62].map(|rows| samples(rows, 0, 1, 0.3));
    let mut network = network(&samples[0], &[10, 5], Activation::Tanh, Activation::Linear);
    let history = train(&mut network, &samples, Settings::default(), Stopping::default());
    assert_eq!((history.stop, history.length().0), (Stop::Validation, history.best_epoch + 6));
    assert!(history.epochs.is_sorted_by(|earlier, later| later.train < earlier.train));
    let kept = NetworkError::new(&network, &samples[1]).mean_error(&network.weights);
    assert_eq!(kept, history.epochs[history.best_epoch].validation);
}

#[test]
fn each_limit_stops_training() {
    let samples = [samples(200, 0, 1, 0.0), Samples::default(), Samples::default()];
    let (settings, limits) = (Settings::default(), Stopping::default());
    for (settings, limits, stop) in [
        (settings, Stopping { goal: 1e-4, ..limits }, Stop::Goal),
        (settings, Stopping { epochs: 2, ..limits }, Stop::Epochs),
        (settings, Stopping { seconds: 0.0, ..limits }, Stop::Time),
        (Settings { min_gradient: 1e-2, ..settings }, limits, Stop::Gradient),
        (Settings { mu_max: 1e-4, ..settings }, limits, Stop::Mu),
    ] {
        let mut network = network(&samples[0], &[8], Activation::Tanh, Activation::Linear);
        assert_eq!(train(&mut network, &samples, settings, limits).stop, stop);
    }
}

#[test]
fn bayesian_regularisation_generalises_where_plain_lm_overfits() {
    let samples = [samples(80, 0, 1, 0.2), Samples::default(), samples(500, 0, 1, 0.0)];
    let [plain, bayesian] = [false, true].map(|bayesian| {
        let mut network = network(&samples[0], &[12, 8], Activation::Tanh, Activation::Linear);
        let limits = Stopping { epochs: 100, max_fail: None, ..Stopping::default() };
        *train(
            &mut network,
            &samples,
            Settings {
                bayesian: bayesian.then_some(makool_train::lm::Noise::Evidence),
                ..Settings::default()
            },
            limits,
        )
        .epochs
        .last()
        .unwrap()
    });
    assert!(bayesian.test.unwrap() < 0.01 && plain.test.unwrap() > 0.03, "{bayesian:?} {plain:?}");
    assert!((5.0..40.0).contains(&bayesian.step.effective_weights.unwrap()));
}

#[test]
fn sampled_curvature_and_the_line_search_reach_the_error_of_plain_lm() {
    for columns in [0, 3] {
        let samples = samples(20_000, columns, 1, 0.2);
        let [plain, hasty] = [Sampling::None, Sampling::Growing].map(|sampling| {
            let mut network = network(&samples, &[8, 4], Activation::Tanh, Activation::Linear);
            let settings =
                Settings { decay: 0.5, line_search: sampling != Sampling::None, ..Settings::default() };
            let mut trainer = Trainer::new(&network, &samples, settings, sampling);
            for _ in 0..40 {
                trainer.epoch(&mut network.weights).unwrap();
            }
            trainer.error().unwrap()
        });
        // The noise alone leaves an error of 0.2² / 3.
        assert!(plain < 0.016 && hasty < 1.03 * plain, "{plain} and {hasty}");
    }
}
