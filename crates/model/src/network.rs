//! A feed-forward network: its shape, its weights, and the plain way to run it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The function of a layer's units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Activation {
    /// tanh x, MATLAB's `tansig`.
    #[serde(alias = "tansig")]
    Tanh,
    /// 1 / (1 + e⁻ˣ), MATLAB's `logsig`.
    #[serde(alias = "logsig", alias = "sigmoid")]
    Logistic,
    /// x / √(1 + x²): the shape of tanh, but cheaper.
    Isru,
    /// x clipped to [0, 1] and then squared, which the engine can run in whole numbers.
    Screlu,
    /// max(x, 0), MATLAB's `poslin`.
    Relu,
    /// x itself, MATLAB's `purelin`. For the output layer only.
    Linear,
}

impl Activation {
    /// Its name on the command line and in files.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The unit's output for the weighted sum `x`.
    pub fn apply(self, x: f64) -> f64 {
        match self {
            Activation::Tanh => x.tanh(),
            Activation::Logistic => 1.0 / (1.0 + (-x).exp()),
            Activation::Isru => x / (1.0 + x * x).sqrt(),
            Activation::Screlu => x.clamp(0.0, 1.0).powi(2),
            Activation::Relu => x.max(0.0),
            Activation::Linear => x,
        }
    }
}

/// Where one layer stands in a network.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    /// The values that it takes, without the bias.
    pub inputs: usize,
    /// The values that it gives.
    pub units: usize,
    /// The index of its first weight.
    pub start: usize,
    /// The function of its units.
    pub activation: Activation,
}

impl Layer {
    /// Its place among the weights: for each input a weight for each unit, then the biases.
    pub fn weights(&self) -> Range<usize> {
        self.start..self.start + (self.inputs + 1) * self.units
    }

    /// Its weights proper and its biases, out of those of the whole network.
    pub fn split<'a>(&self, weights: &'a [f64]) -> (&'a [f64], &'a [f64]) {
        weights[self.weights()].split_at(self.inputs * self.units)
    }
}

/// A network on scaled inputs and outputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    /// The inputs, the units of each hidden layer, and the outputs.
    pub sizes: Vec<usize>,
    /// The function of the hidden units.
    pub activation: Activation,
    /// The function of the output units.
    pub output: Activation,
    /// Layer after layer, each as [`Layer::weights`] says.
    #[serde(skip)]
    pub weights: Vec<f64>,
}

impl Network {
    /// The layers, from the first hidden one to the output.
    pub fn layers(&self) -> Vec<Layer> {
        let mut layers: Vec<Layer> = Vec::new();
        for pair in self.sizes.windows(2) {
            let start = layers.last().map_or(0, |layer| layer.weights().end);
            let activation = if layers.len() + 2 == self.sizes.len() { self.output } else { self.activation };
            layers.push(Layer { inputs: pair[0], units: pair[1], start, activation });
        }
        layers
    }

    /// How many weights the shape calls for, biases included.
    pub fn weight_count(&self) -> usize {
        self.sizes.windows(2).map(|pair| (pair[0] + 1) * pair[1]).sum()
    }

    /// Whether it has that many inputs and outputs, and no layer that could do nothing.
    pub(crate) fn fits(&self, inputs: usize, outputs: usize) -> bool {
        matches!(self.sizes[..], [first, .., last] if (first, last) == (inputs, outputs))
            && !self.sizes.contains(&0)
            && self.activation != Activation::Linear
    }

    /// Multiplies its outputs, which must be linear, by a factor.
    pub fn amplify(&mut self, factor: f64) {
        if let Some(last) = self.layers().last() {
            self.weights[last.weights()].iter_mut().for_each(|weight| *weight *= factor);
        }
    }

    /// The sizes as in `14-24-12-1`.
    pub fn shape(&self) -> String {
        self.sizes.iter().map(usize::to_string).collect::<Vec<_>>().join("-")
    }

    /// The outputs for one row of inputs. The trainer and the engine have faster ways, which
    /// are tested against this one.
    pub fn run(&self, inputs: &[f64]) -> Vec<f64> {
        self.layers().iter().fold(inputs.to_vec(), |values, layer| {
            let (weights, biases) = layer.split(&self.weights);
            let mut sums = biases.to_vec();
            for (value, weights) in
                values.iter().zip(weights.chunks(layer.units)).filter(|pair| *pair.0 != 0.0)
            {
                sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight * value);
            }
            sums.into_iter().map(|sum| layer.activation.apply(sum)).collect()
        })
    }
}
