//! Working out a file's delimiter, and where its title, header and data are.

use std::collections::HashSet;

use makool_work::{Note, Remedy};

use super::Dialect;
use super::number::{is_missing, is_number};
use super::records::{Delimiter, Record, Records};

/// The records from which the layout is judged.
const SAMPLE: usize = 200;

/// The delimiter that gives the most rows of one width and the most numbers.
pub fn guess_delimiter(text: &str, skip: usize) -> Delimiter {
    let top = &text
        [..text.split_inclusive('\n').take(skip.saturating_add(4 * SAMPLE)).map(str::len).sum::<usize>()];
    let merit = |delimiter: &Delimiter| {
        let sample: Vec<Record> = Records::new(top, *delimiter, skip).iter().take(SAMPLE).collect();
        let width = usual_width(&sample);
        let cells = sample.iter().filter(|record| record.len() == width).flat_map(Record::cells);
        // "1, 2" cut at its space, or "1;2" not cut at all, leaves a delimiter in a cell.
        let worth =
            |cell: &str| if is_number(cell) { 10 } else { 1 + usize::from(!cell.contains([',', ';', '\t'])) };
        (width > 1, 1000 * cells.map(worth).sum::<usize>() / (width * sample.len()).max(1))
    };
    // Of equals, the last wins.
    let candidates = [
        Delimiter::Spaces,
        Delimiter::Mark(b'|'),
        Delimiter::Mark(b','),
        Delimiter::Mark(b';'),
        Delimiter::Mark(b'\t'),
    ];
    let best = candidates.into_iter().max_by_key(merit);
    best.filter(|best| merit(best).0).unwrap_or(Delimiter::Mark(b','))
}

/// The most common number of cells; of equals, that of the later records.
fn usual_width(sample: &[Record]) -> usize {
    let widths = || sample.iter().map(Record::len);
    widths().max_by_key(|&width| widths().filter(|&other| other == width).count()).unwrap_or(0)
}

/// The top of a file.
pub struct FileLayout {
    /// One for each column; numbers from 1 if there is no header.
    pub names: Vec<String>,
    /// The index of the first record of data.
    pub data_from: usize,
    /// Says so if there seems to be no header.
    pub doubtful_header: Option<Note>,
}

impl FileLayout {
    pub fn find(records: &Records, dialect: &Dialect, notes: &mut Vec<Note>) -> Result<FileLayout, String> {
        let sample: Vec<Record> = records.iter().take(SAMPLE).collect();
        let width = usual_width(&sample);
        let first_full = sample.iter().position(|record| as_header(record, width).is_some());
        let first_data = first_data(&sample, width, &dialect.missing);
        let header = match (dialect.header, first_data) {
            _ if sample.is_empty() => return Err("it has no rows of data".into()),
            (Some(false), _) => None,
            (Some(true), _) | (None, None) => first_full,
            (None, Some(data)) if is_counting(&sample[data]) => Some(data),
            (None, Some(data)) => best_header(&sample[..data], width),
        };
        let data_from = match (header, dialect.header) {
            (Some(header), None)
                if first_data == Some(header + 2) && !sample[header + 1].cells().any(is_number) =>
            {
                let units = sample[header + 1].line;
                notes.push(Note::new(format!("line {units} is taken for units"), Remedy::UnitsAsData));
                header + 2
            }
            (Some(header), _) => header + 1,
            (None, Some(false)) if dialect.skip > 0 => 0,
            (None, _) => first_data.or(first_full).unwrap_or(0),
        };
        if let Some(last) = header.unwrap_or(data_from).checked_sub(1) {
            notes.push(format!("the text down to line {} is taken for a title", sample[last].line).into());
        }
        let names = header.and_then(|header| as_header(&sample[header], width));
        let doubtful_header = (names.is_none() && dialect.header.is_none()).then(|| {
            Note::new(
                format!("there seems to be no header, so columns go by number, 1 to {width}"),
                Remedy::Header,
            )
        });
        let names = names.unwrap_or_else(|| (1..=width).map(|number| number.to_string()).collect());
        Ok(FileLayout { names, data_from, doubtful_header })
    }
}

/// The first record that has numbers where most records have them. `None` if they have none.
fn first_data(sample: &[Record], width: usize, missing: &[String]) -> Option<usize> {
    let full = || sample.iter().filter(|record| record.len() == width);
    let mut numbers = vec![0; width];
    full().for_each(|record| {
        record.cells().zip(&mut numbers).for_each(|(cell, count)| *count += usize::from(is_number(cell)))
    });
    let needed = full().count();
    sample.iter().position(|record| {
        let expected = record.cells().zip(&numbers).filter(|pair| 2 * pair.1 >= needed).map(|pair| pair.0);
        let (numeric, other): (Vec<&str>, Vec<&str>) = expected.partition(|cell| is_number(cell));
        let words = other.iter().filter(|cell| !is_missing(cell, true, missing)).count();
        let unknown =
            words == 0 && other.iter().any(|cell| !cell.is_empty() && is_missing(cell, false, missing));
        record.len() == width && (numeric.len() > words || unknown)
    })
}

/// Whether the record is 0, 1, 2 and so on, as pandas heads columns that have no names.
fn is_counting(record: &Record) -> bool {
    let cells: Vec<&str> = record.cells().skip_while(|cell| cell.is_empty()).collect();
    cells.len() > 2 && cells.iter().enumerate().all(|(place, cell)| *cell == place.to_string())
}

/// Of the records above the data, the last whose cells all differ, as names do.
fn best_header(above: &[Record], width: usize) -> Option<usize> {
    let merit = |(place, record)| {
        let names = as_header(record, width)?;
        Some((
            record.len() == width,
            names.iter().filter(|name| !name.is_empty()).collect::<HashSet<_>>().len(),
            place,
        ))
    };
    above.iter().enumerate().filter_map(merit).max().map(|best| best.2)
}

/// The record's cells as names, if it could be the header of that many columns.
fn as_header(record: &Record, width: usize) -> Option<Vec<String>> {
    let mut names: Vec<String> = record.cells().map(String::from).collect();
    // NumPy starts its header with "# ".
    if names[0] == "#" && names.len() > width {
        names.remove(0);
    } else if let Some(name) = names[0].strip_prefix("# ") {
        names[0] = name.into();
    }
    while names.len() > width && names.pop_if(|name| name.is_empty()).is_some() {}
    let filled = names.iter().filter(|name| !name.is_empty()).count();
    // R gives its column of row names no header.
    if names.len() + 1 == width && filled > 1 {
        names.insert(0, String::new());
    }
    (names.len() == width && (2 * filled > width || width == 2 && names[0].is_empty())).then_some(names)
}
