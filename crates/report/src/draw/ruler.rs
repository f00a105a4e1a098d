//! An axis that copes with any numbers: none, one, zeros on a log scale, or the very large.

use std::ops::Range;

use makool_data::text::grouped;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};

use super::text::Font;
use crate::figure::{Scale, extent};

/// The sizes of number that a tick shows in full.
const PLAIN: Range<f64> = 0.000_999..99_999.5;

/// A scale with its ends and ticks, all as places: on a log scale, powers of ten.
#[derive(Clone)]
pub(crate) struct Ruler {
    scale: Scale,
    ends: [f64; 2],
    ticks: Vec<f64>,
    step: f64,
    /// A tick shows its value less `offset`, in units of ten to the `power`. The axis' title says so.
    offset: f64,
    power: i32,
}

impl Ruler {
    /// Spans the values, with a little room at both ends.
    pub fn new(scale: &Scale, values: impl Iterator<Item = f64>) -> Ruler {
        let mut ruler = Ruler {
            scale: scale.clone(),
            ends: [0.0, 1.0],
            ticks: Vec::new(),
            step: 1.0,
            offset: 0.0,
            power: 0,
        };
        let [low, high] = extent(values.map(|value| ruler.place(value))).unwrap_or(ruler.ends);
        let room =
            if high - low > 1e-9 * high.abs() { 0.04 * (high - low) } else { (0.1 * high.abs()).max(0.5) };
        let [low, high] = if let Scale::Names(names) = scale {
            [-0.6, names.len() as f64 - 0.4]
        } else {
            [low - room, high + room]
        };

        let rough = (high - low) / 7.0;
        let power = 10f64.powf(rough.log10().floor());
        let round = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|digit| digit * power)
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * power);
        ruler.step = match scale {
            Scale::Linear => round,
            Scale::Whole | Scale::Log => round.max(1.0),
            Scale::Names(_) => 1.0,
        };
        let multiples = (0..1000).map(|count| ((low / ruler.step).floor() + f64::from(count)) * ruler.step);
        ruler.ticks = multiples.take_while(|&tick| tick <= high).collect();
        if *scale == Scale::Log && high - low < 3.0 {
            let digits: &[f64] = if high - low < 0.8 {
                &[1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0]
            } else {
                &[1.0, 2.0, 5.0]
            };
            ruler.ticks = ruler
                .ticks
                .iter()
                .flat_map(|decade| digits.iter().map(move |digit| decade + digit.log10()))
                .collect();
        }
        ruler.ticks.retain(|tick| (low..=high).contains(tick));
        if ruler.ticks.len() < 2 && *scale == Scale::Log {
            ruler.ticks = vec![low + room, high - room];
        }
        if matches!(scale, Scale::Linear | Scale::Whole) {
            ruler.shorten_ticks(high - low);
        }
        Ruler { ends: [low, high], ..ruler }
    }

    /// Takes out of the ticks the leading digits that they share, and then a power of a thousand.
    fn shorten_ticks(&mut self, span: f64) {
        let largest = |offset: f64| self.ticks.iter().fold(0.0, |most, tick| (tick - offset).abs().max(most));
        if largest(0.0) / self.step > PLAIN.end / 10.0 {
            let unit = 10f64.powf(span.log10().ceil());
            self.offset = (self.ticks[0] / unit).round() * unit;
        }
        let largest = largest(self.offset);
        if largest > 0.0 && !PLAIN.contains(&largest) {
            self.power = 3 * (largest.log10() / 3.0 + 1e-9).floor() as i32;
        }
    }

    /// What the axis shows, with what the ticks leave out.
    pub fn titled(&self, label: &str) -> String {
        let factor = (self.power != 0).then(|| format!("×{}", scientific(10f64.powi(self.power), 0)));
        let offset = (self.offset != 0.0).then(|| {
            let size = self.offset.abs();
            let size = if (1.0..1e12).contains(&size) && size.fract() == 0.0 {
                grouped(size)
            } else {
                scientific(size, 11)
            };
            format!("{}{size}", if self.offset < 0.0 { '-' } else { '+' })
        });
        match &factor.into_iter().chain(offset).collect::<Vec<_>>()[..] {
            [] => label.into(),
            // The marks keep the signs before their numbers in a label that runs from the right.
            notes => format!("{label} \u{202a}({})\u{202c}", notes.join("\u{a0}")),
        }
    }

    /// Where a value lies; not finite if it cannot be shown.
    fn place(&self, value: f64) -> f64 {
        if self.scale == Scale::Log { value.log10() } else { value }
    }

    /// Where a value lies between two pixels; not finite if it cannot be shown.
    pub fn between(&self, value: f64, first: i32, last: i32) -> f64 {
        let place = self.place(value);
        if place.is_finite() { self.pixel(place, first, last) } else { place }
    }

    fn pixel(&self, place: f64, first: i32, last: i32) -> f64 {
        let share = (place - self.ends[0]) / (self.ends[1] - self.ends[0]);
        f64::from(first) + share.clamp(0.0, 1.0) * f64::from(last - first)
    }

    /// With its ticks at least `pitch` apart on an axis of that `length`.
    pub fn thinned(&self, length: i32, pitch: i32) -> Ruler {
        let zero = self.ticks.iter().position(|tick| tick.abs() < self.step / 100.0).unwrap_or(0);
        let every =
            |stride| self.ticks.iter().copied().skip(zero % stride).step_by(stride).collect::<Vec<_>>();
        let gap = |pair: &[f64]| self.pixel(pair[1], 0, length) - self.pixel(pair[0], 0, length);
        let has_room = |ticks: &Vec<f64>| ticks.windows(2).all(|pair| gap(pair) >= f64::from(pitch));
        Ruler { ticks: (1..=self.ticks.len()).map(every).find(has_room).unwrap_or_default(), ..self.clone() }
    }

    /// The text of a tick.
    pub fn label(&self, place: f64) -> String {
        let unit = 10f64.powi(self.power);
        let (value, finest) = match &self.scale {
            Scale::Names(names) => return names.get(place.round() as usize).cloned().unwrap_or_default(),
            Scale::Log if self.ticks.iter().any(|&tick| !PLAIN.contains(&10f64.powf(tick))) => {
                return scientific(10f64.powf(place), 2);
            }
            Scale::Log => (10f64.powf(place), 10f64.powf(place.floor() - 2.0)),
            Scale::Linear | Scale::Whole => ((place - self.offset) / unit, self.step / unit),
        };
        let decimals = (-finest.log10() - 1e-9).ceil().max(0.0) as usize;
        if value.abs() < finest / 2.0 { "0".into() } else { trimmed(&format!("{value:.decimals$}")).into() }
    }

    /// The width of its widest label.
    pub fn widest_label(&self) -> i32 {
        Font::SMALL.widest(self.ticks.iter().map(|&tick| self.label(tick)))
    }
}

/// A decimal number without the zeros at its end.
fn trimmed(digits: &str) -> &str {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
}

/// A number as in `2.5×10⁷`, with at most that many decimals.
fn scientific(value: f64, decimals: usize) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let text = format!("{value:.decimals$e}");
    let (digits, power) = text.split_once('e').unwrap_or((&text, "0"));
    let raised: String =
        power.chars().map(|c| c.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize])).collect();
    match trimmed(digits) {
        "1" => format!("10{raised}"),
        digits => format!("{digits}×10{raised}"),
    }
}

impl Ranged for Ruler {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, place: &f64, (first, last): (i32, i32)) -> i32 {
        self.pixel(*place, first, last).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.ends[0]..self.ends[1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The title and the ticks of an axis between two values.
    fn axis(scale: Scale, ends: [f64; 2]) -> String {
        let ruler = Ruler::new(&scale, ends.into_iter());
        let ticks: Vec<String> = ruler.ticks.iter().map(|&tick| ruler.label(tick)).collect();
        format!("{}: {}", ruler.titled("y"), ticks.join(" ")).replace(['\u{202a}', '\u{202c}'], "")
    }

    #[test]
    fn ticks_are_short_and_differ() {
        assert_eq!(axis(Scale::Linear, [0.0, 1.0]), "y: 0 0.2 0.4 0.6 0.8 1");
        assert_eq!(axis(Scale::Linear, [1e7, 3.5e7]), "y (×10⁶): 10 15 20 25 30 35");
        assert_eq!(axis(Scale::Linear, [1e7, 1e7 + 50.0]), "y (+10,000,000): 0 10 20 30 40 50");
        assert_eq!(axis(Scale::Linear, [-2e-200, 2e-200]), "y (×10⁻²⁰¹): -20 -10 0 10 20");
        assert_eq!(axis(Scale::Log, [1e6, 1e7]), "y: 10⁶ 2×10⁶ 5×10⁶ 10⁷");
        assert_eq!(axis(Scale::Log, [0.1, 1.0]), "y: 0.1 0.2 0.5 1");
    }
}
