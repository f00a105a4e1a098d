//! A data set as plain columns.

use makool_work::{Advice, Note, Remedy};
use xxhash_rust::xxh3::Xxh3;

use crate::text::listed;
use crate::{Field, Origin, POSITION, Schema, Values};

/// A data set that lacks what is asked of it.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum DataError {
    #[error("the data set has no column {name:?}; its columns are {known}")]
    NoColumn { name: String, known: String },
    #[error("column {name:?} must hold numbers, but row {row} has {cell:?}")]
    NotNumbers { name: String, row: usize, cell: String },
    #[error("{0}")]
    Doubtful(Note),
    #[error("its {what} differ from those of the files before it: {this}, against {before}")]
    Unlike { what: &'static str, this: String, before: String },
}

impl Advice for DataError {
    fn remedy(&self) -> Option<Remedy> {
        if let DataError::Doubtful(note) = self { note.remedy } else { None }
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
    pub doubt: Option<Note>,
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
    pub schema: Option<Schema>,
}

impl DataSet {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.values.len())
    }

    /// What `generate` said of the rows, if it made them.
    pub fn origin(&self) -> Option<&Origin> {
        self.schema.as_ref().map(|schema| &schema.origin)
    }

    /// The cells of a column that Makool itself writes.
    pub fn field<T>(&self, field: Field<T>) -> Result<&Values, DataError> {
        Ok(&self.column(field.name)?.values)
    }

    /// The same, if each is a number or missing.
    pub fn numeric<T>(&self, field: Field<T>) -> Result<&Values, DataError> {
        self.column(field.name)?.numeric()
    }

    /// In a generated data set, what tells whether two rows are about the same thing.
    pub fn subjects(&self) -> Option<&Values> {
        self.schema.as_ref().and(self.field(POSITION).ok())
    }

    /// Makes generated rows as small as fitting allows: small whole numbers take a byte each, and
    /// each position's text gives way to its [digest](Values::digest).
    pub fn compact(&mut self) {
        if self.schema.is_none() {
            return;
        }
        for Column { name, values, .. } in &mut self.columns {
            if name == POSITION.name {
                *values = Values::Integer((0..values.len()).map(|row| values.digest(row)).collect());
            } else {
                values.narrow();
            }
        }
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
        if self.origin() != more.origin() {
            let text = |data_set: &DataSet| data_set.origin().map_or("none".into(), Origin::to_string);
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
