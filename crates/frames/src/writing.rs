//! Data sets to files, through polars, a batch of rows at a time.

use std::io::{self, Write};
use std::path::Path;

use makool_data::text::inert;
use makool_data::{DataSet, Schema, Values, files};
use polars::io::{csv, parquet};
use polars::prelude::*;

use crate::FrameError;

/// Takes the rows of one file in batches that have the same columns.
pub type Sink<'a> = &'a mut dyn FnMut(&DataSet) -> Result<(), FrameError>;

#[derive(Clone, Copy, PartialEq)]
enum Format {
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

/// A stream that has had its header.
enum Batched<W: Write> {
    Parquet(Box<parquet::write::BatchedWriter<W>>),
    Csv(Box<csv::write::BatchedWriter<W>>),
}

impl<W: Write> Batched<W> {
    fn start(stream: W, format: Format, first: &DataFrame) -> PolarsResult<Self> {
        // A row of one empty cell would be an empty line, which readers skip.
        let missing = if first.width() == 1 { "\"\"" } else { "" };
        Ok(match format {
            Format::Parquet => Batched::Parquet(ParquetWriter::new(stream).batched(first.schema())?.into()),
            Format::Csv => Batched::Csv(
                CsvWriter::new(stream).with_null_value(missing.into()).batched(first.schema())?.into(),
            ),
        })
    }

    fn add(&mut self, frame: &DataFrame) -> PolarsResult<()> {
        match self {
            Batched::Parquet(writer) => writer.write_batch(frame),
            Batched::Csv(writer) => writer.write_batch(frame),
        }
    }

    fn finish(self) -> PolarsResult<()> {
        match self {
            Batched::Parquet(writer) => writer.finish().map(drop),
            Batched::Csv(mut writer) => writer.finish(),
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
    let failed = |error| FrameError::from(files::FileError::writing(path)(io::Error::other(error)));
    let mut draft = files::Draft::new(path).map_err(FrameError::from)?;
    let mut unstarted = Some(&mut draft);
    let mut batched = None;
    let mut add = |batch: &DataSet| {
        let frame = frame(batch, format)?;
        if let Some(stream) = unstarted.take() {
            batched = Some(Batched::start(stream, format, &frame)?);
        }
        batched.as_mut().map_or(Ok(()), |batched| batched.add(&frame))
    };
    let result = fill(&mut |batch| add(batch).map_err(failed))?;
    batched.map_or(Ok(()), Batched::finish).map_err(failed)?;
    Ok((result, draft))
}

/// Writes a data set as CSV to a stream.
pub fn write_csv(data_set: &DataSet, stream: &mut dyn Write) -> io::Result<()> {
    let mut bytes = Vec::new();
    let mut encode = || {
        let frame = frame(data_set, Format::Csv)?;
        let mut batched = Batched::start(&mut bytes, Format::Csv, &frame)?;
        batched.add(&frame)?;
        batched.finish()
    };
    encode().map_err(io::Error::other)?;
    stream.write_all(&bytes)
}

fn frame(data_set: &DataSet, format: Format) -> PolarsResult<DataFrame> {
    let rows = data_set.rows();
    let guard = |text: &str| if format == Format::Csv { inert(text).into_owned() } else { text.to_owned() };
    let convert = |column: &makool_data::Column| {
        let name = guard(&column.name).into();
        match &column.values {
            Values::Integer(cells) => Column::new(name, cells),
            Values::Small(cells) => {
                Column::new(name, cells.iter().map(|&cell| i64::from(cell)).collect::<Vec<_>>())
            }
            Values::Real(cells) if !column.values.has_gaps() => Column::new(name, cells),
            Values::Real(_) => {
                Column::new(name, (0..rows).map(|row| column.values.number(row)).collect::<Vec<_>>())
            }
            Values::Text(cells) => {
                Column::new(name, cells.iter().map(|cell| guard(cell)).collect::<Vec<_>>())
            }
        }
    };
    let mut columns: Vec<Column> = data_set.columns.iter().map(convert).collect();
    if let Some(schema) = &data_set.schema {
        columns.push(Column::new(Schema::COLUMN.into(), [schema.to_string()]).new_from_index(0, rows));
    }
    DataFrame::new(rows, columns)
}
