//! JᵀJ for one-hot inputs, without the zeros.
//!
//! The block of JᵀJ for the inputs i and j is the sum of δδᵀ over the rows where both are on, and
//! the block for i and the tail is the sum of tail·δᵀ over the rows where i is. So rows are
//! grouped by input, and one task for each input fills that input's columns; one more task fills
//! the tail's corner. Products are summed in f32 over one block of rows, and blocks in f64.

use std::ops::Range;

use faer::linalg::matmul::matmul;
use faer::reborrow::*;
use faer::{Accum, Mat, MatMut, MatRef, Par};
use rayon::prelude::*;

use super::NetworkError;
use crate::lm::BATCH;
use crate::lm::kernels::add_square_serially;
use crate::simd::vectorised;

/// The rows whose factors exist at once.
const BLOCK: usize = 1 << 15;
/// The tails that one matrix product takes.
const CHUNK: usize = 128;

/// The residuals of some rows, numbered from 0.
struct Block<'a> {
    regression: &'a NetworkError<'a>,
    rows: Range<usize>,
    factors: &'a [f32],
}

/// Adds [J e]ᵀ[J e] of some rows to the lower triangle of `sum`.
pub fn accumulate(regression: &NetworkError, all: Range<usize>, weights: &[f64], mut sum: MatMut<f64>) {
    let (layout, samples) = (&regression.layout, regression.samples);
    let row_width = samples.outputs() * layout.factors;
    let mut factors = vec![0.0; BLOCK.min(all.len()) * row_width];
    for first in all.clone().step_by(BLOCK) {
        let rows = first..all.end.min(first + BLOCK);
        let factors = &mut factors[..rows.len() * row_width];
        factors.par_chunks_mut(BATCH * row_width).zip(rows.clone().into_par_iter().step_by(BATCH)).for_each(
            |(out, first)| {
                regression.pass(weights, first..rows.end.min(first + BATCH)).write_factors(out);
            },
        );

        let block = Block { regression, rows, factors };
        let (mut strips, mut rest) = (Vec::new(), sum.rb_mut());
        for (input, members) in block.members().into_iter().enumerate() {
            let strip;
            (strip, rest) = rest.split_at_col_mut(layout.units);
            rest = rest.get_mut(layout.units.., ..);
            if !members.is_empty() {
                strips.push((input, members, strip));
            }
        }
        rayon::join(
            || block.add_corner(rest),
            || {
                strips
                    .into_par_iter()
                    .with_max_len(1)
                    .for_each(|(input, members, strip)| block.add_strip(input, &members, strip))
            },
        );
    }
}

impl Block<'_> {
    fn len(&self) -> usize {
        self.factors.len() / self.regression.layout.factors
    }

    #[inline(always)]
    fn factors(&self, residual: u32) -> &[f32] {
        let width = self.regression.layout.factors;
        &self.factors[residual as usize * width..][..width]
    }

    /// For each one-hot input, the residuals in whose row it is on.
    fn members(&self) -> Vec<Vec<u32>> {
        let samples = self.regression.samples;
        let (mut members, outputs) = (vec![Vec::new(); samples.one_hot_inputs], samples.outputs() as u32);
        for (place, row) in (0..).zip(self.rows.clone()) {
            for input in samples.active(row) {
                members[input as usize].extend(place * outputs..(place + 1) * outputs);
            }
        }
        members
    }

    /// Hands the tails of `members` to `consume`, a chunk at a time, as the columns of a matrix.
    fn for_tails(&self, members: &[u32], mut consume: impl FnMut(&[u32], MatRef<f32>)) {
        let layout = &self.regression.layout;
        let mut tails = Mat::<f32>::zeros(layout.tail, CHUNK.min(members.len()));
        let mut factors = Vec::with_capacity(CHUNK * layout.factors);
        for chunk in members.chunks(CHUNK) {
            // Copied first, the scattered rows are all fetched at once, not one after the other.
            factors.clear();
            chunk.iter().for_each(|&member| factors.extend_from_slice(self.factors(member)));
            vectorised(
                #[inline(always)]
                || {
                    for (place, factors) in factors.chunks_exact(layout.factors).enumerate() {
                        layout.expand(factors, tails.col_as_slice_mut(place));
                    }
                },
            );
            consume(chunk, tails.subcols(0, chunk.len()));
        }
    }

    /// The tail against itself.
    fn add_corner(&self, mut corner: MatMut<f64>) {
        let mut square = Mat::<f32>::zeros(corner.nrows(), corner.ncols());
        let everyone: Vec<u32> = (0..self.len() as u32).collect();
        self.for_tails(&everyone, |_, tails| add_square_serially(square.as_mut(), tails, 1.0));
        widen(corner.rb_mut(), square.as_ref());
    }

    /// The columns of one input, from the diagonal down.
    fn add_strip(&self, input: usize, members: &[u32], strip: MatMut<f64>) {
        let (layout, units) = (&self.regression.layout, self.regression.layout.units);
        let later_inputs = self.regression.samples.one_hot_inputs - input;
        let (mut with_inputs, with_tail) = strip.split_at_row_mut(later_inputs * units);

        let mut cross = Mat::<f32>::zeros(layout.tail, units);
        let mut deltas = Vec::with_capacity(CHUNK * units);
        let mut pairs = vec![0.0; later_inputs * folded_len(units)];
        self.for_tails(members, |chunk, tails| {
            deltas.clear();
            chunk.iter().for_each(|&member| deltas.extend_from_slice(&self.factors(member)[..units]));
            let by_row = MatRef::from_row_major_slice(&deltas, chunk.len(), units);
            matmul(cross.as_mut(), Accum::Add, tails, by_row, 1.0, Par::Seq);
            self.add_pairs(input, chunk, &deltas, &mut pairs);
        });

        widen(with_tail, cross.as_ref());
        for (other, pair) in pairs.chunks_exact(folded_len(units)).enumerate() {
            // The diagonal of δδᵀ is a sum of squares, so an untouched block shows at once.
            if pair[..units].iter().any(|&square| square != 0.0) {
                unfold(with_inputs.rb_mut().subrows_mut(other * units, units), pair);
            }
        }
    }

    /// Adds each member's δδᵀ to the block of every input from `input` on that its row has on.
    fn add_pairs(&self, input: usize, members: &[u32], deltas: &[f32], pairs: &mut [f32]) {
        vectorised(
            #[inline(always)]
            || match self.regression.layout.units {
                // With the width known, the loops unroll.
                16 => self.add_pairs_of(16, input, members, deltas, pairs),
                32 => self.add_pairs_of(32, input, members, deltas, pairs),
                units => self.add_pairs_of(units, input, members, deltas, pairs),
            },
        );
    }

    #[inline(always)]
    fn add_pairs_of(&self, units: usize, input: usize, members: &[u32], deltas: &[f32], pairs: &mut [f32]) {
        let (samples, length) = (self.regression.samples, folded_len(units));
        let (outputs, columns) = (samples.outputs() as u32, samples.one_hot_columns());
        let active = |member: u32| samples.active(self.rows.start + (member / outputs) as usize);
        let column = active(members[0]).take_while(|&other| (other as usize) < input).count();
        let (mut twice, mut square) = (vec![0.0; 2 * units * members.len()], vec![0.0; length]);
        for (twice, delta) in twice.chunks_exact_mut(2 * units).zip(deltas.chunks_exact(units)) {
            twice[..units].copy_from_slice(delta);
            twice[units..].copy_from_slice(delta);
        }
        let mut later = Vec::with_capacity(members.len() * (columns - column));
        members.iter().for_each(|&member| later.extend(active(member).skip(column)));
        for (later, delta) in later.chunks_exact(columns - column).zip(twice.chunks_exact(2 * units)) {
            for (shift, diagonal) in square.chunks_exact_mut(units).enumerate() {
                diagonal
                    .iter_mut()
                    .zip(delta.iter().zip(&delta[shift..][..units]))
                    .for_each(|(product, (a, b))| *product = a * b);
            }
            for &other in later {
                let pair = &mut pairs[(other as usize - input) * length..][..length];
                pair.iter_mut().zip(&square[..length]).for_each(|(sum, product)| *sum += product);
            }
        }
    }
}

/// A symmetric block is summed in *folded* form, which is little more than half of it: the
/// diagonals that wrap round, (i, i + k) for each k up to half its width.
#[inline(always)]
fn folded_len(units: usize) -> usize {
    (units / 2 + 1) * units
}

fn unfold(mut sum: MatMut<f64>, folded: &[f32]) {
    let units = sum.nrows();
    for (shift, diagonal) in folded.chunks_exact(units).enumerate() {
        for ((row, column), &product) in (0..units).zip((shift..units).chain(0..shift)).zip(diagonal) {
            sum[(row, column)] += f64::from(product);
            // The main diagonal, and the middle one of an even width, are their own mirror images.
            if shift > 0 && 2 * shift < units {
                sum[(column, row)] += f64::from(product);
            }
        }
    }
}

fn widen(sum: MatMut<f64>, part: MatRef<f32>) {
    faer::zip!(sum, part).for_each(|faer::unzip!(sum, part)| *sum += f64::from(*part));
}
