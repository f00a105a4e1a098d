//! A model's figures as JSON.

use serde_json::{Value, json};

use crate::assessment::{Assessment, Scoring};
use crate::training::Refinement;
use crate::{Body, Model};

impl Assessment {
    /// Where its figures come from.
    pub fn scoring(&self) -> Scoring {
        let of_classes = self.classification.as_ref().map(|classes| classes.parts.scoring);
        self.regressions.first().map(|first| first.parts.scoring).or(of_classes).unwrap_or_default()
    }

    /// The error on the test rows, and what it is: `mse` of the first target, or else `error_rate`.
    pub fn test_error(&self) -> (&'static str, f64) {
        match (self.regressions.first(), &self.classification) {
            (Some(regression), _) => ("mse", regression.parts.test.mse),
            (None, classes) => {
                ("error_rate", classes.as_ref().map_or(f64::NAN, |classes| 1.0 - classes.parts.test.accuracy))
            }
        }
    }

    /// The JSON object that `train` and `classify` print and that reports keep.
    pub fn summary(&self, model: &Model) -> Value {
        let mut summary = json!({ "hash": model.hash() });
        if let (Body::Network(network), Some(history)) = (&model.body, &model.card.history) {
            let (epochs, seconds) = history.length();
            summary["method"] = json!(history.method);
            summary["shape"] = json!(network.shape());
            summary["weights"] = json!(network.weights.len());
            summary["epochs"] = json!(epochs);
            summary["best_epoch"] = json!(history.best_epoch);
            summary["stop"] = json!(history.stop);
            summary["seconds"] = json!(seconds);
        }
        if let Body::Committee(committee) = &model.body {
            let election = &committee.election;
            let shapes: Vec<String> = committee.members.iter().map(|member| member.network.shape()).collect();
            summary["method"] = json!("auto");
            summary["shape"] = json!(shapes.join(" + "));
            summary["weights"] = json!(committee.weight_count());
            summary["epochs"] = json!(election.trials.iter().map(|trial| trial.epochs).max());
            summary["best_epoch"] = summary["epochs"].clone();
            summary["stop"] = json!(election.stop);
            summary["seconds"] = json!(election.seconds);
            summary["committee"] = json!(election.trials);
        }
        if let Some(first) = self.regressions.first() {
            merge(&mut summary, json!(first));
        }
        if self.regressions.len() > 1 {
            summary["targets"] = json!(self.regressions);
        }
        if let Some(real_proofs) = &self.real_proofs {
            summary["real_proofs"] = json!(real_proofs);
        }
        match &self.classification {
            Some(winner) if winner.seed_count.is_some() => summary["winner"] = json!(winner),
            Some(classification) => {
                merge(&mut summary, json!(classification));
                summary["log_loss"] = json!(classification.parts.judged(|verdicts| verdicts.rows).1.log_loss);
            }
            None => {}
        }
        if let Some(steering) = &self.steering {
            summary["at_threshold"] = json!(steering);
        }
        if !self.reliability.is_empty() {
            summary["calibration"] = json!(self.reliability);
        }
        if let Some(Refinement { labelled_accuracy, clustered_accuracy, kept, .. }) = model.card.refinement {
            summary["clustering"] = json!({ "labelled_accuracy": labelled_accuracy, "clustered_accuracy": clustered_accuracy, "kept": kept });
        }
        if !self.importance.is_empty() {
            summary["importance"] = json!(self.importance);
        }
        if let Some(share) = self.trained_share {
            summary["trained_share"] = share.into();
        }
        if let Some(rows) = self.sampled_rows {
            summary["sampled_rows"] = rows.into();
        }
        summary["warnings"] = json!(self.warnings());
        summary["repeated_test_rows"] = self.repeated_test_rows.into();
        merge(&mut summary, json!({ "incomplete_rows": self.incomplete_rows, "seen_rows": self.seen_rows }));
        summary
    }
}

/// Adds the keys of one JSON object to another, at every level.
fn merge(into: &mut Value, more: Value) {
    match more {
        Value::Object(more) => more.into_iter().for_each(|(key, value)| merge(&mut into[key], value)),
        value => *into = value,
    }
}
