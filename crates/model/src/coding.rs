//! How the cells of a data set become a model's inputs and targets.

use std::collections::HashMap;

use makool_data::{DataError, DataSet, Values};
use serde::{Deserialize, Serialize};

use crate::{Active, Samples};

/// The values that are scaled to -1 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    /// Becomes -1.
    pub min: f64,
    /// Becomes 1.
    pub max: f64,
}

impl Range {
    /// Scales nothing.
    pub const UNIT: Range = Range { min: -1.0, max: 1.0 };
    /// The range of a class's output: 1 in its own rows, 0 in the others.
    pub const MEMBERSHIP: Range = Range { min: 0.0, max: 1.0 };

    /// The value that becomes 0.
    pub fn middle(self) -> f64 {
        self.min / 2.0 + self.max / 2.0
    }

    /// Half the width.
    pub fn radius(self) -> f64 {
        self.max / 2.0 - self.min / 2.0
    }

    /// From the data set's units to the model's.
    pub fn scale(self, value: f64) -> f64 {
        (value - self.middle()) / self.radius()
    }

    /// From the model's units to the data set's.
    pub fn unscale(self, value: f64) -> f64 {
        value * self.radius() + self.middle()
    }
}

/// How one column is fed to a model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum InputKind {
    /// One scaled input.
    Number(Range),
    /// One-hot, with an input for each count from 0. Larger counts share the last.
    Count {
        /// The number of inputs.
        levels: u32,
    },
    /// One-hot, with an input for each name.
    Category {
        /// In the order of their inputs.
        names: Vec<String>,
    },
    /// Not used: it had one value in all training rows.
    Constant,
}

/// A column that a model reads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// Its name in the data set.
    pub name: String,
    /// How it is fed.
    #[serde(flatten)]
    pub kind: InputKind,
}

impl Input {
    /// The number of inputs, if the column is one-hot.
    pub fn levels(&self) -> Option<usize> {
        match &self.kind {
            InputKind::Count { levels } => Some(*levels as usize),
            InputKind::Category { names } => Some(names.len()),
            InputKind::Number(_) | InputKind::Constant => None,
        }
    }

    /// The scaling, if the column is a plain number.
    pub fn range(&self) -> Option<Range> {
        if let InputKind::Number(range) = self.kind { Some(range) } else { None }
    }

    /// For each of `rows` the scaled number or the level; NaN for a cell that gives neither.
    fn read(&self, data_set: &DataSet, rows: &[usize]) -> Result<Vec<f64>, DataError> {
        let numbers = |code: &dyn Fn(f64) -> f64| {
            let values = data_set.column(&self.name)?.numeric()?;
            Ok(rows.iter().map(|&row| values.number(row).map_or(f64::NAN, code)).collect())
        };
        match &self.kind {
            InputKind::Number(range) => numbers(&|value| range.scale(value)),
            InputKind::Count { levels } => numbers(&|value| value.round().clamp(0.0, f64::from(levels - 1))),
            InputKind::Category { names } => Ok(places(names, &data_set.column(&self.name)?.values, rows)),
            InputKind::Constant => Ok(vec![0.0; rows.len()]),
        }
    }
}

/// For each of `rows`, where its cell stands among `names`, or NaN.
fn places(names: &[String], values: &Values, rows: &[usize]) -> Vec<f64> {
    let place: HashMap<&str, f64> = names.iter().map(String::as_str).zip((0..).map(f64::from)).collect();
    let find = |row| place.get(values.label(row)?.as_ref()).copied();
    rows.iter().map(|&row| find(row).unwrap_or(f64::NAN)).collect()
}

/// What a model predicts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Target {
    /// One output for each column.
    Numbers {
        /// The columns.
        columns: Vec<String>,
        /// The scaling of each.
        ranges: Vec<Range>,
    },
    /// One output for each class.
    Classes {
        /// The column that names each row's class.
        column: String,
        /// In the order of their outputs.
        names: Vec<String>,
    },
}

impl Target {
    /// The data set's columns that hold the truth.
    pub fn columns(&self) -> &[String] {
        match self {
            Target::Numbers { columns, .. } => columns,
            Target::Classes { column, .. } => std::slice::from_ref(column),
        }
    }

    /// The name of each output.
    pub fn outputs(&self) -> &[String] {
        match self {
            Target::Numbers { columns, .. } => columns,
            Target::Classes { names, .. } => names,
        }
    }

    /// The scaling of each output.
    pub fn ranges(&self) -> Vec<Range> {
        match self {
            Target::Numbers { ranges, .. } => ranges.clone(),
            Target::Classes { names, .. } => vec![Range::MEMBERSHIP; names.len()],
        }
    }

    /// For each output and each of `rows` the truth in the data set's units; NaN where there is none.
    pub fn truths(&self, data_set: &DataSet, rows: &[usize]) -> Result<Vec<Vec<f64>>, DataError> {
        match self {
            Target::Numbers { columns, .. } => {
                let read = |values: &Values| {
                    rows.iter().map(|&row| values.number(row).unwrap_or(f64::NAN)).collect()
                };
                columns.iter().map(|name| Ok(read(data_set.column(name)?.numeric()?))).collect()
            }
            Target::Classes { column, names } => {
                let places = places(names, &data_set.column(column)?.values, rows);
                let member = |class: usize, place: f64| {
                    if place.is_nan() { place } else { (place == class as f64).into() }
                };
                Ok((0..names.len())
                    .map(|class| places.iter().map(|&place| member(class, place)).collect())
                    .collect())
            }
        }
    }
}

/// A model's columns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coding {
    /// In the order of the data set that it was fitted to.
    pub inputs: Vec<Input>,
    /// What it predicts.
    pub target: Target,
}

impl Coding {
    /// The rows that are coded at a time, so that no column of a large data set is copied whole.
    pub const CHUNK_ROWS: usize = 1 << 12;

    /// The columns of its inputs and of its target.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.inputs.iter().map(|input| &input.name).chain(self.target.columns()).map(String::as_str)
    }

    /// The inputs of all one-hot columns together.
    pub fn one_hot_inputs(&self) -> usize {
        self.inputs.iter().filter_map(Input::levels).sum()
    }

    /// The inputs of the model itself: the one-hot ones, then the plain numbers.
    pub fn width(&self) -> usize {
        self.one_hot_inputs() + self.inputs.iter().filter_map(Input::range).count()
    }

    /// The rows in which every input is a number or a known category.
    pub fn readable_rows(&self, data_set: &DataSet) -> Result<Vec<usize>, DataError> {
        let mut readable = Vec::new();
        for first in (0..data_set.rows().max(1)).step_by(Coding::CHUNK_ROWS) {
            let mut rows: Vec<usize> = (first..data_set.rows().min(first + Coding::CHUNK_ROWS)).collect();
            for input in &self.inputs {
                let mut cells = input.read(data_set, &rows)?.into_iter();
                rows.retain(|_| cells.next().is_some_and(f64::is_finite));
            }
            readable.extend(rows);
        }
        Ok(readable)
    }

    /// The inputs of `rows`, which must be readable.
    pub fn encode_inputs(&self, data_set: &DataSet, rows: &[usize]) -> Result<Samples, DataError> {
        let one_hot: Vec<&Input> = self.inputs.iter().filter(|input| input.levels().is_some()).collect();
        let levels: Vec<usize> = self.inputs.iter().filter_map(Input::levels).collect();
        let plain: Vec<&Input> = self.inputs.iter().filter(|input| input.range().is_some()).collect();
        let mut active = Active::new(rows.len(), &levels);
        let mut numbers = vec![0.0; rows.len() * plain.len()];
        for (done, chunk) in (0..).step_by(Coding::CHUNK_ROWS).zip(rows.chunks(Coding::CHUNK_ROWS)) {
            let mut first = 0;
            for (place, input) in one_hot.iter().enumerate() {
                for (row, level) in (done..).zip(input.read(data_set, chunk)?) {
                    active.set(row * one_hot.len() + place, first, level as u32);
                }
                first += levels[place] as u32;
            }
            for (place, input) in plain.iter().enumerate() {
                interleave(
                    &mut numbers[done * plain.len()..],
                    place,
                    plain.len(),
                    input.read(data_set, chunk)?,
                );
            }
        }
        Ok(Samples {
            rows: rows.len(),
            one_hot_inputs: self.one_hot_inputs(),
            active,
            numbers,
            targets: Vec::new(),
        })
    }

    /// The inputs and targets of `rows`, which must be complete.
    pub fn encode(&self, data_set: &DataSet, rows: &[usize]) -> Result<Samples, DataError> {
        let ranges = self.target.ranges();
        let mut targets = vec![0.0; rows.len() * ranges.len()];
        let shares = targets.chunks_mut(Coding::CHUNK_ROWS * ranges.len());
        for (targets, chunk) in shares.zip(rows.chunks(Coding::CHUNK_ROWS)) {
            for (place, truths) in self.target.truths(data_set, chunk)?.into_iter().enumerate() {
                interleave(
                    targets,
                    place,
                    ranges.len(),
                    truths.into_iter().map(|truth| ranges[place].scale(truth)),
                );
            }
        }
        Ok(Samples { targets, ..self.encode_inputs(data_set, rows)? })
    }
}

/// Writes one column into a matrix that is stored row by row.
fn interleave<T>(matrix: &mut [T], place: usize, width: usize, column: impl IntoIterator<Item = T>) {
    matrix.chunks_exact_mut(width).zip(column).for_each(|(row, cell)| row[place] = cell);
}
