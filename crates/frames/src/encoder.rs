//! Data sets as the bytes of CSV or Parquet, through polars.

use std::io::{self, Write};

use makool_data::text::inert;
use makool_data::{DataSet, Schema, Values};
use polars::io::{csv, parquet};
use polars::prelude::*;

use crate::writing::Format;

/// A stream that has had its header.
pub enum Encoder<W: Write> {
    Parquet(Box<parquet::write::BatchedWriter<W>>),
    Csv(Box<csv::write::BatchedWriter<W>>),
}

impl<W: Write> Encoder<W> {
    /// Writes the header and the first rows.
    pub fn start(stream: W, format: Format, first: &DataSet) -> io::Result<Self> {
        let frame = frame(first, format).map_err(io::Error::other)?;
        // A row of one empty cell would be an empty line, which readers skip.
        let missing = if frame.width() == 1 { "\"\"" } else { "" };
        let started = match format {
            Format::Parquet => {
                ParquetWriter::new(stream).batched(frame.schema()).map(Box::new).map(Encoder::Parquet)
            }
            Format::Csv => {
                let writer = CsvWriter::new(stream).with_null_value(missing.into());
                writer.batched(frame.schema()).map(Box::new).map(Encoder::Csv)
            }
        };
        started.and_then(|mut encoder| encoder.write(&frame).map(|()| encoder)).map_err(io::Error::other)
    }

    pub fn add(&mut self, batch: &DataSet) -> io::Result<()> {
        let format = if let Encoder::Csv(_) = self { Format::Csv } else { Format::Parquet };
        frame(batch, format).and_then(|frame| self.write(&frame)).map_err(io::Error::other)
    }

    fn write(&mut self, frame: &DataFrame) -> PolarsResult<()> {
        match self {
            Encoder::Parquet(writer) => writer.write_batch(frame),
            Encoder::Csv(writer) => writer.write_batch(frame),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        let finished = match self {
            Encoder::Parquet(writer) => writer.finish().map(drop),
            Encoder::Csv(mut writer) => writer.finish(),
        };
        finished.map_err(io::Error::other)
    }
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
