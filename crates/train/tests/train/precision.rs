//! JᵀJ in f32 against f64, the way back to f64, and derivatives that are not finite.

use std::ops::Range;

use crate::common::{network, samples};
use faer::{Mat, MatMut};
use makool_model::Activation::{Linear, Tanh};
use makool_train::lm::{Form, Lm, Objective, Precision, Settings};
use makool_train::network::NetworkError;
use makool_train::solver::{Problem, SolveError, Solver};

/// The same residuals, which never round.
struct Unrounded<'a>(&'a NetworkError<'a>);

impl Objective for Unrounded<'_> {
    fn rows(&self) -> usize {
        self.0.rows()
    }

    fn partial_error(&self, weights: &[f64], rows: Range<usize>) -> f64 {
        self.0.partial_error(weights, rows)
    }

    fn differentiate(&self, weights: &[f64], rows: Range<usize>, out: &mut [f64]) {
        self.0.differentiate(weights, rows, out);
    }
}

/// Runs some epochs, and returns the weights and the precision that they end in.
fn descend(
    objective: &impl Objective,
    settings: Settings,
    start: &[f64],
    epochs: usize,
) -> (Vec<f64>, Precision) {
    let mut lm = Lm::new(settings, Form::Primal, objective.residuals(), start.len());
    let mut weights = start.to_vec();
    for _ in 0..epochs {
        lm.epoch(objective, &mut weights).unwrap();
    }
    (weights, lm.precision())
}

#[test]
fn the_matrix_is_rounded_and_the_gradient_is_not() {
    for (rows, columns, outputs) in [(70_001, 0, 1), (3000, 1, 3)] {
        let samples = samples(rows, columns, outputs, 0.1);
        let network = network(&samples, &[7, 5], Tanh, Linear);
        let regression = NetworkError::new(&network, &samples);
        let size = network.weights.len();
        let mut rounded = Mat::zeros(size + 1, size + 1);
        let mut exact = rounded.clone();
        regression.accumulate_rounded(&network.weights, rounded.as_mut());
        regression.accumulate(&network.weights, exact.as_mut());
        assert_ne!(rounded[(0, 0)], exact[(0, 0)]);
        for column in 0..size {
            for row in column..=size {
                let scale = (exact[(row, row)] * exact[(column, column)]).sqrt();
                let tolerance = if row == size { 1e-12 } else { 3e-6 };
                assert!(
                    (rounded[(row, column)] - exact[(row, column)]).abs() <= tolerance * scale,
                    "{row}, {column}"
                );
            }
        }
    }
}

#[test]
fn a_large_table_reaches_the_error_of_f64_on_any_threads() {
    let samples = samples(6000, 0, 1, 0.1);
    let network = network(&samples, &[24, 14], Tanh, Linear);
    let regression = NetworkError::new(&network, &samples);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| descend(&regression, Settings::default(), &network.weights, 8).0)
    });
    let exact = descend(&Unrounded(&regression), Settings::default(), &network.weights, 8).0;
    assert_eq!(one, three);
    assert_ne!(one, exact);
    assert!((regression.error(&one) / regression.error(&exact) - 1.0).abs() < 0.002);
}

#[test]
fn small_tables_and_bayesian_regularisation_stay_in_f64() {
    for (rows, bayesian) in [(4000, false), (6000, true)] {
        let samples = samples(rows, 0, 1, 0.1);
        let network = network(&samples, &[24, 14], Tanh, Linear);
        let regression = NetworkError::new(&network, &samples);
        let settings = Settings {
            bayesian: bayesian.then_some(makool_train::lm::Noise::Evidence),
            ..Settings::default()
        };
        let exact = descend(&Unrounded(&regression), settings, &network.weights, 2).0;
        assert_eq!(descend(&regression, settings, &network.weights, 2).0, exact);
    }
}

/// Fitting 1 + x + ... + x⁷ on [0, 1]. JᵀJ is nearly Hilbert's matrix, which f32 cannot hold.
struct Polynomial;

impl Polynomial {
    fn powers(row: usize) -> [f64; 8] {
        std::array::from_fn(|power| (row as f64 / 50.0).powi(power as i32))
    }

    fn residual(row: usize, weights: &[f64]) -> f64 {
        Self::powers(row).iter().zip(weights).map(|(power, weight)| power * (weight - 1.0)).sum()
    }
}

impl Objective for Polynomial {
    fn rows(&self) -> usize {
        51
    }

    fn partial_error(&self, weights: &[f64], rows: Range<usize>) -> f64 {
        rows.map(|row| Self::residual(row, weights).powi(2)).sum()
    }

    fn differentiate(&self, weights: &[f64], rows: Range<usize>, out: &mut [f64]) {
        for (row, out) in rows.zip(out.chunks_exact_mut(9)) {
            out[..8].copy_from_slice(&Self::powers(row));
            out[8] = Self::residual(row, weights);
        }
    }

    fn gains_by_rounding(&self) -> bool {
        true
    }

    fn accumulate_rounded(&self, weights: &[f64], mut sum: MatMut<f64>) {
        self.accumulate(weights, sum.as_mut());
        for column in sum.get_mut(..8, ..8).col_iter_mut() {
            column.iter_mut().for_each(|cell| *cell = f64::from(*cell as f32));
        }
    }
}

#[test]
fn a_fit_that_f32_cannot_finish_goes_back_to_f64() {
    let settings = Settings { min_gradient: 0.0, ..Settings::default() };
    let start = [3.0, -2.0, 5.0, 0.0, -4.0, 2.0, 7.0, -1.0];
    assert_eq!(descend(&Polynomial, settings, &start, 3).1, Precision::Single);
    let (weights, precision) = descend(&Polynomial, settings, &start, 13);
    assert_eq!(precision, Precision::Double);
    assert!(weights.iter().all(|weight| (weight - 1.0).abs() < 1e-6), "{weights:?}");
}

/// √p - 2, with its own derivative or with differences.
struct Root {
    analytic: bool,
}

impl Problem for Root {
    fn rows(&self) -> usize {
        1
    }

    fn residual(&self, _: usize, parameters: &[f64]) -> f64 {
        parameters[0].sqrt() - 2.0
    }

    fn gradient(&self, row: usize, parameters: &[f64], gradient: &mut [f64]) {
        let at = |shift: f64| self.residual(row, &[parameters[0] + shift]);
        gradient[0] = if self.analytic { 0.5 / parameters[0].sqrt() } else { (at(1e-6) - at(-1e-6)) / 2e-6 };
    }
}

#[test]
fn a_derivative_that_is_not_finite_is_no_minimum() {
    for analytic in [false, true] {
        let root = Root { analytic };
        let outcome = Solver::default().solve(&root, &[0.0]);
        assert!(
            matches!(outcome, Err(SolveError::DerivativeNotFinite { parameters, .. }) if parameters == [0.0])
        );
        let solution = Solver::default().solve(&root, &[1.0]).unwrap();
        assert!((solution.parameters[0] - 4.0).abs() < 1e-9);
    }
}
