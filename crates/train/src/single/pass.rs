//! A chunk of rows through a network in f32, forwards and backwards, in buffers that are made once.

use faer::linalg::matmul::matmul;
use faer::{Accum, MatRef, Par};
use makool_model::{Active, Layer, Samples};

use super::activation::activate;
use super::buffer::{Buffer, matrix, matrix_mut, narrow};
use super::one_hot::Ones;
use crate::loss::{Outputs, link};
use crate::simd::{prefetch, vectorised};

/// The most rows in a pass: few enough for its buffers to stay in the cache.
pub const CHUNK: usize = 64;
/// How many rows ahead of their use rows are fetched from memory.
const LOOKAHEAD: usize = 16;

/// The state of every unit for some rows. Each matrix has a column for each row.
pub struct SinglePass<'a> {
    layers: Vec<Layer>,
    samples: &'a Samples,
    rows: usize,
    /// For each row, room for a one-hot input of each column.
    active: Vec<u32>,
    /// For each row, how many of those count.
    counts: [usize; CHUNK],
    targets: Vec<f32>,
    /// The scale of each target's residual. Empty if all are 1.
    scales: Vec<f32>,
    /// The plain inputs of each layer, and then the outputs of the last.
    values: Vec<Buffer>,
    /// For each layer, the slope of each unit's function.
    slopes: Vec<Buffer>,
    /// For each layer, the derivatives by its units' sums.
    deltas: Vec<Buffer>,
}

impl<'a> SinglePass<'a> {
    pub fn new(layers: &[Layer], samples: &'a Samples) -> SinglePass<'a> {
        let for_units = || layers.iter().map(|layer| Buffer::zeros(CHUNK * layer.units));
        let numbers = Buffer::zeros(CHUNK * (layers[0].inputs - samples.one_hot_inputs));
        SinglePass {
            layers: layers.to_vec(),
            samples,
            rows: 0,
            active: vec![0; CHUNK * samples.one_hot_columns()],
            counts: [0; CHUNK],
            targets: vec![0.0; CHUNK * samples.outputs()],
            scales: Vec::new(),
            values: std::iter::once(numbers).chain(for_units()).collect(),
            slopes: for_units().collect(),
            deltas: for_units().collect(),
        }
    }

    /// Runs the rows forwards a chunk at a time, and calls `then` after each chunk.
    pub(crate) fn for_chunks(
        &mut self,
        weights: &[f32],
        rows: &[usize],
        mut then: impl FnMut(&mut SinglePass),
    ) {
        for first in (0..rows.len()).step_by(CHUNK) {
            self.load(&rows[first..]);
            self.forwards(weights);
            then(self);
        }
    }

    /// The cost of some rows.
    pub fn error(&mut self, weights: &[f32], rows: &[usize]) -> f64 {
        let mut sum = 0.0;
        self.for_chunks(weights, rows, |pass| sum += pass.set_errors());
        sum
    }

    /// Adds Jᵀe of some rows to `gradient`, and returns their cost.
    pub(crate) fn add_gradient(&mut self, weights: &[f32], rows: &[usize], gradient: &mut [f32]) -> f64 {
        let mut sum = 0.0;
        self.for_chunks(weights, rows, |pass| {
            sum += pass.set_errors();
            pass.backwards(weights);
            pass.add_products(gradient);
        });
        sum
    }

    /// Makes the δs those of a sum of a row's residuals. For each row, `factor` gives each residual's factor in it.
    pub fn differentiate(&mut self, weights: &[f32], factor: impl FnMut(usize) -> f32) {
        let last = self.layers.len() - 1;
        let factors = (0..self.layers[last].units).cycle().map(factor);
        self.deltas[last].iter_mut().zip(factors).for_each(|(delta, factor)| *delta = factor);
        let (outputs, deltas) = last_layer(self.samples, self.rows, &self.values, &mut self.deltas);
        outputs.apply_root(deltas);
        self.backwards(weights);
    }

    /// The rows in the chunk.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// For one layer and row, writes every input with a 1 for the bias after them, and the δs.
    pub(crate) fn write_factors(&self, number: usize, row: usize, inputs: &mut [f32], deltas: &mut [f32]) {
        let layer = &self.layers[number];
        let plain = self.values[number].len() / CHUNK;
        let (one_hot, rest) = inputs.split_at_mut(layer.inputs - plain);
        if !one_hot.is_empty() {
            let columns = self.active.len() / CHUNK;
            one_hot.fill(0.0);
            self.active[row * columns..][..self.counts[row]]
                .iter()
                .for_each(|&input| one_hot[input as usize] = 1.0);
        }
        rest[..plain].copy_from_slice(&self.values[number][row * plain..][..plain]);
        rest[plain] = 1.0;
        deltas.copy_from_slice(&self.deltas[number][row * layer.units..][..layer.units]);
    }

    /// What a layer takes in besides one-hot inputs and the bias.
    pub fn inputs(&self, number: usize) -> MatRef<'_, f32> {
        matrix(&self.values[number], self.values[number].len() / CHUNK, self.rows)
    }

    /// A layer's δs.
    pub(crate) fn deltas(&self, number: usize) -> MatRef<'_, f32> {
        matrix(&self.deltas[number], self.layers[number].units, self.rows)
    }

    /// Copies in the first chunk of `rows`.
    fn load(&mut self, rows: &[usize]) {
        let Samples { active, numbers, targets, scales, .. } = self.samples;
        let columns = self.active.len() / CHUNK;
        let plain = self.values[0].len() / CHUNK;
        let outputs = self.targets.len() / CHUNK;
        self.rows = rows.len().min(CHUNK);
        for (place, &row) in rows[..self.rows].iter().enumerate() {
            if let Some(&later) = rows.get(place + LOOKAHEAD) {
                match active {
                    Active::Inputs(inputs) => prefetch(&inputs[later * columns..][..columns]),
                    Active::Levels { levels, .. } => prefetch(&levels[later * columns..][..columns]),
                }
                prefetch(&numbers[later * plain..][..plain]);
                prefetch(&targets[later * outputs..][..outputs]);
            }
            self.counts[place] =
                self.samples.copy_active(row, &mut self.active[place * columns..][..columns]);
            narrow(&mut self.values[0][place * plain..], &numbers[row * plain..][..plain]);
            narrow(&mut self.targets[place * outputs..], &targets[row * outputs..][..outputs]);
        }
        if !scales.is_empty() {
            let of_rows = rows[..self.rows].iter().flat_map(|row| &scales[row * outputs..][..outputs]);
            self.scales = of_rows.map(|&scale| scale as f32).collect();
        }
    }

    fn forwards(&mut self, weights: &[f32]) {
        for (number, layer) in self.layers.iter().enumerate() {
            let (below, above) = self.values.split_at_mut(number + 1);
            let sums = &mut above[0][..self.rows * layer.units];
            let weights = &weights[layer.weights()];
            ones(layer, &self.active, &self.counts).gather(weights, sums);
            let plain = below[number].len() / CHUNK;
            if plain > 0 {
                let weights = matrix(&weights[(layer.inputs - plain) * layer.units..], layer.units, plain);
                let inputs = matrix(&below[number], plain, self.rows);
                matmul(matrix_mut(sums, layer.units, self.rows), Accum::Add, weights, inputs, 1.0, Par::Seq);
            }
            activate(layer.activation, sums, &mut self.slopes[number]);
        }
        let units = self.samples.outputs();
        link(self.samples.loss, units, &mut self.values[self.layers.len()][..self.rows * units]);
        // A residual's scale is one more factor in all its derivatives.
        let last = &mut self.slopes[self.layers.len() - 1];
        last.iter_mut().zip(&self.scales).for_each(|(slope, scale)| *slope *= scale);
    }

    /// Sets the last layer's δs to the errors, and returns their cost.
    fn set_errors(&mut self) -> f64 {
        let (outputs, deltas) = last_layer(self.samples, self.rows, &self.values, &mut self.deltas);
        outputs.errors(&self.targets, &self.scales, deltas)
    }

    /// Turns derivatives by the outputs, which stand in the last layer's δs, into every layer's δs.
    fn backwards(&mut self, weights: &[f32]) {
        for (number, layer) in self.layers.iter().enumerate().rev() {
            let (below, above) = self.deltas.split_at_mut(number);
            let deltas = &mut above[0][..self.rows * layer.units];
            let slopes = &*self.slopes[number];
            vectorised(
                #[inline(always)]
                || deltas.iter_mut().zip(slopes).for_each(|(delta, slope)| *delta *= slope),
            );
            if let Some(below) = below.last_mut() {
                let weights = matrix(&weights[layer.start..], layer.units, layer.inputs).transpose();
                let deltas = matrix(deltas, layer.units, self.rows);
                matmul(
                    matrix_mut(below, layer.inputs, self.rows),
                    Accum::Replace,
                    weights,
                    deltas,
                    1.0,
                    Par::Seq,
                );
            }
        }
    }

    /// Adds to each weight's place its input times its unit's δ.
    fn add_products(&self, gradient: &mut [f32]) {
        for (number, layer) in self.layers.iter().enumerate() {
            let gradient = &mut gradient[layer.weights()];
            ones(layer, &self.active, &self.counts)
                .scatter(&self.deltas[number][..self.rows * layer.units], gradient);
            let inputs = self.inputs(number);
            let plain = inputs.nrows();
            if plain > 0 {
                let sum =
                    matrix_mut(&mut gradient[(layer.inputs - plain) * layer.units..], layer.units, plain);
                matmul(sum, Accum::Add, self.deltas(number), inputs.transpose(), 1.0, Par::Seq);
            }
        }
    }
}

/// The outputs of the first `rows` of a chunk, and the δs that go with them.
fn last_layer<'a>(
    samples: &Samples,
    rows: usize,
    values: &'a [Buffer],
    deltas: &'a mut [Buffer],
) -> (Outputs<'a, f32>, &'a mut [f32]) {
    let (units, last) = (samples.outputs(), deltas.len() - 1);
    let values = &values[last + 1][..rows * units];
    (Outputs { loss: samples.loss, units, values }, &mut deltas[last][..values.len()])
}

/// Only the first layer has one-hot inputs.
fn ones<'a>(layer: &Layer, active: &'a [u32], counts: &'a [usize; CHUNK]) -> Ones<'a> {
    let counts = if layer.start == 0 { counts } else { &[0; CHUNK] };
    Ones { active, counts, columns: active.len() / CHUNK, bias: layer.inputs, units: layer.units as u32 }
}
