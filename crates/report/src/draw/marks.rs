//! Lines, dots and bars as SVG. plotters' own marks are rounded to whole pixels, which makes a curve
//! ragged, and they cannot be links.

use maud::{PreEscaped, html};
use plotters::style::RGBColor;

use crate::figure::{Mark, Series};

/// Lines of one colour take these in turn.
const DASHES: [&str; 5] = ["none", "9 3", "2 3", "9 3 2 3", "4 2"];
/// So do all series of discs: a circle, a square, a triangle, a diamond, a triangle on its tip.
const SHAPES: [&str; 5] = [
    "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "m-4.5-4.5h9v9h-9z",
    "m0-6.5l6 10.5h-12z",
    "m0-6.5l6 6.5l-6 6.5l-6-6.5z",
    "m0 6.5l6-10.5h-12z",
];

/// More dots than this are see-through enough to show where they pile up. A single one must still show on paper.
const FEW_DOTS: usize = 200;

/// Draws one series, in a way that tells it from those before it also where colours come again.
pub(crate) struct Pen<'a> {
    series: &'a Series,
    variant: usize,
}

impl<'a> Pen<'a> {
    pub fn for_each(all: &'a [Series]) -> impl Iterator<Item = Pen<'a>> {
        all.iter().enumerate().map(|(place, series)| {
            let is_like = |other: &&Series| {
                let are_named = !series.name.is_empty() && !other.name.is_empty();
                are_named
                    && other.mark == series.mark
                    && (series.mark == Mark::Discs || other.colour == series.colour)
            };
            Pen { series, variant: all[..place].iter().filter(is_like).count() }
        })
    }

    /// The series at these places. Bars, whiskers and bands take two each.
    pub fn draw(&self, places: &[[f64; 2]]) -> String {
        let pairs = places.as_chunks::<2>().0.iter().filter(|pair| pair.iter().all(is_finite));
        let points = || places.iter().filter(|place| is_finite(place));
        let line = || points().map(|[x, y]| format!("{x:.2} {y:.2}")).collect::<Vec<_>>().join("L");
        match self.series.mark {
            _ if points().next().is_none() => String::new(),
            Mark::Line if points().count() > 1 => {
                self.stroke(&format!("M{}", line()), DASHES[self.variant % DASHES.len()])
            }
            Mark::Dashed => self.stroke(&format!("M{}", line()), "7 5"),
            Mark::Whiskers => {
                let path: String = pairs
                    .map(|[[x, y], [to_x, to_y]]| format!("M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}"))
                    .collect();
                self.stroke(&path, "none")
            }
            Mark::Bars(_) => self.fill(
                &pairs
                    .map(|[[x, y], [to_x, to_y]]| format!("M{x:.1} {y:.1}H{to_x:.1}V{to_y:.1}H{x:.1}z"))
                    .collect::<String>(),
            ),
            Mark::Band => {
                let ends = pairs.clone().map(|pair| pair[0]).chain(pairs.rev().map(|pair| pair[1]));
                let outline: Vec<String> = ends.map(|[x, y]| format!("{x:.2} {y:.2}")).collect();
                format!(r#"<g fill-opacity="0.25">{}</g>"#, self.fill(&format!("M{}z", outline.join("L"))))
            }
            Mark::Dots => {
                let dots: String =
                    points().map(|[x, y]| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.3"/>"#)).collect();
                let opacity = if places.len() > FEW_DOTS { 0.65 } else { 0.9 };
                format!(r#"<g fill="{}" fill-opacity="{opacity}">{dots}</g>"#, hex(self.series.colour))
            }
            Mark::Line | Mark::Discs => {
                let placed = places.iter().enumerate().filter(|(_, place)| is_finite(place));
                placed.map(|(number, place)| self.linked(number, self.disc(*place))).collect()
            }
        }
    }

    /// A sample for the legend, 20 wide from this place.
    pub fn key(&self, [x, y]: [f64; 2]) -> String {
        match self.series.mark {
            Mark::Line | Mark::Dashed | Mark::Whiskers => self.draw(&[[x, y], [x + 20.0, y]]),
            Mark::Bars(_) => self.draw(&[[x + 6.0, y - 6.0], [x + 18.0, y + 6.0]]),
            Mark::Band => self.draw(&[[x, y - 6.0], [x, y + 6.0], [x + 20.0, y - 6.0], [x + 20.0, y + 6.0]]),
            Mark::Dots | Mark::Discs => self.disc([x + 12.0, y]),
        }
    }

    fn disc(&self, [x, y]: [f64; 2]) -> String {
        self.fill(&format!("M{x:.1} {y:.1}{}", SHAPES[self.variant % SHAPES.len()]))
    }

    fn linked(&self, point: usize, drawn: String) -> String {
        match self.series.links.get(point) {
            Some(link) => html! { a href=(link) { (PreEscaped(drawn)) } }.into_string(),
            None => drawn,
        }
    }

    fn stroke(&self, path: &str, dashes: &str) -> String {
        let colour = hex(self.series.colour);
        format!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="1.8" stroke-linejoin="round" stroke-dasharray="{dashes}"/>"#
        )
    }

    fn fill(&self, path: &str) -> String {
        format!(r#"<path d="{path}" fill="{}"/>"#, hex(self.series.colour))
    }
}

fn is_finite(place: &[f64; 2]) -> bool {
    place.iter().all(|number| number.is_finite())
}

fn hex(RGBColor(red, green, blue): RGBColor) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
