//! Cutting text into records and cells.

use std::borrow::Cow;
use std::str::FromStr;

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// One character.
    Mark(u8),
    /// Any run of spaces and tabs.
    Spaces,
}

impl FromStr for Delimiter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Delimiter, &'static str> {
        Ok(match text.to_lowercase().as_bytes() {
            b"comma" => Delimiter::Mark(b','),
            b"semicolon" => Delimiter::Mark(b';'),
            b"tab" | br"\t" => Delimiter::Mark(b'\t'),
            b"space" | b"spaces" | b" " => Delimiter::Spaces,
            &[mark] if mark != b'"' && mark != b'\n' => Delimiter::Mark(mark),
            _ => return Err("choose comma, semicolon, tab, spaces, or give one character"),
        })
    }
}

/// One row of a file.
#[derive(Clone, Debug)]
pub struct Record {
    /// Where it starts, from 1.
    pub line: usize,
    cells: csv::StringRecord,
}

impl Record {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The cells without their padding, and without the quotes that padding hid from the parser.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim).map(|cell| {
            cell.strip_prefix('"')
                .and_then(|cell| cell.strip_suffix('"'))
                .filter(|cell| !cell.contains('"'))
                .map_or(cell, str::trim)
        })
    }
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

    /// The records that are not empty.
    pub fn iter(&self) -> impl Iterator<Item = Record> {
        let bytes = self.text.as_bytes();
        let reader = csv::ReaderBuilder::new()
            .delimiter(self.mark)
            .has_headers(false)
            .flexible(true)
            .from_reader(bytes);
        // The text is valid UTF-8, in memory, and may be ragged, so no record can fail.
        let numbered = reader.into_records().flatten().map(move |cells| {
            let (line, byte) = cells.position().map_or((0, 0), |at| (at.line() as usize, at.byte() as usize));
            let blank_lines = bytes[byte..].iter().take_while(|&&byte| byte == b'\n').count();
            Record { line: self.skipped + line + blank_lines, cells }
        });
        numbered.filter(|record| record.cells().any(|cell| !cell.is_empty()))
    }
}

/// Leaves one space between words, and none around a line.
fn squeeze(text: &str) -> String {
    text.lines()
        .flat_map(|line| [line.split_ascii_whitespace().collect::<Vec<_>>().join(" "), "\n".into()])
        .collect()
}
