//! Parquet files to columns, through polars, a batch of rows at a time.

use makool_data::{Finding, Values};
use makool_work::Note;
use polars::io::mmap::MmapBytesReader;
use polars::prelude::*;
use serde_json::Value;

use crate::guard::guarded;

/// The most rows that are decoded at a time.
const BATCH_ROWS: usize = 1 << 18;

/// Hands the rows to `take` in order. There is at least one batch, which may have no rows.
pub fn read(
    file: &mut impl MmapBytesReader,
    take: &mut dyn FnMut(Vec<makool_data::Column>) -> Result<(), Note>,
) -> Result<(), Note> {
    let metadata = guarded(|| ParquetReader::new(&mut *file).get_metadata().cloned())?;
    let by_pandas = metadata.key_value_metadata.iter().flatten().find(|entry| entry.key == "pandas");
    let by_pandas: Option<Value> =
        by_pandas.and_then(|entry| serde_json::from_str(entry.value.as_ref()?).ok());
    let indices = by_pandas.as_ref().and_then(|entry| entry["index_columns"].as_array());

    let schema = guarded(|| ParquetReader::new(&mut *file).schema())?;
    // polars panics on a type that it was built without.
    let is_plain = |field| {
        guarded(|| PolarsResult::Ok(DataType::from_arrow_field(field))).is_ok_and(|kind| !kind.is_nested())
    };
    let plain: Vec<usize> = schema
        .iter_values()
        .enumerate()
        .filter(|(_, field)| is_plain(field))
        .map(|(place, _)| place)
        .collect();
    if plain.is_empty() {
        return Err("it has no column of numbers or text".into());
    }

    for first in (0..metadata.num_rows.max(1)).step_by(BATCH_ROWS) {
        let frame = guarded(|| {
            let reader = ParquetReader::new(&mut *file).with_projection(Some(plain.clone()));
            let mut reader = reader.with_slice(Some((first, BATCH_ROWS)));
            reader.set_metadata(metadata.clone());
            reader.finish()
        })?;
        let convert = |field: &ArrowField| {
            let values = frame.column(&field.name).ok().map(values).transpose()?.flatten();
            let Some(values) = values else { return Ok(of_other_type(field, frame.height())) };
            PolarsResult::Ok(makool_data::Column::new(field.name.as_str(), values))
        };
        let mut columns = guarded(|| schema.iter_values().map(convert).collect::<PolarsResult<Vec<_>>>())?;
        for column in &mut columns {
            if indices.is_some_and(|names| names.iter().any(|name| *name == column.name)) {
                column.finding.get_or_insert(Finding::Index);
            }
        }
        take(columns)?;
        if frame.height() < BATCH_ROWS {
            break;
        }
    }
    Ok(())
}

/// What stands in for a column that cannot be read.
fn of_other_type(field: &ArrowField, rows: usize) -> makool_data::Column {
    let kind: String = format!("{:?}", field.dtype).chars().take_while(char::is_ascii_alphabetic).collect();
    let finding = Some(Finding::OtherType(format!("the type {kind}")));
    makool_data::Column {
        name: field.name.to_string(),
        values: Values::Text(vec!["?".into(); rows]),
        finding,
    }
}

/// `None` for a type that is neither numbers nor text.
fn values(column: &Column) -> PolarsResult<Option<Values>> {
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
        return Ok(None);
    };
    Ok(Some(values))
}
