//! A batch of rows through a network, forwards and backwards.

use std::ops::Range;

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};
use makool_model::{Layer, Samples};
use nalgebra::DMatrix;

use super::activation::{activate, chain};
use crate::lm::kernels::{view, view_mut};
use crate::loss::{Outputs, Real, link};
use crate::simd::vectorised;

/// The outputs of every unit for some rows: a matrix for each layer, with a column for each row.
pub(crate) struct Pass<'a> {
    layers: &'a [Layer],
    weights: &'a [f64],
    samples: &'a Samples,
    rows: Range<usize>,
    values: Vec<DMatrix<f64>>,
}

/// A layer's weights without its biases: a row for each unit, a column for each input.
fn matrix<'a>(layer: &Layer, weights: &'a [f64]) -> MatRef<'a, f64> {
    MatRef::from_column_major_slice(layer.split(weights).0, layer.units, layer.inputs)
}

impl<'a> Pass<'a> {
    /// Runs the rows forwards.
    pub fn new(
        layers: &'a [Layer],
        weights: &'a [f64],
        samples: &'a Samples,
        rows: Range<usize>,
    ) -> Pass<'a> {
        let mut pass = Pass { layers, weights, samples, rows, values: Vec::with_capacity(layers.len()) };
        for layer in layers {
            let mut sums = DMatrix::from_vec(
                layer.units,
                pass.rows.len(),
                layer.split(weights).1.repeat(pass.rows.len()),
            );
            if pass.values.is_empty() {
                pass.add_one_hot_inputs(&mut sums);
            }
            let inputs = pass.plain_inputs(pass.values.len());
            let plain_weights = matrix(layer, weights).subcols(layer.inputs - inputs.nrows(), inputs.nrows());
            matmul(view_mut(&mut sums), Accum::Add, plain_weights, inputs, 1.0, Par::Seq);
            activate(layer.activation, sums.as_mut_slice());
            if pass.values.len() + 1 == layers.len() {
                link(samples.loss, layer.units, sums.as_mut_slice());
            }
            pass.values.push(sums);
        }
        pass
    }

    fn add_one_hot_inputs(&self, sums: &mut DMatrix<f64>) {
        let units = sums.nrows();
        vectorised(
            #[inline(always)]
            || {
                for (row, sums) in self.rows.clone().zip(sums.as_mut_slice().chunks_exact_mut(units)) {
                    for input in self.samples.active(row) {
                        let weights = &self.weights[input as usize * units..][..units];
                        sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
                    }
                }
            },
        );
    }

    /// What a layer takes in besides one-hot inputs, row after row, and how much of it a row has.
    fn plain_values(&self, layer: usize) -> (&[f64], usize) {
        match layer.checked_sub(1) {
            Some(below) => (self.values[below].as_slice(), self.layers[below].units),
            None => {
                let width = self.layers[0].inputs - self.samples.one_hot_inputs;
                (&self.samples.numbers[self.rows.start * width..self.rows.end * width], width)
            }
        }
    }

    fn plain_inputs(&self, layer: usize) -> MatRef<'_, f64> {
        let (values, width) = self.plain_values(layer);
        MatRef::from_column_major_slice(values, width, self.rows.len())
    }

    fn outputs(&self) -> Outputs<'_, f64> {
        let values = &self.values[self.layers.len() - 1];
        Outputs { loss: self.samples.loss, units: values.nrows(), values: values.as_slice() }
    }

    /// The error of each row and output, times its scale, and the cost of all.
    pub fn errors(&self) -> (DMatrix<f64>, f64) {
        let outputs = self.outputs();
        let first = self.rows.start * outputs.units;
        let Samples { targets, scales, .. } = self.samples;
        let mut errors = DMatrix::zeros(outputs.units, self.rows.len());
        let scales = scales.get(first..).unwrap_or_default();
        let cost = outputs.errors(&targets[first..], scales, errors.as_mut_slice());
        (errors, cost)
    }

    /// Multiplies a value for each row and output by its residual's scale.
    fn scaled(&self, mut values: DMatrix<f64>) -> DMatrix<f64> {
        let scales = self.samples.scales.iter().skip(self.rows.start * values.nrows());
        values.iter_mut().zip(scales).for_each(|(value, scale)| *value *= scale);
        values
    }

    /// The derivatives by a layer's inputs, from its δs.
    fn pull_back(&self, layer: &Layer, deltas: &DMatrix<f64>) -> DMatrix<f64> {
        let mut below = DMatrix::zeros(layer.inputs, self.rows.len());
        let backwards = matrix(layer, self.weights).transpose();
        matmul(view_mut(&mut below), Accum::Replace, backwards, view(deltas), 1.0, Par::Seq);
        below
    }

    /// Runs the residuals backwards, and adds Jᵀe to `sum`.
    pub(crate) fn add_slope(&self, sum: &mut [f64]) {
        let mut deltas = self.scaled(self.errors().0);
        for (number, layer) in self.layers.iter().enumerate().rev() {
            chain(layer.activation, self.values[number].as_slice(), deltas.as_mut_slice());
            let sum = &mut sum[layer.weights()];
            vectorised(
                #[inline(always)]
                || {
                    for (row, deltas) in self.rows.clone().zip(deltas.as_slice().chunks_exact(layer.units)) {
                        let active = self.samples.active(row).take_while(|_| number == 0);
                        for input in active.map(|input| input as usize).chain([layer.inputs]) {
                            sum[input * layer.units..]
                                .iter_mut()
                                .zip(deltas)
                                .for_each(|(sum, delta)| *sum += delta);
                        }
                    }
                },
            );
            let inputs = self.plain_inputs(number).transpose();
            let plain = MatMut::from_column_major_slice_mut(sum, layer.units, layer.inputs + 1)
                .subcols_mut(layer.inputs - inputs.ncols(), inputs.ncols());
            matmul(plain, Accum::Add, view(&deltas), inputs, 1.0, Par::Seq);
            if number > 0 {
                deltas = self.pull_back(layer, &deltas);
            }
        }
    }

    /// Runs the rows backwards, and writes the [`factors`](super::factors) of each residual.
    pub(crate) fn write_factors<T: Real>(&self, out: &mut [T]) {
        let (rows, outputs) = (self.rows.len(), self.samples.outputs());
        let width = out.len() / (rows * outputs);
        for output in 0..outputs {
            let mut deltas =
                self.scaled(DMatrix::from_fn(outputs, rows, |unit, _| f64::from(unit == output)));
            self.outputs().apply_root(deltas.as_mut_slice());
            let mut end = width - 1;
            for (number, layer) in self.layers.iter().enumerate().rev() {
                chain(layer.activation, self.values[number].as_slice(), deltas.as_mut_slice());
                let (inputs, count) = self.plain_values(number);
                let start = end - (layer.units + count + 1);
                for (row, factors) in out.chunks_exact_mut(width).skip(output).step_by(outputs).enumerate() {
                    let (own_deltas, own_inputs) = factors[start..end].split_at_mut(layer.units);
                    convert(own_deltas, &deltas.as_slice()[row * layer.units..]);
                    convert(&mut own_inputs[..count], &inputs[row * count..]);
                    own_inputs[count] = T::narrow(1.0);
                }
                end = start;
                if number > 0 {
                    deltas = self.pull_back(layer, &deltas);
                }
            }
        }
        let mut residuals = self.errors().0;
        self.outputs().to_residuals(residuals.as_mut_slice());
        for (factors, &residual) in out.chunks_exact_mut(width).zip(&residuals) {
            factors[width - 1] = T::narrow(residual);
        }
    }
}

fn convert<T: Real>(to: &mut [T], from: &[f64]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = T::narrow(*from));
}
