//! Text data sets as people save them.

mod body;
mod cells;
mod delimiter;
mod layout;
pub mod number;
mod records;
mod totals;

use makool_data::{Delimiter, MOVE, POSITION};
use makool_work::Note;

use crate::{Reader, Table};
use body::{Body, check_width};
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
    let body = Body::cut(&records, &sample, &layout, reader)?;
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
