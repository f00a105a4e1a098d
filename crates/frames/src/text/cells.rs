//! One column of text, and the decision what it holds. Every cell has a say in that.

use makool_data::{Column, Values};
use makool_work::{Note, Remedy};

use super::Dialect;
use super::number::{Decimal, is_missing};

/// The cells of one column, end to end.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    text: String,
    ends: Vec<usize>,
}

impl Cells {
    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len());
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    fn iter(&self) -> impl Iterator<Item = &str> {
        self.ends.iter().scan(0, |start, &end| Some(&self.text[std::mem::replace(start, end)..end]))
    }

    /// How many cells are numbers only with a decimal point, and how many only with a comma.
    pub fn marks(&self) -> [usize; 2] {
        let mut counts = [0; 2];
        for cell in self.iter().filter(|cell| cell.contains(['.', ','])) {
            let [point, comma] = Decimal::BOTH.map(|decimal| decimal.parse(cell).is_some());
            counts[usize::from(comma)] += usize::from(point != comma);
        }
        counts
    }

    /// `lines` has each cell's line, and `in_file` the [`Cells::marks`] of all columns together.
    pub fn into_column(
        self,
        name: String,
        lines: &[usize],
        in_file: [usize; 2],
        dialect: &Dialect,
    ) -> Column {
        let known = |cell: &str| !is_missing(cell, true, &dialect.missing);
        if let Some(integers) = self.iter().map(|cell| cell.parse().ok().filter(|_| known(cell))).collect() {
            return Column::new(name, Values::Integer(integers));
        }
        let decimal = dialect.decimal.or(match (self.marks(), in_file) {
            ([0, 0], [0, (1..)]) => Some(Decimal::Comma),
            ([0, 0], [(1..), 0]) => Some(Decimal::Point),
            ([0, 0], _) => None,
            ([points, commas], _) => Some(if commas > points { Decimal::Comma } else { Decimal::Point }),
        });
        let parse =
            |cell| if known(cell) { decimal.unwrap_or(Decimal::Point).parse(cell) } else { Some(f64::NAN) };
        let numbers: Vec<Option<f64>> = self.iter().map(parse).collect();
        let place = |row: usize| {
            format!("line {}, column {name:?}: {:?}", lines[row], self.iter().nth(row).unwrap_or_default())
        };

        let Some(odd) = numbers.iter().position(Option::is_none) else {
            let unclear = self.iter().position(|cell| decimal.is_none() && cell.contains(','));
            let doubt = unclear.map(|row| {
                Note::new(format!("{} may have decimals or thousands", place(row)), Remedy::Decimal)
            });
            return Column { name, values: Values::Real(numbers.into_iter().flatten().collect()), doubt };
        };
        let words = numbers.iter().filter(|number| number.is_none()).count();
        let doubt = (numbers.iter().flatten().filter(|number| !number.is_nan()).count() > words).then(|| {
            Note::new(
                format!("{} is not a number, though most of the column is", place(odd)),
                Remedy::StrayWord,
            )
        });
        let label =
            |cell: &str| if is_missing(cell, false, &dialect.missing) { String::new() } else { cell.into() };
        Column { name, values: Values::Text(self.iter().map(label).collect()), doubt }
    }
}
