//! Knowing a row of totals from a sample.

use makool_data::{Column, Values};

const LABELS: [&str; 14] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "summe",
    "gesamt",
    "totale",
    "totaal",
    "mean",
    "average",
    "avg",
    "median",
    "sd",
    "stdev",
];
/// Below fewer rows, a row may be their sum by chance.
const MIN_ROWS: usize = 4;
/// How far a rounded total may be from the true one, as a share of it.
const ROUNDING: f64 = 1e-3;

/// Whether the last of `rows` rows sums the others up, by its label or by its numbers.
pub fn ends_in_totals(columns: &[Column], rows: usize) -> bool {
    let Some(last) = rows.checked_sub(1).filter(|&last| last >= MIN_ROWS) else { return false };
    let is_empty = |column: &Column| column.values.is_missing(last);
    let is_labelled = columns.iter().find(|column| !is_empty(column)).is_some_and(|column| {
        let Values::Text(cells) = &column.values else { return false };
        let label = &cells[last];
        LABELS.contains(&label.trim_end_matches(':').to_lowercase().as_str())
            && !cells[..last].contains(label)
    });
    let has_gap = columns.iter().any(is_empty);
    let summaries = columns.iter().filter_map(|column| summary(&column.values, last));
    let sums = summaries
        .map(|summary| (summary != Summary::Neither).then_some(usize::from(summary == Summary::Sum)));
    is_labelled
        || sums.sum::<Option<usize>>().is_some_and(|sums| sums + usize::from(has_gap) >= 2 && sums > 0)
}

#[derive(Clone, Copy, PartialEq)]
enum Summary {
    Sum,
    Mean,
    Neither,
}

/// What the number in row `last` is to those above it. `None` if that tells nothing.
fn summary(values: &Values, last: usize) -> Option<Summary> {
    let number = values.number(last)?;
    let above = || values.numbers().take(last).filter(|number| number.is_finite());
    let sum: f64 = above().sum();
    let is_near = |other: f64| (number - other).abs() <= ROUNDING * other.abs();
    if is_near(sum) {
        (above().filter(|&number| number != 0.0).count() >= MIN_ROWS).then_some(Summary::Sum)
    } else {
        Some(if is_near(sum / above().count() as f64) { Summary::Mean } else { Summary::Neither })
    }
}
