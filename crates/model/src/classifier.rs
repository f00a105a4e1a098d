//! The Mahalanobis classifier, as it is stored and applied.

use serde::{Deserialize, Serialize};

/// One class: a centre, and the shape of the cloud around it, on scaled inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cluster {
    /// The weight q that the class's score gets when a row is assigned.
    pub size: f64,
    /// The centre c.
    #[serde(skip)]
    pub centre: Vec<f64>,
    /// The covariance Σ, row by row.
    #[serde(skip)]
    pub covariance: Vec<f64>,
    /// L⁻¹, row by row, where L Lᵀ = Σ.
    #[serde(skip)]
    pub whitening: Vec<f64>,
}

impl Cluster {
    /// A point on a centre counts as this far from it, so that nothing is divided by zero.
    pub const NEAREST: f64 = 1e-9;

    /// The Mahalanobis distance √((x - c)ᵀ Σ⁻¹ (x - c)).
    pub fn distance(&self, point: &[f64]) -> f64 {
        let along = |axis: &[f64]| -> f64 {
            axis.iter().zip(point).zip(&self.centre).map(|((weight, x), centre)| weight * (x - centre)).sum()
        };
        let square: f64 = self.whitening.chunks(point.len()).map(|axis| along(axis).powi(2)).sum();
        square.sqrt().max(Cluster::NEAREST)
    }
}

/// How fast a class's probability falls with the distance d: as (1 + d²/ν) to a power, like Student's t.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tails {
    /// ν.
    pub freedom: f64,
    /// The power, which is below 0.
    pub power: f64,
}

impl Tails {
    /// The logarithm of that.
    pub fn log_nearness(self, distance: f64) -> f64 {
        self.power * (distance * distance / self.freedom).ln_1p()
    }
}

/// Assigns a row to the class with the largest size × nearness.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Classifier {
    /// One for each class.
    pub clusters: Vec<Cluster>,
    /// With these, the sized scores are probabilities. Without them, the nearness is 1/d.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tails: Option<Tails>,
}

impl Classifier {
    /// For each class 1/d over the sum of all 1/d. With the classes bad and good, the second is
    /// the Awale paper's D = d_bad / (d_bad + d_good).
    pub fn scores(&self, point: &[f64]) -> Vec<f64> {
        shares(self.clusters.iter().map(|cluster| 1.0 / cluster.distance(point)).collect())
    }

    /// Each class's nearness times its size, scaled to a sum of 1.
    pub fn sized_scores(&self, point: &[f64]) -> Vec<f64> {
        let Some(tails) = self.tails else {
            return shares(
                self.clusters.iter().map(|cluster| cluster.size / cluster.distance(point)).collect(),
            );
        };
        let log_odds = |cluster: &Cluster| cluster.size.ln() + tails.log_nearness(cluster.distance(point));
        let mut scores: Vec<f64> = self.clusters.iter().map(log_odds).collect();
        crate::softmax(&mut scores);
        scores
    }

    /// For two classes that share one covariance: d²_first - d²_second, which is then linear. It
    /// has a weight for each input, and then a bias.
    pub fn discriminant(&self) -> Option<Vec<f64>> {
        let [first, second] = &self.clusters[..] else { return None };
        let mut weights = vec![0.0; first.centre.len() + 1];
        for axis in first.whitening.chunks(first.centre.len()) {
            let [from, to] = [first, second]
                .map(|cluster| axis.iter().zip(&cluster.centre).map(|(a, c)| a * c).sum::<f64>());
            // (x - from)² - (x - to)² along this axis.
            weights.iter_mut().zip(axis).for_each(|(weight, a)| *weight += 2.0 * (to - from) * a);
            weights[axis.len()] += from * from - to * to;
        }
        (first.whitening == second.whitening).then_some(weights)
    }

    /// The class of a point.
    pub fn class_of(&self, point: &[f64]) -> usize {
        first_largest(self.sized_scores(point).into_iter())
    }

    /// The class of a row with these [`Classifier::scores`].
    pub fn class(&self, scores: &[f64]) -> usize {
        first_largest(scores.iter().zip(&self.clusters).map(|(score, cluster)| score * cluster.size))
    }
}

fn shares(parts: Vec<f64>) -> Vec<f64> {
    let total: f64 = parts.iter().sum();
    parts.into_iter().map(|part| part / total).collect()
}

/// The index of the first largest value.
pub(crate) fn first_largest(values: impl Iterator<Item = f64>) -> usize {
    values.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |best| best.0)
}
