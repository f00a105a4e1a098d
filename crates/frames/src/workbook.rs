//! Excel and OpenDocument workbooks, through calamine. A sheet is laid out as freely as a text
//! file, so it is read as one.

use std::io::Cursor;

use calamine::{Data, Reader as _};
use makool_data::Decimal;
use makool_data::text::{folded, listed};
use makool_work::{Note, Remedy};

use crate::guard::guarded;
use crate::{Reader, Table, text};

/// Reads the sheet that the dialect names, or else the first that is not empty.
pub fn read(bytes: &[u8], reader: &Reader) -> Result<Table, Note> {
    let mut workbook = guarded(|| calamine::open_workbook_auto_from_rs(Cursor::new(bytes)))
        .map_err(|_| "it is an archive, or a workbook that is damaged or has a password")?;
    let sheets = workbook.sheet_names();
    let candidates = match &reader.dialect.sheet {
        Some(wanted) => {
            let numbered = || sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
            let found = sheets.iter().find(|name| folded(name) == folded(wanted)).or_else(numbered);
            let lacks = || format!("it has no sheet {wanted:?}; its sheets are {}", listed(&sheets));
            std::slice::from_ref(found.ok_or_else(lacks)?)
        }
        None => &sheets,
    };
    for name in candidates {
        let range = guarded(|| workbook.worksheet_range(name))?;
        // Empty lines above the cells keep each row's number.
        let Some((empty_rows, _)) = range.start() else { continue };
        let decimal = reader.dialect.decimal.unwrap_or(Decimal::Point);
        let rows = text::to_text(range.rows().map(|row| row.iter().map(|cell| written(cell, decimal))));
        let whole = "\n".repeat(empty_rows as usize) + &rows.replace('\u{a0}', " ");
        let mut table = text::read(&whole, Some(text::COMMA), reader)?;
        if candidates.len() > 1 {
            table.notes.push(Note::new(
                format!("of the sheets {}, {name:?} is read", listed(&sheets)),
                Remedy::Sheet,
            ));
        }
        return Ok(table);
    }
    Ok(Table::default())
}

fn written(cell: &Data, decimal: Decimal) -> String {
    match cell {
        Data::Float(number) => {
            let mut text = number.to_string();
            // With a fourth decimal, 1.234 cannot be taken for thousands.
            if text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) {
                text.push('0');
            }
            if decimal == Decimal::Comma { text.replace('.', ",") } else { text }
        }
        Data::DateTime(time) => time.as_datetime().map_or(String::new(), |time| time.to_string()),
        Data::Error(_) => String::new(),
        other => other.to_string(),
    }
}
