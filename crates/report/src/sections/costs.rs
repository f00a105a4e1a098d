//! The resource estimator against its baselines, within each depth.

use makool_data::text::{exact, percent};
use makool_model::assessment::{Cost, DepthCost};

use super::{figure, listings};
use crate::data::Data;
use crate::figure::{Chart, GREY, Mark, Scale, colour};
use crate::page::Block;

/// A depth with fewer searches says too little to be drawn.
const LEAST_ROWS: usize = 10;

/// One figure of the estimator, and the same of its baseline.
type Figures = fn(&DepthCost) -> [f64; 2];

pub fn blocks(name: &str, cost: &Cost) -> Vec<Block> {
    let case = |warm: bool| if warm { "warm" } else { "cold" };
    let row = |own: &DepthCost| {
        let figures = [own.log_error, own.baseline_log_error, own.r].map(exact);
        [case(own.warm).into(), own.depth.to_string(), own.rows.to_string()].into_iter().chain(figures)
    };
    let header = ["case", "depth", "rows", "error_of_ln_nodes", "baseline_error_of_ln_nodes", "r"];
    let data = Data::new(&header, cost.by_depth.iter().map(row)).covering_figure();
    let panel = |warm: bool, title: &str, label: &str, baseline: &str, figures: Figures| {
        let rows = || cost.by_depth.iter().filter(|row| row.warm == warm && row.rows >= LEAST_ROWS);
        rows().next()?;
        let [own, other] = [0, 1].map(|which| rows().map(move |row| [row.depth.into(), figures(row)[which]]));
        let series =
            vec![Mark::Line.series("estimator", colour(0), own), Mark::Dashed.series(baseline, GREY, other)];
        let title = format!("{}: {title}", case(warm));
        Some(
            Chart::panel(title, Scale::Whole.axis("depth"), Scale::Linear.axis(label), series)
                .with_data(data.clone()),
        )
    };
    let errors = [(true, "the better rule of thumb"), (false, "the depth's mean")].map(|(warm, baseline)| {
        let figures: Figures = |row| [row.log_error, row.baseline_log_error];
        panel(warm, "error by depth", "error of ln(nodes)", baseline, figures)
    });
    let correlations = [true, false]
        .map(|warm| panel(warm, "R within each depth", "correlation", "any constant", |row| [row.r, 0.0]));
    vec![
        Block::Subheading("Warm and cold estimates".into()),
        Block::Text(format!(
            "A warm estimate is made during a search, and knows its last three iterations. Its baseline is \
             the better of two rules of thumb: that each iteration grows by the same factor, or by that of \
             two iterations before. A cold estimate knows only the position, and its baseline is the mean \
             for that depth. The ranges that should hold 90% of the test searches held {}.",
            percent(cost.coverage)
        )),
        Block::Listing(listings::costs(cost)),
        figure(
            format!("{name}-by-depth"),
            format!(
                "The estimator beats its baseline where its error lies below the dashed line, or its R \
                 above. An error of 0.1 is about 10% of the nodes. A wide range of depths flatters R, so \
                 here it is taken within each depth that has at least {LEAST_ROWS} test rows."
            ),
            errors.into_iter().chain(correlations).flatten(),
        ),
    ]
}
