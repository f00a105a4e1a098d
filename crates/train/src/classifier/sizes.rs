//! The sizes of the classes, which with the distances decide a row's class.

use makool_model::{Classifier, Cluster, Loss, Samples, Tails, softmax};
use nalgebra::DMatrix;
use rayon::prelude::*;

use crate::blend::Blend;

/// The degrees of freedom that are tried for the tails. The last gives nearly those of a normal distribution.
const FREEDOMS: [f64; 3] = [3.0, 20.0, 500.0];
/// How often the sizes and the tails are fitted in turn, and the steps of each fit of the sizes.
const ROUNDS: usize = 3;
const SCALINGS: usize = 8;
/// The most points times classes that they are fitted to.
const MEASURED_CELLS: usize = 40_000;

/// What the sizes are fitted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizing {
    /// To get the most rows right by size over distance, which is what a game's search uses.
    Accuracy,
    /// To give true probabilities.
    Likelihood,
}

/// Points, a column each, with their classes and how much each counts.
pub(super) struct Labelled {
    pub points: DMatrix<f64>,
    pub classes: Vec<usize>,
    pub weights: Vec<f64>,
}

impl Labelled {
    pub fn new(samples: &Samples) -> Labelled {
        let points = DMatrix::from_iterator(
            samples.inputs(),
            samples.rows,
            (0..samples.rows).flat_map(|row| samples.dense(row)),
        );
        let weights = (0..samples.rows).map(|row| samples.weight(row)).collect();
        Labelled { points, classes: (0..samples.rows).map(|row| samples.class(row)).collect(), weights }
    }

    pub fn accuracy(&self, classifier: &Classifier) -> f64 {
        let predicted =
            self.points.as_slice().chunks(self.points.nrows()).map(|point| classifier.class_of(point));
        let are_right = predicted.zip(&self.classes).map(|(predicted, &class)| f64::from(predicted == class));
        let right: f64 = are_right.zip(&self.weights).map(|(is_right, weight)| is_right * weight).sum();
        right / self.weights.iter().sum::<f64>()
    }

    /// Sets the sizes, one class at a time, to what assigns the most of these points rightly.
    /// Distance alone would favour wide classes and ignore how common each one is.
    pub fn size_for_accuracy(&self, mut clusters: Vec<Cluster>) -> Classifier {
        let distances = distances(&self.points, &clusters);
        let count = clusters.len();
        for class in (0..count).cycle().skip(1).take(if count == 2 { 1 } else { 3 * count }) {
            // For each point: the size above which it joins this class, and what that gains.
            let turn = |(point, &truth): (usize, &usize)| {
                let rivals = (0..count).filter(|&rival| rival != class);
                let pulls = rivals.map(|rival| (clusters[rival].size / distances[(rival, point)], rival));
                let (pull, rival) = pulls.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
                let gain = f64::from(truth == class) - f64::from(truth == rival);
                (pull * distances[(class, point)], self.weights[point] * gain)
            };
            clusters[class].size = best_threshold(self.classes.iter().enumerate().map(turn).collect());
        }
        let total: f64 = clusters.iter().map(|cluster| cluster.size).sum();
        clusters.iter_mut().for_each(|cluster| cluster.size /= total);
        Classifier { clusters, tails: None }
    }

    /// Gives the classes the sizes under which these points are likeliest, and the tails under which those of the
    /// `judge` are.
    pub fn size_for_likelihood(&self, mut clusters: Vec<Cluster>, judge: &Labelled) -> Classifier {
        let [own, other] = [self, judge].map(|labelled| Measured::new(labelled, &clusters));
        let width = self.points.nrows();
        // Student's t has this power, and a size in proportion to its share over the root of det Σ.
        let log_size = |(cluster, total): (&Cluster, f64)| {
            total.ln() + cluster.whitening.iter().step_by(width + 1).map(|cell| cell.ln()).sum::<f64>()
        };
        let first_sizes: Vec<f64> = clusters.iter().zip(own.totals()).map(log_size).collect();
        let attempt = |freedom: f64| {
            let mut tails = Tails { freedom, power: -0.5 * (freedom + width as f64) };
            let mut log_sizes = first_sizes.clone();
            for _ in 0..ROUNDS {
                own.fit_sizes(tails, &mut log_sizes);
                let log_odds = other.log_odds(tails, &log_sizes);
                let rows = (0..other.truths.rows).collect();
                let factor = Blend { truths: &other.truths, sets: vec![&log_odds], rows }.weights()[0];
                tails.power *= factor;
                log_sizes.iter_mut().for_each(|log_size| *log_size *= factor);
            }
            (other.cost(tails, &log_sizes), tails, log_sizes)
        };
        let attempts: Vec<_> = FREEDOMS.into_par_iter().map(attempt).collect();
        let (_, tails, mut sizes) =
            attempts.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are some");
        softmax(&mut sizes);
        clusters.iter_mut().zip(sizes).for_each(|(cluster, size)| cluster.size = size.max(f64::MIN_POSITIVE));
        Classifier { clusters, tails: Some(tails) }
    }
}

/// Some labelled points, with their distance from each cluster.
struct Measured {
    truths: Samples,
    distances: DMatrix<f64>,
}

impl Measured {
    fn new(labelled: &Labelled, clusters: &[Cluster]) -> Measured {
        let rows = labelled.classes.len().min(MEASURED_CELLS / clusters.len());
        let stride = labelled.classes.len() / rows;
        let places: Vec<usize> = (0..rows).map(|row| row * stride).collect();
        let members = |&place: &usize| {
            (0..clusters.len()).map(move |class| f64::from(labelled.classes[place] == class))
        };
        let targets = places.iter().flat_map(members).collect();
        let mut truths = Samples { rows, targets, loss: Loss::CrossEntropy, ..Samples::default() };
        truths.scale(|row, _| labelled.weights[places[row]].sqrt());
        Measured { truths, distances: distances(&labelled.points.select_columns(&places), clusters) }
    }

    /// The weight of each class's points, with half a point more so that none is 0.
    fn totals(&self) -> Vec<f64> {
        let mut totals = vec![0.5; self.distances.nrows()];
        (0..self.truths.rows).for_each(|row| totals[self.truths.class(row)] += self.truths.weight(row));
        totals
    }

    /// Point after point.
    fn log_odds(&self, tails: Tails, log_sizes: &[f64]) -> Vec<f64> {
        let cells = self.distances.iter().zip(log_sizes.iter().cycle());
        cells.map(|(&distance, log_size)| log_size + tails.log_nearness(distance)).collect()
    }

    fn chances(&self, tails: Tails, log_sizes: &[f64]) -> Vec<f64> {
        let mut chances = self.log_odds(tails, log_sizes);
        chances.chunks_mut(log_sizes.len()).for_each(softmax);
        chances
    }

    fn cost(&self, tails: Tails, log_sizes: &[f64]) -> f64 {
        let chances = self.chances(tails, log_sizes);
        let own = |row: usize| chances[row * log_sizes.len() + self.truths.class(row)].max(f64::EPSILON);
        (0..self.truths.rows).map(|row| -self.truths.weight(row) * own(row).ln()).sum()
    }

    /// Moves the sizes until each class is expected as often as it occurs: iterative scaling.
    fn fit_sizes(&self, tails: Tails, log_sizes: &mut [f64]) {
        let totals = self.totals();
        for _ in 0..SCALINGS {
            let mut expected = vec![0.5; totals.len()];
            for (row, chances) in self.chances(tails, log_sizes).chunks(totals.len()).enumerate() {
                expected
                    .iter_mut()
                    .zip(chances)
                    .for_each(|(sum, chance)| *sum += self.truths.weight(row) * chance);
            }
            for ((log_size, total), expected) in log_sizes.iter_mut().zip(&totals).zip(expected) {
                *log_size += (total / expected).ln();
            }
        }
    }
}

/// A row for each cluster and a column for each point.
fn distances(points: &DMatrix<f64>, clusters: &[Cluster]) -> DMatrix<f64> {
    let each = points.as_slice().par_chunks(points.nrows());
    let all =
        each.flat_map_iter(|point| clusters.iter().map(move |cluster| cluster.distance(point))).collect();
    DMatrix::from_vec(clusters.len(), points.ncols(), all)
}

/// The middle of the gap between turning points below which the gains add up to the most.
fn best_threshold(mut turns: Vec<(f64, f64)>) -> f64 {
    turns.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut best = (0.0, turns[0].0 / 2.0);
    let mut gain = 0.0;
    for (place, &(at, change)) in turns.iter().enumerate() {
        gain += change;
        let next = turns.get(place + 1).map_or(4.0 * at, |turn| turn.0);
        if gain > best.0 && next > at {
            best = (gain, (at * next).sqrt());
        }
    }
    best.1
}
