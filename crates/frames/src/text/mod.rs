//! Text data sets as people save them.

mod cells;
mod delimiter;
mod layout;
pub mod number;
mod records;
mod totals;

use std::collections::HashSet;

use makool_data::{Column, Decimal, Delimiter, MOVE, POSITION};
use makool_work::{Note, Remedy};
use rayon::prelude::*;

use crate::{Reader, Table};
use cells::{Cells, Typing};
use layout::{FileLayout, SAMPLE};
use records::Records;

pub use records::{Record, to_text};

/// The delimiter of [`to_text`].
pub const COMMA: Delimiter = Delimiter::Mark(b',');

/// Reads a text. `delimiter` is given for one that [`to_text`] has made.
pub fn read(text: &str, delimiter: Option<Delimiter>, reader: &Reader) -> Result<Table, Note> {
    let dialect = reader.dialect;
    let mut notes = Vec::new();
    let (announced, mut skip) = match text.lines().next().and_then(|line| line.strip_prefix("sep=")) {
        Some(mark) => (mark.parse().ok(), dialect.skip.max(1)),
        None => (None, dialect.skip),
    };
    if let comments @ 1.. = layout::comment_lines(text.lines().skip(skip)) {
        skip += comments;
        notes.push(format!("the comments down to line {skip} are passed over").into());
    }
    let known = delimiter.or(dialect.delimiter).or(announced);
    let delimiter = known.unwrap_or_else(|| delimiter::guess(text, skip, reader));
    let mut records = Records::new(text, delimiter, skip);
    let turned;
    if dialect.transpose == Some(true) {
        turned = transposed(&records)?;
        records = Records::new(&turned, COMMA, 0);
    }

    let sample = records.first(SAMPLE);
    let starts_with_position = sample.first().is_some_and(|first| reader.is_sample(first));
    let header = dialect.header.or(starts_with_position.then_some(false));
    let mut layout = FileLayout::find(&sample, header, reader, &mut notes);
    if starts_with_position {
        layout.names.iter_mut().zip([POSITION, MOVE]).for_each(|(name, field)| *name = field.name.into());
        layout.has_header = true;
    }
    let body = Body::cut(&records, &layout)?;
    // Semicolons are what spreadsheets write where the decimal mark is a comma.
    let favours_point = delimiter != Delimiter::Mark(b';');
    Ok(body.into_table(layout, favours_point, reader, notes))
}

/// The text with its columns as rows. Any title above them is left out.
fn transposed(records: &Records) -> Result<String, Note> {
    let all = records.first(usize::MAX);
    let width = layout::usual_width(&all[..all.len().min(SAMPLE)]);
    let rows: Vec<&Record> = all.iter().skip_while(|record| 2 * record.len() <= width).collect();
    rows.iter().try_for_each(|record| check_width(record, width))?;
    let mut cells: Vec<_> = rows.iter().map(|record| record.cells()).collect();
    Ok(to_text((0..width).map(|_| cells.iter_mut().flat_map(Iterator::next).collect::<Vec<_>>())))
}

fn check_width(record: &Record, width: usize) -> Result<(), Note> {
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

/// The rows of data, still as text.
struct Body {
    cells: Vec<Cells>,
    /// The line of each row.
    lines: Vec<usize>,
    /// As [`Table::gaps`].
    gaps: Vec<usize>,
}

impl Body {
    fn cut(records: &Records, layout: &FileLayout) -> Result<Body, Note> {
        let width = layout.names.len();
        let mut body = Body { cells: vec![Cells::default(); width], lines: Vec::new(), gaps: Vec::new() };
        records.visit(|record| {
            let row = body.lines.len();
            if record.line < layout.first_line {
                return Ok(());
            } else if width == 1 && row > 0 {
                // In a table of one column, an empty line is an empty cell.
                body.gaps.extend(std::iter::repeat_n(row, record.empty_lines));
            }
            if record.is_blank() {
                body.gaps.extend((record.len() >= width).then_some(row));
                return Ok(());
            }
            check_width(record, width)?;
            body.cells.iter_mut().zip(record.cells()).for_each(|(column, cell)| column.push(cell));
            body.lines.push(record.line);
            Ok::<_, Note>(())
        })?;
        // Spreadsheets leave rows of delimiters below the data.
        body.gaps.retain(|&row| row < body.lines.len() || width == 1);
        Ok(body)
    }

    fn into_table(
        mut self,
        layout: FileLayout,
        favours_point: bool,
        reader: &Reader,
        mut notes: Vec<Note>,
    ) -> Table {
        let named = layout
            .names
            .into_iter()
            .zip(self.cells)
            .filter(|(name, cells)| !(name.is_empty() && cells.is_blank()));
        let (names, mut cells): (Vec<String>, Vec<Cells>) = named.unzip();
        let names = distinct(names);

        let marks: Vec<Option<Decimal>> = cells.par_iter().map(Cells::mark).collect();
        let mut found = marks.iter().flatten().copied();
        let in_file = found.next().filter(|&first| found.all(|mark| mark == first));
        let decimal = reader.dialect.decimal.or(in_file).or(reader.usual_decimal());
        let missing = &reader.missing();
        loop {
            let typing = Typing {
                lines: &self.lines,
                missing,
                favours_point,
                is_first_release: reader.is_first_release(),
            };
            let typed = |place: usize| {
                typing.column(
                    &names[place],
                    &cells[place],
                    reader.dialect.decimal.or(marks[place]).or(decimal),
                )
            };
            let columns: Vec<Column> = (0..names.len()).into_par_iter().map(typed).collect();
            if reader.is_first_release() || !totals::ends_in_totals(&cells, &columns, self.lines.len()) {
                return Table { columns, has_header: layout.has_header, decimal, gaps: self.gaps, notes };
            }
            cells.iter_mut().for_each(Cells::pop);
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
