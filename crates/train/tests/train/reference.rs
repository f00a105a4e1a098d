//! Values from other programs, and small cases worked by hand.

use makool_data::{Unobserved, rng_for};
use makool_model::metrics::{self, Judged};
use makool_model::{Odds, Samples};
use makool_train::classifier::clustering::Clustering;
use makool_train::classifier::{self, ClassifierSettings, Refine, Sizing, cluster};
use nalgebra::{DMatrix, DVector};
use rand::prelude::*;

fn assert_near(found: &[f64], expected: &[f64]) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-7), "{found:?} is not {expected:?}");
}

/// The expected values are those of R's FPDclustering 2.3.5.
#[test]
fn clustering_agrees_with_fpdclustering() {
    let points = [1., 2., 2., 1., 2., 3., 3., 2.5, 7., 8., 8., 6., 9., 8.5, 8., 7.5, 5., 4.];
    let points = DMatrix::from_column_slice(2, 9, &points);
    let run = |max_steps| {
        let mut centres = DMatrix::from_column_slice(2, 2, &[1.0, 1.0, 9.0, 9.0]);
        let steps = Clustering { tolerance: 1e-3, max_steps }.refine(
            &points,
            &vec![1.0; points.ncols()],
            &mut centres,
            &[1.0; 2],
        );
        (centres.as_slice().to_vec(), steps.len(), steps[steps.len() - 1])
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

/// Rows of 30 inputs, of which only the first two tell the classes apart. A fifth are of the second class.
fn noisy_classes(rows: usize, seed: u32) -> Samples {
    let mut rng = rng_for(seed, 0);
    let mut samples = Samples { rows, ..Samples::default() };
    for row in 0..rows {
        let is_second = row % 5 == 0;
        let mut noise = || (0..4).map(|_| rng.random_range(-0.2..0.2)).sum::<f64>();
        samples.numbers.extend((0..30).map(|input| noise() + if is_second && input < 2 { 0.5 } else { 0.0 }));
        samples.targets.extend(if is_second { [-1.0, 1.0] } else { [1.0, -1.0] });
    }
    samples
}

#[test]
fn clustering_in_many_dimensions_keeps_the_classes_and_lowers_the_joint_distance() {
    let settings = ClassifierSettings { clustering: Refine::Always, shrinkage: None };
    let (_, refinement) = classifier::fit(
        &noisy_classes(3000, 1),
        &noisy_classes(1000, 2),
        settings,
        Sizing::Accuracy,
        &Unobserved,
    )
    .unwrap();
    let refinement = refinement.unwrap();
    assert!(
        refinement.labelled_accuracy > 0.93
            && refinement.clustered_accuracy > refinement.labelled_accuracy - 0.02
    );
    let joint = &refinement.joint_distance;
    assert!(
        joint.len() > 1 && joint[joint.len() - 1] < joint[0] && joint.is_sorted_by(|a, b| a >= b),
        "{joint:?}"
    );
}

#[test]
fn a_shared_covariance_makes_the_discriminant_linear() {
    let samples = noisy_classes(500, 1);
    let fit = |shrinkage| {
        classifier::fit(
            &samples,
            &samples,
            ClassifierSettings { clustering: Refine::Never, shrinkage },
            Sizing::Accuracy,
            &Unobserved,
        )
        .unwrap()
        .0
    };
    let shared = fit(Some(1.0));
    let weights = shared.discriminant().unwrap();
    for point in (0..20).map(|row| samples.dense(row)) {
        let linear: f64 =
            point.iter().chain(&[1.0]).zip(&weights).map(|(input, weight)| input * weight).sum();
        let [first, second] = [0, 1].map(|class| shared.clusters[class].distance(&point).powi(2));
        assert_near(&[linear], &[first - second]);
    }
    assert_eq!(fit(Some(0.5)).discriminant(), None);
}

#[test]
fn the_odds_of_a_logistic_source_are_recovered() {
    let truth = Odds { slope: 0.7, intercept: -2.0 };
    let mut rng = rng_for(3, 0);
    let row = |_| {
        let discriminant = rng.random_range(-6.0..6.0);
        (discriminant, rng.random_bool(truth.chance(discriminant)))
    };
    let rows: Vec<(f64, bool)> = (0..40_000).map(row).collect();
    let found = Odds::fit(&rows);
    assert!((found.slope - 0.7).abs() < 0.03 && (found.intercept + 2.0).abs() < 0.08, "{found:?}");
    assert!(found.reliability(&rows).iter().all(|bin| (bin.observed - bin.predicted).abs() < 0.04));
    assert!(Odds::fit(&[(-1.0, false), (1.0, true)]).slope.is_finite());
}
