//! Finding a cell among the names of categories or classes.

use std::collections::HashMap;

use makool_data::Values;
use makool_data::text::folded;

/// For each of `rows`, where its cell stands among `names`, or NaN. A missing cell is the empty name.
pub fn places(names: &[String], values: &Values, rows: &[usize]) -> Vec<f64> {
    let numbered = || names.iter().zip((0..).map(f64::from));
    let exact: HashMap<&str, f64> = numbered().map(|(name, place)| (name.as_str(), place)).collect();
    // Another spelling counts if it can mean only one name.
    let mut alike = HashMap::new();
    for (name, place) in numbered() {
        alike.entry(essence(name)).and_modify(|shared| *shared = f64::NAN).or_insert(place);
    }
    let find = |&row: &usize| {
        let label = values.label(row).unwrap_or_default();
        exact.get(label.as_ref()).or_else(|| alike.get(&essence(&label))).copied().unwrap_or(f64::NAN)
    };
    rows.iter().map(find).collect()
}

/// What all spellings of a name share. In a column with no word, `01` is read as the number 1.
fn essence(name: &str) -> String {
    name.parse::<f64>().map_or_else(|_| folded(name), |number| number.to_string())
}
