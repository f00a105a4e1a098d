//! Probabilistic distance clustering (Ben-Israel and Iyigun, 2008).
//!
//! A point belongs to cluster k with the probability p_k ∝ q_k / d_k. Centres and covariances are
//! then weighted by u_k = p_k² / d_k, and the sizes become q_k ∝ √(Σ d_k p_k²).

use makool_model::Cluster;
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::moments::Moments;
use crate::LearnError;
use crate::metrics::mean;

/// What the clustering moves, and for how long.
#[derive(Clone, Copy, Debug)]
pub struct Clustering {
    /// With this shrinkage, the covariances and sizes move too. Without, only the centres do.
    pub shrinkage: Option<f64>,
    /// It ends when the centres move no further than this, all together.
    pub tolerance: f64,
    /// It ends after this many steps.
    pub max_steps: usize,
}

/// A row for each cluster and a column for each point.
pub(super) fn distances(points: &DMatrix<f64>, clusters: &[Cluster]) -> DMatrix<f64> {
    let each = points.as_slice().par_chunks(points.nrows());
    let all =
        each.flat_map_iter(|point| clusters.iter().map(move |cluster| cluster.distance(point))).collect();
    DMatrix::from_vec(clusters.len(), points.ncols(), all)
}

/// The mean over the points of the joint distance 1 / Σ(1/d_k).
fn joint_distance(distances: &DMatrix<f64>) -> f64 {
    mean(distances.column_iter().map(|point| 1.0 / point.iter().map(|distance| 1.0 / distance).sum::<f64>()))
}

impl Clustering {
    /// Moves the clusters, and returns the mean joint distance before each step.
    /// `points` has a column for each point.
    pub fn refine(&self, points: &DMatrix<f64>, clusters: &mut Vec<Cluster>) -> Result<Vec<f64>, LearnError> {
        let mut joint = Vec::new();
        while joint.len() < self.max_steps {
            let distances = distances(points, clusters);
            joint.push(joint_distance(&distances));
            let next = self.step(points, clusters, &distances)?;
            let centre = |cluster: &Cluster| DVector::from_column_slice(&cluster.centre);
            let moved: f64 =
                next.iter().zip(&*clusters).map(|(new, old)| (centre(new) - centre(old)).norm()).sum();
            *clusters = next;
            if moved <= self.tolerance {
                break;
            }
        }
        Ok(joint)
    }

    fn step(
        &self,
        points: &DMatrix<f64>,
        clusters: &[Cluster],
        distances: &DMatrix<f64>,
    ) -> Result<Vec<Cluster>, LearnError> {
        let mut memberships =
            distances.map_with_location(|cluster, _, distance| clusters[cluster].size / distance);
        memberships.column_iter_mut().for_each(|mut point| point /= point.sum());
        let squares = memberships.component_mul(&memberships);
        let weights = squares.component_div(distances);
        let moments: Vec<Moments> =
            weights.row_iter().map(|weights| Moments::new(points, &weights.transpose())).collect();

        let Some(shrinkage) = self.shrinkage else {
            let moved = |(cluster, moments): (&Cluster, &Moments)| Cluster {
                centre: moments.centre.as_slice().into(),
                ..cluster.clone()
            };
            return Ok(clusters.iter().zip(&moments).map(moved).collect());
        };
        let mut next = Moments::clusters(&moments, memberships.column_sum().as_slice(), shrinkage)?;
        let sizes = squares.component_mul(distances).column_sum().map(f64::sqrt);
        next.iter_mut().zip(&sizes).for_each(|(cluster, size)| cluster.size = size / sizes.sum());
        Ok(next)
    }
}
