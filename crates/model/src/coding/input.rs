//! How one column is fed to a model.

use makool_data::{Column, DataError, Values};
use serde::{Deserialize, Serialize};

use super::Range;
use super::places::places;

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
        /// In the order of their inputs. The empty name, if it is there, stands for a missing cell.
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
    /// For a number that may be missing: what stands in for it. The model then has one more input,
    /// a *flag*, which is 1 where the number is known and -1 where it is not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fill: Option<f64>,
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

    /// What it takes for a missing cell, if anything: a number, or the place of a category.
    pub fn stand_in(&self) -> Option<f64> {
        match &self.kind {
            InputKind::Constant => Some(0.0),
            InputKind::Category { names } => {
                names.iter().position(String::is_empty).map(|place| place as f64)
            }
            InputKind::Number(_) | InputKind::Count { .. } => self.fill,
        }
    }

    /// The cells that it reads of its column.
    pub(super) fn cells<'a>(&self, column: &'a Column) -> &'a Values {
        if let InputKind::Category { .. } = self.kind { column.as_names() } else { &column.values }
    }

    /// For each of `rows` the scaled number or the level; NaN for a cell that gives neither.
    pub(super) fn read(&self, column: &Column, rows: &[usize]) -> Result<Vec<f64>, DataError> {
        let numbers = |code: &dyn Fn(f64) -> f64| {
            let values = column.numeric()?;
            Ok(rows.iter().map(|&row| values.number(row).or(self.fill).map_or(f64::NAN, code)).collect())
        };
        match &self.kind {
            InputKind::Number(range) => numbers(&|value| range.scale(value)),
            InputKind::Count { levels } => numbers(&|value| value.round().clamp(0.0, f64::from(levels - 1))),
            InputKind::Category { names } => Ok(places(names, self.cells(column), rows)),
            InputKind::Constant => Ok(vec![0.0; rows.len()]),
        }
    }
}
