//! Series on two axes, with the legend above them so that it hides nothing.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::ruler::Ruler;
use super::{Area, Drawn, FONT, PANEL, TITLE_HEIGHT, cell, fitted, font, title};
use crate::figure::{Chart, GREY, INK, Mark, Scale, Series};

const LEGEND_ROW: i32 = 20;
/// About the width of a character of a label or a legend.
const CHARACTER: i32 = 7;

pub fn size(chart: &Chart) -> (u32, u32) {
    let names = if let Scale::Names(names) = &chart.y.scale { names.len() } else { 0 };
    (PANEL.0, 140 + 26 * names as u32)
}

pub fn rows(chart: &Chart) -> Vec<[String; 4]> {
    let text = |scale: &Scale, value: f64| match scale {
        Scale::Names(names) => names.get(value as usize).cloned().unwrap_or_default(),
        _ => cell(value),
    };
    let points =
        chart.series.iter().flat_map(|series| series.points.iter().map(move |point| (series, point)));
    points
        .map(|(series, &[x, y])| {
            [chart.title.clone(), series.name.clone(), text(&chart.x.scale, x), text(&chart.y.scale, y)]
        })
        .collect()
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

pub fn draw<B: DrawingBackend>(chart: &Chart, area: &Area<B>) -> Drawn<B> {
    title(area, &chart.title)?;
    let top = legend(chart, area)?;
    let all = |axis: usize| chart.series.iter().flat_map(outline).map(move |point| point[axis]);
    let x = Ruler::new(&chart.x.scale, all(0));
    let y = Ruler::new(&chart.y.scale, all(1));
    let mut plot = ChartBuilder::on(area)
        .margin_top(top)
        .margin_right(24)
        .margin_left(8)
        .margin_bottom(8)
        .x_label_area_size(44)
        .y_label_area_size(36 + CHARACTER * y.widest_label() as i32)
        .build_cartesian_2d(x.clone(), y.clone())?;
    plot.configure_mesh()
        .bold_line_style(GREY.mix(0.18))
        .axis_style(GREY)
        .label_style((FONT, 15, &INK))
        .axis_desc_style((FONT, 16, &INK))
        .x_label_formatter(&|&place| x.label(place))
        .y_label_formatter(&|&place| y.label(place))
        .x_desc(fitted(&chart.x.label, 60))
        .y_desc(fitted(&chart.y.label, 40))
        .draw()?;

    for series in &chart.series {
        let placed = outline(series).into_iter().map(|point| (x.place(point[0]), y.place(point[1])));
        let points: Vec<(f64, f64)> =
            placed.filter(|point| point.0.is_finite() && point.1.is_finite()).collect();
        let line = series.colour.stroke_width(2);
        let solid = series.colour.filled();
        let pairs = points.as_chunks::<2>().0.iter();
        match series.mark {
            Mark::Line if points.len() > 1 => plot.draw_series(LineSeries::new(points, line))?,
            Mark::Dashed => plot.draw_series(DashedLineSeries::new(points, 7, 5, line))?,
            Mark::Dots => plot.draw_series(
                points.into_iter().map(|point| Circle::new(point, 2, series.colour.mix(0.4).filled())),
            )?,
            Mark::Line | Mark::Discs => {
                plot.draw_series(points.into_iter().map(|point| Circle::new(point, 5, solid)))?
            }
            Mark::Bars(_) => plot.draw_series(pairs.map(|&corners| Rectangle::new(corners, solid)))?,
            Mark::Whiskers => plot.draw_series(pairs.map(|&ends| PathElement::new(ends, line)))?,
        };
    }
    Ok(())
}

/// Draws the legend under the title, in as many rows as it takes, and returns where it ends.
fn legend<B: DrawingBackend>(
    chart: &Chart,
    area: &Area<B>,
) -> Result<i32, DrawingAreaErrorKind<B::ErrorType>> {
    const LEFT: i32 = 64;
    let width = area.dim_in_pixel().0 as i32;
    let mut x = LEFT;
    let mut y = TITLE_HEIGHT + LEGEND_ROW / 2;
    for series in chart.series.iter().filter(|series| !series.name.is_empty()).take(16) {
        let name = fitted(&series.name, 48);
        let length = 40 + CHARACTER * name.chars().count() as i32;
        if x > LEFT && x + length > width {
            x = LEFT;
            y += LEGEND_ROW;
        }
        let line = series.colour.stroke_width(2);
        let solid = series.colour.filled();
        match series.mark {
            Mark::Line | Mark::Whiskers => area.draw(&PathElement::new([(x, y), (x + 20, y)], line))?,
            Mark::Dashed => [x, x + 12]
                .into_iter()
                .try_for_each(|x| area.draw(&PathElement::new([(x, y), (x + 8, y)], line)))?,
            Mark::Dots | Mark::Discs => area.draw(&Circle::new((x + 12, y), 4, solid))?,
            Mark::Bars(_) => area.draw(&Rectangle::new([(x + 6, y - 6), (x + 18, y + 6)], solid))?,
        }
        area.draw_text(&name, &font(15, HPos::Left), (x + 26, y))?;
        x += length;
    }
    Ok(y + LEGEND_ROW / 2 + 4)
}
