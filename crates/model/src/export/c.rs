//! A model as one file of C99, which needs only the maths library.

use super::header::{self, wrapped};
use super::program::{Cell, Function, LEAST_SQUARE, Layer, Program, Step};
use crate::{Activation, Coding, InputKind, Model};

/// The source of `void NAME_predict(const double *inputs, double *outputs)`. `name` must be an identifier.
pub fn c(model: &Model, name: &str) -> String {
    let program = Program::new(model);
    let coding = &model.card.coding;
    let (last, outputs) = (program.steps.len(), coding.target.outputs().len());
    let signature = format!("void {name}_predict(const double *inputs, double *outputs)");

    let mut comment = header::lines(model, 0, true);
    comment.push("A missing input is NAN. If an input cannot be read, every output is NAN.".into());
    // No name may end the comment, start another, or hold a trigraph.
    let comment = comment.join("\n   ").replace("*/", r"*\/").replace("/*", r"/\*").replace("??", r"?\?");
    let mut source = format!("/* {comment} */\n\n#include <math.h>\n\n{signature};\n");

    let mut body =
        format!("    double given[{}], v0[{}];\n    int i, j;\n\n", coding.inputs.len(), program.lengths[0]);
    body += &format!("    for (i = 0; i < {}; i++) given[i] = inputs[i];\n", coding.inputs.len());
    body += &format!("    for (i = 0; i < {outputs}; i++) outputs[i] = NAN;\n");
    body += &coded_inputs(coding, &program);
    for (number, (step, title)) in (1..).zip(&program.steps) {
        body += &format!("\n    /* {title} */\n    double v{number}[{}];\n", program.lengths[number]);
        let (tables, statements) = translate(step, number, &program.lengths);
        source += &tables;
        body += &statements;
    }
    format!(
        "{source}\n{signature}\n{{\n{body}\n    for (i = 0; i < {outputs}; i++) outputs[i] = v{last}[i];\n}}\n"
    )
}

/// The statements that check the inputs, and fill vector 0.
fn coded_inputs(coding: &Coding, program: &Program) -> String {
    let mut lines = Vec::new();
    for (place, input) in coding.inputs.iter().enumerate().filter(|pair| pair.1.kind != InputKind::Constant) {
        let given = format!("given[{place}]");
        if let Some(cell) =
            program.cells.iter().position(|own| matches!(own, (column, Cell::Flag) if *column == place))
        {
            lines.push(format!("v0[{cell}] = isfinite({given}) ? 1.0 : -1.0;"));
        }
        let remedy = input.stand_in().map_or("return".into(), |value| format!("{given} = {value:?}"));
        lines.push(format!("if (!isfinite({given})) {remedy};"));
        match &input.kind {
            InputKind::Count { levels } => {
                lines.push(format!("{given} = fmin(fmax(round({given}), 0), {});", levels - 1))
            }
            InputKind::Category { names } => {
                lines.push(format!(
                    "if ({given} < 0 || {given} >= {} || {given} != floor({given})) return;",
                    names.len()
                ));
            }
            InputKind::Number(_) | InputKind::Constant => {}
        }
    }
    for (place, (column, cell)) in program.cells.iter().enumerate() {
        match cell {
            Cell::Level(level) => lines.push(format!("v0[{place}] = given[{column}] == {level};")),
            Cell::Number(range) => {
                lines.push(format!(
                    "v0[{place}] = (given[{column}] - {:?}) / {:?};",
                    range.middle(),
                    range.radius()
                ));
            }
            Cell::Flag => {}
        }
    }
    lines.iter().map(|line| format!("    {line}\n")).collect()
}

/// A step's tables, and its statements.
fn translate(step: &Step, number: usize, lengths: &[usize]) -> (String, String) {
    let table = |name: &str, values: Vec<f64>| {
        format!("\nstatic const double {name}{number}[] = {{\n    {}\n}};\n", wrapped(values, ",\n    "))
    };
    let (own, before) = (format!("v{number}"), format!("v{}", number - 1));
    let each = format!("    for (i = 0; i < {}; i++)", lengths[number]);
    match step {
        Step::Ramps(ramps) => {
            let cells =
                ramps.iter().flat_map(|ramp| [ramp.input as f64, ramp.range.middle(), ramp.range.radius()]);
            let statements = format!(
                "{each} {{\n        const double *ramp = &ramps{number}[3 * i];\n        \
                 {own}[i] = fmin(fmax((v0[(int)ramp[0]] - ramp[1]) / ramp[2], -1), 1);\n    }}\n"
            );
            (table("ramps", cells.collect()), statements)
        }
        Step::Layer(layer @ Layer { sources, biases, function, .. }) => {
            let cells =
                (0..biases.len()).flat_map(|unit| [biases[unit]].into_iter().chain(layer.of_unit(unit)));
            let stride = 1 + layer.weights.len() / biases.len();
            let mut statements = format!(
                "{each} {{\n        const double *weight = &weights{number}[{stride}L * i];\n        double sum = *weight++;\n"
            );
            for source in sources {
                statements += &format!(
                    "        for (j = 0; j < {}; j++) sum += *weight++ * v{source}[j];\n",
                    lengths[*source]
                );
            }
            (
                table("weights", cells.collect()),
                format!("{statements}        {own}[i] = {};\n    }}\n", of_sum(*function)),
            )
        }
        Step::Floor(places) => {
            let floors: String = places
                .iter()
                .map(|place| format!("    if ({own}[{place}] < 0) {own}[{place}] = 0;\n"))
                .collect();
            (String::new(), format!("{each} {own}[i] = {before}[i];\n{floors}"))
        }
        Step::Softmax => {
            let statements = format!(
                "    double largest = {before}[0], total = 0;\n{each} largest = fmax(largest, {before}[i]);\n\
                 {each} total += {own}[i] = exp({before}[i] - largest);\n{each} {own}[i] /= total;\n"
            );
            (String::new(), statements)
        }
    }
}

fn of_sum(function: Function) -> String {
    match function {
        Function::Unit(Activation::Linear) => "sum".into(),
        Function::Unit(Activation::Tanh) => "tanh(sum)".into(),
        Function::Unit(Activation::Logistic) => "1 / (1 + exp(-sum))".into(),
        Function::Unit(Activation::Isru) => "sum / sqrt(1 + sum * sum)".into(),
        Function::Unit(Activation::Screlu) => "pow(fmin(fmax(sum, 0), 1), 2)".into(),
        Function::Unit(Activation::Relu) => "fmax(sum, 0)".into(),
        Function::Square => "sum * sum".into(),
        Function::Log => format!("log(fmax(sum, {LEAST_SQUARE:?}))"),
    }
}
