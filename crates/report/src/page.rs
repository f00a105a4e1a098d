//! The HTML page. maud escapes every text that goes into it.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use rayon::prelude::*;

use crate::draw::ENDINGS;
use crate::figure::Figure;
use crate::{Listing, ReportError};

/// One HTML file.
pub(crate) struct Page {
    pub file: String,
    pub sections: Vec<Section>,
}

/// A heading and what stands under it.
pub(crate) struct Section {
    pub heading: String,
    pub blocks: Vec<Block>,
}

pub enum Block {
    Subheading(String),
    Text(String),
    /// A paragraph after a few words that say what it is about.
    Lead(&'static str, String),
    /// Words, each with what it means.
    Terms(Vec<(String, String)>),
    Listing(Listing),
    Figure(Figure),
    Html(Markup),
}

/// A figure as the page needs it.
pub(crate) struct Drawn {
    /// Its SVG for a wide screen, and for a phone.
    pub svg: [String; 2],
    /// The first line of its CSV file.
    pub columns: String,
}

/// Draws a figure, and puts its files beside the page.
pub type Draw<'a> = &'a (dyn Fn(&Figure) -> Result<Drawn, ReportError> + Sync);

/// The link to a figure's CSV file. It names the columns, and by them a later report knows the file for the figure's.
pub(crate) fn csv_link(file: &str, columns: &str) -> Markup {
    html! { a href=(file) title=(columns) { "CSV" } }
}

impl Block {
    fn html(&self, draw: Draw) -> Result<Markup, ReportError> {
        Ok(match self {
            Block::Subheading(text) => html! { h3 { (text) } },
            Block::Text(text) => html! { p { (text) } },
            Block::Lead(lead, text) => html! { p { strong { (lead) } " " (text) } },
            Block::Terms(terms) => {
                html! { dl { @for (term, meaning) in terms { dt { (term) } dd { (meaning) } } } }
            }
            Block::Listing(listing) => listing.html(),
            Block::Html(markup) => markup.clone(),
            Block::Figure(figure) => {
                let Drawn { svg, columns } = draw(figure)?;
                let [wide, narrow] = svg.map(PreEscaped);
                html! {
                    figure {
                        div.whole { (wide) }
                        div.stacked.wide { div { (narrow) } }
                        figcaption {
                            (figure.caption)
                            @for ending in ENDINGS {
                                @let file = format!("{}.{ending}", figure.name);
                                " "
                                @if *ending == "csv" {
                                    (csv_link(&file, &columns))
                                } @else {
                                    a href=(file) { (ending.to_uppercase()) }
                                }
                            }
                        }
                    }
                }
            }
        })
    }
}

/// The page, with each block on a line of its own.
pub(crate) fn render(title: &str, sections: &[Section], draw: Draw) -> Result<String, ReportError> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                nav {
                    @for (number, section) in (1..).zip(sections).filter(|_| sections.len() > 1) {
                        a href={ "#part" (number) } { (section.heading) }
                    }
                }
                @for (number, Section { heading, blocks }) in (1..).zip(sections) {
                    "\n" h2 id={ "part" (number) } { (heading) }
                    @let blocks: Result<Vec<_>, _> = blocks.par_iter().map(|block| block.html(draw)).collect();
                    @for block in blocks? { "\n" (block) }
                }
            }
        }
    };
    Ok(page.into_string())
}
