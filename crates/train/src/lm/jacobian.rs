//! J in factors, for the dual form.
//!
//! Each row of J is a string of outer products a ⊗ δ, one for each *block*; in a network, those of a layer's inputs
//! and its units' δs. So J Jᵀ is the sum over the blocks of (Aᵀ A) ∘ (Δᵀ Δ), and J itself is never written out.

use faer::linalg::matmul::matmul;
use faer::reborrow::*;
use faer::{Accum, Mat, MatMut, MatRef, Par};
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::kernels::{view, view_mut};

/// The side of the tiles of J Jᵀ, two of which stay in the cache.
const TILE: usize = 96;

/// The factors of some neighbouring columns of J. Each matrix has a column for each residual.
pub struct Block {
    /// A.
    pub inputs: DMatrix<f64>,
    /// Δ, whose index runs fastest along a row of J.
    pub deltas: DMatrix<f64>,
}

/// A problem's derivatives and residuals at some weights.
pub struct Jacobian {
    /// In the order of the weights.
    pub blocks: Vec<Block>,
    /// e.
    pub residuals: DVector<f64>,
}

impl Jacobian {
    /// Adds J Jᵀ to the lower triangle of `sum`, and to some cells above it.
    pub(super) fn add_square(&self, sum: MatMut<f64>) {
        let size = self.residuals.len();
        let (mut strips, mut rest) = (Vec::new(), sum);
        for left in (0..size).step_by(TILE) {
            let strip;
            (strip, rest) = rest.split_at_col_mut(TILE.min(size - left));
            strips.push((left, strip));
        }
        strips.into_par_iter().with_max_len(1).for_each(|(left, mut strip)| {
            let width = strip.ncols();
            let mut products = [(); 2].map(|()| Mat::zeros(TILE, width));
            for top in (left..size).step_by(TILE) {
                let height = TILE.min(size - top);
                for Block { inputs, deltas } in &self.blocks {
                    for (product, factor) in products.iter_mut().zip([view(inputs), view(deltas)]) {
                        let (rows, columns) = (factor.subcols(top, height), factor.subcols(left, width));
                        let product = product.subrows_mut(0, height);
                        matmul(product, Accum::Replace, rows.transpose(), columns, 1.0, Par::Seq);
                    }
                    let [first, second] = products.each_ref().map(|product| product.subrows(0, height));
                    faer::zip!(strip.rb_mut().subrows_mut(top, height), first, second)
                        .for_each(|faer::unzip!(sum, first, second)| *sum += *first * *second);
                }
            }
        });
    }

    /// J w.
    pub(super) fn times(&self, mut weights: &[f64]) -> DVector<f64> {
        let mut product = DVector::zeros(self.residuals.len());
        for Block { inputs, deltas } in &self.blocks {
            let own;
            (own, weights) = weights.split_at(deltas.nrows() * inputs.nrows());
            let own = MatRef::from_column_major_slice(own, deltas.nrows(), inputs.nrows());
            let mut sums = DMatrix::zeros(deltas.nrows(), deltas.ncols());
            matmul(view_mut(&mut sums), Accum::Replace, own, view(inputs), 1.0, Par::Seq);
            for (cell, (sums, deltas)) in product.iter_mut().zip(sums.column_iter().zip(deltas.column_iter()))
            {
                *cell += sums.dot(&deltas);
            }
        }
        product
    }

    /// Jᵀ v.
    pub(super) fn transposed_times(&self, vector: &DVector<f64>) -> DVector<f64> {
        let mut product = Vec::new();
        for Block { inputs, deltas } in &self.blocks {
            let mut scaled = deltas.clone();
            scaled.column_iter_mut().zip(vector).for_each(|(mut column, &factor)| column *= factor);
            let mut own = DMatrix::zeros(deltas.nrows(), inputs.nrows());
            matmul(
                view_mut(&mut own),
                Accum::Replace,
                view(&scaled),
                view(inputs).transpose(),
                1.0,
                Par::Seq,
            );
            product.extend_from_slice(own.as_slice());
        }
        DVector::from_vec(product)
    }
}
