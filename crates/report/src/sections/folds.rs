//! The folds of a cross-validation that was asked for.

use makool_data::text::{exact, grouped, significant};
use makool_model::metrics::mean;
use makool_model::{Card, FoldScore, Target};

use super::figure;
use crate::Listing;
use crate::data::Data;
use crate::figure::{Chart, GREY, Mark, Scale, colour};
use crate::page::Block;

pub fn blocks(name: &str, card: &Card) -> Vec<Block> {
    let folds = &card.folds;
    if folds.is_empty() {
        return Vec::new();
    }
    let ([test, error], columns) = match card.coding.target {
        Target::Numbers { .. } => (["R", "mean squared error"], ["fold", "rows", "r", "mean_squared_error"]),
        Target::Classes { .. } => (["accuracy", "error rate"], ["fold", "rows", "accuracy", "error_rate"]),
    };
    let rows = |count: fn(usize) -> String, number: fn(f64) -> String| {
        (1..).zip(folds).map(move |(place, &FoldScore { rows, test, error })| {
            let [test, error] = [test, error].map(|figure| number(figure.unwrap_or(f64::NAN)));
            [count(place), count(rows), test, error]
        })
    };
    let points: Vec<[f64; 2]> =
        (1..).zip(folds).filter_map(|(place, fold)| Some([f64::from(place), fold.error?])).collect();
    let average = mean(points.iter().map(|point| point[1]));
    let squares: f64 = points.iter().map(|point| (point[1] - average).powi(2)).sum();
    let deviation = (squares / (points.len() as f64 - 1.0)).sqrt();
    let series = vec![
        Mark::Dashed.series("mean", GREY, [1.0, folds.len() as f64].map(|place| [place, average])),
        Mark::Discs.series("folds", colour(0), points),
    ];
    let panel =
        Chart::panel("Error in each fold", Scale::Whole.axis("fold"), Scale::Linear.axis(error), series);
    vec![
        Block::Subheading("Cross-validation".into()),
        Block::Text(format!(
            "The rows were dealt into {} folds. For each, a model was made in the same way without that \
             fold, and tested on it. Over the folds the {error} is {}, with a standard deviation of {}.",
            folds.len(),
            significant(average),
            significant(deviation)
        )),
        Block::Listing(Listing::new(["fold", "rows", test, error], rows(grouped, significant))),
        figure(
            format!("{name}-folds"),
            "Each disc is one fold, and lower is better. The closer they lie together, the less the result \
             depends on which rows were tested.",
            [panel.with_data(Data::new(&columns, rows(|count| count.to_string(), exact)))],
        ),
    ]
}
