//! The weights under way, and one step of them.
//!
//! With a layer's gradient as a matrix D, a row for each unit and a column for each input, the
//! damped Gauss-Newton step is -G⁻¹ D A⁻¹. Threads share it by panels of columns, which the
//! network's shape alone decides.

use std::ops::Range;

use faer::linalg::matmul::matmul;
use faer::{Accum, Par};
use makool_model::Layer;
use rayon::prelude::*;

use super::batch::Batch;
use super::factors::{Factors, Inverse};
use super::sparse::RANK;
use crate::simd::vectorised;
use crate::single::buffer::{Buffer, matrix, matrix_mut};

/// The most columns in a panel, but in a very wide layer.
const PANEL: usize = 80;
/// The most panels in a layer.
const MAX_PANELS: usize = 16;
/// The share of the velocity that a step keeps.
const MOMENTUM: f32 = 0.9;

/// The weights of some neighbouring inputs of one layer.
struct Panel {
    number: usize,
    layer: Layer,
    columns: Range<usize>,
    /// (Jᵀe + λw)/N of the last batch.
    gradient: Buffer,
    /// G⁻¹ D A⁻¹ of the last batch.
    direction: Buffer,
    /// The running mean of the directions.
    velocity: Buffer,
    /// Where A⁻¹ is sparse: these columns' share of G⁻¹ D Z.
    projection: Buffer,
}

impl Panel {
    fn all(number: usize, layer: Layer) -> impl Iterator<Item = Panel> {
        let width = layer.inputs + 1;
        let count = width.div_ceil(PANEL).next_power_of_two().min(MAX_PANELS);
        (0..count).map(move |place| {
            let columns = place * width / count..(place + 1) * width / count;
            let zeros = || Buffer::zeros(columns.len() * layer.units);
            let projection = Buffer::zeros(layer.units * RANK);
            Panel {
                gradient: zeros(),
                direction: zeros(),
                velocity: zeros(),
                projection,
                number,
                layer,
                columns,
            }
        })
    }

    /// Its first weight's place in the network.
    fn start(&self) -> usize {
        self.layer.start + self.columns.start * self.layer.units
    }

    /// Collects the gradient D, and writes G⁻¹ D.
    fn divide_by_units(
        &mut self,
        batch: &Batch,
        factors: &Factors,
        decay: f32,
        weights: &[f32],
        half: &mut [f32],
    ) {
        let start = self.start();
        vectorised(
            #[inline(always)]
            || {
                self.gradient
                    .iter_mut()
                    .zip(&weights[start..])
                    .for_each(|(sum, weight)| *sum = decay * weight);
                batch.add_gradient(start, &mut self.gradient);
            },
        );
        let gradient = matrix(&self.gradient, self.layer.units, self.columns.len());
        let mut half = matrix_mut(half, self.layer.units, self.columns.len());
        matmul(half.as_mut(), Accum::Replace, factors.deltas_inverse(self.number), gradient, 1.0, Par::Seq);
        if let Inverse::Sparse(_, correction) = factors.inputs_inverse(self.number) {
            let projection = matrix_mut(&mut self.projection, self.layer.units, RANK);
            matmul(projection, Accum::Replace, half, correction.get(self.columns.clone(), ..), 1.0, Par::Seq);
        }
    }

    /// Finds the direction from the G⁻¹ D of all panels, and from the sum of their projections.
    fn divide_by_inputs(&mut self, factors: &Factors, half: &[f32], projection: &[f32]) {
        let Layer { units, inputs, start, .. } = self.layer;
        let columns = self.columns.clone();
        match factors.inputs_inverse(self.number) {
            Inverse::Whole(inverse) => {
                let direction = matrix_mut(&mut self.direction, units, columns.len());
                let half = matrix(&half[start..], units, inputs + 1);
                matmul(direction, Accum::Replace, half, inverse.get(.., columns), 1.0, Par::Seq);
            }
            Inverse::Sparse(scales, correction) => {
                let halves = half[self.start()..].chunks_exact(units).zip(&scales[columns.clone()]);
                for (direction, (half, scale)) in self.direction.chunks_exact_mut(units).zip(halves) {
                    direction.iter_mut().zip(half).for_each(|(direction, half)| *direction = scale * half);
                }
                let direction = matrix_mut(&mut self.direction, units, columns.len());
                let correction = correction.get(columns, ..).transpose();
                matmul(direction, Accum::Add, matrix(projection, units, RANK), correction, -1.0, Par::Seq);
            }
        }
    }

    /// Moves its weights, with Nesterov's momentum.
    fn advance(&mut self, length: f32, weights: &mut [f32]) {
        let motion = self.velocity.iter_mut().zip(&*self.direction);
        vectorised(
            #[inline(always)]
            || {
                for (weight, (velocity, direction)) in weights.iter_mut().zip(motion) {
                    *velocity = MOMENTUM * *velocity + (1.0 - MOMENTUM) * direction;
                    *weight -= length * (MOMENTUM * *velocity + (1.0 - MOMENTUM) * direction);
                }
            },
        );
    }
}

/// See the [module](self).
pub(crate) struct Descent {
    pub weights: Buffer,
    panels: Vec<Panel>,
    /// G⁻¹ D, laid out as the weights.
    half: Buffer,
}

impl Descent {
    /// At rest at these weights.
    pub fn new(layers: &[Layer], weights: &[f64]) -> Descent {
        Descent {
            weights: Buffer::narrow(weights),
            panels: layers
                .iter()
                .enumerate()
                .flat_map(|(number, &layer)| Panel::all(number, layer))
                .collect(),
            half: Buffer::zeros(weights.len()),
        }
    }

    /// Goes back to earlier weights, and comes to rest.
    pub(crate) fn reset(&mut self, weights: &[f32]) {
        self.weights.copy_from_slice(weights);
        self.panels.iter_mut().for_each(|panel| panel.velocity.fill(0.0));
    }

    /// Takes a step of this length for a batch whose gradient is known. `decay` is λ/N.
    pub fn step(&mut self, batch: &Batch, factors: &Factors, decay: f64, length: f64) {
        with_shares(&mut self.panels, &mut self.half).for_each(|(panel, half)| {
            panel.divide_by_units(batch, factors, decay as f32, &self.weights, half)
        });
        let mut projection = vec![0.0; self.panels[0].projection.len()];
        if let Inverse::Sparse(..) = factors.inputs_inverse(0) {
            for panel in self.panels.iter().filter(|panel| panel.number == 0) {
                projection.iter_mut().zip(&*panel.projection).for_each(|(sum, term)| *sum += term);
            }
        }
        with_shares(&mut self.panels, &mut self.weights).for_each(|(panel, weights)| {
            panel.divide_by_inputs(factors, &self.half, &projection);
            panel.advance(length as f32, weights);
        });
    }

    /// Moves other weights by the last batch's own step, without momentum.
    pub(crate) fn step_plainly(&self, length: f64, weights: &mut [f32]) {
        for panel in &self.panels {
            let pairs = weights[panel.start()..].iter_mut().zip(&*panel.direction);
            pairs.for_each(|(weight, direction)| *weight -= length as f32 * direction);
        }
    }

    /// The last batch's gradient times its direction.
    pub fn slope(&self) -> f64 {
        self.panels.iter().map(|panel| dot(&panel.gradient, &panel.direction)).sum()
    }

    /// The length of the last batch's gradient of (SSE + λ·SSW)/N.
    pub fn gradient(&self) -> f64 {
        2.0 * self.panels.iter().map(|panel| dot(&panel.gradient, &panel.gradient)).sum::<f64>().sqrt()
    }
}

/// Each panel with its share of something that is laid out as the weights.
fn with_shares<'a>(
    panels: &'a mut [Panel],
    mut values: &'a mut [f32],
) -> impl ParallelIterator<Item = (&'a mut Panel, &'a mut [f32])> {
    let share =
        |panel: &Panel| values.split_off_mut(..panel.gradient.len()).expect("the panels cover the weights");
    let shares: Vec<&mut [f32]> = panels.iter().map(share).collect();
    panels.par_iter_mut().zip(shares).with_max_len(1)
}

/// Summed in several lanes, so that it vectorises.
pub fn dot(left: &[f32], right: &[f32]) -> f64 {
    const LANES: usize = 8;
    let (left, left_rest) = left.as_chunks::<LANES>();
    let (right, right_rest) = right.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (left, right) in left.iter().zip(right) {
        for lane in 0..LANES {
            sums[lane] += f64::from(left[lane] * right[lane]);
        }
    }
    let rest = left_rest.iter().zip(right_rest).map(|(left, right)| f64::from(left * right));
    rest.chain(sums).sum()
}
