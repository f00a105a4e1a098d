//! From a data set and a user's choice of columns to a model's [`Coding`].

use std::collections::BTreeSet;

use makool_data::text::listed;
use makool_data::{Column, DataSet, Values};
use makool_model::{Coding, Input, InputKind, Range, Split, Target};
use makool_work::{Note, Remedy};

use crate::LearnError;
use crate::split::Division;

const MIN_ROWS: usize = 3;
const MAX_CLASSES: usize = 100;

/// Which columns to use, and how. Columns go by name, or by number from 1.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// What to predict: by default the last column.
    pub targets: Vec<String>,
    /// What from: by default all other columns.
    pub inputs: Vec<String>,
    /// Columns that are no inputs.
    pub exclude: Vec<String>,
    /// Columns whose cells are names, even where they look like numbers.
    pub categories: Vec<String>,
    /// Columns of counts, each with its number of one-hot inputs.
    pub counts: Vec<(String, u32)>,
    /// Whether the target holds classes, whatever it looks like.
    pub classes: bool,
    /// The scaling of a numeric target, if not from its training rows.
    pub target_range: Option<Range>,
}

/// A data set made ready for fitting.
#[derive(Clone, Debug)]
pub struct Prepared {
    /// The model's columns.
    pub coding: Coding,
    /// The rows to use.
    pub division: Division,
    /// What the user should know about the choices made.
    pub notes: Vec<Note>,
}

impl Selection {
    /// Chooses the columns, divides the rows, and takes the scaling from the training rows.
    pub fn prepare(&self, data_set: &DataSet, split: &Split) -> Result<Prepared, LearnError> {
        let mut notes = Vec::new();
        let mut targets = pick(data_set, &self.targets)?;
        if let Some(last) = data_set.columns.last().filter(|_| targets.is_empty()) {
            notes.push(Note::new(format!("the target is the last column, {:?}", last.name), Remedy::Target));
            targets.push(last);
        }
        let categories = pick(data_set, &self.categories)?;
        let inputs = self.choose_inputs(data_set, &targets, &categories, split, &mut notes)?;

        let needed: Vec<&str> = inputs.iter().chain(&targets).map(|column| column.name.as_str()).collect();
        let division = Division::new(data_set, split, &needed)?;
        if division.incomplete > 0 {
            let names =
                listed(needed.iter().copied().chain(split.column()).filter(|name| has_gap(data_set, name)));
            let left_out = division.incomplete;
            let rows = data_set.rows();
            notes.push(
                format!("{left_out} of {rows} rows are left out for a missing or infinite cell in {names}")
                    .into(),
            );
        }
        let train = &division.parts[0];
        if train.len() < MIN_ROWS {
            return Err(LearnError::TooFewRows { usable: train.len(), rows: data_set.rows() });
        }

        let all_rows = division.parts.concat();
        let target = self.code_target(&targets, &categories, train, &all_rows)?;
        let code = |column: &&Column| {
            let kind = match self.counts.iter().find(|count| count.0 == column.name) {
                Some(&(_, levels)) => column.numeric().map(|_| InputKind::Count { levels })?,
                None if holds_names(column, &categories)? => match names(&column.values, &all_rows) {
                    names if names.len() > 1 => InputKind::Category { names },
                    _ => InputKind::Constant,
                },
                None => range(&column.values, train).map_or(InputKind::Constant, InputKind::Number),
            };
            Ok(Input { name: column.name.clone(), kind })
        };
        let coding = Coding { inputs: inputs.iter().map(code).collect::<Result<_, LearnError>>()?, target };
        let constant: Vec<&str> = coding
            .inputs
            .iter()
            .filter(|input| input.kind == InputKind::Constant)
            .map(|input| &*input.name)
            .collect();
        if coding.width() == 0 {
            return Err(LearnError::NoInputs);
        } else if !constant.is_empty() && data_set.schema.is_none() {
            notes.push(format!("constant in the training rows, so not used: {}", listed(constant)).into());
        }
        Ok(Prepared { coding, division, notes })
    }

    fn choose_inputs<'a>(
        &self,
        data_set: &'a DataSet,
        targets: &[&Column],
        categories: &[&Column],
        split: &Split,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<&'a Column>, LearnError> {
        let mut inputs = pick(data_set, &self.inputs)?;
        let excluded = pick(data_set, &self.exclude)?;
        if let Some(both) = inputs.iter().find(|column| among(column, targets)) {
            return Err(LearnError::TargetAsInput(both.name.clone()));
        }
        if inputs.is_empty() {
            let free = |column: &&Column| !among(column, targets) && split.column() != Some(&column.name);
            for column in data_set.columns.iter().filter(free).filter(|column| !among(column, &excluded)) {
                match why_useless(column, data_set.rows()).filter(|_| !among(column, categories)) {
                    Some(reason) => notes.push(Note {
                        text: format!("column {:?} is left out: {reason}", column.name),
                        ..reason
                    }),
                    None => inputs.push(column),
                }
            }
        }
        inputs.retain(|column| !among(column, &excluded));
        Ok(inputs)
    }

    fn code_target(
        &self,
        targets: &[&Column],
        categories: &[&Column],
        train: &[usize],
        all_rows: &[usize],
    ) -> Result<Target, LearnError> {
        let mut ranges = Vec::new();
        for target in targets {
            let column = target.name.clone();
            if !self.classes && !holds_names(target, categories)? {
                let range = range(&target.values, train).ok_or(LearnError::ConstantTarget(column))?;
                ranges.push(self.target_range.unwrap_or(range));
            } else if targets.len() > 1 {
                return Err(LearnError::MixedTargets(column));
            } else if let [class] = names(&target.values, train).as_slice() {
                return Err(LearnError::OneClass { column, class: class.clone() });
            } else {
                return match names(&target.values, all_rows) {
                    names if names.len() > MAX_CLASSES => {
                        Err(LearnError::TooManyClasses { column, classes: names.len() })
                    }
                    names => Ok(Target::Classes { column, names }),
                };
            }
        }
        Ok(Target::Numbers { columns: targets.iter().map(|column| column.name.clone()).collect(), ranges })
    }
}

/// The named columns, each once.
fn pick<'a>(data_set: &'a DataSet, names: &[String]) -> Result<Vec<&'a Column>, LearnError> {
    let mut columns = Vec::new();
    for name in names {
        let column = data_set.pick(name)?;
        if !among(column, &columns) {
            columns.push(column);
        }
    }
    Ok(columns)
}

fn among(column: &Column, columns: &[&Column]) -> bool {
    columns.iter().any(|other| other.name == column.name)
}

fn has_gap(data_set: &DataSet, name: &str) -> bool {
    data_set.find(name).is_some_and(|column| column.values.has_gaps())
}

fn holds_names(column: &Column, categories: &[&Column]) -> Result<bool, LearnError> {
    Ok(among(column, categories) || matches!(column.settled()?, Values::Text(_)))
}

/// Why nobody would want this column as an input, unless they say so.
fn why_useless(column: &Column, rows: usize) -> Option<Note> {
    if (0..rows).all(|row| column.values.is_missing(row)) {
        return Some("it is empty".into());
    } else if matches!(column.name.as_str(), "" | "Unnamed: 0" | "__index_level_0__") {
        return Some("it is a row index".into());
    }
    let Values::Text(cells) = column.settled().ok()? else { return None };
    let different = cells.iter().collect::<BTreeSet<_>>().len();
    (different > 10 && different > rows / 2)
        .then(|| Note::new("most rows have a text of their own", Remedy::Categories))
}

/// The different cells of these rows: numbers in their order, other text by the alphabet.
fn names(values: &Values, rows: &[usize]) -> Vec<String> {
    let different: BTreeSet<_> = rows.iter().filter_map(|&row| values.label(row)).collect();
    let mut names: Vec<String> = different.into_iter().map(String::from).collect();
    let number = |name: &String| name.parse().unwrap_or(f64::INFINITY);
    names.sort_by(|a, b| number(a).total_cmp(&number(b)));
    names
}

/// The least and greatest number in these rows, unless they are the same.
fn range(values: &Values, rows: &[usize]) -> Option<Range> {
    let numbers = || rows.iter().filter_map(|&row| values.number(row));
    Some(Range { min: numbers().reduce(f64::min)?, max: numbers().reduce(f64::max)? })
        .filter(|range| range.radius() > 0.0)
}
