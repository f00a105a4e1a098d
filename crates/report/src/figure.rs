//! What a plot shows, apart from how it is drawn.

use makool_solve::tree::Branch;
use plotters::style::RGBColor;

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
pub(crate) const PALETTE: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(110, 80, 40),
];
/// For text, and for what is drawn over other things.
pub(crate) const INK: RGBColor = RGBColor(33, 37, 41);
/// For baselines.
pub(crate) const GREY: RGBColor = RGBColor(125, 130, 136);

/// The palette's colour of that number. After the last, the colours start again.
pub fn colour(number: usize) -> RGBColor {
    PALETTE[number % PALETTE.len()]
}

/// One image of one or more panels.
pub(crate) struct Figure {
    /// The name of its files.
    pub name: String,
    /// The text below it, which says how to read it.
    pub caption: String,
    /// The panels, which are laid out two to a row.
    pub panels: Vec<Panel>,
}

impl Figure {
    /// A figure for each panel. The last has the caption.
    pub(crate) fn into_single_panels(self) -> Vec<Figure> {
        let Figure { name, caption, panels } = self;
        let count = panels.len();
        let single = |(number, panel)| Figure {
            name: if count == 1 { name.clone() } else { format!("{name}-{number}") },
            caption: if number == count { caption.clone() } else { String::new() },
            panels: vec![panel],
        };
        (1..).zip(panels).map(single).collect()
    }
}

/// One part of a figure.
pub enum Panel {
    Chart(Chart),
    Grid(Grid),
    Tree(Branch),
}

/// Series on two axes.
pub(crate) struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

impl Chart {
    pub fn panel(title: impl Into<String>, x: Axis, y: Axis, series: Vec<Series>) -> Panel {
        Panel::Chart(Chart { title: title.into(), x, y, series })
    }
}

/// An axis spans whatever its series need.
pub struct Axis {
    pub label: String,
    pub scale: Scale,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Scale {
    Linear,
    /// Linear, with ticks at whole numbers only.
    Whole,
    /// Values that are not positive are left out.
    Log,
    /// A name for each of 0, 1, 2 and so on.
    Names(Vec<String>),
}

impl Scale {
    pub fn axis(self, label: impl Into<String>) -> Axis {
        Axis { label: label.into(), scale: self }
    }
}

/// How a series is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Line,
    Dashed,
    /// Small and see-through, for many points.
    Dots,
    /// Large and solid, for a few points.
    Discs,
    /// Bars of this width that rise from zero.
    Bars(f64),
    /// A separate line for each pair of points.
    Whiskers,
    /// A see-through area between the two points of each pair.
    Band,
}

pub(crate) struct Series {
    /// For the legend, which leaves out series that have none.
    pub name: String,
    pub mark: Mark,
    pub colour: RGBColor,
    pub points: Vec<[f64; 2]>,
    /// For discs: where a click on each leads, if anywhere.
    pub links: Vec<String>,
}

impl Mark {
    pub fn series(
        self,
        name: impl Into<String>,
        colour: RGBColor,
        points: impl IntoIterator<Item = [f64; 2]>,
    ) -> Series {
        Series {
            name: name.into(),
            mark: self,
            colour,
            points: points.into_iter().collect(),
            links: Vec::new(),
        }
    }
}

/// The series of a forest plot, under these names: a line at zero, the intervals and the estimates.
/// Each span is a low end, an estimate and a high end, and an infinite end runs to the edge.
pub(crate) fn forest([zero, intervals, estimates]: [&str; 3], spans: &[[f64; 3]]) -> Vec<Series> {
    let finite = spans.iter().flatten().filter(|end| end.is_finite());
    let edge = 1.1 * finite.fold(50.0, |edge, end| end.abs().max(edge));
    let placed = || spans.iter().zip((0..).map(f64::from));
    let ends = placed().flat_map(|(span, y)| [span[0], span[2]].map(|end| [end.clamp(-edge, edge), y]));
    vec![
        Mark::Dashed.series(zero, GREY, [[0.0, -0.5], [0.0, spans.len() as f64 - 0.5]]),
        Mark::Whiskers.series(intervals, colour(0), ends),
        Mark::Discs.series(estimates, colour(0), placed().map(|(span, y)| [span[1], y])),
    ]
}

/// A matrix with named rows and columns.
pub struct Grid {
    pub title: String,
    /// What the rows are, then what the columns are.
    pub axes: [String; 2],
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Row by row.
    pub cells: Vec<GridCell>,
}

pub(crate) struct GridCell {
    /// One or two lines.
    pub text: String,
    /// The number behind the text.
    pub value: f64,
    pub colour: RGBColor,
    /// How much of the colour shows, from 0 to 1.
    pub strength: f64,
}

/// At most `most` of the points, evenly spaced, with the last among them.
pub(crate) fn thinned(points: &[[f64; 2]], most: usize) -> Vec<[f64; 2]> {
    let mut kept: Vec<_> = points.iter().copied().step_by(points.len().div_ceil(most).max(1)).collect();
    kept.extend(points.last().filter(|&last| kept.last() != Some(last)));
    kept
}

/// The least and the greatest of the finite values.
pub fn extent(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    values
        .filter(|value| value.is_finite())
        .map(|value| [value; 2])
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}
