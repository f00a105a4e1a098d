//! How the cells of a data set become a model's inputs and targets.

mod faults;
mod input;
mod places;
mod range;
mod target;

pub use input::{Input, InputKind};
use makool_data::{Column, DataError, DataSet, Values};
pub use range::Range;
use serde::{Deserialize, Serialize};
pub use target::Target;

use crate::{Active, Samples};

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

    /// The columns of its inputs.
    pub fn input_names(&self) -> Vec<String> {
        self.inputs.iter().map(|input| input.name.clone()).collect()
    }

    /// Those of them that hold names.
    pub fn categories(&self) -> Vec<String> {
        let categories = self.inputs.iter().filter(|input| matches!(input.kind, InputKind::Category { .. }));
        categories.map(|input| input.name.clone()).collect()
    }

    /// The inputs of all one-hot columns together.
    pub fn one_hot_inputs(&self) -> usize {
        self.inputs.iter().filter_map(Input::levels).sum()
    }

    /// The inputs of the model itself: the one-hot ones, the plain numbers, and the flags of those that are filled in.
    pub fn width(&self) -> usize {
        let flags = self.inputs.iter().filter_map(|input| input.fill).count();
        self.one_hot_inputs() + self.inputs.iter().filter_map(Input::range).count() + flags
    }

    /// Each input with its column in the data set.
    fn bind<'a>(&'a self, data_set: &'a DataSet) -> Result<Vec<(&'a Input, &'a Column)>, DataError> {
        let directory = data_set.directory();
        self.inputs.iter().map(|input| Ok((input, directory.column(&input.name)?))).collect()
    }

    /// The cells that it reads, in the order of [`Coding::columns`].
    pub fn cells<'a>(&'a self, data_set: &'a DataSet) -> Result<Vec<&'a Values>, DataError> {
        let inputs = self.bind(data_set)?.into_iter().map(|(input, column)| Ok(input.cells(column)));
        let targets = self.target.columns().iter().map(|name| Ok(self.target.cells(data_set.column(name)?)));
        inputs.chain(targets).collect()
    }

    /// The rows in which every input is a number or a known category, or can be filled in.
    pub fn readable_rows(&self, data_set: &DataSet) -> Result<Vec<usize>, DataError> {
        let bound = self.bind(data_set)?;
        let mut readable = Vec::new();
        for first in (0..data_set.rows().max(1)).step_by(Coding::CHUNK_ROWS) {
            let mut rows: Vec<usize> = (first..data_set.rows().min(first + Coding::CHUNK_ROWS)).collect();
            for (input, column) in &bound {
                let mut cells = input.read(column, &rows)?.into_iter();
                rows.retain(|_| cells.next().is_some_and(f64::is_finite));
            }
            readable.extend(rows);
        }
        Ok(readable)
    }

    /// For each of `rows`, the inputs whose numbers lie well beyond those of the training rows: by more than a tenth
    /// of their range.
    pub fn outside(&self, data_set: &DataSet, rows: &[usize]) -> Result<Vec<Vec<&str>>, DataError> {
        const LIMIT: f64 = 1.2;
        let mut outside = vec![Vec::new(); rows.len()];
        for input in self.inputs.iter().filter(|input| input.range().is_some()) {
            let scaled = input.read(data_set.column(&input.name)?, rows)?;
            let far = outside.iter_mut().zip(scaled).filter(|(_, scaled)| scaled.abs() > LIMIT);
            far.for_each(|(names, _)| names.push(input.name.as_str()));
        }
        Ok(outside)
    }

    /// The inputs of `rows`, which must be readable.
    pub fn encode_inputs(&self, data_set: &DataSet, rows: &[usize]) -> Result<Samples, DataError> {
        let bound = self.bind(data_set)?;
        let those = |test: fn(&Input) -> bool| bound.iter().filter(move |(input, _)| test(input));
        let levels: Vec<usize> = self.inputs.iter().filter_map(Input::levels).collect();
        let one_hot_inputs = self.one_hot_inputs();
        let width = self.width() - one_hot_inputs;
        let mut active = Active::new(rows.len(), &levels);
        let mut numbers = vec![0.0; rows.len() * width];
        for (done, chunk) in (0..).step_by(Coding::CHUNK_ROWS).zip(rows.chunks(Coding::CHUNK_ROWS)) {
            let mut first = 0;
            for (place, (input, column)) in those(|input| input.levels().is_some()).enumerate() {
                for (row, level) in (done..).zip(input.read(column, chunk)?) {
                    active.set(row * levels.len() + place, first, level as u32);
                }
                first += levels[place] as u32;
            }
            let plain =
                those(|input| input.range().is_some()).map(|(input, column)| input.read(column, chunk));
            let flags = those(|input| input.fill.is_some()).map(|(_, column)| {
                Ok(chunk.iter().map(|&row| if column.values.is_missing(row) { -1.0 } else { 1.0 }).collect())
            });
            for (place, cells) in plain.chain(flags).enumerate() {
                interleave(&mut numbers[done * width..], place, width, cells?);
            }
        }
        Ok(Samples { rows: rows.len(), one_hot_inputs, active, numbers, ..Samples::default() })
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
