//! A model as an ONNX graph, scaling and one-hot coding included.
//!
//! Between input and output it is always double: Levenberg-Marquardt can leave large
//! weights that cancel each other, and float32 would lose the difference.

use serde_json::Value;

use super::graph::{Element, OnnxGraph};
use super::program::{Cell, Function, LEAST_SQUARE, Layer, Program, Step};
use crate::{Activation, Body, Coding, Input, InputKind, Model, Range};

/// The type of a graph's input and output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// float32, which every runtime takes.
    Single,
    /// float64.
    Double,
}

/// The inputs and targets whose values float32 would blur, such as Unix time: they are too large for its whole
/// numbers, too small for its range, or too far from zero for the steps that the model tells apart.
pub fn beyond_float32(model: &Model) -> Vec<&str> {
    const MAX_WHOLE: f64 = (1 << f32::MANTISSA_DIGITS) as f64;
    /// The coarsest step, as a share of a column's range and as a share of a ramp's.
    const MAX_STEP: f64 = 1e-5;
    const MAX_RAMP_STEP: f64 = 1e-3;
    let coding = &model.card.coding;
    let is_blurred = |range: Range, share: f64| {
        let size = range.min.abs().max(range.max.abs());
        let step = (size * f64::from(f32::EPSILON)).max(f32::MIN_POSITIVE.into());
        size > MAX_WHOLE || step > share * 2.0 * range.radius()
    };
    let members = if let Body::Committee(committee) = &model.body { &committee.members[..] } else { &[] };
    let mut shares = vec![MAX_STEP; coding.width()];
    for ramp in members.iter().flat_map(|member| &member.ramps) {
        shares[ramp.input] = shares[ramp.input].min(MAX_RAMP_STEP * ramp.range.radius());
    }
    let numbers = coding.inputs.iter().filter_map(|input| Some((&input.name, input.range()?)));
    let inputs = numbers.zip(shares.into_iter().skip(coding.one_hot_inputs()));
    let targets = coding.target.outputs().iter().zip(coding.target.ranges()).map(|target| (target, MAX_STEP));
    let blurred = inputs.chain(targets).filter(|((_, range), share)| is_blurred(*range, *share));
    blurred.map(|((name, _), _)| name.as_str()).collect()
}

/// The bytes of the ONNX file.
pub fn onnx(model: &Model, precision: Precision) -> Vec<u8> {
    // Other programs take the largest output for the class. A game's classifier is used for its D instead.
    let mut model = model.clone();
    model.card.sized_scores = model.kind().is_none();
    let coding = &model.card.coding;
    let element = if precision == Precision::Single { Element::Float } else { Element::Double };
    let mut graph = OnnxGraph::default();
    let raw = graph.input(coding.inputs.len(), element);
    let input = Checked::new(&mut graph, &raw, coding);
    let program = Program::new(&model);
    let mut vectors = vec![input.coded(&mut graph, &program)];
    for (step, _) in &program.steps {
        let vector = translate(&mut graph, step, &vectors, program.lengths[vectors.len()]);
        vectors.push(vector);
    }
    let output = graph.apply("Add", &[&vectors[program.steps.len()], &input.veto], &[]);
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let mut interface = super::interface(&model);
    if let Some(sizes) = interface.get_mut("sizes").filter(|_| model.card.sized_scores) {
        // The outputs include the sizes, which must not be applied again.
        *sizes = vec![1.0; coding.target.outputs().len()].into();
    }
    let metadata = interface.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), text(value)));
    graph.finish(&output, coding.target.outputs().len(), element, model.meaning(), metadata.collect())
}

/// The input, made safe to compute with.
struct Checked {
    /// The cells, with missing ones filled in where the model does that, and 0 for any other that it cannot read.
    cells: String,
    /// The same as the levels of one-hot columns.
    levels: String,
    /// 1 for each cell that was given, and -1 for each that was missing.
    flags: String,
    /// For each row, 0 if all its cells can be read, and otherwise NaN.
    veto: String,
}

impl Checked {
    fn new(graph: &mut OnnxGraph, raw: &str, coding: &Coding) -> Checked {
        let each = |property: fn(&Input) -> f64| coding.inputs.iter().map(property);
        let size = graph.apply("Abs", &[raw], &[]);
        // No comparison holds for NaN.
        let is_given = graph.with("LessOrEqual", &size, [f64::MAX]);
        let [one, minus_one, zero, nan] = [1.0, -1.0, 0.0, f64::NAN].map(|constant| graph.list([constant]));
        let fills = graph.list(each(|input| input.stand_in().unwrap_or(f64::NAN)));
        let filled = graph.apply("Where", &[&is_given, raw, &fills], &[]);

        // A category must be one of the places of its names, and any other cell a number.
        let rounded = graph.apply("Round", &[&filled], &[]);
        let capped = graph.with("Min", &rounded, each(|input| input.levels().unwrap_or(1) as f64 - 1.0));
        let place = graph.with("Max", &capped, [0.0]);
        let offset = graph.apply("Sub", &[&filled, &place], &[]);
        let is_category = each(|input| matches!(input.kind, InputKind::Category { .. }).into());
        let fault = graph.with("Mul", &offset, is_category);
        let is_readable = graph.apply("Equal", &[&fault, &zero], &[]);
        let vetoes = graph.apply("Where", &[&is_readable, &zero, &nan], &[]);
        Checked {
            cells: graph.apply("Where", &[&is_readable, &filled, &zero], &[]),
            levels: place,
            flags: graph.apply("Where", &[&is_given, &one, &minus_one], &[]),
            veto: multiply(graph, &vetoes, &vec![1.0; coding.inputs.len()], 1),
        }
    }

    /// The program's vector 0.
    fn coded(&self, graph: &mut OnnxGraph, program: &Program) -> String {
        let (mut levels, mut numbers, mut flags) = (Vec::new(), Vec::new(), Vec::new());
        for &(column, cell) in &program.cells {
            match cell {
                Cell::Level(level) => levels.push((column, level as f64)),
                Cell::Number(range) => numbers.push((column, range)),
                Cell::Flag => flags.push(column),
            }
        }
        let mut pieces = Vec::new();
        if !levels.is_empty() {
            let columns = select(graph, &self.levels, levels.iter().map(|cell| cell.0));
            let are_on = graph.with("Equal", &columns, levels.iter().map(|cell| cell.1));
            pieces.push(graph.cast(&are_on, Element::Double));
        }
        if !numbers.is_empty() {
            pieces.push(scaled(graph, &self.cells, &numbers));
        }
        if !flags.is_empty() {
            pieces.push(select(graph, &self.flags, flags));
        }
        graph.apply("Concat", &pieces.iter().map(String::as_str).collect::<Vec<_>>(), &[("axis", 1)])
    }
}

/// The vector of that length which a step makes of the earlier ones.
fn translate(graph: &mut OnnxGraph, step: &Step, vectors: &[String], length: usize) -> String {
    let before = &vectors[vectors.len() - 1];
    match step {
        Step::Ramps(ramps) => {
            let ramps: Vec<(usize, Range)> = ramps.iter().map(|ramp| (ramp.input, ramp.range)).collect();
            let rising = scaled(graph, &vectors[0], &ramps);
            let raised = graph.with("Max", &rising, [-1.0]);
            graph.with("Min", &raised, [1.0])
        }
        Step::Layer(Layer { sources, weights, biases, function }) => {
            let sources: Vec<&str> = sources.iter().map(|&source| vectors[source].as_str()).collect();
            let inputs = graph.apply("Concat", &sources, &[("axis", 1)]);
            let product = multiply(graph, &inputs, weights, length);
            let sums = graph.with("Add", &product, biases.iter().copied());
            match function {
                Function::Unit(activation) => activate(graph, sums, *activation),
                Function::Square => graph.apply("Mul", &[&sums, &sums], &[]),
                Function::Log => {
                    let raised = graph.with("Max", &sums, [LEAST_SQUARE]);
                    graph.apply("Log", &[&raised], &[])
                }
            }
        }
        Step::Floor(places) => graph.with(
            "Max",
            before,
            (0..length).map(|place| if places.contains(&place) { 0.0 } else { f64::MIN }),
        ),
        Step::Softmax => graph.apply("Softmax", &[before], &[("axis", 1)]),
    }
}

fn select(graph: &mut OnnxGraph, matrix: &str, columns: impl IntoIterator<Item = usize>) -> String {
    let places = graph.integers(columns.into_iter().map(|column| column as i64).collect());
    graph.apply("Gather", &[matrix, &places], &[("axis", 1)])
}

/// Some columns, each scaled by its range.
fn scaled(graph: &mut OnnxGraph, matrix: &str, columns: &[(usize, Range)]) -> String {
    let chosen = select(graph, matrix, columns.iter().map(|column| column.0));
    let centred = graph.with("Sub", &chosen, columns.iter().map(|column| column.1.middle()));
    graph.with("Div", &centred, columns.iter().map(|column| column.1.radius()))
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
        Activation::Relu => graph.with("Max", &sums, [0.0]),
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
