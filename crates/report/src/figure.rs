//! What a plot shows, apart from how it is drawn.

use makool_data::text::exact;
use makool_solve::tree::Branch;
use plotters::style::RGBColor;

use crate::data::Data;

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
    /// Numbered figures of at most `count` panels each, or itself if it has no more.
    pub(crate) fn divided(mut self, count: usize) -> Vec<Figure> {
        if self.panels.len() <= count {
            return vec![self];
        }
        let part = |number| Figure {
            name: format!("{}-{number}", self.name),
            caption: if number == 1 { self.caption.clone() } else { "Read it as the figure above.".into() },
            panels: self.panels.drain(..count.min(self.panels.len())).collect(),
        };
        (1..).map(part).take_while(|part| !part.panels.is_empty()).collect()
    }

    /// The text of its CSV file.
    pub(crate) fn csv(&self) -> String {
        Data::file(&self.panels.iter().map(Panel::data).collect::<Vec<_>>())
    }
}

/// One part of a figure.
pub enum Panel {
    Chart(Chart),
    Grid(Grid),
    Tree(Branch),
}

impl Panel {
    /// Gives a chart the numbers that it was drawn from. Without them it has the points of its named series.
    pub fn with_data(mut self, data: Data) -> Panel {
        if let Panel::Chart(chart) = &mut self {
            chart.data = Some(data);
        }
        self
    }

    pub fn title(&self) -> &str {
        match self {
            Panel::Chart(Chart { title, .. }) | Panel::Grid(Grid { title, .. }) => title,
            Panel::Tree(_) => "Alpha-beta: blue maximises, orange minimises, grey is cut",
        }
    }

    fn data(&self) -> Data {
        match self {
            Panel::Chart(Chart { data: Some(data), .. }) | Panel::Grid(Grid { data, .. }) => data.clone(),
            Panel::Chart(Chart { x, y, series, .. }) => {
                let named = series.iter().filter(|series| !series.name.is_empty());
                let rows = named.flat_map(|Series { name, points, .. }| {
                    points.iter().map(|&[x, y]| [name.clone(), exact(x), exact(y)])
                });
                Data::new(&["series", &x.label, &y.label], rows)
            }
            Panel::Tree(root) => Data::new(&["line", "depth", "cut", "score"], positions(root, &[])),
        }
    }
}

/// A row for the position at the end of a `line` of moves, and for each one after it.
fn positions(branch: &Branch, line: &[&str]) -> Vec<[String; 4]> {
    let score = branch.score.map_or(String::new(), |score| score.to_string());
    let own = [line.join(" "), line.len().to_string(), branch.score.is_none().to_string(), score];
    let later = branch.children.iter().flat_map(|child| positions(child, &[line, &[&child.mv]].concat()));
    [own].into_iter().chain(later).collect()
}

/// Series on two axes.
pub(crate) struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    data: Option<Data>,
}

impl Chart {
    pub fn panel(title: impl Into<String>, x: Axis, y: Axis, series: Vec<Series>) -> Panel {
        Panel::Chart(Chart { title: title.into(), x, y, series, data: None })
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
    /// A name for each of 0, 1, 2 and so on. Only the upright axis has room for long ones.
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
    pub data: Data,
}

pub(crate) struct GridCell {
    /// Up to two lines, which are written if they have room.
    pub text: String,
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
