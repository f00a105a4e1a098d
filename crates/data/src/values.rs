//! The cells of one column.

use std::borrow::Cow;

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

/// The cells of one column.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// Whole numbers, none missing.
    Integer(Vec<i64>),
    /// The same in a byte each, as a [compact](crate::DataSet::compact) data set holds them.
    Small(Vec<i8>),
    /// Numbers. One that is not finite counts as missing.
    Real(Vec<f64>),
    /// Text. An empty cell counts as missing.
    Text(Vec<String>),
}

impl Values {
    /// The number of cells.
    #[expect(clippy::len_without_is_empty, reason = "nothing asks for that")]
    pub fn len(&self) -> usize {
        match self {
            Values::Integer(cells) => cells.len(),
            Values::Small(cells) => cells.len(),
            Values::Real(cells) => cells.len(),
            Values::Text(cells) => cells.len(),
        }
    }

    /// The cell as a number, unless it is missing or text.
    #[inline]
    pub fn number(&self, row: usize) -> Option<f64> {
        match self {
            Values::Integer(cells) => Some(cells[row] as f64),
            Values::Small(cells) => Some(cells[row].into()),
            Values::Real(cells) => Some(cells[row]).filter(|cell| cell.is_finite()),
            Values::Text(_) => None,
        }
    }

    /// The cell as text, unless it is missing.
    pub fn label(&self, row: usize) -> Option<Cow<'_, str>> {
        match self {
            Values::Integer(cells) => Some(cells[row].to_string().into()),
            Values::Small(cells) => Some(cells[row].to_string().into()),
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

    /// Whether any cell is missing.
    pub fn has_gaps(&self) -> bool {
        !matches!(self, Values::Integer(_) | Values::Small(_))
            && (0..self.len()).any(|row| self.is_missing(row))
    }

    /// Whether two rows have the same cell.
    pub fn agree(&self, row: usize, other: usize) -> bool {
        match self {
            Values::Integer(cells) => cells[row] == cells[other],
            _ => self.label(row) == self.label(other),
        }
    }

    /// A number that stands for the cell: a whole number itself, and otherwise a hash of its text.
    pub fn digest(&self, row: usize) -> i64 {
        match self {
            Values::Integer(cells) => cells[row],
            _ => xxh3_64(self.label(row).unwrap_or_default().as_bytes()) as i64,
        }
    }

    /// A hash of some columns that does not depend on their file's format.
    pub fn fingerprint<'a>(columns: impl IntoIterator<Item = &'a Values>) -> String {
        let mut hasher = Xxh3::new();
        for values in columns {
            match values {
                Values::Text(cells) => {
                    cells.iter().for_each(|cell| hasher.update(&[cell.as_bytes(), b"\0"].concat()))
                }
                values => values.numbers().for_each(|cell| hasher.update(&(cell + 0.0).to_le_bytes())),
            }
        }
        format!("{:016x}", hasher.digest())
    }

    /// The same for one row of them.
    pub fn row_hash(columns: &[&Values], row: usize) -> u64 {
        columns.iter().fold(0, |hash, values| {
            let cell =
                values.number(row).map_or_else(|| values.digest(row) as u64, |cell| (cell + 0.0).to_bits());
            xxh3_64([hash.to_le_bytes(), cell.to_le_bytes()].as_flattened())
        })
    }

    /// Numbers, as whole ones if all are.
    pub fn of_numbers(cells: Vec<f64>) -> Values {
        let whole = |&cell: &f64| (cell as i64 as f64 == cell && cell.abs() < 1e15).then_some(cell as i64);
        match cells.iter().map(whole).collect() {
            Some(integers) => Values::Integer(integers),
            None => Values::Real(cells),
        }
    }

    /// Holds whole numbers in a byte each, if all of them fit.
    pub(crate) fn narrow(&mut self) {
        if let Values::Integer(cells) = self
            && let Ok(small) = cells.iter().map(|&cell| i8::try_from(cell)).collect()
        {
            *self = Values::Small(small);
        }
    }

    /// Puts a missing cell before each of these rows, which are in order. One may be past the end.
    pub fn insert_missing(&mut self, rows: &[usize]) {
        fn spaced<T: Clone>(mut cells: impl Iterator<Item = T>, rows: &[usize], missing: T) -> Vec<T> {
            let mut all = Vec::new();
            for (inserted, row) in rows.iter().enumerate() {
                all.extend(cells.by_ref().take(row + inserted - all.len()));
                all.push(missing.clone());
            }
            all.extend(cells);
            all
        }
        *self = match &*self {
            _ if rows.is_empty() => return,
            Values::Text(_) => Values::Text(spaced(self.labels(), rows, String::new())),
            _ => Values::Real(spaced(self.numbers(), rows, f64::NAN)),
        };
    }

    /// The cells of these rows, in their order.
    pub fn pick(&self, rows: &[usize]) -> Values {
        fn picked<T: Clone>(cells: &[T], rows: &[usize]) -> Vec<T> {
            rows.iter().map(|&row| cells[row].clone()).collect()
        }
        match self {
            Values::Integer(cells) => Values::Integer(picked(cells, rows)),
            Values::Small(cells) => Values::Small(picked(cells, rows)),
            Values::Real(cells) => Values::Real(picked(cells, rows)),
            Values::Text(cells) => Values::Text(picked(cells, rows)),
        }
    }

    /// Keeps the first `rows` cells.
    pub fn truncate(&mut self, rows: usize) {
        match self {
            Values::Integer(cells) => cells.truncate(rows),
            Values::Small(cells) => cells.truncate(rows),
            Values::Real(cells) => cells.truncate(rows),
            Values::Text(cells) => cells.truncate(rows),
        }
    }

    /// Adds the cells of `more`, in the narrowest type that holds both.
    pub fn append(&mut self, more: Values) {
        match (&mut *self, more) {
            (Values::Integer(cells), Values::Integer(more)) => cells.extend(more),
            (Values::Small(cells), Values::Small(more)) => cells.extend(more),
            (Values::Integer(cells), Values::Small(more)) => cells.extend(more.into_iter().map(i64::from)),
            (Values::Small(cells), Values::Integer(more)) => {
                *self = Values::Integer(cells.iter().map(|&cell| cell.into()).chain(more).collect())
            }
            (Values::Text(cells), Values::Text(more)) => cells.extend(more),
            (Values::Text(cells), more) => cells.extend(more.labels()),
            (Values::Real(cells), more @ (Values::Integer(_) | Values::Small(_) | Values::Real(_))) => {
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
