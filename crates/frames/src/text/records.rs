//! Cutting text into records and cells.

use std::borrow::Cow;

use makool_data::Delimiter;

/// One row of a file.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Where it starts, from 1.
    pub line: usize,
    /// The empty lines just above it.
    pub empty_lines: usize,
    cells: csv::StringRecord,
}

impl Record {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether it has nothing but delimiters.
    pub fn is_blank(&self) -> bool {
        self.cells().all(str::is_empty)
    }

    /// The cells without their padding, and without the quotes that padding hid from the parser.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| match cell.as_bytes() {
            [b'#'..=b'~', .., b'#'..=b'~'] | [b'#'..=b'~'] => cell,
            _ => unwrapped(cell),
        })
    }
}

fn unwrapped(cell: &str) -> &str {
    let cell = cell.trim();
    let inner = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).map_or(cell, str::trim)
}

/// A text that is ready to be cut.
pub struct Records<'a> {
    text: Cow<'a, str>,
    mark: u8,
    skipped: usize,
}

impl<'a> Records<'a> {
    /// Starts after `skip` lines.
    pub fn new(text: &'a str, delimiter: Delimiter, skip: usize) -> Records<'a> {
        let text = &text[text.split_inclusive('\n').take(skip).map(str::len).sum::<usize>()..];
        match delimiter {
            Delimiter::Mark(mark) => Records { text: text.into(), mark, skipped: skip },
            Delimiter::Spaces => Records { text: squeeze(text).into(), mark: b' ', skipped: skip },
        }
    }

    /// Lends each record to `visit`, until that gives an error.
    pub fn visit<E>(&self, mut visit: impl FnMut(&Record) -> Result<(), E>) -> Result<(), E> {
        let bytes = self.text.as_bytes();
        let mut builder = csv::ReaderBuilder::new();
        let mut reader = builder.delimiter(self.mark).has_headers(false).flexible(true).from_reader(bytes);
        let mut record = Record::default();
        // The text is valid UTF-8, in memory, and may be ragged, so no record can fail.
        while reader.read_record(&mut record.cells).unwrap_or(false) {
            let (line, byte) = record.cells.position().map_or((0, 0), |at| (at.line(), at.byte()));
            record.empty_lines = bytes[byte as usize..].iter().take_while(|&&byte| byte == b'\n').count();
            record.line = self.skipped + line as usize + record.empty_lines;
            visit(&record)?;
        }
        Ok(())
    }

    /// The first records that are not blank.
    pub fn first(&self, count: usize) -> Vec<Record> {
        let mut records = Vec::new();
        let _ = self.visit(|record| {
            records.extend((!record.is_blank()).then(|| record.clone()));
            if records.len() < count { Ok(()) } else { Err(()) }
        });
        records
    }
}

/// Leaves one space between words, and none around a line.
fn squeeze(text: &str) -> String {
    let mut squeezed = String::with_capacity(text.len());
    for line in text.lines() {
        for (place, word) in line.split_ascii_whitespace().enumerate() {
            squeezed.extend([if place > 0 { " " } else { "" }, word]);
        }
        squeezed.push('\n');
    }
    squeezed
}

/// Rows of cells as a text with commas, a line for each.
pub fn to_text<R: IntoIterator<Item: AsRef<str>>>(rows: impl IntoIterator<Item = R>) -> String {
    let line = |row: R| {
        let quoted = row.into_iter().map(|cell| format!("\"{}\"", cell.as_ref().replace('"', "\"\"")));
        quoted.collect::<Vec<_>>().join(",") + "\n"
    };
    rows.into_iter().map(line).collect()
}
