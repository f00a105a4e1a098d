//! Prediction intervals, from the errors on rows that the model was not trained on.
//!
//! This is split conformal prediction. Each error is divided by a *scale*, which follows the usual error at that
//! prediction and grows with the disagreement of a committee's members. A quantile of those ratios, times the scale
//! of a new row, is the half-width of its interval.

use serde::{Deserialize, Serialize};

use crate::metrics::mean;

/// The usual error is measured in up to this many bins of predictions, of at least this many rows each.
const MAX_BINS: usize = 8;
const BIN_ROWS: usize = 60;
/// The most ratios that are kept.
const MAX_RATIOS: usize = 999;

/// One prediction of a number, in the target's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    /// The prediction.
    pub value: f64,
    /// The standard deviation among a committee's members; 0 for a single network.
    pub spread: f64,
}

/// How far the predictions of one target tend to be off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Intervals {
    /// Predictions from the lowest up, each with the mean absolute error about it.
    usual_errors: Vec<[f64; 2]>,
    /// Absolute errors over their scales, from the least up.
    ratios: Vec<f64>,
}

impl Intervals {
    /// The share of rows that an interval is meant to hold, unless another is asked for.
    pub const LEVEL: f64 = 0.9;

    /// From guesses with their truths; `None` of fewer than three.
    pub fn fit(rows: &[(Guess, f64)]) -> Option<Intervals> {
        let error = |(guess, truth): &(Guess, f64)| (guess.value - truth).abs();
        let mut sorted: Vec<_> = rows.iter().copied().filter(|row| error(row).is_finite()).collect();
        if sorted.len() < 3 {
            return None;
        }
        sorted.sort_by(|a, b| a.0.value.total_cmp(&b.0.value));
        // A bin without any error, such as one of exact zeros, still needs a scale.
        let least = (0.02 * mean(sorted.iter().map(error))).max(f64::MIN_POSITIVE);
        let bins = sorted.chunks(sorted.len().div_ceil((sorted.len() / BIN_ROWS).clamp(1, MAX_BINS)));
        let usual_errors =
            bins.map(|bin| [bin[bin.len() / 2].0.value, mean(bin.iter().map(error)).max(least)]);
        let mut intervals = Intervals { usual_errors: usual_errors.collect(), ratios: Vec::new() };

        let mut ratios: Vec<f64> = sorted.iter().map(|row| error(row) / intervals.scale(row.0)).collect();
        ratios.sort_by(f64::total_cmp);
        let kept = ratios.len().min(MAX_RATIOS);
        intervals.ratios =
            (1..=kept).map(|rank| ratios[rank * (ratios.len() + 1) / (kept + 1) - 1]).collect();
        Some(intervals)
    }

    /// Half the width of the interval that holds this share of rows, which lies between 0 and 1.
    pub fn half_width(&self, guess: Guess, level: f64) -> f64 {
        let count = self.ratios.len() as f64;
        let ranked = |rank: f64| (rank as usize).checked_sub(1).map_or(0.0, |place| self.ratios[place]);
        let rank = level * (count + 1.0);
        let ratio = if rank <= count {
            ranked(rank.floor()) * (1.0 - rank.fract()) + ranked(rank.ceil()) * rank.fract()
        } else {
            // Beyond the largest error that was seen, the tail is taken to be exponential.
            ranked(count) * (1.0 - level).ln() / -(count + 1.0).ln()
        };
        ratio * self.scale(guess)
    }

    fn scale(&self, Guess { value, spread }: Guess) -> f64 {
        let next = self.usual_errors.partition_point(|knot| knot[0] <= value);
        let [[from, below], [to, above]] = [next.saturating_sub(1), next.min(self.usual_errors.len() - 1)]
            .map(|knot| self.usual_errors[knot]);
        let usual = if to > from { below + (above - below) * ((value - from) / (to - from)) } else { below };
        usual.hypot(spread)
    }

    pub(crate) fn is_consistent(&self) -> bool {
        !self.usual_errors.is_empty() && !self.ratios.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Errors that are spread evenly up to a tenth of the prediction.
    fn rows(count: u32, offset: f64) -> Vec<(Guess, f64)> {
        let row = |row: u32| {
            let value = 1.0 + 99.0 * f64::from(row) / f64::from(count);
            let error = 0.2 * value * ((f64::from(row) * 0.618_034 + offset).fract() - 0.5);
            (Guess { value, spread: 0.0 }, value + error)
        };
        (0..count).map(row).collect()
    }

    #[test]
    fn intervals_hold_their_level_and_follow_the_size_of_the_errors() {
        let intervals = Intervals::fit(&rows(3000, 0.0)).unwrap();
        for level in [0.5, 0.9] {
            let holds = |(guess, truth): &(Guess, f64)| {
                (guess.value - truth).abs() <= intervals.half_width(*guess, level)
            };
            assert!((mean(rows(1000, 0.3).iter().map(|row| f64::from(holds(row)))) - level).abs() < 0.02);
        }
        let width = |value, spread| intervals.half_width(Guess { value, spread }, 0.9);
        assert!((width(20.0, 0.0) - 1.8).abs() < 0.2 && (width(80.0, 0.0) - 7.2).abs() < 0.7);
        assert!(width(20.0, 10.0) > 10.0);
    }

    #[test]
    fn few_rows_give_wide_intervals_at_a_high_level() {
        let intervals = Intervals::fit(&rows(9, 0.0)).unwrap();
        let [usual, high] =
            [0.9, 0.99].map(|level| intervals.half_width(Guess { value: 5.0, spread: 0.0 }, level));
        assert!((high / usual - 2.0).abs() < 1e-9);
        assert_eq!(Intervals::fit(&rows(2, 0.0)), None);
    }
}
