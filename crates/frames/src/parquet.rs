//! Parquet files to data sets, through polars, a batch of rows at a time.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use makool_data::{DataSet, Values};
use makool_work::{Note, Remedy};
use polars::io::mmap::MmapBytesReader;
use polars::prelude::*;

/// The most rows that are decoded at a time.
const BATCH_ROWS: usize = 1 << 18;

/// Hands the rows to `take` in order. There is at least one batch, which may have no rows.
pub fn read(
    file: &mut impl MmapBytesReader,
    take: &mut dyn FnMut(DataSet) -> Result<(), Note>,
) -> Result<(), Note> {
    let metadata = guarded(|| ParquetReader::new(&mut *file).get_metadata().cloned())?;
    for first in (0..metadata.num_rows.max(1)).step_by(BATCH_ROWS) {
        let batch = guarded(|| {
            let mut reader = ParquetReader::new(&mut *file).with_slice(Some((first, BATCH_ROWS)));
            reader.set_metadata(metadata.clone());
            let columns = reader.finish()?.columns().iter().map(plain_column).collect::<PolarsResult<_>>()?;
            Ok(DataSet { columns, schema: None })
        })?;
        let is_last = batch.rows() < BATCH_ROWS;
        take(batch)?;
        if is_last {
            break;
        }
    }
    Ok(())
}

/// The threads that are reading a Parquet file now.
static READERS: AtomicUsize = AtomicUsize::new(0);

/// Whether a panic on any thread would now be caught, and become an error. Some damaged files make
/// polars panic, and a program's panic hook can ask this to keep that off the screen.
pub fn catches_panics() -> bool {
    READERS.load(SeqCst) > 0
}

/// Gives the reason why the work failed, even if it panicked.
fn guarded<T>(work: impl FnOnce() -> PolarsResult<T>) -> Result<T, Note> {
    READERS.fetch_add(1, SeqCst);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    READERS.fetch_sub(1, SeqCst);
    let outcome = outcome.map_err(|_| Note::from("its Parquet data are damaged"))?;
    outcome.map_err(|error| format!("it is cut off or damaged ({error})").into())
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
