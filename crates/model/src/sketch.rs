//! A small sample of a set of rows, which does not depend on their order.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// The least of the rows' hashes: a bottom-k sketch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    least: BTreeSet<u64>,
    /// Whether those are all.
    is_whole: bool,
}

impl Sketch {
    /// The hashes that a model keeps.
    pub const SIZE: usize = 256;

    /// Keeps up to `size` of the hashes.
    pub fn new(hashes: impl IntoIterator<Item = u64>, size: usize) -> Sketch {
        let mut sketch = Sketch { least: BTreeSet::new(), is_whole: true };
        for hash in hashes {
            if sketch.covers(hash) && sketch.least.insert(hash) && sketch.least.len() > size {
                sketch.least.pop_last();
                sketch.is_whole = false;
            }
        }
        sketch
    }

    /// Whether the sketch can tell if a row with this hash is in the set.
    fn covers(&self, hash: u64) -> bool {
        self.is_whole || self.least.last().is_some_and(|&greatest| hash <= greatest)
    }

    /// About what share of these rows is in the set. `None` if the sketch can tell of none of them.
    pub fn share_of(&self, hashes: impl IntoIterator<Item = u64>) -> Option<f64> {
        let sample: Vec<u64> = hashes.into_iter().filter(|&hash| self.covers(hash)).collect();
        let known = sample.iter().filter(|hash| self.least.contains(hash)).count();
        (!sample.is_empty()).then(|| known as f64 / sample.len() as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_estimates_the_overlap_in_any_order() {
        let hashes =
            |rows: std::ops::Range<u64>| rows.map(|row| xxhash_rust::xxh3::xxh3_64(&row.to_le_bytes()));
        let sketch = Sketch::new(hashes(0..10_000), Sketch::SIZE);
        assert_eq!(sketch, Sketch::new(hashes(0..10_000).rev(), Sketch::SIZE));
        assert!((sketch.share_of(hashes(7000..17_000)).unwrap() - 0.3).abs() < 0.1);
        assert_eq!(sketch.share_of(hashes(10_000..20_000)), Some(0.0));
        assert_eq!(Sketch::new(hashes(0..3), Sketch::SIZE).share_of(hashes(2..6)), Some(0.25));
    }
}
