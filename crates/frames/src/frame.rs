//! Data sets to and from polars.

use std::io::{Cursor, Write};
use std::panic;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use makool_data::text::inert;
use makool_data::{DataSet, Schema, Values};
use makool_work::{Note, Remedy};
use polars::prelude::*;

pub fn write(data_set: &DataSet, parquet: bool, stream: &mut dyn Write) -> PolarsResult<()> {
    let guard = |text: &str| if parquet { text.to_owned() } else { inert(text).into_owned() };
    let convert = |column: &makool_data::Column| {
        let name = guard(&column.name).into();
        match &column.values {
            Values::Integer(cells) => Column::new(name, cells),
            Values::Real(cells) if cells.iter().all(|cell| cell.is_finite()) => Column::new(name, cells),
            Values::Real(_) => Column::new(
                name,
                (0..data_set.rows()).map(|row| column.values.number(row)).collect::<Vec<_>>(),
            ),
            Values::Text(cells) => {
                Column::new(name, cells.iter().map(|cell| guard(cell)).collect::<Vec<_>>())
            }
        }
    };
    let mut columns: Vec<Column> = data_set.columns.iter().map(convert).collect();
    if let Some(schema) = &data_set.schema {
        columns.push(
            Column::new(Schema::COLUMN.into(), [schema.to_string()]).new_from_index(0, data_set.rows()),
        );
    }
    let mut frame = DataFrame::new(data_set.rows(), columns)?;
    if parquet {
        ParquetWriter::new(stream).finish(&mut frame).map(drop)
    } else {
        // A row of one empty cell would be an empty line, which readers skip.
        let missing = if frame.width() == 1 { "\"\"" } else { "" };
        CsvWriter::new(stream).with_null_value(missing.into()).finish(&mut frame)
    }
}

pub fn read_parquet(bytes: &[u8]) -> Result<DataSet, String> {
    let read = || {
        let frame = ParquetReader::new(Cursor::new(bytes)).finish()?;
        Ok(DataSet {
            columns: frame.columns().iter().map(plain_column).collect::<PolarsResult<_>>()?,
            schema: None,
        })
    };
    let outcome = without_panic(read).ok_or("its Parquet data are damaged")?;
    outcome.map_err(|error: PolarsError| format!("it is cut off or damaged ({error})"))
}

/// The threads that are reading a Parquet file now.
static READERS: AtomicUsize = AtomicUsize::new(0);

/// Whether a panic on any thread would now be caught, and become an error. Some damaged files make
/// polars panic, and a program's panic hook can ask this to keep that off the screen.
pub fn catches_panics() -> bool {
    READERS.load(SeqCst) > 0
}

fn without_panic<T>(work: impl FnOnce() -> T + panic::UnwindSafe) -> Option<T> {
    READERS.fetch_add(1, SeqCst);
    let outcome = panic::catch_unwind(work);
    READERS.fetch_sub(1, SeqCst);
    outcome.ok()
}

fn plain_column(column: &Column) -> PolarsResult<makool_data::Column> {
    let name = column.name().as_str();
    let kind = column.dtype();
    let integers = kind.is_integer().then(|| column.cast(&DataType::Int64)).transpose()?;
    let values = if let Some(integers) = integers.filter(|integers| integers.null_count() == 0) {
        Values::Integer(
            integers.i64()?.downcast_iter().flat_map(|chunk| chunk.values().as_slice()).copied().collect(),
        )
    } else if kind.is_primitive_numeric() || kind.is_decimal() || kind.is_null() {
        Values::Real(
            column.cast(&DataType::Float64)?.f64()?.iter().map(|cell| cell.unwrap_or(f64::NAN)).collect(),
        )
    } else if let Ok(text) = column.cast(&DataType::String) {
        Values::Text(text.str()?.iter().map(|cell| cell.unwrap_or_default().to_owned()).collect())
    } else {
        let doubt = Some(Note::new(
            format!("column {name:?} holds {kind}, neither numbers nor text"),
            Remedy::Exclude,
        ));
        return Ok(makool_data::Column {
            name: name.into(),
            values: Values::Text(vec!["?".into(); column.len()]),
            doubt,
        });
    };
    Ok(makool_data::Column::new(name, values))
}
