//! A model as a workbook with live formulas.
//!
//! The sheet Predict has one sample in a row: its inputs, its outputs, and then every step between them. So a copy of
//! that row predicts another sample. The sheet Weights has a row for each unit, and the names of the categories.
//! A name is only ever a text cell, and never part of a formula.

use std::ops::Range;

use rust_xlsxwriter::utility::{cell_range, cell_range_absolute, row_col_to_cell};
use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet, XlsxError};

use super::header;
use super::program::{Cell, Function, LEAST_SQUARE, Program, Step};
use crate::{Activation, Input, InputKind, Model, Target};

/// The columns of a sheet.
const MAX_COLUMNS: usize = 16_384;

/// A workbook that cannot be made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum WorkbookError {
    #[error("the model needs {0} columns, and a sheet has only {MAX_COLUMNS}; export it as C or for MATLAB")]
    TooWide(usize),
    #[error("cannot make the workbook: {0}")]
    Writing(#[from] XlsxError),
}

/// The bytes of the `.xlsx` file.
pub fn workbook(model: &Model) -> Result<Vec<u8>, WorkbookError> {
    let program = Program::new(model);
    let coding = &model.card.coding;
    let has_classes = matches!(coding.target, Target::Classes { .. });
    let first_output = coding.inputs.len() + usize::from(has_classes);
    let last = program.steps.len();
    // The last vector stands beside the inputs, and the others after a gap.
    let mut vectors = Vec::new();
    let mut end = first_output + program.lengths[last] + 1;
    for length in &program.lengths[..last] {
        vectors.push(end..end + length);
        end += length;
    }
    vectors.push(first_output..first_output + program.lengths[last]);
    if end > MAX_COLUMNS {
        return Err(WorkbookError::TooWide(end));
    }

    let mut sheets = Sheets { predict: Worksheet::new(), weights: Worksheet::new(), next_row: 0, vectors };
    sheets.add_inputs(&coding.inputs, &program)?;
    for (number, (step, title)) in (1..).zip(&program.steps) {
        sheets.add_step(number, step, title)?;
    }
    let prefix = if has_classes { "score_" } else { "" };
    for (column, name) in (first_output..).zip(coding.target.outputs()) {
        sheets.head(column, &format!("{prefix}{name}"))?;
    }
    if has_classes {
        let (names, scores) = (sheets.add_names("classes", coding.target.outputs())?, sheets.vector(last));
        sheets.head(first_output - 1, "prediction")?;
        sheets.formula(first_output - 1, format!("INDEX({names},MATCH(MAX({scores}),{scores},0))"))?;
    }

    let Sheets { mut predict, mut weights, .. } = sheets;
    predict.set_name("Predict")?.set_freeze_panes(1, 0)?.set_column_range_width(0, (end - 1) as u16, 14)?;
    weights.set_name("Weights")?.set_column_width(0, 32)?;
    let mut about = Worksheet::new();
    let mut lines = header::lines(model, 1, false);
    lines.push(
        "Type the inputs into row 2 of the sheet Predict. For more samples, copy that whole row down.".into(),
    );
    lines.push("If an input cannot be read, the outputs are #N/A.".into());
    // A long list of categories is cut to what a cell can hold. The sheet Weights has them all.
    about.set_name("About")?.write_column(
        0,
        0,
        lines.iter().map(|line| line.chars().take(2000).collect::<String>()),
    )?;

    let mut workbook = Workbook::new();
    [predict, weights, about].into_iter().for_each(|sheet| workbook.push_worksheet(sheet));
    // A ZIP file ends in the length of its comment. A program that saves the workbook again drops the comment, and
    // so a workbook that somebody has worked in is not taken for an export.
    let mut file = workbook.save_to_buffer()?;
    file.truncate(file.len() - 2);
    Ok([&file[..], &(header::MARK.len() as u16).to_le_bytes(), header::MARK.as_bytes()].concat())
}

struct Sheets {
    predict: Worksheet,
    weights: Worksheet,
    /// The first free row of the weights.
    next_row: u32,
    /// The columns of each vector.
    vectors: Vec<Range<usize>>,
}

/// The address of the sample's cell in that column.
fn at(column: usize) -> String {
    row_col_to_cell(1, column as u16)
}

impl Sheets {
    fn head(&mut self, column: usize, text: &str) -> Result<(), XlsxError> {
        self.predict.write_string_with_format(0, column as u16, text, &Format::new().set_bold()).map(drop)
    }

    /// With no stored result, so that every program works it out when it opens the file.
    fn formula(&mut self, column: usize, text: String) -> Result<(), XlsxError> {
        self.predict
            .set_formula_result_default("")
            .write_formula(1, column as u16, Formula::new(text))
            .map(drop)
    }

    fn vector(&self, number: usize) -> String {
        let columns = &self.vectors[number];
        cell_range(1, columns.start as u16, 1, columns.end as u16 - 1)
    }

    /// The address of some cells in the row of weights that was written last.
    fn last_weights(&self, first: usize, count: usize) -> String {
        let row = self.next_row - 1;
        format!("Weights!{}", cell_range_absolute(row, first as u16, row, (first + count - 1) as u16))
    }

    fn add_names(&mut self, title: &str, names: &[String]) -> Result<String, XlsxError> {
        self.weights.write_string(self.next_row, 0, title)?.write_row(self.next_row, 1, names)?;
        self.next_row += 1;
        Ok(self.last_weights(1, names.len()))
    }

    /// Writes an example of each input, and vector 0.
    fn add_inputs(&mut self, inputs: &[Input], program: &Program) -> Result<(), XlsxError> {
        for (column, input) in inputs.iter().enumerate() {
            self.head(column, &input.name)?;
            match &input.kind {
                InputKind::Category { names } => self.predict.write_string(1, column as u16, &names[0])?,
                _ => self.predict.write_number(
                    1,
                    column as u16,
                    input.range().map_or(0.0, |range| range.middle()),
                )?,
            };
        }
        let mut all_names = String::new();
        for (place, &(column, cell)) in self.vectors[0].clone().zip(&program.cells) {
            let (input, given) = (&inputs[column], at(column));
            let stand_in = input.fill.map_or("NA()".into(), |fill| format!("{fill:E}"));
            let number = format!("IF(ISNUMBER({given}),{given},{stand_in})");
            let formula = match (cell, &input.kind) {
                (Cell::Level(level), InputKind::Category { names }) => {
                    if level == 0 {
                        all_names = self.add_names(&input.name, names)?;
                    }
                    let is_it = format!("IF(EXACT({given},{}),1,0)", self.last_weights(1 + level, 1));
                    let checked = format!("IF(SUMPRODUCT(1*EXACT({given},{all_names}))=0,NA(),{is_it})");
                    if level == 0 { checked } else { is_it }
                }
                (Cell::Level(level), _) => {
                    format!(
                        "IF(MIN(MAX(ROUND({number},0),0),{})={level},1,0)",
                        input.levels().unwrap_or(1) - 1
                    )
                }
                (Cell::Number(range), _) => format!("({number}-({:E}))/{:E}", range.middle(), range.radius()),
                (Cell::Flag, _) => format!("IF(ISNUMBER({given}),1,-1)"),
            };
            self.head(place, &format!("coded {}", input.name))?;
            self.formula(place, formula)?;
        }
        Ok(())
    }

    fn add_step(&mut self, number: usize, step: &Step, title: &str) -> Result<(), XlsxError> {
        let before = self.vector(number - 1);
        for (unit, column) in self.vectors[number].clone().enumerate() {
            let earlier = at(self.vectors[number - 1].start + unit);
            let name = format!("{title}: {}", unit + 1);
            let formula = match step {
                Step::Ramps(ramps) => {
                    let (input, range) = (at(self.vectors[0].start + ramps[unit].input), ramps[unit].range);
                    format!("MIN(MAX(({input}-({:E}))/{:E},-1),1)", range.middle(), range.radius())
                }
                Step::Layer(layer) => {
                    let cells = [layer.biases[unit]].into_iter().chain(layer.of_unit(unit));
                    self.weights.write_string(self.next_row, 0, &name)?.write_row(self.next_row, 1, cells)?;
                    self.next_row += 1;
                    let (mut sum, mut first) = (self.last_weights(1, 1), 2);
                    for &source in &layer.sources {
                        let count = self.vectors[source].len();
                        sum += &format!(
                            "+SUMPRODUCT({},{})",
                            self.vector(source),
                            self.last_weights(first, count)
                        );
                        first += count;
                    }
                    of_sum(layer.function, &sum)
                }
                Step::Floor(places) if places.contains(&unit) => format!("MAX({earlier},0)"),
                Step::Floor(_) => earlier,
                Step::Softmax => {
                    format!("EXP({earlier}-MAX({before}))/SUMPRODUCT(EXP({before}-MAX({before})))")
                }
            };
            self.head(column, &name)?;
            self.formula(column, formula)?;
        }
        Ok(())
    }
}

fn of_sum(function: Function, sum: &str) -> String {
    match function {
        Function::Unit(Activation::Linear) => sum.into(),
        Function::Unit(Activation::Tanh) => format!("TANH({sum})"),
        // EXP would overflow for a large sum.
        Function::Unit(Activation::Logistic) => format!("(1+TANH(({sum})/2))/2"),
        Function::Unit(Activation::Isru) => format!("({sum})/SQRT(1+({sum})^2)"),
        Function::Unit(Activation::Screlu) => format!("MIN(MAX({sum},0),1)^2"),
        Function::Unit(Activation::Relu) => format!("MAX({sum},0)"),
        Function::Square => format!("({sum})^2"),
        Function::Log => format!("LN(MAX({sum},{LEAST_SQUARE:E}))"),
    }
}
