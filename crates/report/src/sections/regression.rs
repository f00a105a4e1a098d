//! Output against target, and the errors: MATLAB's `plotregression` and `ploterrhist`.

use makool_data::text::significant;
use makool_model::assessment::{Fit, Regression};

use super::{figure, listings};
use crate::figure::{Chart, GREY, INK, Mark, Panel, Scale, colour, extent, thinned};
use crate::page::Block;

const MOST_DOTS: usize = 700;
const BINS: usize = 25;

pub fn blocks(name: &str, regression: &Regression) -> Vec<Block> {
    let parts = regression.parts.named().into_iter().enumerate().filter(|part| part.1.1.rows > 0);
    let caption = format!(
        "Each dot is a row (some {MOST_DOTS} at most are drawn). A perfect model has all of them on the diagonal, with m = 1, b = 0 and R = 1. Always answering the mean would give a flat line."
    );
    let mut blocks = vec![
        Block::Subheading(format!("Regression on {}", regression.target)),
        Block::Listing(listings::fits(&regression.parts)),
        figure(
            format!("{name}-regression"),
            caption,
            parts.map(|(number, (part, fit))| scatter(number, part, fit)),
        ),
        figure(
            format!("{name}-errors"),
            "How many rows have each error, stacked by part. A narrow peak at zero is good. The dashed line is the histogram of always answering the mean.",
            [histogram(regression)],
        ),
    ];
    if let Some(sentence) = listings::coverage(regression) {
        let caption = "For intervals of several levels, the share of unseen rows whose target lay inside. On the diagonal an interval holds what it promises, above it the interval is too wide, and below it too narrow.";
        blocks.extend([
            Block::Text(sentence),
            figure(format!("{name}-intervals"), caption, [coverage(regression)]),
        ]);
    }
    blocks
}

fn coverage(regression: &Regression) -> Panel {
    let points = regression.coverage.iter().map(|own| [100.0 * own.level, 100.0 * own.held]);
    let series = vec![
        Mark::Dashed.series("held = promised", GREY, [[0.0; 2], [100.0; 2]]),
        Mark::Discs.series("intervals", colour(0), points),
    ];
    let [x, y] = ["rows promised, in %", "rows held, in %"].map(|label| Scale::Linear.axis(label));
    Chart::panel("Do the intervals hold?", x, y, series)
}

fn scatter(number: usize, part: &str, fit: &Fit) -> Panel {
    let ends = extent(fit.points.iter().map(|point| point[0])).unwrap_or_default();
    let line = format!("fit: m = {}, b = {}", significant(fit.slope), significant(fit.intercept));
    let series = vec![
        Mark::Dots.series("rows", colour(number), thinned(&fit.points, MOST_DOTS)),
        Mark::Dashed.series("output = target", GREY, ends.map(|target| [target; 2])),
        Mark::Line.series(line, INK, ends.map(|target| [target, fit.slope * target + fit.intercept])),
    ];
    Chart::panel(
        format!("{part}: R = {}", significant(fit.r)),
        Scale::Linear.axis("target"),
        Scale::Linear.axis("output"),
        series,
    )
}

fn histogram(regression: &Regression) -> Panel {
    let errors = |fit: &Fit| fit.points.iter().map(|[target, output]| target - output).collect::<Vec<_>>();
    let all = &regression.parts.all;
    let mean = all.points.iter().map(|point| point[0]).sum::<f64>() / all.rows as f64;
    let trivial: Vec<f64> = all.points.iter().map(|point| point[0] - mean).collect();
    let reach =
        errors(all).iter().chain(&trivial).fold(f64::MIN_POSITIVE, |reach, error| error.abs().max(reach));
    let width = 2.0 * reach / BINS as f64;
    let bars = |errors: &[f64]| {
        let mut bars: Vec<[f64; 2]> =
            (0..BINS).map(|bin| [(bin as f64 + 0.5) * width - reach, 0.0]).collect();
        errors.iter().for_each(|error| bars[(((error + reach) / width) as usize).min(BINS - 1)][1] += 1.0);
        bars
    };

    // Each part's bars reach up to the sum so far, and those of the parts before it cover their foot.
    let mut series = Vec::new();
    let mut so_far = Vec::new();
    let mut names = Vec::new();
    for (number, (part, fit)) in
        regression.parts.named().into_iter().take(3).enumerate().filter(|part| part.1.1.rows > 0)
    {
        so_far.extend(errors(fit));
        names.push(part);
        series.insert(0, Mark::Bars(width).series(names.join(" + "), colour(number), bars(&so_far)));
    }
    series.push(Mark::Dashed.series("always the mean", GREY, bars(&trivial)));
    Chart::panel(
        "Error histogram",
        Scale::Linear.axis("target minus output"),
        Scale::Whole.axis("rows"),
        series,
    )
}
