//! CSV and Parquet data sets, in and out.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

mod frame;
mod text;

use std::path::{Path, PathBuf};

use makool_data::files::{self, FileError};
use makool_data::{DataSet, Schema, Values};
use makool_work::{Advice, Note, Remedy};

pub use frame::catches_panics;
pub use text::{Decimal, Delimiter, Dialect};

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

/// Reads one file, Parquet or text: its content decides, not its name.
pub fn read(path: &Path, dialect: &Dialect) -> Result<Reading, FrameError> {
    let mut reading = Reading::default();
    let data_set = match files::read(path)?.as_slice() {
        [] => Err("the file is empty".into()),
        bytes if bytes.starts_with(b"PAR1") => frame::read_parquet(bytes).map_err(Note::from),
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Err("it is a workbook or an archive; save the sheet as CSV".into())
        }
        [0x1f, 0x8b, ..] => Err("it is compressed with gzip; unpack it first".into()),
        _ if files::extension(path) == "parquet" => {
            Err("it is not a Parquet file; if it is text, name it .csv".into())
        }
        bytes => text::read(bytes, dialect, &mut reading.notes),
    };
    reading.data_set = data_set.and_then(with_schema).map_err(unreadable(path))?;
    let doubts = reading.data_set.columns.iter_mut().filter_map(|column| column.doubt.as_mut());
    doubts.chain(&mut reading.notes).for_each(|note| note.text = format!("{}: {note}", path.display()));
    Ok(reading)
}

/// Reads files that have the same columns as one data set.
pub fn read_all(paths: &[PathBuf], dialect: &Dialect) -> Result<Reading, FrameError> {
    let mut all = Reading::default();
    for path in paths {
        let Reading { data_set, notes } = read(path, dialect)?;
        all.data_set.append(data_set).map_err(|error| error.to_string().into()).map_err(unreadable(path))?;
        all.notes.extend(notes);
    }
    Ok(all)
}

fn unreadable(path: &Path) -> impl FnOnce(Note) -> FrameError {
    move |reason| FrameError::Unreadable { path: path.into(), reason }
}

/// Turns the column that `generate` adds into the data set's schema.
fn with_schema(mut data_set: DataSet) -> Result<DataSet, Note> {
    let Some(column) = data_set.find(Schema::COLUMN) else { return Ok(data_set) };
    let Values::Text(cells) = &column.values else { return Ok(data_set) };
    let Some(first) = cells.first().filter(|cell| cell.starts_with(Schema::PREFIX)) else {
        return Ok(data_set);
    };
    if let Some(row) = cells.iter().position(|cell| cell != first) {
        return Err(format!(
            "it is cut off or mixes data sets: row {} is of {:?}, row 1 of {first:?}",
            row + 1,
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

/// Fails now if [`write`] would fail for the file's name or place.
pub fn check_writable(path: &Path) -> Result<(), FrameError> {
    is_parquet(path)?;
    Ok(files::check_writable(path)?)
}

/// Writes a data set, whole or not at all, in the format that the extension names.
pub fn write(data_set: &DataSet, path: &Path) -> Result<(), FrameError> {
    let parquet = is_parquet(path)?;
    Ok(files::write_with(path, |file| frame::write(data_set, parquet, file).map_err(std::io::Error::other))?)
}

/// Writes a data set as CSV to a stream.
pub fn write_csv(data_set: &DataSet, stream: &mut dyn std::io::Write) -> std::io::Result<()> {
    let mut bytes = Vec::new();
    frame::write(data_set, false, &mut bytes).map_err(std::io::Error::other)?;
    stream.write_all(&bytes)
}

fn is_parquet(path: &Path) -> Result<bool, FrameError> {
    match files::extension(path).as_str() {
        "parquet" => Ok(true),
        "csv" => Ok(false),
        _ => Err(FrameError::Extension(path.into())),
    }
}
