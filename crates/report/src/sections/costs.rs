//! The resource estimator against its baselines, within each depth.

use makool_data::text::percent;
use makool_model::assessment::{Cost, DepthCost};

use super::{figure, listings};
use crate::figure::{Chart, GREY, Mark, Scale, colour};
use crate::page::Block;

pub fn blocks(name: &str, cost: &Cost) -> Vec<Block> {
    let by_depth = |warm: bool, figure: fn(&DepthCost) -> f64| {
        cost.by_depth
            .iter()
            .filter(move |row| row.warm == warm)
            .map(move |row| [row.depth.into(), figure(row)])
    };
    let errors = [(true, "warm", "the better rule of thumb"), (false, "cold", "the depth's mean")].map(
        |(warm, case, baseline)| {
            let series = vec![
                Mark::Line.series("estimator", colour(0), by_depth(warm, |row| row.log_error)),
                Mark::Dashed.series(baseline, GREY, by_depth(warm, |row| row.baseline_log_error)),
            ];
            Chart::panel(
                format!("{case}: error by depth"),
                Scale::Whole.axis("depth"),
                Scale::Linear.axis("mean error of log nodes"),
                series,
            )
        },
    );
    let correlations = [(true, "warm"), (false, "cold")].map(|(warm, case)| {
        let series = vec![
            Mark::Line.series("estimator", colour(0), by_depth(warm, |row| row.r)),
            Mark::Dashed.series("any constant", GREY, by_depth(warm, |_| 0.0)),
        ];
        Chart::panel(
            format!("{case}: R within each depth"),
            Scale::Whole.axis("depth"),
            Scale::Linear.axis("correlation"),
            series,
        )
    });
    vec![
        Block::Subheading("Warm and cold estimates".into()),
        Block::Text(format!(
            "A warm estimate knows the last three iterations; its baseline is the better of a constant growth factor and the growth two iterations before. A cold one knows only the position; its baseline is the mean for that depth. The 90% intervals hold {} of the test searches.",
            percent(cost.coverage)
        )),
        Block::Listing(listings::costs(cost)),
        figure(
            format!("{name}-by-depth"),
            "Test rows. An error of 0.1 is about 10% of the nodes. A wide range of depths flatters R, so here it is within each depth.",
            errors.into_iter().chain(correlations),
        ),
    ]
}
