//! The rows below a header, from records to typed columns.

use std::collections::HashSet;

use makool_data::{Column, Decimal, Values};
use makool_work::{Note, Remedy};
use rayon::prelude::*;

use super::cells::{Cells, Typing};
use super::layout::FileLayout;
use super::number::mark_of;
use super::records::{Record, Records};
use super::totals;
use crate::missing::Missing;
use crate::{Reader, Table};

pub fn check_width(record: &Record, width: usize) -> Result<(), Note> {
    let cells = record.len();
    if cells == width || cells > width && record.cells().skip(width).all(str::is_empty) {
        return Ok(());
    }
    let line = record.line;
    let ragged = format!(
        "line {line} has {cells} cells, but the data set has {width} columns; the file is cut off or ragged"
    );
    Err(Note::new(ragged, Remedy::Layout))
}

/// One column's cells so far.
enum Gathered {
    Text(Cells),
    /// Numbers with a decimal point leave nothing to decide, so their text need not be kept.
    Decimals(Vec<f64>),
}

impl Gathered {
    /// Says whether the cell fits.
    fn push(&mut self, cell: &str, missing: &Missing) -> bool {
        match self {
            Gathered::Text(cells) => cells.push(cell),
            Gathered::Decimals(numbers) => match fast_float2::parse(cell) {
                Ok(number) => numbers.push(number),
                Err(_) if missing.among_numbers(cell) => numbers.push(f64::NAN),
                Err(_) => return false,
            },
        }
        true
    }

    fn mark(&self) -> Option<Decimal> {
        match self {
            Gathered::Text(cells) => cells.mark(),
            Gathered::Decimals(_) => Some(Decimal::Point),
        }
    }

    /// Takes back what it gave for `column`, but for the last cell.
    fn shorten(&mut self, column: Column) {
        match (self, column.values) {
            (Gathered::Text(cells), _) => cells.pop(),
            (Gathered::Decimals(numbers), values) => {
                numbers.extend(values.numbers());
                numbers.pop();
            }
        }
    }
}

/// Why the cutting of records has ended early.
enum Stop {
    Ragged(Note),
    /// A column that began with decimals holds something else too.
    NotDecimals,
}

/// The rows of data.
pub struct Body {
    columns: Vec<Gathered>,
    /// The line of each row.
    lines: Vec<usize>,
    /// As [`Table::gaps`].
    gaps: Vec<usize>,
}

impl Body {
    /// `sample` has the first of the records.
    pub fn cut(
        records: &Records,
        sample: &[Record],
        layout: &FileLayout,
        reader: &Reader,
    ) -> Result<Body, Note> {
        let mut has_decimals = vec![false; layout.names.len()];
        if reader.dialect.decimal != Some(Decimal::Comma)
            && let Some(first) = sample.iter().find(|record| record.line >= layout.first_line)
        {
            for (has, cell) in has_decimals.iter_mut().zip(first.cells()) {
                *has = mark_of(cell) == Some(Decimal::Point);
            }
        }
        loop {
            match Body::gather(records, layout.first_line, &has_decimals, &reader.missing()) {
                Ok(body) => return Ok(body),
                Err(Stop::Ragged(note)) => return Err(note),
                Err(Stop::NotDecimals) => has_decimals.fill(false),
            }
        }
    }

    fn gather(
        records: &Records,
        first_line: usize,
        has_decimals: &[bool],
        missing: &Missing,
    ) -> Result<Body, Stop> {
        let width = has_decimals.len();
        let empty =
            |&has: &bool| if has { Gathered::Decimals(Vec::new()) } else { Gathered::Text(Cells::default()) };
        let mut body =
            Body { columns: has_decimals.iter().map(empty).collect(), lines: Vec::new(), gaps: Vec::new() };
        records.visit(|record| {
            let row = body.lines.len();
            if record.line < first_line {
                return Ok(());
            } else if width == 1 && row > 0 {
                // In a table of one column, an empty line is an empty cell.
                body.gaps.extend(std::iter::repeat_n(row, record.empty_lines));
            }
            if record.is_blank() {
                body.gaps.extend((record.len() >= width).then_some(row));
                return Ok(());
            }
            check_width(record, width).map_err(Stop::Ragged)?;
            body.lines.push(record.line);
            let fits =
                body.columns.iter_mut().zip(record.cells()).all(|(column, cell)| column.push(cell, missing));
            if fits { Ok(()) } else { Err(Stop::NotDecimals) }
        })?;
        // Spreadsheets leave rows of delimiters below the data.
        body.gaps.retain(|&row| row < body.lines.len() || width == 1);
        Ok(body)
    }

    pub fn into_table(
        mut self,
        layout: FileLayout,
        favours_point: bool,
        reader: &Reader,
        mut notes: Vec<Note>,
    ) -> Table {
        let is_blank = |column: &Gathered| matches!(column, Gathered::Text(cells) if cells.is_blank());
        let named = layout.names.into_iter().zip(self.columns);
        let (names, mut gathered): (Vec<String>, Vec<Gathered>) =
            named.filter(|(name, column)| !(name.is_empty() && is_blank(column))).unzip();
        let names = distinct(names);

        let marks: Vec<Option<Decimal>> = gathered.par_iter().map(Gathered::mark).collect();
        let mut found = marks.iter().flatten().copied();
        let in_file = found.next().filter(|&first| found.all(|mark| mark == first));
        let decimal = reader.dialect.decimal.or(in_file).or(reader.usual_decimal());
        let missing = &reader.missing();
        let is_first_release = reader.is_first_release();
        loop {
            let typing = Typing { lines: &self.lines, missing, favours_point, is_first_release };
            let typed = |(place, column): (usize, &mut Gathered)| match column {
                Gathered::Text(cells) => {
                    typing.column(&names[place], cells, reader.dialect.decimal.or(marks[place]).or(decimal))
                }
                Gathered::Decimals(numbers) => {
                    Column::new(&names[place], Values::Real(std::mem::take(numbers)))
                }
            };
            let columns: Vec<Column> = gathered.par_iter_mut().enumerate().map(typed).collect();
            if is_first_release || !totals::ends_in_totals(&columns, self.lines.len()) {
                return Table { columns, has_header: layout.has_header, decimal, gaps: self.gaps, notes };
            }
            gathered.iter_mut().zip(columns).for_each(|(gathered, column)| gathered.shorten(column));
            let line = self.lines.pop().unwrap_or_default();
            notes.push(format!("line {line} sums up the rows above it, and is left out").into());
            self.gaps.push(self.lines.len());
            self.gaps.iter_mut().for_each(|gap| *gap = self.lines.len().min(*gap));
        }
    }
}

/// Gives a column's number to a name that is empty or taken. The first may stay empty, as an index's is.
fn distinct(names: Vec<String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let rename = |(number, name): (usize, String)| {
        let mut name = if name.is_empty() && number > 1 { number.to_string() } else { name };
        while !taken.insert(name.clone()) {
            name = format!("{name}_{number}");
        }
        name
    };
    (1..).zip(names).map(rename).collect()
}
