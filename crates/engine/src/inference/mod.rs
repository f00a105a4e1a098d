//! Running a trained network inside the search.
//!
//! [`Network::new`] is the one place where weights take the form in which they are run. Every
//! instruction set gives the same scores.

mod float;
#[cfg(target_arch = "aarch64")]
mod neon;
mod quantised;
mod vector;

use float::FloatNetwork;
use makool_rules::cpu::Cpu;
use quantised::QuantisedNetwork;

use crate::features::{Feature, Row};

/// The function of the hidden units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitFunction {
    /// x / √(1 + x²)
    Isru,
    /// tanh x
    Tanh,
    /// 1 / (1 + e⁻ˣ)
    Logistic,
    /// x clipped to [0, 1], and squared
    Screlu,
    /// max(x, 0)
    Relu,
}

/// One layer's weights: for each input a weight for each unit, then the units' biases.
#[derive(Clone, Debug)]
pub struct LayerWeights {
    /// The number of units.
    pub units: usize,
    /// `(inputs + 1) * units` values.
    pub weights: Vec<f32>,
}

impl LayerWeights {
    /// The number of inputs, which is also the input that stands for the bias.
    fn inputs(&self) -> usize {
        self.weights.len() / self.units - 1
    }

    /// One weight. Beyond the units, where a vector is padded, it is 0.
    fn weight(&self, input: usize, unit: usize) -> f32 {
        if unit < self.units { self.weights[input * self.units + unit] } else { 0.0 }
    }
}

/// A network with one output, ready to run. Clones share their weights.
#[derive(Clone, Debug)]
pub struct Network(Form);

#[derive(Clone, Debug)]
enum Form {
    Float(FloatNetwork),
    Quantised(QuantisedNetwork),
}

impl Network {
    /// `hidden` must not be empty. Its first layer takes the inputs of `columns` in order, one for
    /// each level of a one-hot column. `output` has a weight for each last hidden unit, and a bias.
    ///
    /// Two clipped layers on one-hot columns run in 16-bit integers, unless the weights are too
    /// large for that. Any other network runs in f32.
    pub fn new(
        columns: &[Feature],
        activation: UnitFunction,
        hidden: &[LayerWeights],
        output: &[f32],
    ) -> Network {
        let levels: Option<Vec<u8>> = columns.iter().map(|column| column.levels).collect();
        if let (UnitFunction::Screlu, Some(levels), [first, second]) = (activation, levels, hidden)
            && let Some(quantised) = QuantisedNetwork::new(&levels, first, second, output)
        {
            return Network(Form::Quantised(quantised));
        }
        Network(Form::Float(FloatNetwork::new(columns, activation, hidden, output)))
    }

    /// Whether it runs in integers.
    pub fn is_quantised(&self) -> bool {
        matches!(self.0, Form::Quantised(_))
    }

    /// The output unit's weighted sum, before any squashing. Allocates nothing.
    #[inline(always)]
    pub fn run(&mut self, cpu: impl Cpu, row: &Row) -> f32 {
        match &mut self.0 {
            Form::Quantised(network) => network.run(cpu, row),
            Form::Float(network) => network.run(cpu, row),
        }
    }
}

/// tanh to about 1e-6, the same on every machine: Lambert's continued fraction for half the
/// argument, then the doubling formula.
#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    let half = 0.5 * x.clamp(-9.0, 9.0);
    let square = half * half;
    let above = half * (135_135.0 + square * (17_325.0 + square * (378.0 + square)));
    let below = 135_135.0 + square * (62_370.0 + square * (3150.0 + square * 28.0));
    2.0 * above * below / (above * above + below * below)
}
