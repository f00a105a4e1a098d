//! A board as SVG, with a move that was played and a better one.

use html_escape::encode_text as escaped;
use makool_board::review::Picture;
use makool_board::view::{Cell, Look};

const CELL: usize = 42;
const PLAYED: &str = "#c2410c";
const BETTER: &str = "#00795a";

pub fn svg(picture: &Picture) -> String {
    let count = |of: fn(&Cell) -> usize| picture.cells.iter().map(of).max().map_or(0, |last| last + 1);
    let width = CELL * count(|cell| cell.column);
    let height = CELL * count(|cell| cell.row);
    let cells: String = picture.cells.iter().map(|own| cell(own, picture.look, width)).collect();
    let moves = [(&picture.better, BETTER, "none"), (&picture.played, PLAYED, "5 3")]
        .map(|(touched, colour, dashes)| gesture(picture, touched, colour, dashes));
    format!(
        r#"<svg width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-size="12" text-anchor="middle">{cells}{}</svg>"#,
        moves.concat()
    )
}

fn centre(cell: &Cell) -> [usize; 2] {
    [cell.column, cell.row].map(|place| place * CELL + CELL / 2)
}

fn cell(cell: &Cell, look: Look, board_width: usize) -> String {
    let [x, y] = centre(cell);
    let [left, top] = [x, y].map(|middle| middle - CELL / 2);
    let value = cell.value;
    let shade = match look {
        Look::Seeds => ["#f3e3c3", "#dfe7ee"][cell.side.unwrap_or(0)],
        _ => ["#f3e3c3", "#dcc092"][(cell.row + cell.column) % 2],
    };
    if cell.name.is_empty() {
        let middle = board_width / 2;
        return format!(
            r#"<rect y="{}" width="{board_width}" height="26" rx="13" fill="{shade}"/><text x="{middle}" y="{}" font-size="15">{value} captured</text>"#,
            top + 8,
            y + 5
        );
    }
    let content = match (look, value) {
        (Look::Seeds, _) => {
            format!(r#"<text x="{x}" y="{}" font-size="17" font-weight="600">{value}</text>"#, y + 8)
        }
        (_, 0) => String::new(),
        (Look::Marks, 1) => {
            format!(r#"<path d="M{x} {y}m-9-9l18 18m0-18l-18 18" stroke="black" stroke-width="3"/>"#)
        }
        (Look::Marks, _) => {
            format!(r#"<circle cx="{x}" cy="{y}" r="10" fill="none" stroke="black" stroke-width="3"/>"#)
        }
        (Look::Pieces, _) => {
            let fill = if value == 1 { "#222" } else { "white" };
            format!(r#"<circle cx="{x}" cy="{y}" r="12" fill="{fill}" stroke="black"/>"#)
        }
    };
    let is_named = !matches!(look, Look::Pieces) || cell.column == 0 || cell.name.ends_with('1');
    let name = escaped(if is_named { cell.name.as_str() } else { "" });
    format!(
        r#"<rect x="{left}" y="{top}" width="{CELL}" height="{CELL}" fill="{shade}" stroke="white"/>{content}<text x="{}" y="{}" text-anchor="start" fill="dimgray">{name}</text>"#,
        left + 2,
        top + 12
    )
}

/// A frame round the first cell of a move, and an arrow to any second.
fn gesture(picture: &Picture, touched: &[usize], colour: &str, dashes: &str) -> String {
    let centres: Vec<[f64; 2]> =
        touched.iter().map(|&cell| centre(&picture.cells[cell]).map(|place| place as f64)).collect();
    let Some(&[x, y]) = centres.first() else { return String::new() };
    let mut svg = format!(
        r#"<rect x="{}" y="{}" width="41" height="41" rx="3" stroke-dasharray="{dashes}"/>"#,
        x - 20.5,
        y - 20.5
    );
    if let Some(&[to_x, to_y]) = centres.get(1) {
        let length = (to_x - x).hypot(to_y - y) - 8.0;
        let angle = (to_y - y).atan2(to_x - x).to_degrees();
        svg += &format!(
            r#"<g transform="translate({x} {y}) rotate({angle:.1})"><path d="M14 0H{length:.0}" stroke-dasharray="{dashes}"/><path d="M{length:.0} 0m-8-6l8 6l-8 6"/></g>"#
        );
    }
    format!(r#"<g fill="none" stroke="{colour}" stroke-width="3">{svg}</g>"#)
}
