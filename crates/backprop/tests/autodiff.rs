//! burn against the hand-derived Jacobian, and both first-order methods on a small problem.

use makool_backprop::{Rule, Settings, output_gradient, trainer};
use makool_learn::lm::Objective;
use makool_learn::network::{SquaredError, Start, initialise};
use makool_model::training::Stop;
use makool_model::{Activation, Network, Samples};

/// One one-hot column of three levels, one number, and two targets.
fn samples() -> Samples {
    let numbers: Vec<f64> = (0..60).map(|row| f64::from(row) / 30.0 - 1.0).collect();
    let targets = (0..).zip(&numbers).flat_map(|(row, x)| [0.5 * x, 0.3 * f64::from(row % 3)]).collect();
    Samples {
        rows: 60,
        one_hot_inputs: 3,
        active: makool_model::Active::Inputs((0..60).map(|row| row % 3).collect()),
        numbers,
        targets,
        ..Samples::default()
    }
}

fn network(activation: Activation, output: Activation) -> Network {
    let mut network = Network { sizes: vec![4, 5, 3, 2], activation, output, weights: Vec::new() };
    initialise(&mut network, &samples(), Start::Small, 1);
    network
}

#[test]
fn the_jacobian_agrees_with_automatic_differentiation() {
    use Activation::*;
    let samples = samples();
    for network in [
        network(Tanh, Linear),
        network(Isru, Tanh),
        network(makool_model::Activation::Screlu, Tanh),
        network(makool_model::Activation::Relu, Tanh),
        network(Logistic, Linear),
    ] {
        let width = network.weights.len() + 1;
        let mut rows = vec![0.0; 8 * width];
        SquaredError::new(&network, &samples).differentiate(&network.weights, 0..4, &mut rows);
        for (residual, by_hand) in rows.chunks(width).enumerate() {
            let automatic = output_gradient(&network, &samples, residual / 2, residual % 2);
            assert_eq!(automatic.len(), width - 1);
            assert!(automatic.iter().zip(by_hand).all(|(a, b)| (a - b).abs() < 1e-5));
        }
    }
}

#[test]
fn both_rules_learn_and_a_wild_rate_is_reported() {
    let samples = samples();
    let network = network(Activation::Tanh, Activation::Linear);
    let error_after = |rule, learning_rate| {
        let settings = Settings { rule, learning_rate, rate_decay: 1.0, batch: 20, decay: 0.0, seed: 0 };
        let mut optimiser = trainer(&network, &samples, settings);
        let mut weights = network.weights.clone();
        (0..60).try_for_each(|_| optimiser.epoch(&mut weights).map(drop))?;
        Ok(SquaredError::new(&network, &samples).mean_error(&weights).unwrap())
    };
    assert!(error_after(Rule::Adam, 0.02).unwrap() < 0.002);
    assert!(error_after(Rule::Sgd { momentum: 0.9 }, 0.1).unwrap() < 0.002);
    assert_eq!(error_after(Rule::Sgd { momentum: 0.0 }, 1e6), Err(Stop::Diverged));
}
