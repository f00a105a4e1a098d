//! Starting weights.

use makool_model::{Activation, Layer, Network, Samples};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

/// Gives the network fresh weights that suit the inputs of `samples`.
///
/// Hidden layers on plain numbers follow Nguyen and Widrow. With one-hot inputs, and in the
/// output layer, the weights are uniform, scaled by the number of inputs that are on.
pub fn initialise(network: &mut Network, samples: &Samples, seed: u64) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    network.weights = vec![0.0; network.weight_count()];
    let layers = network.layers();
    for (number, layer) in layers.iter().enumerate() {
        let (weights, biases) = network.weights[layer.weights()].split_at_mut(layer.inputs * layer.units);
        weights.fill_with(|| rng.random_range(-1.0..1.0));
        if samples.one_hot_inputs == 0 && number + 1 < layers.len() {
            spread(layer, weights, biases);
        } else {
            let off = if number == 0 { samples.one_hot_inputs - samples.one_hot_columns() } else { 0 };
            weights.iter_mut().for_each(|weight| *weight /= ((layer.inputs - off) as f64).sqrt());
        }
        if layer.activation == Activation::Screlu {
            centre_on_slope(weights, biases);
        }
    }
}

/// A clipped unit learns only while its sum is between 0 and 1, so it starts there.
fn centre_on_slope(weights: &mut [f64], biases: &mut [f64]) {
    weights.iter_mut().for_each(|weight| *weight *= 0.5);
    biases.iter_mut().for_each(|bias| *bias = 0.5 * *bias + 0.3);
}

/// Nguyen-Widrow: gives every unit's weights the same length, and spaces the biases so that the
/// units' steep regions cover the inputs' range.
fn spread(layer: &Layer, weights: &mut [f64], biases: &mut [f64]) {
    let flatness = if layer.activation == Activation::Logistic { 2.0 } else { 1.0 };
    let length = flatness * 0.7 * (layer.units as f64).powf(1.0 / layer.inputs as f64);
    for (unit, bias) in biases.iter_mut().enumerate() {
        let norm =
            weights[unit..].iter().step_by(layer.units).map(|weight| weight * weight).sum::<f64>().sqrt();
        weights[unit..].iter_mut().step_by(layer.units).for_each(|weight| *weight *= length / norm);
        let place = (2 * unit + 1) as f64 / layer.units as f64 - 1.0;
        *bias = length * place * weights[unit].signum();
    }
}
