//! Columns on their way from Python and to it. Numbers travel as buffers, which NumPy shares.

use makool_data::{Column, DataSet, Schema, Values};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};

/// A column's name, and its cells: a list of texts, or an array of float64.
pub type Incoming<'py> = (String, Bound<'py, PyAny>);
/// A column's name, NumPy's name for its type, and its cells: a list of texts, or the bytes of numbers.
pub type Outgoing<'py> = (String, &'static str, Bound<'py, PyAny>);

pub fn incoming(columns: Vec<Incoming>) -> PyResult<DataSet> {
    let column = |(name, cells): Incoming| {
        let values = match cells.is_instance_of::<PyList>() {
            true => Values::Text(cells.extract()?),
            false => Values::of_numbers(numbers(&cells)?),
        };
        Ok(Column::new(name, values))
    };
    let columns = columns.into_iter().map(column).collect::<PyResult<Vec<Column>>>()?;
    match columns.windows(2).all(|pair| pair[0].values.len() == pair[1].values.len()) {
        true => Ok(DataSet { columns, schema: None }),
        false => Err(crate::refuse("the columns differ in length")),
    }
}

pub fn numbers(array: &Bound<PyAny>) -> PyResult<Vec<f64>> {
    PyBuffer::get(array)?.to_vec(array.py())
}

pub fn bytes<'py>(py: Python<'py>, cells: impl Iterator<Item = [u8; 8]>) -> Bound<'py, PyAny> {
    PyByteArray::new(py, cells.collect::<Vec<_>>().as_flattened()).into_any()
}

/// The columns as a file would have them, with that of the schema.
pub fn outgoing(py: Python<'_>, data_set: DataSet) -> PyResult<Vec<Outgoing<'_>>> {
    let rows = data_set.rows();
    let mut columns = Vec::new();
    for Column { name, values, .. } in data_set.columns {
        columns.push(match values {
            Values::Text(cells) => (name, "str", PyList::new(py, cells)?.into_any()),
            Values::Real(cells) => (name, "float64", bytes(py, cells.into_iter().map(f64::to_ne_bytes))),
            Values::Integer(cells) => (name, "int64", bytes(py, cells.into_iter().map(i64::to_ne_bytes))),
            Values::Small(cells) => {
                (name, "int64", bytes(py, cells.into_iter().map(|cell| i64::from(cell).to_ne_bytes())))
            }
        });
    }
    if let Some(schema) = data_set.schema {
        let cells = PyList::new(py, [schema.to_string()])?.as_sequence().repeat(rows)?;
        columns.push((Schema::COLUMN.into(), "str", cells.into_any()));
    }
    Ok(columns)
}
