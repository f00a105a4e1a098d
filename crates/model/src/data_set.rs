//! A data set as plain columns.

use std::borrow::Cow;

use xxhash_rust::xxh3::Xxh3;

use crate::Origin;
use crate::text::listed;

/// A data set that lacks what is asked of it.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum DataError {
    #[error("the table has no column {name:?}; its columns are {known}")]
    NoColumn { name: String, known: String },
    #[error("column {name:?} must hold numbers, but row {row} has {cell:?}")]
    NotNumbers { name: String, row: usize, cell: String },
    #[error("{0}")]
    Doubtful(String),
    #[error("its {what} differ from those of the files before it: {this}, against {before}")]
    Unlike { what: &'static str, this: String, before: String },
}

/// The cells of one column.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// Whole numbers, none missing.
    Integer(Vec<i64>),
    /// Numbers. One that is not finite counts as missing.
    Real(Vec<f64>),
    /// Text. An empty cell counts as missing.
    Text(Vec<String>),
}

impl Values {
    fn len(&self) -> usize {
        match self {
            Values::Integer(cells) => cells.len(),
            Values::Real(cells) => cells.len(),
            Values::Text(cells) => cells.len(),
        }
    }

    /// The cell as a number, unless it is missing or text.
    pub fn number(&self, row: usize) -> Option<f64> {
        match self {
            Values::Integer(cells) => Some(cells[row] as f64),
            Values::Real(cells) => Some(cells[row]).filter(|cell| cell.is_finite()),
            Values::Text(_) => None,
        }
    }

    /// The cell as text, unless it is missing.
    pub fn label(&self, row: usize) -> Option<Cow<'_, str>> {
        match self {
            Values::Integer(cells) => Some(cells[row].to_string().into()),
            Values::Real(_) => self.number(row).map(|cell| cell.to_string().into()),
            Values::Text(cells) => Some(cells[row].as_str().into()).filter(|_| !cells[row].is_empty()),
        }
    }

    /// Whether the cell is missing.
    pub fn is_missing(&self, row: usize) -> bool {
        match self {
            Values::Text(cells) => cells[row].is_empty(),
            _ => self.number(row).is_none(),
        }
    }

    /// Keeps the first `rows` cells.
    pub fn truncate(&mut self, rows: usize) {
        match self {
            Values::Integer(cells) => cells.truncate(rows),
            Values::Real(cells) => cells.truncate(rows),
            Values::Text(cells) => cells.truncate(rows),
        }
    }

    /// Adds the cells of `more`, in the narrowest type that holds both.
    pub fn append(&mut self, more: Values) {
        match (&mut *self, more) {
            (Values::Integer(cells), Values::Integer(more)) => cells.extend(more),
            (Values::Text(cells), Values::Text(more)) => cells.extend(more),
            (Values::Text(cells), more) => cells.extend(more.labels()),
            (Values::Real(cells), more @ (Values::Integer(_) | Values::Real(_))) => {
                cells.extend(more.numbers())
            }
            (own, more @ Values::Text(_)) => *own = Values::Text(own.labels().chain(more.labels()).collect()),
            (own, more) => *own = Values::Real(own.numbers().chain(more.numbers()).collect()),
        }
    }

    /// Every cell as a number, NaN where there is none.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        (0..self.len()).map(|row| self.number(row).unwrap_or(f64::NAN))
    }

    /// Every cell as text, empty where it is missing.
    pub fn labels(&self) -> impl Iterator<Item = String> {
        (0..self.len()).map(|row| self.label(row).unwrap_or_default().into_owned())
    }
}

/// A named column.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Its header, or its number from 1 in a file that has none.
    pub name: String,
    /// Its cells.
    pub values: Values,
    /// Why it cannot be read as numbers without the user's word. Matters only if it is used.
    pub doubt: Option<String>,
}

impl Column {
    /// A column that is what it seems.
    pub fn new(name: impl Into<String>, values: Values) -> Column {
        Column { name: name.into(), values, doubt: None }
    }

    /// Fails if the column is in doubt.
    pub fn settled(&self) -> Result<&Values, DataError> {
        self.doubt.clone().map_or(Ok(&self.values), |doubt| Err(DataError::Doubtful(doubt)))
    }

    /// Fails unless every cell is a number or missing.
    pub fn numeric(&self) -> Result<&Values, DataError> {
        if let Values::Text(cells) = self.settled()?
            && let Some(row) = cells.iter().position(|cell| !cell.is_empty())
        {
            return Err(DataError::NotNumbers {
                name: self.name.clone(),
                row: row + 1,
                cell: cells[row].clone(),
            });
        }
        Ok(&self.values)
    }
}

/// Columns of one length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataSet {
    /// From left to right.
    pub columns: Vec<Column>,
    /// Present in a data set that Makool generated.
    pub origin: Option<Origin>,
}

impl DataSet {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.values.len())
    }

    /// The names of the columns.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    /// The column of that name, or else of that name in other letter case.
    pub fn find(&self, name: &str) -> Option<&Column> {
        let folded = name.trim().to_lowercase();
        let exact = self.columns.iter().find(|column| column.name == name);
        exact.or_else(|| self.columns.iter().find(|column| column.name.trim().to_lowercase() == folded))
    }

    /// As [`DataSet::find`], with an error that lists the columns.
    pub fn column(&self, name: &str) -> Result<&Column, DataError> {
        self.find(name).ok_or_else(|| DataError::NoColumn { name: name.into(), known: listed(self.names()) })
    }

    /// The column that a user means by a name, or else by a number from 1.
    pub fn pick(&self, name: &str) -> Result<&Column, DataError> {
        let numbered = || self.columns.get(name.trim().parse::<usize>().ok()?.checked_sub(1)?);
        self.column(name).or_else(|error| numbered().ok_or(error))
    }

    /// Adds the rows of a data set that has the same columns, in any order.
    pub fn append(&mut self, more: DataSet) -> Result<(), DataError> {
        if self.columns.is_empty() {
            *self = more;
            return Ok(());
        }
        if self.origin != more.origin {
            let text = |data_set: &DataSet| data_set.origin.as_ref().map_or("none".into(), Origin::to_string);
            return Err(DataError::Unlike {
                what: "game, kind or features",
                this: text(&more),
                before: text(self),
            });
        }
        if more.columns.len() != self.columns.len() || self.names().any(|name| more.find(name).is_none()) {
            return Err(DataError::Unlike {
                what: "columns",
                this: listed(more.names()),
                before: listed(self.names()),
            });
        }
        for column in &mut self.columns {
            let other = more.column(&column.name)?.clone();
            column.values.append(other.values);
            column.doubt = column.doubt.take().or(other.doubt);
        }
        Ok(())
    }

    /// A hash of the named columns that does not depend on the file's format.
    pub fn fingerprint<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result<String, DataError> {
        let mut hasher = Xxh3::new();
        for name in names {
            match &self.column(name)?.values {
                Values::Text(cells) => {
                    cells.iter().for_each(|cell| hasher.update(&[cell.as_bytes(), b"\0"].concat()))
                }
                values => values.numbers().for_each(|cell| hasher.update(&(cell + 0.0).to_le_bytes())),
            }
        }
        Ok(format!("{:016x}", hasher.digest()))
    }
}
