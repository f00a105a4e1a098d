//! The second moments that stand in for JᵀJ, measured on samples of rows.

use faer::MatRef;
use makool_model::Samples;
use nalgebra::DMatrix;

use crate::lm::kernels::{add_square_serially, view_mut};
use crate::single::CHUNK;

/// The lower triangle of E[aaᵀ], where a is a row's inputs with a 1 for the bias at their end.
pub(crate) fn of_inputs(samples: &Samples, rows: &[usize]) -> DMatrix<f64> {
    let size = samples.inputs() + 1;
    let one_hot = samples.one_hot_inputs;
    let plain = size - one_hot;
    let mut sum = DMatrix::zeros(size, size);
    let mut active = vec![0; samples.one_hot_columns()];
    let mut tails = Vec::with_capacity(CHUNK * plain);
    for chunk in rows.chunks(CHUNK) {
        tails.clear();
        for &row in chunk {
            tails.extend(samples.numbers(row));
            tails.push(1.0);
        }
        for (&row, tail) in chunk.iter().zip(tails.chunks_exact(plain)) {
            let count = samples.copy_active(row, &mut active);
            let active = &active[..count];
            for (place, &input) in active.iter().enumerate() {
                let column = &mut sum.as_mut_slice()[input as usize * size..][..size];
                active[place..].iter().for_each(|&other| column[other as usize] += 1.0);
                column[one_hot..].iter_mut().zip(tail).for_each(|(sum, value)| *sum += value);
            }
        }
        let corner = view_mut(&mut sum).get_mut(one_hot.., one_hot..);
        add_square_serially(corner, MatRef::from_column_major_slice(&tails, plain, chunk.len()), 1.0);
    }
    sum / rows.len() as f64
}

/// Adds vvᵀ to the lower triangle of `sum` for each column v. If `sum` has a row to spare, each v
/// ends in a 1.
pub(crate) fn add_squares(sum: &mut DMatrix<f32>, columns: MatRef<f32>) {
    let size = columns.nrows();
    add_square_serially(view_mut(sum).get_mut(..size, ..size), columns, 1.0);
    if sum.nrows() > size {
        let mut totals = vec![0.0; size];
        for column in columns.col_iter() {
            totals.iter_mut().zip(column.iter()).for_each(|(total, value)| *total += value);
        }
        totals.push(columns.ncols() as f32);
        sum.row_mut(size).iter_mut().zip(totals).for_each(|(sum, total)| *sum += total);
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::DVector;

    use super::*;

    #[test]
    fn both_sums_agree_with_the_definition() {
        let samples = Samples {
            rows: 3,
            one_hot_inputs: 4,
            active: makool_model::Active::Inputs(vec![0, 2, 1, 2, 1, 3]),
            numbers: vec![0.5, -1.0, 0.25, 2.0, -0.75, 0.0],
            ..Samples::default()
        };
        let inputs = [0, 1, 2, 2].map(|row| DVector::from_vec(samples.dense(row)));
        let inputs = DMatrix::from_columns(&inputs);
        let with_bias = inputs.clone().insert_row(6, 1.0);
        let expected = (&with_bias * with_bias.transpose()).lower_triangle();
        assert_eq!(4.0 * of_inputs(&samples, &[0, 1, 2, 2]), expected);

        let mut sum = DMatrix::zeros(7, 7);
        add_squares(&mut sum, crate::lm::kernels::view(&inputs.cast()));
        assert_eq!(sum.cast(), expected);
    }
}
