//! What a model predicts, and where a data set holds the truth.

use makool_data::{Column, DataError, DataSet, Values};
use serde::{Deserialize, Serialize};

use super::Range;
use super::places::places;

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
        /// The column that names each row's class, or for one-hot columns what they are called together.
        column: String,
        /// In the order of their outputs.
        names: Vec<String>,
        /// Whether each class is a column of its own, with 1 in its rows and 0 in the others.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        one_hot: bool,
    },
}

impl Target {
    /// The data set's columns that hold the truth.
    pub fn columns(&self) -> &[String] {
        match self {
            Target::Numbers { columns, .. } | Target::Classes { names: columns, one_hot: true, .. } => {
                columns
            }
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

    /// The cells that it reads of one of its columns.
    pub(super) fn cells<'a>(&self, column: &'a Column) -> &'a Values {
        if let Target::Classes { .. } = self { column.as_names() } else { &column.values }
    }

    /// For each output and each of `rows` the truth in the data set's units; NaN where there is none.
    pub fn truths(&self, data_set: &DataSet, rows: &[usize]) -> Result<Vec<Vec<f64>>, DataError> {
        if let Target::Classes { column, names, one_hot: false } = self {
            let places = places(names, self.cells(data_set.column(column)?), rows);
            let member = |class: usize, place: f64| {
                if place.is_nan() { place } else { (place == class as f64).into() }
            };
            let members = |class| places.iter().map(|&place| member(class, place)).collect();
            return Ok((0..names.len()).map(members).collect());
        }
        let read = |values: &Values| rows.iter().map(|&row| values.number(row).unwrap_or(f64::NAN)).collect();
        self.columns().iter().map(|name| Ok(read(data_set.column(name)?.numeric()?))).collect()
    }
}
