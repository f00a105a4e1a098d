//! A classifier's classes as clouds in a plane.

use makool_data::DataSet;
use makool_model::assessment::{Cloud, ClusterView};
use makool_model::metrics::mean;
use makool_model::{Classifier, Coding};
use nalgebra::DMatrix;

use super::discriminant::{self, DiscriminantSpace};

/// The rows of each class that a [`ClusterView`] holds, at most.
const CLOUD_POINTS: usize = 1000;

/// Some of the rows, each with its class, in the plane of the discriminant.
pub fn view(
    classifier: &Classifier,
    coding: &Coding,
    data_set: &DataSet,
    labelled: &[(usize, usize)],
) -> Option<ClusterView> {
    let clusters = &classifier.clusters;
    let share = |class| mean(labelled.iter().map(|row| f64::from(row.1 == class)));
    let shares: Vec<f64> = (0..clusters.len()).map(share).collect();
    let space = DiscriminantSpace::new(clusters, &shares).ok()?;
    let up = if space.axes.nrows() >= 2 { "second discriminant" } else { "widest remaining direction" };
    let plane = space.into_plane()?;
    let centres = plane.project(&discriminant::centres(clusters));

    let stride = labelled.len().div_ceil(CLOUD_POINTS * clusters.len()).max(1);
    let cloud = |(class, name): (usize, &String)| {
        let members: Vec<usize> =
            labelled.iter().step_by(stride).filter(|row| row.1 == class).map(|row| row.0).collect();
        let samples = coding.encode_inputs(data_set, &members).ok()?;
        let points = DMatrix::from_iterator(
            coding.width(),
            samples.rows,
            (0..samples.rows).flat_map(|row| samples.dense(row)),
        );
        let spread = &plane.axes * discriminant::covariance(&clusters[class]) * plane.axes.transpose();
        Some(Cloud {
            class: name.clone(),
            points: plane.project(&points).column_iter().map(|place| [place[0], place[1]]).collect(),
            centre: [centres[(0, class)], centres[(1, class)]],
            spread: [spread[(0, 0)], spread[(1, 1)], spread[(0, 1)]],
        })
    };
    let clouds = coding.target.outputs().iter().enumerate().map(cloud).collect::<Option<_>>()?;
    Some(ClusterView { axes: ["discriminant".into(), up.into()], clouds })
}
