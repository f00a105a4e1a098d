//! Regression lines, confusion matrices and ROC curves.

use crate::assessment::{Errors, Fit, OddsBin, Roc, Verdicts};

/// The mean; NaN of nothing.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The value that this share of `values` lies below, interpolated; NaN of nothing.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let Some(last) = sorted.len().checked_sub(1) else { return f64::NAN };
    let place = share * last as f64;
    sorted[place as usize] * (1.0 - place.fract()) + sorted[place.ceil() as usize] * place.fract()
}

/// The size of some differences between outputs and targets.
pub fn errors(differences: impl Iterator<Item = f64> + Clone) -> Errors {
    let mae = mean(differences.clone().map(f64::abs));
    let unit = if mae.is_normal() { mae } else { 1.0 };
    Errors { rmse: unit * mean(differences.map(|difference| (difference / unit).powi(2))).sqrt(), mae }
}

/// Chances with whether they came true, in bins of equal size from the least likely up.
pub fn reliability(mut chances: Vec<(f64, bool)>) -> Vec<OddsBin> {
    const MAX_BINS: usize = 20;
    const BIN_ROWS: usize = 25;
    chances.sort_by(|a, b| a.0.total_cmp(&b.0));
    let bin = |rows: &[(f64, bool)]| OddsBin {
        rows: rows.len(),
        predicted: mean(rows.iter().map(|row| row.0)),
        observed: mean(rows.iter().map(|row| f64::from(row.1))),
    };
    let bins = (chances.len() / BIN_ROWS).clamp(1, MAX_BINS);
    chances.chunks(chances.len().div_ceil(bins).max(1)).map(bin).collect()
}

/// The mean of -ln p of each row's true class. As in scikit-learn, no p counts as less than the rounding of 1.
pub fn log_loss(rows: &[Judged]) -> f64 {
    mean(rows.iter().map(|row| -row.scores[row.truth].max(f64::EPSILON).ln()))
}

/// MATLAB's `postreg` for pairs of target and output, beside always answering `constant`.
pub fn fit(points: Vec<[f64; 2]>, constant: f64) -> Fit {
    // Sums are taken in a unit near the targets' size, where no square vanishes. A power of two changes no digit.
    let size = points.iter().map(|[target, _]| target.abs()).fold(constant.abs(), f64::max);
    let unit = if size.is_normal() { size.log2().floor().exp2() } else { 1.0 };
    let average = |measure: &dyn Fn(f64, f64) -> f64| {
        mean(points.iter().map(|&[target, output]| measure(target / unit, output / unit)))
    };
    let mean_target = average(&|target, _| target);
    let mean_output = average(&|_, output| output);
    let covariance = average(&|target, output| (target - mean_target) * (output - mean_output));
    let target_variance = average(&|target, _| (target - mean_target).powi(2));
    let output_variance = average(&|_, output| (output - mean_output).powi(2));
    let slope = covariance / target_variance;
    let error = average(&|target, output| (output - target).powi(2));
    let baseline = average(&|target, _| (constant / unit - target).powi(2));
    Fit {
        rows: points.len(),
        mse: error * unit * unit,
        baseline_mse: baseline * unit * unit,
        errors: errors(points.iter().map(|[target, output]| output - target)),
        mean: errors(points.iter().map(|[target, _]| constant - target)),
        line: None,
        slope,
        intercept: (mean_output - slope * mean_target) * unit,
        r: covariance / (target_variance.sqrt() * output_variance.sqrt()),
        cost: None,
        points,
    }
}

/// The ROC curve of scores with their truths. Equal scores make one slanted step, and so count half.
pub fn roc(class: usize, mut rows: Vec<(f64, bool)>) -> Roc {
    let positives = rows.iter().filter(|row| row.1).count();
    let totals = [rows.len() - positives, positives];
    if totals.contains(&0) {
        return Roc { class, points: Vec::new(), auc: f64::NAN };
    }
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut points = vec![[0.0; 2]];
    let mut passed = [0; 2];
    for tied in rows.chunk_by(|a, b| a.0 == b.0) {
        tied.iter().for_each(|row| passed[usize::from(row.1)] += 1);
        points.push([0, 1].map(|axis| f64::from(passed[axis]) / totals[axis] as f64));
    }
    let auc = points.windows(2).map(|step| (step[1][0] - step[0][0]) * (step[0][1] + step[1][1]) / 2.0).sum();
    Roc { class, points, auc }
}

/// One row as a classifier saw it.
#[derive(Clone, Debug)]
pub struct Judged {
    /// Its class.
    pub truth: usize,
    /// The class that it was given.
    pub predicted: usize,
    /// Its score for each class.
    pub scores: Vec<f64>,
}

/// The confusion matrix and the ROC curves, without a log loss.
pub fn verdicts(classes: usize, rows: &[Judged]) -> Verdicts {
    let mut confusion = vec![vec![0; classes]; classes];
    rows.iter().for_each(|row| confusion[row.truth][row.predicted] += 1);
    let curve =
        |class: usize| roc(class, rows.iter().map(|row| (row.scores[class], row.truth == class)).collect());
    let curves: Vec<Roc> = (usize::from(classes == 2)..classes).map(curve).collect();
    let largest = confusion.iter().map(|row| row.iter().sum::<usize>()).max().unwrap_or(0);
    Verdicts {
        rows: rows.len(),
        accuracy: mean(rows.iter().map(|row| f64::from(row.truth == row.predicted))),
        majority: largest as f64 / rows.len() as f64,
        auc: mean(curves.iter().map(|curve| curve.auc).filter(|auc| auc.is_finite())),
        log_loss: f64::NAN,
        confusion,
        curves,
    }
}
