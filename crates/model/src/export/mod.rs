//! Models in the formats that other tools read.

mod c;
mod graph;
mod header;
mod matlab;
mod onnx;
mod program;
#[cfg(feature = "workbooks")]
mod workbook;

pub use c::c;
pub use header::{MARK, identifier};
pub use matlab::{is_function_name, matlab};
pub use onnx::{Precision, beyond_float32, onnx};
use serde_json::{Value, json};
#[cfg(feature = "workbooks")]
pub use workbook::{WorkbookError, workbook};

use crate::{Body, Loss, Model, Network};

/// The version of the JSON export.
const FORMAT: u32 = 1;

/// How the columns become the first layer's inputs, for someone who has only the export.
const CODING: &str = "The first layer takes the one-hot inputs, then the numbers, then the flags, each in the order of \
    the columns. A count is rounded, capped at its last level (levels - 1) and raised to 0, and turns that level on. \
    A category turns on its place among its names; the empty name stands for a missing cell. A number is scaled so \
    that min is -1 and max is 1. One that has a fill takes that where it is missing, and has a flag: 1 where it is \
    given, -1 where not. A constant is not used.";

/// How the last layer's outputs are read, for numbers and for probabilities.
const UNSCALING: &str = "The last layer gives each output y on a scale from -1 to 1. With the min and max at its place \
    in output_ranges, the prediction is min + (y + 1) * (max - min) / 2. Those whose places, from 0, are in \
    never_negative are then raised to 0.";
const SOFTMAX: &str =
    "The last layer gives log-odds y. The probability of a class is exp(y) over the sum of all exp(y).";
/// How a committee's members are put together.
const VOTING: &str = "Each member takes the inputs and then its ramps. A ramp scales the input at its place, from 0, so \
    that min is -1 and max is 1, and clips it to that range. What counts as the last layer's outputs is the sum of the \
    members' outputs, each times its share.";
/// How a classifier's probabilities come about.
const TAILS: &str = "A class's distance d is the length of whitening * (inputs - centre). Its probability is \
    size * (1 + d^2 / freedom)^power, over the sum of that for all classes.";

/// What ONNX and JSON say about their inputs and outputs.
fn interface(model: &Model) -> Value {
    let coding = &model.card.coding;
    let mut interface = json!({
        "format": FORMAT,
        "hash": model.hash(),
        "origin": model.card.origin,
        "inputs": coding.inputs,
        "coding": CODING,
        "outputs": coding.target.outputs(),
        "meaning": model.meaning(),
    });
    if let Body::Classifier(classifier) = &model.body {
        interface["sizes"] = classifier.clusters.iter().map(|cluster| cluster.size).collect();
    }
    if let Some(odds) = model.card.odds {
        interface["odds"] = json!(odds);
    }
    interface
}

/// The model as a JSON object that holds all that is needed to run it.
pub fn json(model: &Model) -> Value {
    let rows = |values: &[f64], width: usize| json!(values.chunks(width).collect::<Vec<_>>());
    let mut export = interface(model);
    let layers = |network: &Network| -> Value {
        let layers = network.layers().into_iter().map(|layer| {
            let (weights, biases) = layer.split(&network.weights);
            json!({ "activation": layer.activation, "weights": rows(weights, layer.units), "biases": biases })
        });
        layers.collect()
    };
    if !matches!(model.body, Body::Classifier(_)) {
        let is_softmax = model.card.loss == Loss::CrossEntropy;
        export["unscaling"] = json!(if is_softmax { SOFTMAX } else { UNSCALING });
        export["softmax"] = json!(is_softmax);
        export["output_ranges"] = json!(model.card.coding.target.ranges());
        export["never_negative"] = json!(model.card.never_negative);
    }
    match &model.body {
        Body::Network(network) => export["layers"] = layers(network),
        Body::Committee(committee) => {
            let members = committee.members.iter();
            export["voting"] = json!(VOTING);
            export["members"] = members
                .map(|member| json!({ "share": member.share, "ramps": member.ramps, "layers": layers(&member.network) }))
                .collect();
        }
        Body::Classifier(classifier) => {
            let clusters = classifier.clusters.iter().map(|cluster| {
                let square = |values| rows(values, cluster.centre.len());
                let covariance = square(&cluster.covariance);
                let whitening = square(&cluster.whitening);
                json!({ "centre": cluster.centre, "covariance": covariance, "whitening": whitening })
            });
            export["clusters"] = clusters.collect();
            if let Some(tails) = classifier.tails {
                export["scoring"] = json!(TAILS);
                export["tails"] = json!(tails);
            }
        }
    }
    export
}
