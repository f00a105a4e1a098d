//! The size of a figure and of its panels. Drawing is in units that are pixels on a screen.

use super::text::Font;
use super::{chart, grid, tree};
use crate::Style;
use crate::figure::Panel;

/// The width of a panel that has a neighbour, of one that has none, and of one on a phone.
const PAIRED_WIDTH: i32 = 560;
const SINGLE_WIDTH: i32 = 840;
const PHONE_WIDTH: i32 = 340;
/// The least width of a chart, and the most height that its plot usually has.
const LEAST_CHART: i32 = 280;
const MOST_PLOT: i32 = 310;
/// The points in a unit: on a screen, and in print, where that makes the text 8 points high.
const SCREEN_POINTS: f64 = 0.75;
const PRINT_POINTS: f64 = 0.66;
/// The most points of a figure's height in print: 230 mm, which leaves room for a caption on A4 or US Letter.
const PAGE_POINTS: f64 = 230.0 / 25.4 * 72.0;

/// The length below which a panel cannot be read, and the one that shows all of it well.
#[derive(Clone, Copy, Default)]
pub struct Need {
    pub least: i32,
    pub wanted: i32,
}

impl Need {
    pub fn exactly(length: i32) -> Need {
        Need { least: length, wanted: length }
    }

    fn of_all(panels: &[Panel], need: impl Fn(&Panel) -> Need) -> Need {
        let larger = |a: Need, b: Need| Need { least: a.least.max(b.least), wanted: a.wanted.max(b.wanted) };
        panels.iter().map(need).fold(Need::default(), larger)
    }
}

/// Panels of one size, in rows.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub columns: i32,
    pub rows: i32,
    pub panel: (i32, i32),
    /// The part of a panel's height that its title has, or 0 if it is left off.
    pub title: i32,
    /// The size of the whole, in points.
    pub points: (f64, f64),
}

impl Layout {
    /// The layout in that style. In print, a figure that is too high even so is drawn smaller until it fits.
    pub fn new(panels: &[Panel], style: &Style) -> Layout {
        let mut layout = Layout::unshrunk(panels, style);
        while style.width.is_some() && layout.is_too_high(style) {
            layout = Layout::with(panels, style, layout.columns, layout.panel.0 * 21 / 20);
        }
        layout.points.1 = style.height.map_or(layout.points.1, |whole| whole.0);
        layout
    }

    /// One panel by itself. It is never scaled, so one that is wider than the phone scrolls.
    pub fn for_phone(panel: &Panel) -> Layout {
        let panels = std::slice::from_ref(panel);
        let Need { least, wanted } = width(panels);
        Layout::with(panels, &Style::default(), 1, wanted.clamp(PHONE_WIDTH, 2 * PAIRED_WIDTH).max(least))
    }

    /// How many of the panels go into one figure, so that in print each figure fits on a page.
    pub fn panels_in_figure(panels: &[Panel], style: &Style) -> usize {
        if style.single_panels {
            return 1;
        }
        let is_free = style.width.is_none() || style.height.is_some();
        let fits = |some: &[Panel]| is_free || !Layout::unshrunk(some, style).is_too_high(style);
        let mut counts = (1..=panels.len()).map(|figures| panels.len().div_ceil(figures));
        counts.find(|&count| panels.chunks(count).all(fits)).unwrap_or(1)
    }

    fn is_too_high(&self, style: &Style) -> bool {
        self.points.1 > style.height.map_or(PAGE_POINTS, |whole| whole.0) + 0.01
    }

    fn unshrunk(panels: &[Panel], style: &Style) -> Layout {
        let Need { least, wanted } = width(panels);
        let chosen = style.width.map(|width| (width.0 / PRINT_POINTS) as i32);
        let half = chosen.map_or(PAIRED_WIDTH, |whole| whole / 2);
        if panels.len() > 1 && half >= wanted.max(PHONE_WIDTH) {
            return Layout::with(panels, style, 2, half);
        }
        // To show all of a panel, text may shrink from 8 points to 6.
        let (usual, most) = chosen.map_or((SINGLE_WIDTH, 2 * PAIRED_WIDTH), |whole| (whole, whole * 4 / 3));
        Layout::with(panels, style, 1, wanted.clamp(usual, most).max(least))
    }

    /// Panels of this width, as high as they want to be if there is room, and never lower than they must be.
    fn with(panels: &[Panel], style: &Style, columns: i32, width: i32) -> Layout {
        let rows = panels.len().max(1).div_ceil(columns as usize) as i32;
        let unit = style.width.map_or(SCREEN_POINTS, |whole| whole.0 / f64::from(columns * width));
        let lines = panels.iter().map(|panel| title(panel, width).1.len()).max().unwrap_or(0);
        let title = if style.no_titles { 0 } else { 14 + title_font(width).height(lines) };
        let Need { least, wanted } = height(panels, width);
        let share = |whole: f64| (whole / unit) as i32 / rows;
        let height = match (style.width, style.height) {
            (_, Some(whole)) => share(whole.0),
            (Some(_), None) => share(PAGE_POINTS).min(title + wanted),
            (None, None) => title + wanted,
        };
        let height = height.max(title + least);
        let points = (unit * f64::from(columns * width), unit * f64::from(rows * height));
        Layout { columns, rows, panel: (width, height), title, points }
    }
}

fn title_font(width: i32) -> Font {
    Font(if width < 480 { 16 } else { 19 })
}

/// The font and the lines of a panel's title.
pub fn title(panel: &Panel, width: i32) -> (Font, Vec<String>) {
    (title_font(width), title_font(width).wrapped(panel.title(), width - 12))
}

fn width(panels: &[Panel]) -> Need {
    Need::of_all(panels, |panel| match panel {
        Panel::Chart(_) => Need::exactly(LEAST_CHART),
        Panel::Grid(grid) => grid::width(grid),
        Panel::Tree(root) => Need::exactly(tree::width(root)),
    })
}

/// Without the titles.
fn height(panels: &[Panel], width: i32) -> Need {
    let usual = (width * 11 / 20).min(MOST_PLOT);
    Need::of_all(panels, |panel| match panel {
        Panel::Chart(chart) => chart::height(chart, width, usual),
        Panel::Grid(grid) => grid::height(grid, width, usual),
        Panel::Tree(root) => Need::exactly(tree::height(root)),
    })
}
