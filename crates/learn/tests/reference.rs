//! Values from other programs, and small cases worked by hand.

use makool_learn::classifier::cluster;
use makool_learn::classifier::clustering::Clustering;
use makool_learn::metrics::{self, Judged};
use nalgebra::{DMatrix, DVector};

fn assert_near(found: &[f64], expected: &[f64]) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-7), "{found:?} is not {expected:?}");
}

/// The expected values are those of R's FPDclustering 2.3.5.
#[test]
fn clustering_agrees_with_fpdclustering() {
    let points = [1., 2., 2., 1., 2., 3., 3., 2.5, 7., 8., 8., 6., 9., 8.5, 8., 7.5, 5., 4.];
    let points = DMatrix::from_column_slice(2, 9, &points);
    let run = |max_steps| {
        let mut clusters =
            [1.0, 9.0].map(|at| cluster(&DVector::repeat(2, at), DMatrix::identity(2, 2)).unwrap()).to_vec();
        let steps = Clustering { shrinkage: None, tolerance: 1e-3, max_steps }
            .refine(&points, &mut clusters)
            .unwrap();
        ([&clusters[0].centre[..], &clusters[1].centre].concat(), steps.len(), steps[steps.len() - 1])
    };
    assert_near(&run(1).0, &[1.86197056, 1.90182906, 8.5101028, 8.07358104]);
    let (centres, steps, joint) = run(100);
    assert_near(&centres, &[2.232236783, 2.495055613, 7.999999863, 7.500000016]);
    assert_near(&[steps as f64, joint], &[14.0, 0.9942876871]);
}

#[test]
fn the_mahalanobis_distance_follows_the_covariance() {
    let slanted =
        cluster(&DVector::repeat(2, 1.0), DMatrix::from_row_slice(2, 2, &[2.0, 1.0, 1.0, 2.0])).unwrap();
    let found = [[2.0, 2.0], [2.0, 0.0], [1.0, 1.0]].map(|point| slanted.distance(&point));
    assert_near(&found, &[(2.0f64 / 3.0).sqrt(), 2f64.sqrt(), 0.0]);
    assert!(found[2] > 0.0);
}

#[test]
fn a_tie_counts_half_under_the_roc_curve() {
    let positives = [2, 5, 7, 9, 10, 11, 13, 14, 14].map(|score| (f64::from(score), true));
    let negatives = [1, 3, 4, 6, 8, 13].map(|score| (f64::from(score), false));
    assert_near(&[metrics::roc(1, [&positives[..], &negatives].concat()).auc], &[0.75]);
    assert!(metrics::roc(1, positives.into()).auc.is_nan());
}

#[test]
fn a_lopsided_confusion_matrix_has_truths_in_its_rows() {
    let pairs = [(0, 0), (0, 1), (0, 1), (0, 1), (1, 1)];
    let verdicts = metrics::verdicts(
        2,
        &pairs.map(|(truth, predicted)| Judged { truth, predicted, scores: vec![0.5; 2] }),
    );
    assert_eq!(verdicts.confusion, [[1, 3], [0, 1]]);
    assert_near(
        &[verdicts.accuracy, verdicts.majority, verdicts.precision(1), verdicts.recall(1)],
        &[0.4, 0.8, 0.25, 1.0],
    );
}

#[test]
fn the_regression_line_is_of_output_on_target() {
    let fit = metrics::fit(vec![[0.0, 1.0], [1.0, 5.0], [2.0, 5.0], [3.0, 9.0]], 1.5);
    assert_near(
        &[fit.slope, fit.intercept, fit.r, fit.mse, fit.baseline_mse],
        &[2.4, 1.4, 0.9f64.sqrt(), 15.5, 1.25],
    );
}
