//! A game tree from left to right, a row for each leaf.

use makool_solve::tree::Branch;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Area, Failure, font};
use crate::figure::{GREY, colour};

pub const TITLE: &str = "Alpha-beta: blue maximises, orange minimises, grey is cut";
const ROW: i32 = 20;
const COLUMN: i32 = 190;
const BOX: i32 = 84;

fn height(branch: &Branch) -> i32 {
    branch.leaves() as i32 * ROW
}

fn depth(branch: &Branch) -> i32 {
    branch.children.iter().map(|child| 1 + depth(child)).max().unwrap_or(0)
}

pub fn size(root: &Branch) -> (u32, u32) {
    ((depth(root) * COLUMN + BOX + 60) as u32, (20 + height(root)) as u32)
}

pub fn rows(root: &Branch) -> Vec<[String; 4]> {
    fn list(branch: &Branch, line: &[&str], rows: &mut Vec<[String; 4]>) {
        let score = branch.score.map_or(String::new(), |score| score.to_string());
        rows.push([line.join(" "), line.len().to_string(), branch.score.is_none().to_string(), score]);
        branch.children.iter().for_each(|child| list(child, &[line, &[&child.mv]].concat(), rows));
    }
    let mut rows = Vec::new();
    list(root, &[], &mut rows);
    rows
}

pub fn draw(root: &Branch, area: &Area) -> Result<(), Failure> {
    branch(root, area, 0, 8)
}

/// Draws a position at `ply` and all after it, in the rows from `top` down.
fn branch(own: &Branch, area: &Area, ply: i32, top: i32) -> Result<(), Failure> {
    let x = 30 + ply * COLUMN;
    let y = top + height(own) / 2;
    let best = own.children.iter().position(|child| child.score == own.score);
    let side_colour = colour(if own.maximises { 0 } else { 2 });
    let mut next = top;
    for (place, child) in own.children.iter().enumerate() {
        let ends = [(x + BOX, y), (x + COLUMN, next + height(child) / 2)];
        let style = if Some(place) == best {
            side_colour.stroke_width(2)
        } else {
            GREY.mix(if child.score.is_some() { 0.9 } else { 0.3 }).into()
        };
        area.draw(&PathElement::new(ends, style))?;
        branch(child, area, ply + 1, next)?;
        next += height(child);
    }
    let (text, shade) = match own.score {
        Some(score) => (format!("{} {score:+}", own.mv), side_colour.mix(0.22)),
        None => (format!("{} cut", own.mv), GREY.mix(0.15)),
    };
    area.draw(&Rectangle::new([(x, y - ROW / 2 + 1), (x + BOX, y + ROW / 2 - 1)], shade.filled()))?;
    Ok(area.draw_text(text.trim(), &font(15, HPos::Center), (x + BOX / 2, y))?)
}
