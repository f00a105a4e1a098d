//! Fitting the Mahalanobis classifier: from the labelled classes, then refined by clustering.

pub mod clustering;
pub(crate) mod discriminant;
mod moments;
mod sizes;
pub(crate) mod view;

use clustering::Clustering;
use discriminant::DiscriminantSpace;
#[cfg(feature = "clap")]
use makool_data::options::word;
use makool_data::options::{BadOption, check_within};
use makool_data::{Observer, Remedy};
use makool_model::training::Refinement;
use makool_model::{Classifier, Cluster, Samples};
use moments::Moments;
pub use moments::cluster;
use nalgebra::DVector;
use serde::{Deserialize, Serialize};
use sizes::Labelled;
pub use sizes::Sizing;

use crate::LearnError;

/// The shrinkages that the validation rows choose from; of equals, the first.
const SHRINKAGES: [f64; 5] = [0.5, 0.75, 0.25, 1.0, 0.0];

/// Beyond this many inputs, covariances from fewer rows than inputs are slow to fit as well as poor.
const MAX_INPUTS_BEYOND_ROWS: usize = 300;

/// Whether the labelled classes are refined by clustering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refine {
    /// If that does better on the validation rows.
    #[default]
    #[serde(rename = "auto")]
    IfBetter,
    /// In any case.
    #[serde(rename = "on")]
    Always,
    /// It is not tried.
    #[serde(rename = "off")]
    Never,
}

/// The request to fit the classifier, which flags and Python both fill in.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[allow(rustdoc::broken_intra_doc_links, reason = "the help gives defaults in brackets")]
pub struct ClassifierSettings {
    /// Refine the labelled classes by probabilistic distance clustering; auto keeps the better on validation rows.
    #[cfg_attr(feature = "clap", arg(long, default_value = "auto", value_parser = word::<Refine>(&["auto", "on", "off"])))]
    pub clustering: Refine,
    /// From 0, each class's own covariance, to 1, the pooled one [default: the best on validation rows]
    #[cfg_attr(feature = "clap", arg(long, allow_negative_numbers = true))]
    pub shrinkage: Option<f64>,
}

impl ClassifierSettings {
    /// Fails for a value that the fit cannot work with.
    pub fn check(&self) -> Result<(), BadOption> {
        check_within("shrinkage", self.shrinkage, 0.0..=1.0)
    }
}

/// The clusters with their centres moved by clustering in the discriminant space, and the mean
/// joint distance before each step. `shares` are those of their classes.
fn clustered(
    Labelled { points, weights, .. }: &Labelled,
    mut clusters: Vec<Cluster>,
    shares: &[f64],
) -> Result<(Vec<Cluster>, Vec<f64>), LearnError> {
    let space = DiscriminantSpace::new(&clusters, shares)?;
    let labelled = space.project(&discriminant::centres(&clusters));
    let sizes: Vec<f64> = shares.iter().map(|share| share * shares.len() as f64).collect();
    let mut moved = labelled.clone();
    let joint_distance = Clustering { tolerance: 1e-3, max_steps: 100 }.refine(
        &space.project(points),
        weights,
        &mut moved,
        &sizes,
    );
    for (cluster, shift) in clusters.iter_mut().zip(space.lift(&(moved - labelled)).column_iter()) {
        cluster.centre.iter_mut().zip(shift).for_each(|(centre, shift)| *centre += shift);
    }
    Ok((clusters, joint_distance))
}

/// Fits a classifier to the training rows. Without validation rows, those also make the choices.
pub fn fit(
    train: &Samples,
    validation: &Samples,
    settings: ClassifierSettings,
    sizing: Sizing,
    observer: &dyn Observer,
) -> Result<(Classifier, Option<Refinement>), LearnError> {
    if train.inputs() > train.rows.max(MAX_INPUTS_BEYOND_ROWS) {
        return Err(LearnError::TooWide { inputs: train.inputs(), rows: train.rows });
    }
    let rows = train.rows as f64;
    let width = train.inputs() as f64;
    let classes = train.outputs() as f64;
    let needed = 8.0 * width * (4.0 * rows + 8.0 * classes * width);
    LearnError::check_memory(classes * width * width, needed, Remedy::FewerColumns)?;

    let shrinkages = settings.shrinkage.as_ref().map_or(&SHRINKAGES[..], std::slice::from_ref);
    let steps = train.outputs() + shrinkages.len() + usize::from(settings.clustering != Refine::Never);
    observer.begin("fitting the classifier", steps);
    let labelled = Labelled::new(train);
    let held_out = (validation.rows > 0).then(|| Labelled::new(validation));
    let judge = held_out.as_ref().unwrap_or(&labelled);
    let members = |class| {
        DVector::from_fn(train.rows, |row, _| {
            labelled.weights[row] * f64::from(labelled.classes[row] == class)
        })
    };
    let moments: Vec<Moments> = (0..train.outputs())
        .map(|class| Moments::new(&labelled.points, &members(class)))
        .inspect(|_| observer.advance(1))
        .collect();
    let counts: Vec<f64> = moments.iter().map(|class| class.weight).collect();

    let sized = |clusters| match sizing {
        Sizing::Accuracy => labelled.size_for_accuracy(clusters),
        Sizing::Likelihood => labelled.size_for_likelihood(clusters, judge),
    };
    let attempt = |shrinkage| {
        let classifier = sized(Moments::clusters(&moments, &counts, shrinkage)?);
        observer.advance(1);
        Ok::<_, LearnError>((judge.accuracy(&classifier), classifier))
    };
    let mut best = attempt(shrinkages[0])?;
    for &shrinkage in &shrinkages[1..] {
        best = Some(attempt(shrinkage)?).filter(|next| next.0 > best.0).unwrap_or(best);
    }
    let (labelled_accuracy, classifier) = best;
    if settings.clustering == Refine::Never {
        return Ok((classifier, None));
    }

    let shares: Vec<f64> = counts.iter().map(|count| count / rows).collect();
    let (clusters, joint_distance) = clustered(&labelled, classifier.clusters.clone(), &shares)?;
    let refined = sized(clusters);
    let clustered_accuracy = judge.accuracy(&refined);
    observer.advance(1);
    let kept = settings.clustering == Refine::Always || clustered_accuracy > labelled_accuracy;
    let refinement = Refinement { labelled_accuracy, clustered_accuracy, joint_distance, kept };
    Ok((if kept { refined } else { classifier }, Some(refinement)))
}
