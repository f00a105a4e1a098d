//! A figure as SVG, PNG and CSV.

mod chart;
mod grid;
mod ruler;
mod tree;

use std::sync::Once;

use makool_data::text::inert;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::figure::{Figure, INK, Panel};

/// Whatever a backend reports.
pub type Failure = Box<dyn std::error::Error>;
type Area<B> = DrawingArea<B, Shift>;
type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

const FONT: &str = "sans-serif";
const PANEL: (u32, u32) = (560, 420);
/// The width of a figure that has a single panel.
const SINGLE_WIDTH: u32 = 840;
/// The room for a panel's title.
const TITLE_HEIGHT: i32 = 34;

fn font(size: u32, across: HPos) -> TextStyle<'static> {
    (FONT, size).into_font().color(&INK).pos(Pos::new(across, VPos::Center))
}

/// Text on one line that is no longer than `most` characters. The middle gives way, since names
/// that are alike tend to differ at an end.
fn fitted(text: &str, most: usize) -> String {
    let clean: Vec<char> = text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
    if clean.len() <= most.max(3) {
        return clean.into_iter().collect();
    }
    let kept = most.max(3) - 1;
    clean[..kept.div_ceil(2)].iter().chain(&['…']).chain(&clean[clean.len() - kept / 2..]).collect()
}

fn title<B: DrawingBackend>(area: &Area<B>, text: &str) -> Drawn<B> {
    let width = area.dim_in_pixel().0;
    area.draw_text(
        &fitted(text, width as usize / 9),
        &font(19, HPos::Center),
        (width as i32 / 2, TITLE_HEIGHT / 2 + 2),
    )
}

/// The rows and columns of panels, and the image's size.
fn layout(figure: &Figure) -> ((usize, usize), (u32, u32)) {
    let wanted = |panel: &Panel| match panel {
        Panel::Chart(chart) => chart::size(chart),
        Panel::Grid(grid) => grid::size(grid),
        Panel::Tree(tree) => tree::size(tree),
    };
    let (width, height) = figure.panels.iter().map(wanted).fold(PANEL, |a, b| (a.0.max(b.0), a.1.max(b.1)));
    match figure.panels.len() {
        0 | 1 => ((1, 1), (width.max(SINGLE_WIDTH), height)),
        count => ((count.div_ceil(2), 2), (2 * width, count.div_ceil(2) as u32 * height)),
    }
}

fn draw<B: DrawingBackend>(figure: &Figure, backend: B) -> Drawn<B> {
    static REGISTER: Once = Once::new();
    REGISTER
        .call_once(|| _ = plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular()));
    let whole = backend.into_drawing_area();
    whole.fill(&WHITE)?;
    for (panel, area) in figure.panels.iter().zip(whole.split_evenly(layout(figure).0)) {
        match panel {
            Panel::Chart(chart) => chart::draw(chart, &area)?,
            Panel::Grid(grid) => grid::draw(grid, &area)?,
            Panel::Tree(tree) => tree::draw(tree, &area)?,
        }
    }
    whole.present()
}

/// The figure as an SVG document.
pub fn svg(figure: &Figure) -> Result<String, Failure> {
    let mut text = String::new();
    draw(figure, SVGBackend::with_string(&mut text, layout(figure).1))?;
    Ok(text)
}

/// The figure as a PNG file.
pub fn png(figure: &Figure) -> Result<Vec<u8>, Failure> {
    let (width, height) = layout(figure).1;
    let mut pixels = vec![0; 3 * width as usize * height as usize];
    let mut file = Vec::new();
    draw(figure, BitMapBackend::with_buffer(&mut pixels, (width, height)))?;
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(file)
}

/// The numbers that the figure shows, a row for each point or cell.
pub fn csv(figure: &Figure) -> Result<Vec<u8>, Failure> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let (header, rows): (Vec<_>, Vec<_>) = figure
        .panels
        .iter()
        .map(|panel| match panel {
            Panel::Chart(chart) => (["panel", "series", "x", "y"], chart::rows(chart)),
            Panel::Grid(grid) => (["panel", "row", "column", "value"], grid::rows(grid)),
            Panel::Tree(tree) => (["line", "depth", "cut", "score"], tree::rows(tree)),
        })
        .unzip();
    writer.write_record(header.first().into_iter().flatten())?;
    for row in rows.iter().flatten() {
        writer.write_record(row.iter().map(|cell| inert(cell).into_owned()))?;
    }
    Ok(writer.into_inner()?)
}

/// Whether the bytes start as those from [`csv()`] do.
pub fn is_csv_of_figure(bytes: &[u8]) -> bool {
    bytes.starts_with(b"panel,") || bytes.starts_with(b"line,depth,")
}

/// A number for a CSV cell, which is empty if it is not defined.
fn cell(number: f64) -> String {
    if number.is_finite() { number.to_string() } else { String::new() }
}
