//! MAT-files up to version 7, through matfile.

use makool_data::{Column, Dialect, Values};
use makool_work::{Note, Remedy};
use matfile::{Array, MatFile, NumericData};

use crate::Table;
use crate::guard::guarded;

const ONLY_MATRICES: &str =
    "only matrices of real numbers are read, so turn a table into one with table2array";

/// Reads the variables that the dialect names, or else the only matrix: a table for each.
pub fn read(bytes: &[u8], dialect: &Dialect) -> Result<Vec<(String, Table)>, Note> {
    if bytes.starts_with(b"MATLAB 7.3") {
        return Err("it is a MAT-file of version 7.3; save it again with save('data.mat', '-v7')".into());
    }
    let file = guarded(|| MatFile::parse(bytes))?;
    let matrices = || file.arrays().iter().filter(|array| array.size().iter().product::<usize>() > 1);
    let listing = || matrices().map(described).collect::<Vec<_>>().join(", ");
    let named = |name: &String| {
        let lacks = || format!("it has no matrix {name:?}, but [{}]; {ONLY_MATRICES}", listing());
        file.find_by_name(name).ok_or_else(lacks)
    };
    let chosen: Vec<&Array> = match matrices().count() {
        _ if !dialect.variables.is_empty() => {
            dialect.variables.iter().map(named).collect::<Result<_, _>>()?
        }
        0 => return Err(format!("it is cut off, or has no matrix; {ONLY_MATRICES}").into()),
        1 => matrices().collect(),
        _ => return Err(Note::new(format!("it has several matrices: {}", listing()), Remedy::Variable)),
    };
    let table = |array: &&Array| {
        let columns = columns(array, dialect.transpose, chosen.len() > 1)?;
        Ok((array.name().into(), Table { columns, ..Table::default() }))
    };
    chosen.iter().map(table).collect()
}

fn described(array: &Array) -> String {
    let sizes: Vec<String> = array.size().iter().map(usize::to_string).collect();
    format!("{} ({})", array.name(), sizes.join("×"))
}

/// A vector beside other variables is one column, whichever way it lies.
fn columns(array: &Array, transpose: Option<bool>, has_company: bool) -> Result<Vec<Column>, Note> {
    let unusable = || format!("{} cannot be used; {ONLY_MATRICES}", described(array));
    let (&[height, width], Some(cells)) = (&array.size()[..], numbers(array.data())) else {
        return Err(unusable().into());
    };
    if cells.is_empty() || height.checked_mul(width) != Some(cells.len()) {
        return Err(unusable().into());
    }
    let is_turned = if has_company && height.min(width) == 1 { height == 1 } else { transpose == Some(true) };
    // The file holds one column after the other.
    let columns: Vec<Vec<f64>> = match is_turned {
        true => (0..height).map(|row| cells[row..].iter().step_by(height).copied().collect()).collect(),
        false => cells.chunks(height).map(Vec::from).collect(),
    };
    Ok((1..)
        .zip(columns)
        .map(|(number, cells)| Column::new(format!("{number}"), Values::of_numbers(cells)))
        .collect())
}

/// `None` for complex numbers.
fn numbers(data: &NumericData) -> Option<Vec<f64>> {
    macro_rules! widened {
        ($($kind:ident),*) => {
            match data {
                NumericData::Double { real, imag: None } => Some(real.clone()),
                $(NumericData::$kind { real, imag: None } => Some(real.iter().map(|&cell| cell as f64).collect()),)*
                _ => None,
            }
        };
    }
    widened!(Single, Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64)
}
