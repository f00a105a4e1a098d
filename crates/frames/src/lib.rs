//! CSV and Parquet data sets, in and out.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

mod parquet;
mod text;
mod writing;

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use makool_data::files::{self, FileError};
use makool_data::{DataSet, Schema, Values};
use makool_work::{Advice, Note, Remedy};

pub use parquet::catches_panics;
pub use text::{Decimal, Delimiter, Dialect};
pub use writing::{Sink, check_writable, write, write_batches, write_csv};

/// A data set that cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum FrameError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot read {}: {reason}", path.display())]
    Unreadable { path: PathBuf, reason: Note },
    #[error("cannot write {}: a data set's name must end in .parquet or .csv", .0.display())]
    Extension(PathBuf),
}

impl Advice for FrameError {
    fn remedy(&self) -> Option<Remedy> {
        if let FrameError::Unreadable { reason, .. } = self { reason.remedy } else { None }
    }
}

/// A data set, and what its reader decided that the user should know.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The rows of all files, in order.
    pub data_set: DataSet,
    /// Each starts with its file's name.
    pub notes: Vec<Note>,
}

/// How generated rows are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As the file has them.
    Whole,
    /// [Compact](DataSet::compact), without the text of their positions.
    Compact,
}

/// Reads one file, Parquet or text: its content decides, not its name.
pub fn read(path: &Path, dialect: &Dialect) -> Result<Reading, FrameError> {
    read_all(&[path.into()], dialect, Form::Whole)
}

/// Reads files that have the same columns as one data set.
pub fn read_all(paths: &[PathBuf], dialect: &Dialect, form: Form) -> Result<Reading, FrameError> {
    let mut all = Reading::default();
    for path in paths {
        let name_file = |note: &mut Note| note.text = format!("{}: {note}", path.display());
        let mut rows_before = 0;
        let mut notes = read_batches(path, dialect, &mut |batch| {
            let mut batch = with_schema(batch, rows_before)?;
            rows_before += batch.rows();
            batch.columns.iter_mut().filter_map(|column| column.doubt.as_mut()).for_each(name_file);
            if form == Form::Compact {
                batch.compact();
            }
            all.data_set.append(batch).map_err(|error| error.to_string().into())
        })?;
        notes.iter_mut().for_each(name_file);
        all.notes.extend(notes);
    }
    Ok(all)
}

/// Hands a file's rows to `take`, and gives the reader's notes. Only Parquet comes in several batches.
fn read_batches(
    path: &Path,
    dialect: &Dialect,
    take: &mut dyn FnMut(DataSet) -> Result<(), Note>,
) -> Result<Vec<Note>, FrameError> {
    const PARQUET: &[u8] = b"PAR1";
    let mut notes = Vec::new();
    let mut bytes = Vec::new();
    let mut file = File::open(path).map_err(FileError::reading(path))?;
    (&file).take(PARQUET.len() as u64).read_to_end(&mut bytes).map_err(FileError::reading(path))?;
    if bytes == PARQUET && path.is_file() {
        return parquet::read(&mut file, take).map(|()| notes).map_err(unreadable(path));
    }
    file.read_to_end(&mut bytes).map_err(FileError::reading(path))?;
    let outcome = match bytes.as_slice() {
        [] => Err("the file is empty".into()),
        bytes if bytes.starts_with(PARQUET) => parquet::read(&mut Cursor::new(bytes), take),
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Err("it is a workbook or an archive; save the sheet as CSV".into())
        }
        [0x1f, 0x8b, ..] => Err("it is compressed with gzip; unpack it first".into()),
        _ if files::extension(path) == "parquet" => {
            Err("it is not a Parquet file; if it is text, name it .csv".into())
        }
        bytes => text::read(bytes, dialect, &mut notes).and_then(take),
    };
    outcome.map(|()| notes).map_err(unreadable(path))
}

fn unreadable(path: &Path) -> impl FnOnce(Note) -> FrameError {
    move |reason| FrameError::Unreadable { path: path.into(), reason }
}

/// Turns the column that `generate` adds into the data set's schema.
fn with_schema(mut data_set: DataSet, rows_before: usize) -> Result<DataSet, Note> {
    let Some(column) = data_set.find(Schema::COLUMN) else { return Ok(data_set) };
    let Values::Text(cells) = &column.values else { return Ok(data_set) };
    let Some(first) = cells.first().filter(|cell| cell.starts_with(Schema::PREFIX)) else {
        return Ok(data_set);
    };
    if let Some(row) = cells.iter().position(|cell| cell != first) {
        return Err(format!(
            "it is cut off or mixes data sets: row {} is of {:?}, row 1 of {first:?}",
            rows_before + row + 1,
            cells[row]
        )
        .into());
    }
    let schema = first.parse::<Schema>()?;
    let name = column.name.clone();
    data_set.schema = Some(schema);
    data_set.columns.retain(|column| column.name != name);
    Ok(data_set)
}
