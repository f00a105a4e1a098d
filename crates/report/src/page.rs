//! The HTML page. Every text that goes into it is escaped here.

use std::fmt;

use html_escape::{encode_double_quoted_attribute as attribute, encode_text as escaped};

use crate::ReportError;
use crate::figure::Figure;

/// A heading and what stands under it.
pub struct Section {
    pub heading: String,
    pub blocks: Vec<Block>,
}

pub enum Block {
    Subheading(String),
    Text(String),
    Listing(Listing),
    Figure(Figure),
}

/// A small table of text. `Display` lines it up for a terminal.
#[derive(Clone, Debug)]
pub struct Listing {
    rows: Vec<Vec<String>>,
}

impl Listing {
    /// A table with this header and these rows.
    pub fn new<S: Into<String>, R: Into<Vec<String>>>(
        header: impl IntoIterator<Item = S>,
        rows: impl IntoIterator<Item = R>,
    ) -> Listing {
        let header = header.into_iter().map(Into::into).collect();
        Listing { rows: std::iter::once(header).chain(rows.into_iter().map(Into::into)).collect() }
    }

    fn html(&self) -> String {
        let row = |(place, cells): (usize, &Vec<String>)| {
            let tag = if place == 0 { "th" } else { "td" };
            format!(
                "<tr>{}</tr>\n",
                cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect::<String>()
            )
        };
        format!(
            "<div class=\"wide\"><table>\n{}</table></div>\n",
            self.rows.iter().enumerate().map(row).collect::<String>()
        )
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            self.rows
                .iter()
                .filter_map(|row| row.get(column))
                .map(|cell| cell.chars().count())
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.rows[0].len()).map(width).collect();
        for row in &self.rows {
            let cell = |(column, (cell, &width)): (usize, (&String, &usize))| {
                if column == 0 { format!("{cell:width$}") } else { format!("  {cell:>width$}") }
            };
            writeln!(f, "{}", row.iter().zip(&widths).enumerate().map(cell).collect::<String>().trim_end())?;
        }
        Ok(())
    }
}

/// The page. `draw` gives the SVG of a figure, and has its files beside the page.
pub fn render(
    title: &str,
    sections: &[Section],
    mut draw: impl FnMut(&Figure) -> Result<String, ReportError>,
) -> Result<String, ReportError> {
    let mut contents = String::new();
    let mut body = String::new();
    for (number, section) in (1..).zip(sections) {
        let heading = escaped(&section.heading);
        contents += &format!("<a href=\"#part{number}\">{heading}</a>\n");
        body += &format!("<h2 id=\"part{number}\">{heading}</h2>\n");
        for block in &section.blocks {
            body += &match block {
                Block::Subheading(text) => format!("<h3>{}</h3>\n", escaped(text)),
                Block::Text(text) => format!("<p>{}</p>\n", escaped(text)),
                Block::Listing(listing) => listing.html(),
                Block::Figure(figure) => {
                    let link = |ending: &str| {
                        format!(
                            " <a href=\"{}.{ending}\">{}</a>",
                            attribute(&figure.name),
                            ending.to_uppercase()
                        )
                    };
                    let caption = escaped(&figure.caption);
                    let links = ["svg", "png", "csv"].map(link).concat();
                    format!(
                        "<figure>\n{}<figcaption>{caption}{links}</figcaption>\n</figure>\n",
                        draw(figure)?
                    )
                }
            };
        }
    }
    Ok(format!(
        include_str!("page.html"),
        title = escaped(title),
        style = include_str!("page.css"),
        contents = contents,
        body = body
    ))
}
