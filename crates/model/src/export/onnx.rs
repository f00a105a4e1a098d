//! A model as an ONNX graph, scaling and one-hot coding included.
//!
//! Input and output are float32. In between it is double: Levenberg-Marquardt can leave large
//! weights that cancel each other, and float32 would lose the difference.

use serde_json::Value;

use super::graph::{Element, OnnxGraph};
use crate::{Activation, Body, Classifier, Cluster, Coding, Input, Model, Network};

/// The bytes of the ONNX file.
pub fn onnx(model: &Model) -> Vec<u8> {
    let coding = &model.card.coding;
    let mut graph = OnnxGraph::default();
    let input = graph.input(coding.inputs.len());
    let output = match &model.body {
        Body::Network(network) => network_outputs(&mut graph, &input, coding, network),
        Body::Classifier(classifier) => class_scores(&mut graph, &input, coding, classifier),
    };
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let interface = super::interface(model);
    let metadata = interface.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), text(value)));
    graph.finish(&output, coding.target.outputs().len(), model.meaning(), metadata.collect())
}

fn network_outputs(graph: &mut OnnxGraph, input: &str, coding: &Coding, network: &Network) -> String {
    let mut value = input.to_owned();
    for layer in network.layers() {
        let (weights, biases) = layer.split(&network.weights);
        let sums = match layer.start {
            0 => first_layer(graph, input, coding, weights, biases),
            _ => {
                let product = multiply(graph, &value, weights, layer.units);
                graph.with("Add", &product, biases.to_vec())
            }
        };
        value = activate(graph, sums, layer.activation);
    }
    let ranges = coding.target.ranges();
    let stretched = graph.with("Mul", &value, ranges.iter().map(|range| range.radius()));
    graph.with("Add", &stretched, ranges.iter().map(|range| range.middle()))
}

/// Whitening is one linear layer, with a unit for each class and input.
fn class_scores(graph: &mut OnnxGraph, input: &str, coding: &Coding, classifier: &Classifier) -> String {
    let width = coding.width();
    let classes = classifier.clusters.len();
    let axes = || {
        classifier
            .clusters
            .iter()
            .flat_map(|cluster| cluster.whitening.chunks(width).map(move |axis| (axis, cluster)))
    };
    let weights: Vec<f64> = (0..width).flat_map(|input| axes().map(move |(axis, _)| axis[input])).collect();
    let bias = |(axis, cluster): (&[f64], &Cluster)| {
        -axis.iter().zip(&cluster.centre).map(|(a, c)| a * c).sum::<f64>()
    };
    let whitened = first_layer(graph, input, coding, &weights, &axes().map(bias).collect::<Vec<_>>());

    let squares = graph.apply("Mul", &[&whitened, &whitened], &[]);
    let by_class: Vec<f64> =
        (0..classes * width * classes).map(|at| (at / classes / width == at % classes).into()).collect();
    let sums = multiply(graph, &squares, &by_class, classes);
    let distances = graph.apply("Sqrt", &[&sums], &[]);
    let distances = graph.with("Max", &distances, [Cluster::NEAREST]);
    let nearness = graph.apply("Reciprocal", &[&distances], &[]);
    let total = multiply(graph, &nearness, &vec![1.0; classes], 1);
    graph.apply("Div", &[&nearness, &total], &[])
}

/// The weighted sums of a layer that reads the table's columns.
fn first_layer(
    graph: &mut OnnxGraph,
    input: &str,
    coding: &Coding,
    weights: &[f64],
    biases: &[f64],
) -> String {
    let units = biases.len();
    let (one_hot_weights, plain_weights) = weights.split_at(coding.one_hot_inputs() * units);
    let mut sums = graph.doubles(&[units], biases.to_vec());

    if let Some((columns, levels)) = select(graph, input, coding, Input::levels) {
        let rounded = graph.apply("Round", &[&columns], &[]);
        let capped = graph.with("Min", &rounded, levels.iter().map(|levels| (levels - 1) as f64));
        let level = graph.with("Max", &capped, [0.0]);
        let firsts =
            levels.iter().scan(0, |next, levels| Some(std::mem::replace(next, *next + levels) as f64));
        let active = graph.with("Add", &level, firsts);
        let active = graph.cast(&active, Element::Int64);
        let table = graph.doubles(&[coding.one_hot_inputs(), units], one_hot_weights.to_vec());
        let rows = graph.apply("Gather", &[&table, &active], &[]);
        let axis = graph.integers(vec![1]);
        let sum = graph.apply("ReduceSum", &[&rows, &axis], &[("keepdims", 0)]);
        sums = graph.apply("Add", &[&sum, &sums], &[]);
    }
    if let Some((columns, ranges)) = select(graph, input, coding, Input::range) {
        let centred = graph.with("Sub", &columns, ranges.iter().map(|range| range.middle()));
        let scaled = graph.with("Div", &centred, ranges.iter().map(|range| range.radius()));
        let product = multiply(graph, &scaled, plain_weights, units);
        sums = graph.apply("Add", &[&product, &sums], &[]);
    }
    sums
}

/// The columns for which `property` gives something, and what it gives; `None` if there are none.
fn select<T>(
    graph: &mut OnnxGraph,
    input: &str,
    coding: &Coding,
    property: fn(&Input) -> Option<T>,
) -> Option<(String, Vec<T>)> {
    let chosen = (0..).zip(&coding.inputs).filter_map(|(place, input)| Some((place, property(input)?)));
    let (places, properties): (Vec<i64>, Vec<T>) = chosen.unzip();
    (!places.is_empty()).then(|| {
        let places = graph.integers(places);
        (graph.apply("Gather", &[input, &places], &[("axis", 1)]), properties)
    })
}

fn multiply(graph: &mut OnnxGraph, value: &str, matrix: &[f64], columns: usize) -> String {
    let matrix = graph.doubles(&[matrix.len() / columns, columns], matrix.to_vec());
    graph.apply("MatMul", &[value, &matrix], &[])
}

fn activate(graph: &mut OnnxGraph, sums: String, activation: Activation) -> String {
    match activation {
        Activation::Linear => sums,
        Activation::Tanh => graph.apply("Tanh", &[&sums], &[]),
        Activation::Logistic => graph.apply("Sigmoid", &[&sums], &[]),
        Activation::Screlu => {
            let raised = graph.with("Max", &sums, [0.0]);
            let clipped = graph.with("Min", &raised, [1.0]);
            graph.apply("Mul", &[&clipped, &clipped], &[])
        }
        Activation::Isru => {
            let square = graph.apply("Mul", &[&sums, &sums], &[]);
            let raised = graph.with("Add", &square, [1.0]);
            let root = graph.apply("Sqrt", &[&raised], &[]);
            graph.apply("Div", &[&sums, &root], &[])
        }
    }
}
