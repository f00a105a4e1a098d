//! A figure as SVG, PNG, PDF and CSV.

pub mod board;
mod chart;
mod grid;
mod layout;
mod marks;
mod print;
mod ruler;
mod text;
mod tree;

pub use layout::Layout;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use print::Drawing;

use crate::Style;
use crate::figure::{Figure, Panel};

/// An error from any of the drawing libraries.
pub type Failure = Box<dyn std::error::Error>;
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// The files of a figure.
pub const ENDINGS: &[&str] = &[
    "svg",
    "png",
    #[cfg(feature = "pdf")]
    "pdf",
    "csv",
];

/// One panel as SVG elements.
fn panel(panel: &Panel, layout: &Layout) -> Result<String, Failure> {
    let (width, height) = layout.panel;
    let (font, title) = layout::title(panel, width);
    let mut frame = String::new();
    let marks = {
        let whole = SVGBackend::with_string(&mut frame, (width as u32, height as u32)).into_drawing_area();
        let area = whole.margin(layout.title, 0, 0, 0);
        let marks = match panel {
            Panel::Chart(chart) => chart::draw(chart, &area)?,
            Panel::Grid(grid) => grid::draw(grid, &area).map(|()| String::new())?,
            Panel::Tree(root) => tree::draw(root, &area).map(|()| String::new())?,
        };
        if layout.title > 0 {
            font.write(&whole, &title, HPos::Center, [width / 2, layout.title / 2 + 4])?;
        }
        whole.present()?;
        marks
    };
    // What plotters wrote is a document, of which only the elements are wanted.
    let elements = frame.split_once('>').map_or("", |(_, rest)| rest.trim().trim_end_matches("</svg>"));
    Ok(text::centred_by_baseline(elements) + &marks)
}

fn svg(panels: &[Panel], layout: &Layout) -> Result<String, Failure> {
    let Layout { columns, rows, panel: (width, height), points: (wide, high), .. } = *layout;
    let [across, down] = [columns * width, rows * height];
    let mut svg = format!(
        r#"<svg width="{wide:.2}pt" height="{high:.2}pt" viewBox="0 0 {across} {down}" xmlns="http://www.w3.org/2000/svg"><rect width="{across}" height="{down}" fill="white"/>"#
    );
    for (place, own) in (0..).zip(panels) {
        let [x, y] = [place % columns * width, place / columns * height];
        svg += &format!("\n<g transform=\"translate({x} {y})\">{}</g>", panel(own, layout)?);
    }
    Ok(svg + "</svg>\n")
}

/// The figure's files, in the order of [`ENDINGS`].
pub fn files(figure: &Figure, style: &Style) -> Result<Vec<Vec<u8>>, Failure> {
    let svg = svg(&figure.panels, &Layout::new(&figure.panels, style))?;
    let drawing = Drawing::new(&svg)?;
    Ok(vec![
        svg.into_bytes(),
        drawing.png(style.dots_per_point())?,
        #[cfg(feature = "pdf")]
        drawing.pdf()?,
        figure.csv().into_bytes(),
    ])
}

/// The figure as a page shows it: whole on a wide screen, and on a phone one panel under the other.
pub(crate) fn for_page(figure: &Figure) -> Result<[String; 2], Failure> {
    let narrow = |panel| svg(std::slice::from_ref(panel), &Layout::for_phone(panel));
    let wide = svg(&figure.panels, &Layout::new(&figure.panels, &Style::default()))?;
    Ok([wide, figure.panels.iter().map(narrow).collect::<Result<_, _>>()?])
}

#[cfg(test)]
mod tests {
    use resvg::usvg::{Group, Node, Text};

    use super::*;
    use crate::figure::{Chart, Mark, Scale, colour};

    fn texts(group: &Group) -> Vec<&Text> {
        let within = group.children().iter().flat_map(|node| match node {
            Node::Group(group) => texts(group),
            Node::Text(text) => vec![&**text],
            _ => Vec::new(),
        });
        within.collect()
    }

    #[test]
    fn an_arabic_name_stands_on_one_line_and_runs_from_the_right() {
        let [x, y] = ["الوزن kg", "y"].map(|label| Scale::Linear.axis(label));
        let panels = [Chart::panel("", x, y, vec![Mark::Dots.series("", colour(0), [[0.0; 2]])])];
        let svg = svg(&panels, &Layout::new(&panels, &Style::default())).unwrap();
        let drawing = Drawing::new(&svg).unwrap();
        let label = texts(drawing.0.root()).into_iter().find(|text| text.chunks()[0].text().contains("kg"));
        let glyphs: Vec<_> =
            label.unwrap().layouted().iter().flat_map(|span| &span.positioned_glyphs).collect();
        let place = |letter: &str| glyphs.iter().find(|glyph| glyph.text == letter).unwrap().transform();
        let [first, last, unit] = ["ا", "ن", "k"].map(place);
        assert!(first.tx > last.tx && last.tx > unit.tx);
        assert!(first.ty == last.ty && last.ty == unit.ty);
    }
}
