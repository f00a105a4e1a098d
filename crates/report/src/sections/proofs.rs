//! The proof-cost estimator against proofs that were really built.

use makool_data::text::{exact, significant};
use makool_model::assessment::{Fit, Parts};

use super::{figure, listings};
use crate::data::Data;
use crate::figure::{Chart, GREY, Mark, Scale, colour, extent, thinned};
use crate::page::Block;

const MOST_DOTS: usize = 1500;

pub fn blocks(name: &str, parts: &Parts<Fit>) -> Vec<Block> {
    let (part, fit) = if parts.test.rows > 0 { ("test", &parts.test) } else { ("all", &parts.all) };
    let sizes: Vec<[f64; 2]> = fit.points.iter().map(|costs| costs.map(f64::exp)).collect();
    let ends = extent(sizes.iter().map(|point| point[0])).unwrap_or([1.0; 2]);
    let series = vec![
        Mark::Dots.series("proofs", colour(2), thinned(&sizes, MOST_DOTS)),
        Mark::Dashed.series("predicted = true", GREY, ends.map(|size| [size; 2])),
    ];
    let panel = Chart::panel(
        format!("{part}: R = {}", significant(fit.r)),
        Scale::Log.axis("true size in positions"),
        Scale::Log.axis("predicted size"),
        series,
    )
    .with_data(Data::new(&["true_size", "predicted_size"], sizes.iter().map(|point| point.map(exact))));
    vec![
        Block::Subheading("Predicted against true proof sizes".into()),
        Block::Text(
            "Most proofs are too large to build, so the true sizes above are themselves worked out from \
             estimates a move later. Here are only the rows whose proofs were built and counted. A cost is \
             turned into a size by a curve through such rows of the training part. The figures are those of the logarithms."
                .into(),
        ),
        Block::Listing(listings::fits(parts)),
        figure(
            format!("{name}-real-proofs"),
            "Each dot is a proof that was built from nothing. Above the diagonal its size was \
             overestimated. For the prover it is enough that the dots rise to the right.",
            [panel],
        ),
    ]
}
