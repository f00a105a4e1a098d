//! A fitted model of any sort.

use makool_data::{DataError, DataSet, Kind};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::classifier::first_largest;
use crate::storage::{HELD_OUT, hash_of};
use crate::{Card, Classifier, Committee, Loss, Network, Samples, Target, Vote};

/// The part of a model that computes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Body {
    /// Made by `train` with any method but `auto`.
    Network(Network),
    /// Made by `train` with the method `auto`.
    Committee(Committee),
    /// Made by `classify`.
    Classifier(Classifier),
}

/// A network, a committee or a classifier, with its description.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// What it computes.
    pub body: Body,
    /// What its inputs and outputs mean, and how it was made.
    #[serde(flatten)]
    pub card: Card,
}

impl Model {
    /// The sizes of its hidden layers, if it is a network.
    pub fn hidden(&self) -> Option<&[usize]> {
        let Body::Network(network) = &self.body else { return None };
        Some(&network.sizes[1..network.sizes.len() - 1])
    }

    /// The outputs for one row: targets in the data set's units, or a score for each class.
    pub fn predict(&self, samples: &Samples, row: usize) -> Vec<f64> {
        self.vote(&samples.dense(row)).outputs
    }

    /// The same for coded inputs, with the disagreement of a committee's members.
    pub fn vote(&self, inputs: &[f64]) -> Vote {
        match &self.body {
            Body::Classifier(classifier) if self.card.sized_scores => {
                Vote::alone(classifier.sized_scores(inputs))
            }
            Body::Classifier(classifier) => Vote::alone(classifier.scores(inputs)),
            Body::Network(network) => self.card.read(Vote::alone(network.run(inputs))),
            Body::Committee(committee) => self.card.read(committee.vote(inputs)),
        }
    }

    /// For classes: the outputs, or for a classifier that has odds, the chances that those give.
    pub fn chances(&self, inputs: &[f64]) -> Vec<f64> {
        let (Body::Classifier(Classifier { clusters, .. }), Some(odds)) = (&self.body, self.card.odds) else {
            return self.vote(inputs).outputs;
        };
        let chance = odds.chance(
            clusters[0].distance(inputs).powi(2) - clusters[clusters.len() - 1].distance(inputs).powi(2),
        );
        vec![1.0 - chance, chance]
    }

    /// The votes on `rows`, which must be readable.
    pub fn votes(&self, data_set: &DataSet, rows: &[usize]) -> Result<Vec<Vote>, DataError> {
        let samples = self.card.coding.encode_inputs(data_set, rows)?;
        Ok((0..rows.len()).into_par_iter().map(|row| self.vote(&samples.dense(row))).collect())
    }

    /// The outputs for `rows`, which must be readable.
    pub fn predict_rows(&self, data_set: &DataSet, rows: &[usize]) -> Result<Vec<Vec<f64>>, DataError> {
        Ok(self.votes(data_set, rows)?.into_iter().map(|vote| vote.outputs).collect())
    }

    /// Whether its outputs are the probabilities of classes.
    pub fn gives_probabilities(&self) -> bool {
        match &self.body {
            Body::Classifier(classifier) => classifier.tails.is_some(),
            _ => self.card.loss == Loss::CrossEntropy,
        }
    }

    /// About how many multiplications a prediction takes.
    pub fn products(&self) -> usize {
        match &self.body {
            Body::Network(network) => network.weights.len(),
            Body::Committee(committee) => committee.weight_count(),
            Body::Classifier(classifier) => classifier.clusters.len() * self.card.coding.width().pow(2),
        }
    }

    /// The seconds that its training took, if that is known.
    pub fn seconds(&self) -> Option<f64> {
        match &self.body {
            Body::Committee(committee) => Some(committee.election.seconds),
            _ => self.card.history.as_ref().map(|history| history.length().1),
        }
    }

    /// The class that these outputs of [`Model::predict`] stand for.
    pub fn class(&self, scores: &[f64]) -> usize {
        match &self.body {
            Body::Classifier(classifier) if !self.card.sized_scores => classifier.class(scores),
            _ => first_largest(scores.iter().copied()),
        }
    }

    /// Which of the game models this is, if any.
    pub fn kind(&self) -> Option<Kind> {
        self.card.origin.as_ref().map(|origin| origin.kind)
    }

    /// A hash of the weights, by which data sets, models and match results name this model.
    pub fn hash(&self) -> String {
        hash_of(self.tensors().iter().filter(|tensor| tensor.name != HELD_OUT))
    }

    /// What the outputs mean: their scale, and whose point of view they take.
    pub fn meaning(&self) -> &'static str {
        match (self.kind(), &self.body, &self.card.coding.target) {
            _ if self.gives_probabilities() => {
                "the probability of each class; the class is the one with the largest"
            }
            (Some(kind), Body::Classifier(_), _) | (Some(kind), _, Target::Numbers { .. }) => kind.meaning(),
            (_, Body::Classifier(_), _) if self.card.sized_scores => {
                "a score from 0 to 1 for each class, which is its size over its distance, scaled to a sum of 1; \
                 the class is the one with the largest score"
            }
            (_, Body::Classifier(_), _) => {
                "a score from 0 to 1 for each class; the class is the one with the largest score times size"
            }
            (_, _, Target::Classes { .. }) => {
                "a score for each class, near 1 for the row's own and near 0 for the others"
            }
            (_, _, Target::Numbers { .. }) => {
                "each target, in the units of the table that the model was fitted to"
            }
        }
    }
}
