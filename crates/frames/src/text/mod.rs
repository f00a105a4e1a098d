//! Text data sets as people save them.

mod cells;
mod layout;
mod number;
mod records;

use makool_data::{Column, DataSet, files};
use makool_work::{Note, Remedy};

use cells::Cells;
use layout::FileLayout;
use records::Records;

pub use number::Decimal;
pub use records::Delimiter;

/// What the user says about a text file. Whatever is left open is worked out from the file.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// What stands between cells.
    pub delimiter: Option<Delimiter>,
    /// What stands before the decimals.
    pub decimal: Option<Decimal>,
    /// Whether the first row names the columns.
    pub header: Option<bool>,
    /// Lines to pass over at the top.
    pub skip: usize,
    /// Further words that mark a missing cell.
    pub missing: Vec<String>,
}

pub fn read(bytes: &[u8], dialect: &Dialect, notes: &mut Vec<Note>) -> Result<DataSet, Note> {
    let text = files::decode(bytes).ok_or("it is neither text nor Parquet")?;
    let (announced, skip) = match text.lines().next().and_then(|line| line.strip_prefix("sep=")) {
        Some(mark) => (mark.parse().ok(), dialect.skip.max(1)),
        None => (None, dialect.skip),
    };
    let delimiter = dialect.delimiter.or(announced).unwrap_or_else(|| layout::guess_delimiter(&text, skip));
    let records = Records::new(&text, delimiter, skip);
    let FileLayout { names, data_from, doubtful_header } = FileLayout::find(&records, dialect, notes)?;

    let mut cells = vec![Cells::default(); names.len()];
    let mut lines = Vec::new();
    for record in records.iter().skip(data_from) {
        if record.len() < names.len() || record.cells().skip(names.len()).any(|cell| !cell.is_empty()) {
            let ragged = format!(
                "line {} has {} cells, but the data set has {} columns; the file is cut off or ragged",
                record.line,
                record.len(),
                names.len()
            );
            return Err(Note::new(ragged, Remedy::Layout));
        }
        cells.iter_mut().zip(record.cells()).for_each(|(column, cell)| column.push(cell));
        lines.push(record.line);
    }
    if lines.is_empty() {
        return Err("it has no rows of data".into());
    }
    notes.extend(doubtful_header);

    let in_file =
        cells.iter().map(Cells::marks).fold([0; 2], |sum, marks| [sum[0] + marks[0], sum[1] + marks[1]]);
    let named = names.into_iter().zip(cells).filter(|(name, cells)| !(name.is_empty() && cells.is_blank()));
    let mut columns: Vec<Column> = Vec::new();
    for (number, (name, cells)) in (1..).zip(named) {
        let mut name = if name.is_empty() && number > 1 { number.to_string() } else { name };
        while columns.iter().any(|column| column.name == name) {
            name = format!("{name}_{number}");
        }
        columns.push(cells.into_column(name, &lines, in_file, dialect));
    }
    Ok(DataSet { columns, schema: None })
}
