//! A game tree from left to right, a row for each leaf.

use makool_solve::tree::Branch;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::text::Font;
use super::{Area, Failure};
use crate::figure::{GREY, colour};

const ROW: i32 = 20;
/// The width of a position's box, and the least and the most from one ply's boxes to the next.
const BOX: i32 = 84;
const COLUMN: [i32; 2] = [116, 260];
const MARGIN: i32 = 8;

fn span(branch: &Branch) -> i32 {
    branch.leaves() as i32 * ROW
}

fn depth(branch: &Branch) -> i32 {
    branch.children.iter().map(|child| 1 + depth(child)).max().unwrap_or(0)
}

pub fn width(root: &Branch) -> i32 {
    depth(root) * COLUMN[0] + BOX + 2 * MARGIN
}

pub fn height(root: &Branch) -> i32 {
    span(root) + 2 * MARGIN
}

pub fn draw(root: &Branch, area: &Area) -> Result<(), Failure> {
    let room = area.dim_in_pixel().0 as i32 - BOX;
    let column = ((room - 2 * MARGIN) / depth(root).max(1)).min(COLUMN[1]);
    branch(root, area, column, [(room - depth(root) * column) / 2, MARGIN])
}

/// Draws a position at `x` and all after it, in the rows from `top` down.
fn branch(own: &Branch, area: &Area, column: i32, [x, top]: [i32; 2]) -> Result<(), Failure> {
    let y = top + span(own) / 2;
    let best = own.children.iter().position(|child| child.score == own.score);
    let side_colour = colour(if own.maximises { 0 } else { 2 });
    let mut next = top;
    for (place, child) in own.children.iter().enumerate() {
        let ends = [(x + BOX, y), (x + column, next + span(child) / 2)];
        let style = if Some(place) == best {
            side_colour.stroke_width(2)
        } else {
            GREY.mix(if child.score.is_some() { 0.9 } else { 0.3 }).into()
        };
        area.draw(&PathElement::new(ends, style))?;
        branch(child, area, column, [x + column, next])?;
        next += span(child);
    }
    let (text, shade) = match own.score {
        Some(score) => (format!("{} {score:+}", own.mv), side_colour.mix(0.22)),
        None => (format!("{} cut", own.mv), GREY.mix(0.15)),
    };
    area.draw(&Rectangle::new([(x, y - ROW / 2 + 1), (x + BOX, y + ROW / 2 - 1)], shade.filled()))?;
    Font::SMALL.write(area, &[text.trim().into()], HPos::Center, [x + BOX / 2, y])
}
