//! What Levenberg-Marquardt needs from a problem.

use std::ops::Range;

use faer::linalg::zip::Diag;
use faer::reborrow::*;
use faer::{Mat, MatMut, MatRef};
use nalgebra::DMatrix;
use rayon::prelude::*;

use super::kernels::add_square;
use super::{Block, Jacobian};

/// The rows that one thread differentiates at a time.
pub const BATCH: usize = 64;
/// About how many rows of J exist at once.
const BLOCK: usize = 512;
/// The most memory for the matrices of all lanes, and the most lanes.
const LANE_BYTES: usize = 1 << 23;
const MAX_LANES: usize = 8;
/// The rows of J that a lane holds at once: few enough to stay in the cache.
const LANE_BLOCK: usize = 128;

/// A sum of squared residuals, in rows of one or more residuals each.
pub trait Objective: Sync {
    /// The number of rows.
    fn rows(&self) -> usize;

    /// The residuals in each row.
    fn outputs(&self) -> usize {
        1
    }

    /// The number of residuals, N.
    fn residuals(&self) -> usize {
        self.rows() * self.outputs()
    }

    /// The sum of the squared residuals of some rows.
    fn partial_error(&self, weights: &[f64], rows: Range<usize>) -> f64;

    /// For each residual of at most [`BATCH`] rows, writes its derivative by each weight and
    /// then the residual itself: a row of [J e].
    fn differentiate(&self, weights: &[f64], rows: Range<usize>, out: &mut [f64]);

    /// The sum of all squared residuals.
    fn error(&self, weights: &[f64]) -> f64 {
        let firsts = (0..self.rows()).into_par_iter().step_by(BLOCK);
        let parts: Vec<f64> =
            firsts.map(|first| self.partial_error(weights, first..self.rows().min(first + BLOCK))).collect();
        parts.iter().sum()
    }

    /// Adds [J e]ᵀ[J e] to the lower triangle of `sum`: JᵀJ, with (Jᵀe)ᵀ in the row below it.
    fn accumulate(&self, weights: &[f64], sum: MatMut<f64>) {
        accumulate_densely(self, 0..self.rows(), weights, sum);
    }

    /// For the dual form: J and e of all rows. By default J is a single block, written out.
    fn jacobian(&self, weights: &[f64]) -> Jacobian {
        let mut rows = DMatrix::zeros(weights.len() + 1, self.residuals());
        differentiate_all(self, weights, 0..self.rows(), rows.as_mut_slice());
        let residuals = rows.row(weights.len()).transpose();
        let deltas = DMatrix::repeat(1, residuals.len(), 1.0);
        Jacobian { blocks: vec![Block { inputs: rows.remove_row(weights.len()), deltas }], residuals }
    }

    /// Whether [`Objective::accumulate_rounded`] is worth its rounding.
    fn gains_by_rounding(&self) -> bool {
        false
    }

    /// As [`Objective::accumulate`], but JᵀJ need only be as precise as f32. Jᵀe stays f64.
    fn accumulate_rounded(&self, weights: &[f64], sum: MatMut<f64>) {
        self.accumulate(weights, sum);
    }
}

/// [`Objective::differentiate`] for any number of rows, on all threads.
fn differentiate_all(
    objective: &(impl Objective + ?Sized),
    weights: &[f64],
    rows: Range<usize>,
    out: &mut [f64],
) {
    let batches = out.par_chunks_mut(BATCH * objective.outputs() * (weights.len() + 1));
    batches.zip(rows.clone().into_par_iter().step_by(BATCH)).for_each(|(out, first)| {
        objective.differentiate(weights, first..rows.end.min(first + BATCH), out);
    });
}

/// Into how many lanes to cut some rows, if each lane sums into a matrix of its own of that many
/// bytes. A small matrix has too few tiles to keep threads busy, and lanes make up for that.
pub fn lanes(bytes: usize, rows: usize) -> usize {
    1 << (LANE_BYTES / bytes).min(rows / (4 * BATCH)).clamp(1, MAX_LANES).ilog2()
}

/// [`Objective::accumulate`] for some rows, by writing out J a block at a time.
pub fn accumulate_densely(
    objective: &(impl Objective + ?Sized),
    rows: Range<usize>,
    weights: &[f64],
    mut sum: MatMut<f64>,
) {
    let width = weights.len() + 1;
    let lanes = lanes(size_of::<f64>() * width * width, rows.len());
    if lanes == 1 {
        return add_blocks(objective, rows, BLOCK, weights, sum);
    }
    let lane = |number: usize| {
        let ([first, end], mut own) = (
            [number, number + 1].map(|edge| rows.start + edge * rows.len() / lanes),
            Mat::zeros(width, width),
        );
        add_blocks(objective, first..end, LANE_BLOCK, weights, own.as_mut());
        own
    };
    for own in (0..lanes).into_par_iter().map(lane).collect::<Vec<_>>() {
        faer::zip!(sum.rb_mut(), own.as_ref())
            .for_each_triangular_lower(Diag::Include, |faer::unzip!(sum, own)| *sum += *own);
    }
}

fn add_blocks(
    objective: &(impl Objective + ?Sized),
    all: Range<usize>,
    length: usize,
    weights: &[f64],
    mut sum: MatMut<f64>,
) {
    let (width, outputs) = (weights.len() + 1, objective.outputs());
    let step = length.div_ceil(outputs).min(all.len());
    let mut block = vec![0.0; step * outputs * width];
    for first in all.clone().step_by(step) {
        let rows = first..all.end.min(first + step);
        let block = &mut block[..rows.len() * outputs * width];
        differentiate_all(objective, weights, rows.clone(), block);
        add_square(sum.rb_mut(), MatRef::from_column_major_slice(block, width, rows.len() * outputs), 1.0);
    }
}
