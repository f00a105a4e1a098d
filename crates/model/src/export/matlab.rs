//! A model as a MATLAB function, which needs no toolbox and also runs in Octave.

use super::header::{self, identifier, wrapped};
use super::program::{Cell, Function, LEAST_SQUARE, Layer, Program, Step};
use crate::{Activation, Coding, InputKind, Model};

/// MATLAB's keywords, and the functions and variables that an export uses.
const TAKEN: &str = "break case catch classdef continue else elseif end for function global if otherwise parfor \
    persistent return spmd switch try while double error exp false floor inputs isfinite log max min outputs reshape \
    round size sqrt sum tanh unread zeros NaN Inf";

/// Whether a function can have this name, which its file must have too.
pub fn is_function_name(name: &str) -> bool {
    identifier(name) == name && name.len() <= 63 && !TAKEN.split(' ').any(|taken| taken == name)
}

/// The source of `function outputs = NAME(inputs)`.
pub fn matlab(model: &Model, name: &str) -> String {
    let program = Program::new(model);
    let coding = &model.card.coding;
    let columns = coding.inputs.len();
    let mut comment = header::lines(model, 1, true);
    comment.push("Both matrices have a row for each sample. A missing input is NaN.".into());
    comment.push("If an input cannot be read, every output of its row is NaN.".into());

    let mut lines: Vec<String> = comment.iter().map(|line| format!("% {line}").trim_end().into()).collect();
    lines.extend([
        format!("function outputs = {name}(inputs)"),
        format!("if size(inputs, 2) ~= {columns}\n    error('The inputs must have {columns} columns, and a row for each sample.');\nend"),
        "inputs = double(inputs);\nunread = false(size(inputs, 1), 1);".into(),
        format!("v0 = zeros(size(inputs, 1), {});", program.lengths[0]),
    ]);
    lines.extend(coded_inputs(coding, &program));
    for (number, (step, title)) in (1..).zip(&program.steps) {
        lines.push(format!("\n% {title}\n{}", translate(step, number, &program.lengths)));
    }
    lines.push(format!("\noutputs = v{};\noutputs(unread, :) = NaN;\nend\n", program.steps.len()));
    lines.join("\n")
}

/// The statements that check the inputs, and fill vector 0.
fn coded_inputs(coding: &Coding, program: &Program) -> Vec<String> {
    let mut lines = Vec::new();
    let cells = || {
        (1..)
            .zip(&program.cells)
            .map(|(place, (column, cell))| (place, format!("inputs(:, {})", column + 1), cell))
    };
    let flags = cells().filter(|(.., cell)| matches!(cell, Cell::Flag));
    lines.extend(flags.map(|(place, given, _)| format!("v0(:, {place}) = 2 * isfinite({given}) - 1;")));
    for (column, input) in (1..).zip(&coding.inputs).filter(|pair| pair.1.kind != InputKind::Constant) {
        let given = format!("inputs(:, {column})");
        lines.push(match input.stand_in() {
            Some(value) => format!("inputs(~isfinite({given}), {column}) = {value:?};"),
            None => format!("unread = unread | ~isfinite({given});"),
        });
        match &input.kind {
            InputKind::Count { levels } => {
                lines.push(format!("{given} = min(max(round({given}), 0), {});", levels - 1))
            }
            InputKind::Category { names } => {
                lines.push(format!(
                    "unread = unread | {given} < 0 | {given} >= {} | {given} ~= floor({given});",
                    names.len()
                ));
            }
            InputKind::Number(_) | InputKind::Constant => {}
        }
    }
    lines.extend(cells().filter_map(|(place, given, cell)| match cell {
        Cell::Level(level) => Some(format!("v0(:, {place}) = {given} == {level};")),
        Cell::Number(range) => {
            Some(format!("v0(:, {place}) = ({given} - {:?}) / {:?};", range.middle(), range.radius()))
        }
        Cell::Flag => None,
    }));
    lines
}

fn translate(step: &Step, number: usize, lengths: &[usize]) -> String {
    let row = |values: Vec<f64>| format!("[{}]", wrapped(values, ", ...\n    "));
    let (own, before) = (format!("v{number}"), format!("v{}", number - 1));
    match step {
        Step::Ramps(ramps) => format!(
            "places = {};\nmiddles = {};\nradii = {};\n{own} = min(max((v0(:, places) - middles) ./ radii, -1), 1);",
            row(ramps.iter().map(|ramp| ramp.input as f64 + 1.0).collect()),
            row(ramps.iter().map(|ramp| ramp.range.middle()).collect()),
            row(ramps.iter().map(|ramp| ramp.range.radius()).collect()),
        ),
        Step::Layer(Layer { sources, weights, biases, function }) => format!(
            "weights = reshape({}, {}, []);\nbiases = {};\nsums = [{}] * weights' + biases;\n{own} = {};",
            row(weights.clone()),
            lengths[number],
            row(biases.clone()),
            sources.iter().map(|source| format!("v{source}")).collect::<Vec<_>>().join(", "),
            of_sums(*function),
        ),
        Step::Floor(places) => {
            let floors =
                places.iter().map(|place| format!("\n{own}(:, {0}) = max({own}(:, {0}), 0);", place + 1));
            format!("{own} = {before};{}", floors.collect::<String>())
        }
        Step::Softmax => {
            format!("{own} = exp({before} - max({before}, [], 2));\n{own} = {own} ./ sum({own}, 2);")
        }
    }
}

fn of_sums(function: Function) -> String {
    match function {
        Function::Unit(Activation::Linear) => "sums".into(),
        Function::Unit(Activation::Tanh) => "tanh(sums)".into(),
        Function::Unit(Activation::Logistic) => "1 ./ (1 + exp(-sums))".into(),
        Function::Unit(Activation::Isru) => "sums ./ sqrt(1 + sums .^ 2)".into(),
        Function::Unit(Activation::Screlu) => "min(max(sums, 0), 1) .^ 2".into(),
        Function::Unit(Activation::Relu) => "max(sums, 0)".into(),
        Function::Square => "sums .^ 2".into(),
        Function::Log => format!("log(max(sums, {LEAST_SQUARE:?}))"),
    }
}
