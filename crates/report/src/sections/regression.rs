//! Output against target, and the errors: MATLAB's `plotregression` and `ploterrhist`.

use makool_data::text::{exact, significant};
use makool_model::assessment::{Fit, Regression};
use makool_model::metrics::{mean, quantile};

use super::{figure, listings, shown_parts};
use crate::data::Data;
use crate::figure::{Chart, GREY, INK, Mark, Panel, Scale, colour, extent, thinned};
use crate::page::Block;

const MOST_DOTS: usize = 700;
const BINS: usize = 25;

/// A part with its place among the parts and its name.
type Part<'a> = (usize, &'static str, &'a Fit);

/// `quantity` says what the target is.
pub fn blocks(name: &str, quantity: &str, regression: &Regression) -> Vec<Block> {
    let shown = shown_parts(&regression.parts, |fit| fit.rows);
    let single: Vec<Part> = shown.iter().copied().filter(|part| part.1 != "all").collect();
    let panel = |&part: &Part| {
        let data = if part.1 == "all" { points(&single).covering_figure() } else { points(&[part]) };
        scatter(part, quantity).with_data(data)
    };
    let caption = format!(
        "Each dot is a row, of which about {MOST_DOTS} at most are drawn. A perfect model has all of them \
         on the dashed diagonal, with m = 1, b = 0 and R = 1. Always answering the mean would give a flat \
         line."
    );
    let mut blocks = vec![
        Block::Subheading(format!("Predicted against true {quantity}")),
        Block::Listing(listings::fits(&regression.parts)),
        figure(format!("{name}-regression"), caption, shown.iter().map(panel)),
        figure(
            format!("{name}-errors"),
            "How many rows have each error. A narrow peak at zero is good, and the dashed line shows the \
             errors of always answering the mean. The outermost bars also hold any rows beyond them.",
            histogram(&single),
        ),
    ];
    if let Some(sentence) = listings::coverage(regression) {
        let caption = "For intervals of several levels, the share of unseen rows whose target lay inside. \
            On the diagonal an interval holds what it promises, above it the interval is too wide, and \
            below it too narrow.";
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
    let rows = regression.coverage.iter().map(|own| [own.level, own.held, own.width].map(exact));
    Chart::panel("Do the intervals hold?", x, y, series)
        .with_data(Data::new(&["share_promised", "share_held", "mean_width"], rows))
}

fn points(parts: &[Part]) -> Data {
    let rows = parts.iter().flat_map(|&(_, part, fit)| {
        fit.points.iter().map(move |&[target, output]| [part.into(), exact(target), exact(output)])
    });
    Data::new(&["part", "true", "predicted"], rows)
}

fn scatter((number, part, fit): Part, quantity: &str) -> Panel {
    let ends = extent(fit.points.iter().map(|point| point[0])).unwrap_or_default();
    let line = format!("fit: m = {}, b = {}", significant(fit.slope), significant(fit.intercept));
    let series = vec![
        Mark::Dots.series("rows", colour(number), thinned(&fit.points, MOST_DOTS)),
        Mark::Dashed.series("predicted = true", GREY, ends.map(|target| [target; 2])),
        Mark::Line.series(line, INK, ends.map(|target| [target, fit.slope * target + fit.intercept])),
    ];
    Chart::panel(
        format!("{part}: R = {}", significant(fit.r)),
        Scale::Linear.axis(format!("true {quantity}")),
        Scale::Linear.axis("predicted"),
        series,
    )
}

/// There is none if all errors fall into one bar.
fn histogram(parts: &[Part]) -> Option<Panel> {
    let all = || parts.iter().flat_map(|part| &part.2.points);
    // A few far errors must not squeeze all others into one bar.
    let sizes: Vec<f64> = all().map(|[target, output]| (target - output).abs()).collect();
    let reach = quantile(&sizes, 1.0).min(2.0 * quantile(&sizes, 0.95)).max(f64::MIN_POSITIVE);
    let width = 2.0 * reach / BINS as f64;
    let counts = |errors: &mut dyn Iterator<Item = f64>| {
        let mut counts = [0.0; BINS];
        errors.for_each(|error| counts[(((error + reach) / width) as usize).min(BINS - 1)] += 1.0);
        counts
    };
    let edge = |bin: usize| bin as f64 * width - reach;
    let bars = |counts: [f64; BINS]| (0..BINS).map(move |bin| [edge(bin) + width / 2.0, counts[bin]]);

    // Each part's bars reach up to the sum so far, and those of the parts before it cover their foot.
    let mut series = Vec::new();
    let mut so_far = [0.0; BINS];
    let mut counted = Vec::new();
    for &(number, part, fit) in parts {
        let own = counts(&mut fit.points.iter().map(|[target, output]| target - output));
        so_far = std::array::from_fn(|bin| so_far[bin] + own[bin]);
        series.insert(0, Mark::Bars(width).series(part, colour(number), bars(so_far)));
        counted.push(("model", part, own));
    }
    if so_far.iter().filter(|&&count| count > 0.0).count() < 2 {
        return None;
    }
    let constant = mean(all().map(|point| point[0]));
    let trivial = counts(&mut all().map(|point| point[0] - constant).filter(|error| error.abs() <= reach));
    series.push(Mark::Dashed.series("always the mean", INK, bars(trivial)));
    counted.push(("always the mean", "all", trivial));

    let rows = counted.into_iter().flat_map(|(predictor, part, counts)| {
        (0..BINS).map(move |bin| {
            [predictor.into(), part.into(), exact(edge(bin)), exact(edge(bin + 1)), exact(counts[bin])]
        })
    });
    let data = Data::new(&["predictor", "part", "error_from", "error_to", "rows"], rows);
    let [x, y] = [Scale::Linear.axis("true minus predicted"), Scale::Whole.axis("rows")];
    Some(Chart::panel("Error histogram", x, y, series).with_data(data))
}
