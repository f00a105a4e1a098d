//! A network as burn tensors, and its gradients by burn's automatic differentiation.

use burn::tensor::activation::sigmoid;
use burn::tensor::{Device, Tensor, TensorData};
use makool_model::{Activation, Layer, Network, Samples};

#[cfg(feature = "flex")]
fn device() -> Device {
    Device::flex()
}

#[cfg(not(feature = "flex"))]
#[expect(
    deprecated,
    reason = "burn-ndarray is the default backend; the `flex` feature selects its successor"
)]
fn device() -> Device {
    Device::ndarray()
}

/// A network's shape and the rows to run through it.
pub struct Graph<'a> {
    layers: Vec<Layer>,
    pub samples: &'a Samples,
    device: Device,
}

impl<'a> Graph<'a> {
    pub fn new(network: &Network, samples: &'a Samples) -> Graph<'a> {
        Graph { layers: network.layers(), samples, device: device() }
    }

    pub fn tensor(&self, values: &[f64]) -> Tensor<1> {
        let narrow: Vec<f32> = values.iter().map(|&value| value as f32).collect();
        Tensor::from_data(TensorData::new(narrow, [values.len()]), &self.device)
    }

    fn matrix(&self, rows: usize, values: Vec<f64>) -> Tensor<2> {
        self.tensor(&values).reshape([rows, values.len() / rows]).autodiff()
    }

    /// The outputs for `rows` less their targets, times any scales.
    pub fn residuals(&self, outputs: Tensor<2>, rows: &[usize]) -> Tensor<2> {
        let width = self.samples.outputs();
        let of_rows = |cells: &[f64]| {
            self.matrix(
                rows.len(),
                rows.iter().flat_map(|row| &cells[row * width..][..width]).copied().collect(),
            )
        };
        let residuals = outputs - of_rows(&self.samples.targets);
        if self.samples.scales.is_empty() { residuals } else { residuals * of_rows(&self.samples.scales) }
    }

    /// The derivatives by all weights of `measure`, a function of the outputs for `rows`.
    pub fn gradient(
        &self,
        weights: &Tensor<1>,
        rows: &[usize],
        measure: impl FnOnce(Tensor<2>) -> Tensor<1>,
    ) -> Tensor<1> {
        let mut values = self
            .matrix(rows.len(), rows.iter().map(|&row| self.samples.dense(row)).collect::<Vec<_>>().concat());
        let mut leaves = Vec::new();
        for layer in &self.layers {
            let own = weights.clone().slice(layer.weights()).reshape([layer.inputs + 1, layer.units]);
            let [matrix, bias] = [0..layer.inputs, layer.inputs..layer.inputs + 1]
                .map(|inputs| own.clone().slice(inputs).autodiff().require_grad());
            values = activate(values.matmul(matrix.clone()) + bias.clone(), layer.activation);
            leaves.extend([matrix, bias]);
        }
        let gradients = measure(values).backward();
        let flat =
            leaves.iter().filter_map(|leaf| leaf.grad(&gradients)).map(|gradient| gradient.flatten(0, 1));
        Tensor::cat(flat.collect(), 0)
    }
}

fn activate(sums: Tensor<2>, activation: Activation) -> Tensor<2> {
    match activation {
        Activation::Tanh => sums.tanh(),
        Activation::Logistic => sigmoid(sums),
        Activation::Isru => sums.clone() / (sums.square() + 1.0).sqrt(),
        Activation::Screlu => sums.clamp(0.0, 1.0).square(),
        Activation::Relu => sums.clamp_min(0.0),
        Activation::Linear => sums,
    }
}

pub fn values(tensor: Tensor<1>) -> Vec<f64> {
    tensor.into_data().iter::<f64>().collect()
}

/// One row of the Jacobian: the derivatives by all weights of one output for one row.
pub fn output_gradient(network: &Network, samples: &Samples, row: usize, output: usize) -> Vec<f64> {
    let graph = Graph::new(network, samples);
    values(
        graph.gradient(&graph.tensor(&network.weights), &[row], |outputs| outputs.narrow(1, output, 1).sum()),
    )
}
