//! Each layer's block of JᵀJ/N as A ⊗ G, and the damped inverses of A and G.
//!
//! A = E[aaᵀ] of the layer's inputs, and G = E[δδᵀ], where δ is the derivative of an output by the
//! layer's sums (Martens and Grosse, 2015). The damping μ is shared out as (A + π√μ) ⊗ (G + √μ/π),
//! with a π that gives both the same share of their mean eigenvalue.

use faer::linalg::matmul::matmul;
use faer::linalg::triangular_inverse::invert_lower_triangular;
use faer::{Accum, Mat, MatRef, Par};
use makool_model::{Layer, Samples};
use nalgebra::DMatrix;
use rand::prelude::*;
use rayon::prelude::*;

use super::moments;
use super::sparse::SparseFactor;
use crate::lm::kernels::{factorise, view, view_mut};
use crate::single::SinglePass;

/// The least damping of a factor, as a share of its mean eigenvalue. Below it the inverse would
/// magnify the rounding of f32.
const MIN_SHIFT: f64 = 1e-4;
/// An unchanged factor keeps its inverse while its damping stays within this ratio.
const SHIFT_SLACK: f64 = 1.5;

/// From this many one-hot inputs on, the first layer's A is not held whole.
const SPARSE_FROM: usize = 1000;

/// The newest measurement's share in a factor's running mean.
const NEWEST_SHARE: f64 = 0.3;

/// The damping for a factor's next inverse, unless the one with the `old` damping will do.
fn new_shift(old: Option<f64>, wanted: f64, mean_eigenvalue: f64) -> Option<f64> {
    let shift = wanted.max(MIN_SHIFT * mean_eigenvalue);
    old.is_none_or(|old| (old / shift).max(shift / old) >= SHIFT_SLACK).then_some(shift)
}

/// A or G.
struct Factor {
    /// The lower triangle.
    moments: DMatrix<f64>,
    inverse: Mat<f32>,
    /// What was added to the diagonal for the inverse. `None` once the moments have changed.
    shift: Option<f64>,
}

impl Factor {
    fn new(moments: DMatrix<f64>) -> Factor {
        Factor { inverse: Mat::zeros(moments.nrows(), moments.nrows()), moments, shift: None }
    }

    fn zeros(size: usize) -> Factor {
        Factor::new(DMatrix::zeros(size, size))
    }

    /// Above zero even for a layer whose units are all saturated.
    fn mean_eigenvalue(&self) -> f64 {
        self.moments.diagonal().mean().max(1e-12)
    }

    /// Moves the moments a `share` of the way to `sum`/`count`.
    fn blend(&mut self, sum: &DMatrix<f32>, count: usize, share: f64) {
        let scale = share / count as f64;
        self.moments.zip_apply(sum, |old, new| *old = (1.0 - share) * *old + scale * f64::from(new));
        self.shift = None;
    }

    /// Keeps the last inverse if the factorisation fails.
    fn invert(&mut self, shift: f64) {
        let Some(shift) = new_shift(self.shift, shift, self.mean_eigenvalue()) else { return };
        let size = self.moments.nrows();
        let mut lower = self.moments.clone();
        (0..size).for_each(|place| lower[(place, place)] += shift);
        if factorise(view_mut(&mut lower)).is_none() {
            return;
        }
        let mut root = DMatrix::<f64>::zeros(size, size);
        invert_lower_triangular(view_mut(&mut root), view(&lower), Par::Seq);
        let root = root.map(|value| value as f32);
        matmul(self.inverse.as_mut(), Accum::Replace, view(&root).transpose(), view(&root), 1.0, Par::Seq);
        self.shift = Some(shift);
    }
}

/// A layer's A.
enum Inputs {
    Whole(Factor),
    /// With the damping of its inverse.
    Sparse(SparseFactor, Option<f64>),
}

/// A layer's damped A⁻¹.
pub(crate) enum Inverse<'a> {
    Whole(MatRef<'a, f32>),
    /// A diagonal matrix, less the square Z Zᵀ of a narrow one.
    Sparse(&'a [f32], MatRef<'a, f32>),
}

impl Inputs {
    fn mean_eigenvalue(&self) -> f64 {
        match self {
            Inputs::Whole(factor) => factor.mean_eigenvalue(),
            Inputs::Sparse(factor, _) => factor.mean_eigenvalue(),
        }
    }

    fn invert(&mut self, shift: f64) {
        match self {
            Inputs::Whole(factor) => factor.invert(shift),
            Inputs::Sparse(factor, old) => {
                if let Some(shift) = new_shift(*old, shift, factor.mean_eigenvalue()) {
                    factor.invert(*old.insert(shift));
                }
            }
        }
    }
}

/// The factors of all layers.
pub(crate) struct Factors {
    layers: Vec<Layer>,
    /// A of each layer. The first does not depend on the weights.
    inputs: Vec<Inputs>,
    /// G of each layer.
    deltas: Vec<Factor>,
    measurements: usize,
}

impl Factors {
    /// Factors that are yet to be measured.
    pub fn new(layers: &[Layer]) -> Factors {
        let size = |layer: &Layer| if layer.start == 0 { 0 } else { layer.inputs + 1 };
        Factors {
            layers: layers.to_vec(),
            inputs: layers.iter().map(|layer| Inputs::Whole(Factor::zeros(size(layer)))).collect(),
            deltas: layers.iter().map(|layer| Factor::zeros(layer.units)).collect(),
            measurements: 0,
        }
    }

    /// Measures the first layer's A on `rows`. It holds for as long as the rows stay alike.
    pub fn measure_first(&mut self, samples: &Samples, rows: &[usize], rng: &mut impl Rng) {
        self.inputs[0] = if samples.one_hot_inputs < SPARSE_FROM {
            Inputs::Whole(Factor::new(moments::of_inputs(samples, rows)))
        } else {
            Inputs::Sparse(SparseFactor::new(samples, rows, rng), None)
        };
    }

    /// Measures the other factors on `rows`, and blends that into their running means.
    ///
    /// Several outputs are summed with random signs. Their cross terms then cancel on average,
    /// and one backward pass serves them all.
    pub fn measure(&mut self, samples: &Samples, weights: &[f32], rows: &[usize], rng: &mut impl Rng) {
        let blank = |size: usize| DMatrix::zeros(size, size);
        let mut inputs: Vec<_> = self.layers[1..].iter().map(|layer| blank(layer.inputs + 1)).collect();
        let mut deltas: Vec<_> = self.layers.iter().map(|layer| blank(layer.units)).collect();
        SinglePass::new(&self.layers, samples).for_chunks(weights, rows, |pass| {
            pass.differentiate(weights, |_| if rng.random() { 1.0 } else { -1.0 });
            (1..).zip(&mut inputs).for_each(|(layer, sum)| moments::add_squares(sum, pass.inputs(layer)));
            (0..).zip(&mut deltas).for_each(|(layer, sum)| moments::add_squares(sum, pass.deltas(layer)));
        });

        self.measurements += 1;
        let share = if self.measurements == 1 { 1.0 } else { NEWEST_SHARE };
        for (factor, sum) in self.inputs[1..].iter_mut().zip(&inputs) {
            if let Inputs::Whole(factor) = factor {
                factor.blend(sum, rows.len(), share);
            }
        }
        for (factor, sum) in self.deltas.iter_mut().zip(&deltas) {
            factor.blend(sum, rows.len() * samples.outputs(), share);
        }
    }

    /// Brings the inverses up to date, for this damping of A ⊗ G.
    pub(crate) fn invert(&mut self, damping: f64) {
        self.inputs.par_iter_mut().zip(&mut self.deltas).for_each(|(inputs, deltas)| {
            let balance = (inputs.mean_eigenvalue() / deltas.mean_eigenvalue()).sqrt();
            rayon::join(
                || inputs.invert(damping.sqrt() * balance),
                || deltas.invert(damping.sqrt() / balance),
            );
        });
    }

    /// A layer's damped A⁻¹.
    pub(crate) fn inputs_inverse(&self, layer: usize) -> Inverse<'_> {
        match &self.inputs[layer] {
            Inputs::Whole(factor) => Inverse::Whole(factor.inverse.as_ref()),
            Inputs::Sparse(factor, _) => {
                let (scales, correction) = factor.inverse();
                Inverse::Sparse(scales, correction)
            }
        }
    }

    /// A layer's damped G⁻¹.
    pub(crate) fn deltas_inverse(&self, layer: usize) -> MatRef<'_, f32> {
        self.deltas[layer].inverse.as_ref()
    }
}
