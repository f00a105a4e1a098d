//! What training minimises, which also decides how a network's outputs are read.

use serde::{Deserialize, Serialize};

/// The cost of one row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Loss {
    /// For classes: the outputs go through softmax, and the cost is -2 ln p of the true class. With that
    /// factor its slope by an output is 2(p - y), like that of a squared error.
    CrossEntropy,
    /// The sum of the squared errors of the outputs.
    #[default]
    Squared,
}

/// Turns log-odds into probabilities, which have a sum of 1.
pub fn softmax(values: &mut [f64]) {
    let largest = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    values.iter_mut().for_each(|value| *value = (*value - largest).exp());
    let total: f64 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= total);
}
