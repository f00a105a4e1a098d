//! The first layer's A where there are thousands of one-hot inputs, too many for a whole matrix.
//!
//! A is taken to be its diagonal D plus its Nyström approximation Y M⁻¹ Yᵀ, with Y = AΩ and M = ΩᵀY. The few
//! columns of Ω span the directions in which the inputs vary together the most. With E = (D + shift)⁻¹, Woodbury's
//! identity gives the damped inverse as E - Z Zᵀ, where Z = E Y L⁻ᵀ and L Lᵀ = M + YᵀEY.

use faer::linalg::matmul::matmul;
use faer::linalg::triangular_solve::solve_lower_triangular_in_place;
use faer::{Accum, Mat, MatRef, Par};
use makool_model::Samples;
use nalgebra::DMatrix;
use rand::prelude::*;

use crate::lm::kernels::{factorise, view, view_mut};
use crate::simd::vectorised;

/// The columns of Ω.
pub(super) const RANK: usize = 32;
/// The steps of subspace iteration that find them.
const ITERATIONS: usize = 2;

/// See the [module](self).
pub(super) struct SparseFactor {
    diagonal: Vec<f64>,
    /// Yᵀ.
    products: DMatrix<f64>,
    /// M.
    core: DMatrix<f64>,
    /// The diagonal of E.
    scales: Vec<f32>,
    /// Z.
    correction: Mat<f32>,
}

/// Shows `take` each row's inputs that are not 0, the bias among them, each with its value.
#[inline(always)]
fn each_row(samples: &Samples, rows: &[usize], mut take: impl FnMut(&[(usize, f32)])) {
    let mut active = vec![0; samples.one_hot_columns()];
    let mut inputs = Vec::new();
    for &row in rows {
        let count = samples.copy_active(row, &mut active);
        let plain = samples.numbers(row).iter().map(|&number| number as f32).chain([1.0]);
        inputs.clear();
        inputs.extend(active[..count].iter().map(|&input| (input as usize, 1.0)));
        inputs.extend((samples.one_hot_inputs..).zip(plain));
        take(&inputs);
    }
}

/// ΩᵀA from Ωᵀ, without forming A.
fn times_moments(samples: &Samples, rows: &[usize], directions: &DMatrix<f64>) -> DMatrix<f64> {
    let directions = directions.map(|value| value as f32);
    let directions = directions.as_slice().as_chunks::<RANK>().0;
    let mut sums = vec![[0.0f32; RANK]; directions.len()];
    let add = |sum: &mut [f32; RANK], term: &[f32; RANK], factor: f32| {
        (0..RANK).for_each(|place| sum[place] += factor * term[place])
    };
    vectorised(
        #[inline(always)]
        || {
            each_row(samples, rows, |inputs| {
                let mut along = [0.0; RANK];
                inputs.iter().for_each(|&(input, value)| add(&mut along, &directions[input], value));
                inputs.iter().for_each(|&(input, value)| add(&mut sums[input], &along, value));
            })
        },
    );
    DMatrix::from_iterator(
        RANK,
        sums.len(),
        sums.iter().flatten().map(|&sum| f64::from(sum) / rows.len() as f64),
    )
}

/// L⁻¹ `matrix`, where L Lᵀ is `square` with a little more on its diagonal.
fn divided_by_root(mut matrix: DMatrix<f64>, mut square: DMatrix<f64>) -> DMatrix<f64> {
    let jitter = 1e-6 * square.trace();
    (0..RANK).for_each(|place| square[(place, place)] += jitter);
    match factorise(view_mut(&mut square)) {
        Some(()) => solve_lower_triangular_in_place(view(&square), view_mut(&mut matrix), Par::Seq),
        None => matrix.fill(0.0),
    }
    matrix
}

/// `left` `right`ᵀ.
fn crossed(left: &DMatrix<f64>, right: &DMatrix<f64>) -> DMatrix<f64> {
    let mut product = DMatrix::zeros(RANK, RANK);
    matmul(view_mut(&mut product), Accum::Replace, view(left), view(right).transpose(), 1.0, Par::Seq);
    product
}

/// Each column times its factor.
fn scaled(matrix: &DMatrix<f64>, factor: impl Fn(usize) -> f64) -> DMatrix<f64> {
    DMatrix::from_fn(RANK, matrix.ncols(), |row, column| matrix[(row, column)] * factor(column))
}

impl SparseFactor {
    /// Measures A on `rows`.
    pub fn new(samples: &Samples, rows: &[usize], rng: &mut impl Rng) -> SparseFactor {
        let size = samples.inputs() + 1;
        let mut diagonal = vec![0.0; size];
        let share = 1.0 / rows.len() as f64;
        each_row(samples, rows, |inputs| {
            inputs.iter().for_each(|&(input, value)| diagonal[input] += share * f64::from(value * value))
        });
        let mean = diagonal.iter().sum::<f64>() / size as f64;
        let mut directions = DMatrix::from_fn(RANK, size, |_, _| rng.random_range(-1.0..1.0));
        let mut products = times_moments(samples, rows, &directions);
        for _ in 0..ITERATIONS {
            // The diagonal already stands for how often an input is on, so that must not decide the directions.
            let next = scaled(&products, |input| 1.0 / (diagonal[input] + mean));
            let square = crossed(&next, &products);
            directions = divided_by_root(next, square);
            products = times_moments(samples, rows, &directions);
        }
        let core = crossed(&directions, &products);
        SparseFactor { diagonal, products, core, scales: vec![0.0; size], correction: Mat::zeros(size, RANK) }
    }

    pub fn mean_eigenvalue(&self) -> f64 {
        self.diagonal.iter().sum::<f64>() / self.diagonal.len() as f64
    }

    /// Brings the inverse up to date, for this much more on the diagonal.
    pub fn invert(&mut self, shift: f64) {
        let scale = |input: usize| 1.0 / (self.diagonal[input] + shift);
        let weighted = scaled(&self.products, scale);
        let square = &self.core + crossed(&weighted, &self.products);
        let correction = divided_by_root(weighted, square);
        self.correction =
            Mat::from_fn(correction.ncols(), RANK, |input, place| correction[(place, input)] as f32);
        self.scales = (0..self.diagonal.len()).map(|input| scale(input) as f32).collect();
    }

    /// The diagonal of E, and Z.
    pub fn inverse(&self) -> (&[f32], MatRef<'_, f32>) {
        (&self.scales, self.correction.as_ref())
    }
}
