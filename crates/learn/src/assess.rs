//! Measuring a model on the parts of a data set.

use makool_data::DataSet;
use makool_model::assessment::{Assessment, Classification, Cloud, ClusterView, Parts, Regression};
use makool_model::{Body, Classifier, Coding, Model, Target};
use rayon::prelude::*;

use crate::LearnError;
use crate::metrics::{self, Judged, mean};
use crate::split::Division;

/// The rows of each class that a [`ClusterView`] holds, at most.
const CLOUD_POINTS: usize = 1000;

/// The items of the three parts, and all of them together.
pub fn parts<T: Clone>([train, validation, test]: [Vec<T>; 3]) -> Parts<Vec<T>> {
    Parts { all: [&train[..], &validation, &test].concat(), train, validation, test }
}

/// The model's outputs for `rows`, which must be readable.
pub fn predict(model: &Model, data_set: &DataSet, rows: &[usize]) -> Result<Vec<Vec<f64>>, LearnError> {
    let samples = model.card.coding.encode_inputs(data_set, rows)?;
    Ok((0..rows.len()).into_par_iter().map(|row| model.predict(&samples, row)).collect())
}

/// The figures that apply to any model. Each fit keeps its points in the order of its rows.
pub fn assess(model: &Model, data_set: &DataSet, division: &Division) -> Result<Assessment, LearnError> {
    let coding = &model.card.coding;
    let rows = division.parts.concat();
    let outputs = predict(model, data_set, &rows)?;
    let truths = coding.target.truths(data_set, &rows)?;
    let mut next = 0..;
    let places =
        parts(division.parts.each_ref().map(|part| next.by_ref().take(part.len()).collect::<Vec<usize>>()));

    let mut assessment = Assessment {
        incomplete_rows: division.incomplete,
        seen_rows: division.seen,
        ..Assessment::default()
    };
    match &coding.target {
        Target::Numbers { columns, .. } => {
            for (output, (target, truths)) in columns.iter().zip(&truths).enumerate() {
                let known = if places.train.is_empty() { &places.all } else { &places.train };
                let constant = mean(known.iter().map(|&place| truths[place]));
                let fit = |places: &Vec<usize>| {
                    metrics::fit(
                        places.iter().map(|&place| [truths[place], outputs[place][output]]).collect(),
                        constant,
                    )
                };
                assessment.regressions.push(Regression { target: target.clone(), parts: places.map(fit) });
            }
        }
        Target::Classes { names, .. } => {
            let truth = |place: usize| truths.iter().position(|members| members[place] == 1.0).unwrap_or(0);
            let judge = |&place: &usize| Judged {
                truth: truth(place),
                predicted: model.class(&outputs[place]),
                scores: outputs[place].clone(),
            };
            let parts = places
                .map(|places| metrics::verdicts(names.len(), &places.iter().map(judge).collect::<Vec<_>>()));
            assessment.classification =
                Some(Classification { classes: names.clone(), parts, seed_count: None });
            if let Body::Classifier(classifier) = &model.body {
                let labelled: Vec<(usize, usize)> =
                    rows.iter().enumerate().map(|(place, &row)| (row, truth(place))).collect();
                assessment.clusters = view(classifier, coding, data_set, &labelled);
            }
        }
    }
    Ok(assessment)
}

/// The classes along the numeric input on which their centres lie furthest apart, and the one
/// that best adds to it.
fn view(
    classifier: &Classifier,
    coding: &Coding,
    data_set: &DataSet,
    labelled: &[(usize, usize)],
) -> Option<ClusterView> {
    let clusters = &classifier.clusters;
    let width = coding.width();
    let separation = |axis: usize| {
        let middle = mean(clusters.iter().map(|cluster| cluster.centre[axis]));
        mean(clusters.iter().map(|cluster| (cluster.centre[axis] - middle).powi(2)))
            / mean(clusters.iter().map(|cluster| cluster.covariance[axis * (width + 1)]))
    };
    let plain = coding.inputs.iter().filter_map(|input| Some((&input.name, input.range()?)));
    let mut axes: Vec<_> = (coding.one_hot_inputs()..).zip(plain).collect();
    axes.sort_by(|a, b| separation(b.0).total_cmp(&separation(a.0)));
    let first = axes.first()?.0;
    let covariance =
        |a: usize, b: usize| mean(clusters.iter().map(|cluster| cluster.covariance[a * width + b]));
    let novelty = |axis: usize| {
        1.0 - covariance(first, axis).powi(2) / (covariance(first, first) * covariance(axis, axis))
    };
    axes[1..].sort_by(|a, b| (separation(b.0) * novelty(b.0)).total_cmp(&(separation(a.0) * novelty(a.0))));
    let [(x, (x_name, x_range)), (y, (y_name, y_range))] = *axes.first_chunk()?;
    let xs = &data_set.find(x_name)?.values;
    let ys = &data_set.find(y_name)?.values;

    let stride = labelled.len().div_ceil(CLOUD_POINTS * clusters.len()).max(1);
    let cloud = |(class, name): (usize, &String)| {
        let members = labelled.iter().step_by(stride).filter(|row| row.1 == class);
        let cluster = &clusters[class];
        let x_radius = x_range.radius();
        let y_radius = y_range.radius();
        let covariance = |a: usize, b: usize| cluster.covariance[a * width + b];
        Cloud {
            class: name.clone(),
            points: members.filter_map(|&(row, _)| Some([xs.number(row)?, ys.number(row)?])).collect(),
            centre: [x_range.unscale(cluster.centre[x]), y_range.unscale(cluster.centre[y])],
            spread: [
                covariance(x, x) * x_radius.powi(2),
                covariance(y, y) * y_radius.powi(2),
                covariance(x, y) * x_radius * y_radius,
            ],
        }
    };
    let clouds = coding.target.outputs().iter().enumerate().map(cloud).collect();
    Some(ClusterView { axes: [x_name.clone(), y_name.clone()], clouds })
}
