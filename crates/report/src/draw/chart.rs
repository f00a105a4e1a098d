//! Series on two axes, with the legend above them so that it hides nothing.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::layout::Need;
use super::marks::Pen;
use super::ruler::Ruler;
use super::text::Font;
use super::{Area, Failure};
use crate::figure::{Chart, GREY, Mark, Scale, Series};

const LEGEND_ROW: i32 = 18;
/// The room before a legend's first entry, that for an entry's key, and the gap after its name.
const LEGEND_LEFT: i32 = 12;
const KEY: i32 = 25;
const GAP: i32 = 14;
/// The room between the plot and the panel's right edge, and that for the ticks below it with their numbers.
const RIGHT: i32 = 22;
const TICKS: i32 = 28;
/// The least height of the plot itself.
const LEAST_PLOT: i32 = 110;
/// The height that each name on the upright axis likes to have.
const NAME_ROW: i32 = 24;

/// What stands round the plot in a panel of some width.
struct Frame {
    x: Ruler,
    y: Ruler,
    legend: Vec<Entry>,
    x_label: Vec<String>,
    /// The lines of each name on the upright axis.
    names: Vec<Vec<String>>,
    top: i32,
    bottom: i32,
}

impl Frame {
    fn new(chart: &Chart, width: i32) -> Frame {
        let all = |axis: usize| chart.series.iter().flat_map(outline).map(move |point| point[axis]);
        let [x, y] = [Ruler::new(&chart.x.scale, all(0)), Ruler::new(&chart.y.scale, all(1))];
        let legend = legend(chart, width);
        let x_label = Font::AXIS.wrapped(&x.titled(&chart.x.label), width - 12);
        let names = if let Scale::Names(names) = &chart.y.scale { &names[..] } else { &[] };
        Frame {
            names: names.iter().map(|name| Font::SMALL.wrapped(name, width * 9 / 20)).collect(),
            top: legend.last().map_or(0, |last| last.y + LEGEND_ROW / 2) + 10,
            bottom: TICKS + Font::AXIS.height(x_label.len()) + 6,
            x,
            y,
            legend,
            x_label,
        }
    }
}

/// Its height in a panel of that width, where a plot is usually `usual` high.
pub fn height(chart: &Chart, width: i32, usual: i32) -> Need {
    let Frame { names, top, bottom, .. } = Frame::new(chart, width);
    let row = Font::SMALL.height(names.iter().map(Vec::len).max().unwrap_or(0)) + 2;
    let with_rows = |plot: i32, row: i32| top + plot.max(row * names.len() as i32) + bottom;
    let usual = if names.is_empty() { usual } else { usual.min(2 * NAME_ROW * names.len() as i32) };
    Need {
        least: with_rows(LEAST_PLOT, row),
        wanted: with_rows(usual.max(LEAST_PLOT), NAME_ROW.max(row + 4)),
    }
}

/// The points of a series, and the corners of its bars.
fn outline(series: &Series) -> Vec<[f64; 2]> {
    match series.mark {
        Mark::Bars(width) => series
            .points
            .iter()
            .flat_map(|&[x, y]| [[x - 0.46 * width, 0.0], [x + 0.46 * width, y]])
            .collect(),
        _ => series.points.clone(),
    }
}

/// Draws the axes and the legend's names, and gives the series and their keys as SVG.
pub fn draw(chart: &Chart, area: &Area) -> Result<String, Failure> {
    let [width, height] = <[u32; 2]>::from(area.dim_in_pixel()).map(|length| length as i32);
    let Frame { x, y, legend, x_label, names, top, bottom } = Frame::new(chart, width);
    let y_label = Font::AXIS.wrapped(&y.titled(&chart.y.label), height - top - 4);
    let label_room = Font::AXIS.height(y_label.len()) + 8;
    let is_named = !names.is_empty();
    let tick_room = 14 + if is_named { Font::SMALL.widest(names.iter().flatten()) } else { y.widest_label() };
    let left = label_room + tick_room;
    let x = x.thinned(width - left - RIGHT, x.widest_label() + 10);
    let y = if is_named { y } else { y.thinned(height - top - bottom, Font::SMALL.height(1) + 4) };

    let mut plot = ChartBuilder::on(area)
        .margin_top(top)
        .margin_right(RIGHT)
        .x_label_area_size(bottom)
        .y_label_area_size(left)
        .build_cartesian_2d(x.clone(), y.clone())?;
    plot.configure_mesh()
        .bold_line_style(GREY.mix(0.18))
        .axis_style(GREY)
        .label_style(Font::SMALL.style())
        .x_label_formatter(&|&place| x.label(place))
        .y_label_formatter(&|&place| if is_named { String::new() } else { y.label(place) })
        .draw()?;
    let (across, down) = plot.plotting_area().get_pixel_range();
    let place = |[right, up]: [f64; 2]| {
        [x.between(right, across.start, across.end - 1), y.between(up, down.end - 1, down.start)]
    };

    // A label is centred on its axis, as far as the panel's edges allow.
    let middle = |lines: &[String], [start, end]: [i32; 2], edge: i32| {
        ((start + end) / 2).min(edge - Font::AXIS.widest(lines) / 2 - 4).max(Font::AXIS.widest(lines) / 2 + 4)
    };
    let below = [middle(&x_label, [left, width - RIGHT], width), height - (bottom - TICKS) / 2];
    Font::AXIS.write(area, &x_label, HPos::Center, below)?;
    let foot = (height - bottom).max(top + Font::AXIS.widest(&y_label));
    let beside = [label_room / 2, middle(&y_label, [top, foot], height)];
    Font::AXIS.write_up(area, &y_label, HPos::Center, beside)?;
    let above = area.get_base_pixel().1;
    for (row, name) in (0..).zip(&names) {
        let level = place([0.0, f64::from(row)])[1].round() as i32 - above;
        Font::SMALL.write(area, name, HPos::Right, [left - 10, level])?;
    }

    let pens: Vec<Pen> = Pen::for_each(&chart.series).collect();
    let mut svg = String::new();
    for (series, pen) in chart.series.iter().zip(&pens) {
        svg += &pen.draw(&outline(series).into_iter().map(place).collect::<Vec<_>>());
    }
    for Entry { series, name, x, y } in legend {
        Font::SMALL.write(area, &[name], HPos::Left, [x + KEY, y])?;
        svg += &pens[series].key([x, y + above].map(f64::from));
    }
    Ok(svg)
}

/// A series' place in the legend.
struct Entry {
    series: usize,
    name: String,
    x: i32,
    y: i32,
}

/// Every series that has a name, in as many rows as it takes.
fn legend(chart: &Chart, width: i32) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut x = LEGEND_LEFT;
    let mut y = LEGEND_ROW / 2 + 2;
    for (series, Series { name, .. }) in
        chart.series.iter().enumerate().filter(|pair| !pair.1.name.is_empty())
    {
        let name = Font::SMALL.fitted(name, width - LEGEND_LEFT - KEY - 4);
        let length = KEY + Font::SMALL.width(&name);
        if x > LEGEND_LEFT && x + length + 4 > width {
            x = LEGEND_LEFT;
            y += LEGEND_ROW;
        }
        entries.push(Entry { series, name, x, y });
        x += length + GAP;
    }
    entries
}
