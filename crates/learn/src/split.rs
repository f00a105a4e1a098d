//! Sharing a data set's rows among training, validation and test.

use std::collections::BTreeMap;
use std::ops::Range;

use makool_data::text::folded;
use makool_data::{Column, DataSet, Values};
use makool_model::{Fold, Split};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::LearnError;

/// The rows of each part, and how many are in none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Division {
    /// Training, validation and test. Rows that were drawn by chance are in the order of the draw.
    pub parts: [Vec<usize>; 3],
    /// Rows with a missing cell.
    pub incomplete: usize,
    /// Validation and test rows of a generated data set whose position is in a training row.
    pub seen: usize,
}

impl Division {
    /// Divides the rows that have all of the `needed` columns. The draw comes before that check,
    /// so a row's part does not depend on the inputs chosen.
    pub fn new(data_set: &DataSet, split: &Split, needed: &[&Column]) -> Result<Division, LearnError> {
        let parts = match split {
            Split::Chance { shares, seed, group, strata, fold: Some(fold) } => {
                by_fold(data_set, *shares, *seed, group.as_deref(), strata, *fold)?
            }
            Split::Chance { shares, seed, group: None, strata, .. } if !strata.is_empty() => {
                by_class(data_set, *shares, *seed, strata)?
            }
            Split::Chance { shares, seed, group, .. } => {
                by_chance(data_set, *shares, *seed, group.as_deref())?
            }
            Split::Column { name, no_validation } => by_column(data_set, name, *no_validation)?,
        };
        let mut division = Division { parts, ..Division::default() };
        let own = split.column().map(|name| data_set.column(name)).transpose()?;
        for Column { values, .. } in needed.iter().copied().chain(own) {
            if values.has_gaps() {
                division.parts.iter_mut().for_each(|rows| rows.retain(|&row| !values.is_missing(row)));
            }
        }
        division.incomplete = data_set.rows() - division.rows();

        if let Some(subjects) = data_set.subjects() {
            let [train, others @ ..] = &mut division.parts;
            let mut known: Vec<i64> = train.iter().map(|&row| subjects.digest(row)).collect();
            known.par_sort_unstable();
            for rows in others {
                let is_new = |&row: &usize| known.binary_search(&subjects.digest(row)).is_err();
                let mut are_new = rows.par_iter().map(is_new).collect::<Vec<_>>().into_iter();
                rows.retain(|_| are_new.next() == Some(true));
            }
            division.seen = data_set.rows() - division.incomplete - division.rows();
        }
        Ok(division)
    }

    /// The same with only the first `rows` of each part.
    pub fn truncated(&self, rows: usize) -> Division {
        Division { parts: self.parts.each_ref().map(|part| part[..rows.min(part.len())].to_vec()), ..*self }
    }

    /// The rows in all parts together.
    pub fn rows(&self) -> usize {
        self.parts.iter().map(Vec::len).sum()
    }
}

/// Lines the groups up by a hash of their names, which no new version of a library can change,
/// and cuts the line by the shares. Without a group column, each row is a group.
fn by_chance(
    data_set: &DataSet,
    shares: [f64; 3],
    seed: u64,
    group: Option<&str>,
) -> Result<[Vec<usize>; 3], LearnError> {
    let names = group.map(|name| data_set.column(name)).transpose()?;
    let lot = |row: usize| match names {
        Some(names) => xxh3_64_with_seed(names.values.label(row).unwrap_or_default().as_bytes(), seed),
        None => row_lot(row, seed),
    };
    let runs = runs(names.map(|names| &names.values), data_set.rows());
    let mut line: Vec<(u64, Range<usize>)> = runs.map(|run| (lot(run.start), run)).collect();
    line.sort_unstable_by_key(|(lot, run)| (*lot, run.start));

    let mut parts = <[Vec<usize>; 3]>::default();
    let mut placed = 0;
    for group in line.chunk_by(|a, b| a.0 == b.0) {
        let rows = group.iter().flat_map(|(_, run)| run.clone());
        let size = rows.clone().count();
        parts[part_at(placed as f64 + size as f64 / 2.0, data_set.rows(), shares)].extend(rows);
        placed += size;
    }
    Ok(parts)
}

/// The same for single rows, with a line of its own for each class, so that even a rare one is in every part.
fn by_class(
    data_set: &DataSet,
    shares: [f64; 3],
    seed: u64,
    strata: &[String],
) -> Result<[Vec<usize>; 3], LearnError> {
    let mut lines = class_lines(data_set, strata, 0..data_set.rows())?;
    let mut parts = <[Vec<usize>; 3]>::default();
    for line in &mut lines {
        line.sort_by_cached_key(|&row| row_lot(row, seed));
        for (place, &row) in line.iter().enumerate() {
            parts[part_at(place as f64 + 0.5, line.len(), shares)].push(row);
        }
    }
    parts.iter_mut().for_each(|rows| rows.sort_by_cached_key(|&row| row_lot(row, seed)));
    Ok(parts)
}

/// The rows of each class, in the order in which they come.
fn class_lines(
    data_set: &DataSet,
    strata: &[String],
    rows: impl IntoIterator<Item = usize>,
) -> Result<Vec<Vec<usize>>, LearnError> {
    let columns = strata.iter().map(|name| data_set.column(name)).collect::<Result<Vec<_>, _>>()?;
    let class = |row| {
        columns.iter().map(|column| folded(&column.as_names().label(row).unwrap_or_default())).collect()
    };
    let mut lines: BTreeMap<Vec<String>, Vec<usize>> = BTreeMap::new();
    rows.into_iter().for_each(|row| lines.entry(class(row)).or_default().push(row));
    Ok(lines.into_values().collect())
}

/// Deals the groups out to the folds like cards, one class after the other. Those of the other
/// folds are dealt to training and validation by the first two shares.
fn by_fold(
    data_set: &DataSet,
    [train, validation, _]: [f64; 3],
    seed: u64,
    group: Option<&str>,
    strata: &[String],
    fold: Fold,
) -> Result<[Vec<usize>; 3], LearnError> {
    let [drawn, ..] = by_chance(data_set, [1.0, 0.0, 0.0], seed, group)?;
    let line = class_lines(data_set, strata, drawn.iter().copied())?.concat();
    let names = group.map(|name| data_set.column(name)).transpose()?;
    let groups = line.chunk_by(|&row, &next| names.is_some_and(|names| names.values.agree(row, next)));

    let mut part_of = vec![2; data_set.rows()];
    let mut owed = 0.5;
    for (_, rows) in groups.enumerate().filter(|(place, _)| place % fold.count != fold.number) {
        owed += validation / (train + validation);
        rows.iter().for_each(|&row| part_of[row] = usize::from(owed >= 1.0));
        owed %= 1.0;
    }
    Ok([0, 1, 2].map(|part| drawn.iter().copied().filter(|&row| part_of[row] == part).collect()))
}

fn row_lot(row: usize, seed: u64) -> u64 {
    xxh3_64_with_seed(&(row as u64).to_le_bytes(), seed)
}

/// The part in which a place in a line of that many rows falls.
fn part_at(place: f64, rows: usize, shares: [f64; 3]) -> usize {
    let scale = rows as f64 / shares.iter().sum::<f64>();
    [shares[0] * scale, (shares[0] + shares[1]) * scale].into_iter().filter(|&end| place > end).count()
}

/// The stretches of neighbouring rows that have one name, such as those of one game.
fn runs(names: Option<&Values>, rows: usize) -> impl Iterator<Item = Range<usize>> {
    let run_from = move |start: usize| {
        let differs = |&row: &usize| names.is_none_or(|names| !names.agree(start, row));
        (start < rows).then(|| start..(start + 1..rows).find(differs).unwrap_or(rows))
    };
    std::iter::successors(run_from(0), move |run| run_from(run.end))
}

fn by_column(data_set: &DataSet, name: &str, no_validation: bool) -> Result<[Vec<usize>; 3], LearnError> {
    let mut parts = <[Vec<usize>; 3]>::default();
    for (row, cell) in data_set.column(name)?.values.labels().enumerate() {
        match cell.to_lowercase().as_str() {
            "train" | "training" => parts[0].push(row),
            "validation" | "valid" | "val" | "dev" => parts[usize::from(!no_validation)].push(row),
            "test" | "testing" => parts[2].push(row),
            "" => {}
            _ => return Err(LearnError::BadPart { column: name.into(), cell, row: row + 1 }),
        }
    }
    Ok(parts)
}
