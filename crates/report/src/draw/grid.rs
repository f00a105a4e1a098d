//! A matrix of shaded cells: a confusion matrix or a cross table.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::layout::Need;
use super::text::Font;
use super::{Area, Failure};
use crate::figure::Grid;

/// The room for what the rows or the columns are, and the margin on the other two sides.
const AXIS: i32 = 26;
const MARGIN: i32 = 8;
/// The least room for a name before it is cut.
const NAME: i32 = 100;
/// The narrowest cell that has room for a name across it, and the highest that is wanted.
const LEAST_CELL: i32 = 13;
const MOST_CELL: i32 = 60;
/// Of more rows or columns than this, only some may be named.
const MOST_NAMED: usize = 30;

/// The width of a cell that has room for the text of any.
fn roomy_cell(grid: &Grid) -> i32 {
    (Font::SMALL.widest(grid.cells.iter().flat_map(|cell| cell.text.lines())) * 11 / 10 + 3).max(LEAST_CELL)
}

/// It needs room for the names, and wants room for the cells' texts too.
pub fn width(grid: &Grid) -> Need {
    let frame = AXIS + Font::SMALL.widest(&grid.rows).min(NAME) + 2 * MARGIN;
    Need {
        least: frame + LEAST_CELL * grid.columns.len().min(MOST_NAMED) as i32,
        wanted: frame + roomy_cell(grid) * grid.columns.len() as i32,
    }
}

/// Where the cells lie in a panel of some width.
struct Frame {
    left: i32,
    top: i32,
    cell_width: f64,
    /// The lines of each column's name, and whether they run upwards because they are too wide for it.
    columns: Vec<Vec<String>>,
    are_upright: bool,
}

impl Frame {
    fn new(grid: &Grid, panel: i32) -> Frame {
        let spare = (panel - width(grid).wanted).max(0);
        let left = AXIS + Font::SMALL.widest(&grid.rows).min(NAME + spare) + MARGIN;
        let cell_width = f64::from(panel - left - MARGIN) / grid.columns.len() as f64;
        let names = || grid.columns.iter();
        let level: Vec<_> = names().map(|name| Font::SMALL.wrapped(name, cell_width as i32 - 1)).collect();
        let is_cramped =
            |line: &String| line.contains('…') || f64::from(Font::SMALL.width(line)) > cell_width;
        let are_upright = level.iter().flatten().any(is_cramped);
        let (columns, room): (Vec<_>, _) = if are_upright {
            let upright = names().map(|name| vec![Font::SMALL.fitted(name, NAME)]);
            (upright.collect(), Font::SMALL.widest(names()).min(NAME))
        } else {
            let lines = level.iter().map(Vec::len).max().unwrap_or(0);
            (level, Font::SMALL.height(lines))
        };
        Frame { left, top: AXIS + room + 6, cell_width, columns, are_upright }
    }
}

/// Its height in a panel of that width, where a plot is usually `usual` high.
pub fn height(grid: &Grid, width: i32, usual: i32) -> Need {
    let Frame { top, cell_width, .. } = Frame::new(grid, width);
    let lines = grid.cells.iter().map(|cell| cell.text.lines().count()).max().unwrap_or(0);
    let least = if lines > 1 { Font::SMALL.height(lines) + 6 } else { Font::SMALL.height(1) + 1 };
    let least = least * grid.rows.len().min(MOST_NAMED) as i32;
    let rows = grid.rows.len() as i32;
    let square = (cell_width * f64::from(rows)) as i32;
    let wanted = square.min(usual.max(22 * rows)).min(MOST_CELL * rows).max(least);
    Need { least: top + least + MARGIN, wanted: top + wanted + MARGIN }
}

pub fn draw(grid: &Grid, area: &Area) -> Result<(), Failure> {
    let [width, height] = <[u32; 2]>::from(area.dim_in_pixel()).map(|length| length as i32);
    let Frame { left, top, cell_width, columns, are_upright } = Frame::new(grid, width);
    let cell_height = f64::from(height - top - MARGIN) / grid.rows.len() as f64;
    // Cells are counted in halves, so that an odd number is the middle of one.
    let x = |halves: usize| left + (cell_width * halves as f64 / 2.0).round() as i32;
    let y = |halves: usize| top + (cell_height * halves as f64 / 2.0).round() as i32;
    let stride = |cell: f64| (f64::from(LEAST_CELL) / cell).ceil().max(1.0) as usize;

    Font::AXIS.write_up(area, &grid.axes[..1], HPos::Center, [AXIS / 2, y(grid.rows.len())])?;
    Font::AXIS.write(area, &grid.axes[1..], HPos::Center, [x(columns.len()), AXIS / 2])?;
    for (column, name) in columns.iter().enumerate().step_by(stride(cell_width)) {
        if are_upright {
            Font::SMALL.write_up(area, name, HPos::Left, [x(2 * column + 1), top - 4])?;
        } else {
            Font::SMALL.write(area, name, HPos::Center, [x(2 * column + 1), (AXIS + top) / 2])?;
        }
    }
    let room = left - AXIS - MARGIN;
    for (row, name) in grid.rows.iter().enumerate().step_by(stride(cell_height)) {
        let has_two_lines = cell_height >= f64::from(Font::SMALL.height(2) + 2);
        let name = if has_two_lines {
            Font::SMALL.wrapped(name, room)
        } else {
            vec![Font::SMALL.fitted(name, room)]
        };
        Font::SMALL.write(area, &name, HPos::Right, [left - 6, y(2 * row + 1)])?;
    }

    for (place, cell) in grid.cells.iter().enumerate() {
        let [row, column] = [place / columns.len(), place % columns.len()].map(|count| 2 * count);
        let shade =
            cell.colour.mix(0.07 + 0.55 * if cell.strength.is_finite() { cell.strength } else { 0.0 });
        area.draw(&Rectangle::new(
            [(x(column), y(row)), (x(column + 2) - 1, y(row + 2) - 1)],
            shade.filled(),
        ))?;
        let lines: Vec<String> = cell.text.lines().map(String::from).collect();
        let [wide, high] = [Font::SMALL.widest(&lines) + 1, Font::SMALL.height(lines.len())].map(f64::from);
        if wide <= cell_width && high <= cell_height {
            Font::SMALL.write(area, &lines, HPos::Center, [x(column + 1), y(row + 1)])?;
        }
    }
    Ok(())
}
