//! burn against the hand-derived Jacobian, and both first-order methods on a small problem.

use burn_backend::ops::{ActivationOps, FloatTensorOps};
use burn_backend::{TensorData, read_sync};
use makool_model::training::Stop;
use makool_model::{Activation, Network, Samples};
use makool_train::lm::Objective;
use makool_train::network::{NetworkError, Start, initialise};
use makool_train::{Method, Setup, Training};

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

#[expect(deprecated, reason = "burn-ndarray is the default backend")]
type Cpu = burn_ndarray::NdArray;
type Burn = burn_autodiff::Autodiff<Cpu>;

/// The derivatives by all weights of one output for one row, by burn's own operations alone.
fn output_gradient(network: &Network, samples: &Samples, row: usize, output: usize) -> Vec<f64> {
    let matrix = |rows: usize, cells: &[f64]| {
        Burn::float_from_data(
            TensorData::new(cells.to_vec(), [rows, cells.len() / rows]),
            &Default::default(),
        )
    };
    let square = |values: burn_backend::tensor::FloatTensor<Burn>| Burn::float_mul(values.clone(), values);
    let mut values = matrix(1, &samples.dense(row));
    let mut leaves = Vec::new();
    for layer in network.layers() {
        let (links, biases) = layer.split(&network.weights);
        let [links, biases] = [matrix(layer.inputs, links).require_grad(), matrix(1, biases).require_grad()];
        let sums = Burn::float_add(Burn::float_matmul(values, links.clone()), biases.clone());
        values = match layer.activation {
            Activation::Tanh => Burn::float_tanh(sums),
            Activation::Logistic => Burn::sigmoid(sums),
            Activation::Isru => {
                let length = Burn::float_sqrt(Burn::float_add_scalar(square(sums.clone()), 1.0.into()));
                Burn::float_div(sums, length)
            }
            Activation::Screlu => square(Burn::float_clamp(sums, 0.0.into(), 1.0.into())),
            Activation::Relu => Burn::relu(sums),
            Activation::Linear => sums,
        };
        leaves.extend([links, biases]);
    }
    let choice = [0, 1].map(|own| f64::from(own == output));
    let gradients = Burn::float_sum(Burn::float_mul(values, matrix(1, &choice))).backward();
    let data = leaves.iter().map(|leaf| read_sync(Cpu::float_into_data(leaf.grad(&gradients).unwrap())));
    data.flat_map(|data| data.unwrap().try_into_vec::<f64>().unwrap()).collect()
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
        NetworkError::new(&network, &samples).differentiate(&network.weights, 0..4, &mut rows);
        for (residual, by_hand) in rows.chunks(width).enumerate() {
            let automatic = output_gradient(&network, &samples, residual / 2, residual % 2);
            assert_eq!(automatic.len(), width - 1);
            assert!(automatic.iter().zip(by_hand).all(|(a, b)| (a - b).abs() < 1e-5));
        }

        // One step on all rows, at a rate of 1, takes the gradient of the mean squared error off the weights.
        let mut rows = vec![0.0; 120 * width];
        NetworkError::new(&network, &samples).differentiate(&network.weights, 0..60, &mut rows);
        let training = Training {
            method: Some(Method::Sgd),
            learning_rate: Some(1.0),
            full_batch: true,
            ..Training::default()
        };
        let mut stepped = network.weights.clone();
        Setup::new(&training, None)
            .optimiser(&network, &samples, 0, false)
            .unwrap()
            .epoch(&mut stepped)
            .unwrap();
        for (place, (before, after)) in network.weights.iter().zip(stepped).enumerate() {
            let slope = rows.chunks(width).map(|row| 2.0 * row[place] * row[width - 1]).sum::<f64>() / 120.0;
            assert!((before - after - slope).abs() < 1e-5, "{:?}, weight {place}", network.activation);
        }
    }
}

#[test]
fn both_rules_learn_and_a_wild_rate_is_reported() {
    let samples = samples();
    let network = network(Activation::Tanh, Activation::Linear);
    let error_after = |method, momentum, rate| {
        let training = Training {
            method: Some(method),
            momentum,
            learning_rate: Some(rate),
            batch: Some(20),
            ..Training::default()
        };
        let mut optimiser = Setup::new(&training, None).optimiser(&network, &samples, 0, false).unwrap();
        let mut weights = network.weights.clone();
        (0..60).try_for_each(|_| optimiser.epoch(&mut weights).map(drop))?;
        Ok(NetworkError::new(&network, &samples).mean_error(&weights).unwrap())
    };
    assert!(error_after(Method::Adam, None, 0.02).unwrap() < 0.002);
    assert!(error_after(Method::Sgd, Some(0.9), 0.1).unwrap() < 0.002);
    assert_eq!(error_after(Method::Sgd, None, 1e6), Err(Stop::Diverged));
}
