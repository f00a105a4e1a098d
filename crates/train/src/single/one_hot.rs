//! A layer's inputs that are exactly 1: the one-hot inputs that are on, and the bias.
//!
//! Both directions take a strip of units at a time, whose sums or δs then stay in registers.

use crate::simd::vectorised;

/// The inputs that are 1 in each of some rows.
pub(crate) struct Ones<'a> {
    /// For each row, room for `columns` one-hot inputs.
    pub active: &'a [u32],
    /// For each row, how many of those there are.
    pub counts: &'a [usize],
    pub columns: usize,
    /// The input that stands for the bias.
    pub bias: usize,
    /// The layer's units. In 32 bits, like an input, so that their product needs no check for overflow.
    pub units: u32,
}

impl Ones<'_> {
    /// Sets each row's sums to the weights of its ones, added up.
    pub fn gather(&self, weights: &[f32], sums: &mut [f32]) {
        vectorised(
            #[inline(always)]
            || {
                let done = self.gather_strips::<64>(0, weights, sums);
                let done = self.gather_strips::<16>(done, weights, sums);
                let done = self.gather_strips::<4>(done, weights, sums);
                self.gather_strips::<1>(done, weights, sums);
            },
        );
    }

    /// Adds each row's δs to the gradient by the weights of its ones.
    pub fn scatter(&self, deltas: &[f32], gradient: &mut [f32]) {
        vectorised(
            #[inline(always)]
            || {
                let done = self.scatter_strips::<64>(0, deltas, gradient);
                let done = self.scatter_strips::<16>(done, deltas, gradient);
                let done = self.scatter_strips::<4>(done, deltas, gradient);
                self.scatter_strips::<1>(done, deltas, gradient);
            },
        );
    }

    /// Gathers as many strips of `N` units as fit from `first` on, and returns the unit after them.
    #[inline(always)]
    fn gather_strips<const N: usize>(&self, mut first: usize, weights: &[f32], sums: &mut [f32]) -> usize {
        let Ones { active, counts, columns, bias, .. } = *self;
        let units = self.units as usize;
        while first + N <= units {
            let weights = &weights[first..];
            let biases = *strip::<N>(weights, bias * units);
            for (row, sums) in sums.chunks_exact_mut(units).enumerate() {
                let mut total = biases;
                for &input in &active[row * columns..][..counts[row]] {
                    add(&mut total, strip(weights, input as usize * units));
                }
                *strip_mut(sums, first) = total;
            }
            first += N;
        }
        first
    }

    /// As [`Ones::gather_strips`], to scatter.
    #[inline(always)]
    fn scatter_strips<const N: usize>(
        &self,
        mut first: usize,
        deltas: &[f32],
        gradient: &mut [f32],
    ) -> usize {
        let Ones { active, counts, columns, bias, .. } = *self;
        let units = self.units as usize;
        while first + N <= units {
            let gradient = &mut gradient[first..];
            let mut total = [0.0; N];
            for (row, deltas) in deltas.chunks_exact(units).enumerate() {
                let deltas = *strip::<N>(deltas, first);
                for &input in &active[row * columns..][..counts[row]] {
                    add(strip_mut(gradient, input as usize * units), &deltas);
                }
                add(&mut total, &deltas);
            }
            add(strip_mut(gradient, bias * units), &total);
            first += N;
        }
        first
    }
}

#[inline(always)]
fn strip<const N: usize>(values: &[f32], first: usize) -> &[f32; N] {
    values[first..first + N].try_into().expect("the range has N values")
}

#[inline(always)]
fn strip_mut<const N: usize>(values: &mut [f32], first: usize) -> &mut [f32; N] {
    (&mut values[first..first + N]).try_into().expect("the range has N values")
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32; N], term: &[f32; N]) {
    for place in 0..N {
        sum[place] += term[place];
    }
}
