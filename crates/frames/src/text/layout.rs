//! Working out where a file's comments, title, header and data are.

use std::collections::HashSet;

use makool_data::Decimal;
use makool_work::{Note, Remedy};

use super::number::{self, is_number, is_unit, split_unit};
use super::records::Record;
use crate::Reader;
use crate::missing::Missing;

/// The records from which the layout is judged.
pub const SAMPLE: usize = 200;

/// How many of the first lines are comments. NumPy writes its header as one, so the last is not
/// counted unless it reads like `# rows: 20`.
pub fn comment_lines<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let is_comment = |line: &&str| {
        line.strip_prefix(['#', '%']).is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '#', '%']))
    };
    let comments: Vec<&str> = lines.take_while(is_comment).collect();
    comments.len() - usize::from(comments.last().is_some_and(|last| !last.contains(": ")))
}

/// The most common number of cells; of equals, that of the later records.
pub fn usual_width(sample: &[Record]) -> usize {
    let widths = || sample.iter().map(Record::len);
    widths().max_by_key(|&width| widths().filter(|&other| other == width).count()).unwrap_or(0)
}

/// The top of a file.
pub struct FileLayout {
    /// One for each column; numbers from 1 if there is no header.
    pub names: Vec<String>,
    /// Whether the names are the file's own.
    pub has_header: bool,
    /// The line on which the data start.
    pub first_line: usize,
}

impl FileLayout {
    /// `sample` has the file's first records, and `header` says what is known about a header.
    pub fn find(
        sample: &[Record],
        header: Option<bool>,
        reader: &Reader,
        notes: &mut Vec<Note>,
    ) -> FileLayout {
        let width = usual_width(sample);
        let first_full = sample.iter().position(|record| as_header(record, width).is_some());
        let first_data = first_data(sample, width, &reader.missing());
        let head = match header {
            Some(false) => None,
            Some(true) => first_full,
            None => guess_header(sample, width, first_data, reader),
        };
        let data_from = match (head, header) {
            (Some(head), None)
                if first_data == Some(head + 2) && heads_numbers(&sample[head + 1], &sample[head + 2]) =>
            {
                let units = sample[head + 1].line;
                notes.push(Note::new(format!("line {units} is taken for units"), Remedy::UnitsAsData));
                head + 2
            }
            (Some(head), _) => head + 1,
            (None, Some(false)) if reader.dialect.skip > 0 => 0,
            (None, _) => first_data.or(first_full).unwrap_or(0),
        };
        if let Some(last) = head.unwrap_or(data_from).checked_sub(1) {
            notes.push(format!("the text down to line {} is taken for a title", sample[last].line).into());
        }
        let names = head.and_then(|head| as_header(&sample[head], width));
        if names.is_none() && header.is_none() && !sample.is_empty() {
            let numbered = format!("there seems to be no header, so columns go by number, 1 to {width}");
            notes.push(Note::new(numbered, Remedy::Header));
        }
        FileLayout {
            has_header: names.is_some(),
            names: names.unwrap_or_else(|| (1..=width).map(|number| number.to_string()).collect()),
            first_line: sample.get(data_from).map_or(usize::MAX, |record| record.line),
        }
    }
}

/// Whether a record has no number, and a word above one of the next record's.
fn heads_numbers(record: &Record, next: &Record) -> bool {
    let mut pairs = record.cells().zip(next.cells());
    !record.cells().any(is_number) && pairs.any(|(own, below)| !own.is_empty() && is_number(below))
}

/// The record that names the columns, if any does.
fn guess_header(
    sample: &[Record],
    width: usize,
    first_data: Option<usize>,
    reader: &Reader,
) -> Option<usize> {
    let mut full = (0..sample.len()).filter(|&place| as_header(&sample[place], width).is_some());
    let first_full = full.clone().next();
    if let Some(expected) = full.find(|&place| reader.is_header(&sample[place])) {
        return Some(expected);
    }
    let Some(data) = first_data else {
        let is_data =
            |first: usize| reader.expects_no_header() || comes_again(&sample[first], &sample[first + 1..]);
        return first_full.filter(|&first| !is_data(first));
    };
    let above = best_header(&sample[..data], width);
    let is_numeric_header = is_counting(&sample[data])
        || above.is_none() && !reader.is_first_release() && is_scale(&sample[data], &sample[data + 1..]);
    if is_numeric_header { Some(data) } else { above }
}

/// Whether half of a record's texts or units come again in their columns, as no names do.
fn comes_again(record: &Record, below: &[Record]) -> bool {
    let unit = |cell| split_unit(cell).map(|(_, unit)| unit);
    let is_like = |own: &str, other: &str| own == other && !own.is_empty();
    let mut again = vec![false; record.len()];
    // Files that were joined repeat their whole header.
    for other in below.iter().filter(|other| record.len() == 1 || !other.cells().eq(record.cells())) {
        for (again, (own, other)) in again.iter_mut().zip(record.cells().zip(other.cells())) {
            *again |= is_like(own, other) || unit(own).is_some() && unit(own) == unit(other);
        }
    }
    2 * again.iter().filter(|&&again| again).count() >= record.len()
}

/// Whether a record's numbers name its columns, as wavelengths or years do. They must be in order,
/// and either evenly spaced where the next record's are not, or beside a word that heads numbers.
fn is_scale(record: &Record, below: &[Record]) -> bool {
    let steps = |record: &Record| {
        let numbers: Vec<f64> =
            record.cells().filter_map(|cell| number::parse(cell, Decimal::Point)).collect();
        numbers.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<f64>>()
    };
    let is_even = |steps: &[f64]| steps.iter().all(|step| (step - steps[0]).abs() < 1e-6 * step.abs());
    let own = steps(record);
    let is_ordered = own.iter().all(|&step| step > 0.0) || own.iter().all(|&step| step < 0.0);
    let is_over_numbers = |(place, cell): (usize, &str)| {
        let is_word = !is_number(cell) && !Missing::default().among_numbers(cell);
        is_word && below.iter().all(|other| other.cells().nth(place).is_some_and(is_number))
    };
    let Some(next) = below.first().filter(|_| is_ordered) else { return false };
    own.len() >= 4 && is_even(&own) && !is_even(&steps(next))
        || record.cells().enumerate().any(is_over_numbers)
}

/// The first record that has numbers where most records have them. `None` if they have none.
fn first_data(sample: &[Record], width: usize, missing: &Missing) -> Option<usize> {
    let full = || sample.iter().filter(|record| record.len() == width);
    let mut numbers = vec![0; width];
    full().for_each(|record| {
        record.cells().zip(&mut numbers).for_each(|(cell, count)| *count += usize::from(is_number(cell)))
    });
    let needed = full().count();
    sample.iter().position(|record| {
        let expected = record.cells().zip(&numbers).filter(|pair| 2 * pair.1 >= needed).map(|pair| pair.0);
        let (numeric, other): (Vec<&str>, Vec<&str>) = expected.partition(|cell| is_number(cell));
        let words = other.iter().filter(|cell| !missing.among_numbers(cell)).count();
        let unknown = words == 0 && other.iter().any(|cell| !cell.is_empty() && missing.among_text(cell));
        record.len() == width && (numeric.len() > words || unknown)
    })
}

/// Whether the record is 0, 1, 2 and so on, as pandas heads columns that have no names.
fn is_counting(record: &Record) -> bool {
    let cells: Vec<&str> = record.cells().skip_while(|cell| cell.is_empty()).collect();
    cells.len() > 2 && cells.iter().enumerate().all(|(place, cell)| *cell == place.to_string())
}

/// Of the records above the data, the last whose cells all differ, as names do. A row of units
/// right under such a record is not it.
fn best_header(above: &[Record], width: usize) -> Option<usize> {
    let merit = |(place, record)| {
        let names = as_header(record, width)?;
        Some((
            record.len() == width,
            names.iter().filter(|name| !name.is_empty()).collect::<HashSet<_>>().len(),
            place,
        ))
    };
    let above = match above {
        [.., names, units] if names.line + 1 == units.line && names.len() == width && holds_units(units) => {
            let is_full = names.cells().filter(|name| name.is_empty()).count() <= usize::from(width > 2);
            &above[..above.len() - usize::from(is_full)]
        }
        _ => above,
    };
    above.iter().enumerate().filter_map(merit).max().map(|best| best.2)
}

fn holds_units(record: &Record) -> bool {
    let filled = || record.cells().filter(|cell| !cell.is_empty());
    2 * filled().filter(|cell| is_unit(cell)).count() > filled().count()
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
