//! Data sets to files, a batch of rows at a time.

use std::io::{self, Write};
use std::path::Path;

use makool_data::{DataSet, files};

use crate::FrameError;
use crate::encoder::Encoder;

/// Takes the rows of one file in batches that have the same columns.
pub type Sink<'a> = &'a mut dyn FnMut(&DataSet) -> Result<(), FrameError>;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Parquet,
    Csv,
}

impl Format {
    fn of(path: &Path) -> Result<Format, FrameError> {
        match files::extension(path).as_str() {
            "parquet" => Ok(Format::Parquet),
            "csv" => Ok(Format::Csv),
            _ => Err(FrameError::Extension(path.into())),
        }
    }
}

/// Fails now if [`write()`] would fail for the file's name or place.
pub fn check_writable(path: &Path) -> Result<(), FrameError> {
    Format::of(path)?;
    Ok(files::check_writable(path)?)
}

/// Writes a data set, whole or not at all, in the format that the extension names.
pub fn write(data_set: &DataSet, path: &Path) -> Result<(), FrameError> {
    write_batches(path, |sink| sink(data_set))
}

/// As [`write()`], for the rows that `fill` hands over. None of them is kept in memory.
pub fn write_batches<T, E: From<FrameError>>(
    path: &Path,
    fill: impl FnOnce(Sink) -> Result<T, E>,
) -> Result<T, E> {
    let (result, draft) = draft_batches(path, fill)?;
    draft.finish().map_err(FrameError::from)?;
    Ok(result)
}

/// The same, but the caller finishes the draft.
pub fn draft_batches<T, E: From<FrameError>>(
    path: &Path,
    fill: impl FnOnce(Sink) -> Result<T, E>,
) -> Result<(T, files::Draft<'_>), E> {
    let format = Format::of(path)?;
    let failed = |error| FrameError::from(files::FileError::writing(path)(error));
    let mut draft = files::Draft::new(path).map_err(FrameError::from)?;
    let mut unstarted = Some(&mut draft);
    let mut encoder = None;
    let mut add = |batch: &DataSet| match unstarted.take() {
        Some(stream) => Encoder::start(stream, format, batch).map(|started| encoder = Some(started)),
        None => encoder.as_mut().map_or(Ok(()), |encoder| encoder.add(batch)),
    };
    let result = fill(&mut |batch| add(batch).map_err(failed))?;
    encoder.map_or(Ok(()), Encoder::finish).map_err(failed)?;
    Ok((result, draft))
}

/// Writes a data set as CSV to a stream.
pub fn write_csv(data_set: &DataSet, stream: &mut dyn Write) -> io::Result<()> {
    let mut bytes = Vec::new();
    Encoder::start(&mut bytes, Format::Csv, data_set)?.finish()?;
    stream.write_all(&bytes)
}
