//! Confusion matrices, ROC curves and clusters: MATLAB's `plotconfusion` and `plotroc`.

use std::f64::consts::TAU;

use makool_data::text::{grouped, percent};
use makool_model::assessment::{Classification, Cloud, ClusterView, OddsBin, Roc, Verdicts};

use super::{figure, listings};
use crate::figure::{Chart, GREY, Grid, GridCell, INK, Mark, Panel, Scale, colour, extent, thinned};
use crate::page::Block;

pub fn blocks(name: &str, classification: &Classification) -> Vec<Block> {
    let classes = &classification.classes;
    let parts = || classification.parts.named().into_iter().enumerate().filter(|part| part.1.1.rows > 0);
    let seed_count = |place: usize| classification.seed_count.as_ref().map(|parts| parts.named()[place].1);
    if parts().count() == 0 {
        return vec![Block::Text("There are no such rows.".into())];
    }
    vec![
        Block::Listing(listings::verdicts(classification)),
        figure(
            format!("{name}-confusion"),
            "Rows are true classes and columns predicted ones, so the green diagonal is right. Recall is the share of a class that was found; precision, the share of a prediction that was true. The baseline always names the majority class.",
            parts().map(|(_, (part, verdicts))| confusion(part, classes, verdicts)),
        ),
        figure(
            format!("{name}-roc"),
            "Each point of a curve is one threshold on the score. The closer it runs to the top left corner, the better. AUC, the area under it, is the chance that a row of the class outscores one that is not; guessing gives 0.5.",
            parts().map(|(place, (part, verdicts))| roc(part, classes, verdicts, seed_count(place))),
        ),
    ]
}

fn confusion(part: &str, classes: &[String], verdicts: &Verdicts) -> Panel {
    let margin = |value: f64| GridCell { text: percent(value), value, colour: GREY, strength: 0.1 };
    let largest = verdicts.confusion.iter().flatten().max().map_or(1.0, |&count| count as f64);
    let mut cells = Vec::new();
    for (truth, counts) in verdicts.confusion.iter().enumerate() {
        cells.extend(counts.iter().enumerate().map(|(predicted, &count)| GridCell {
            text: format!("{}\n{}", grouped(count), percent(count as f64 / verdicts.rows as f64)),
            value: count as f64,
            colour: colour(if predicted == truth { 1 } else { 2 }),
            strength: count as f64 / largest,
        }));
        cells.push(margin(verdicts.recall(truth)));
    }
    cells.extend((0..classes.len()).map(|class| margin(verdicts.precision(class))));
    cells.push(GridCell {
        text: format!("{}\naccuracy", percent(verdicts.accuracy)),
        strength: 0.4,
        ..margin(verdicts.accuracy)
    });
    Panel::Grid(Grid {
        title: format!(
            "{part}: {} right, majority {}",
            percent(verdicts.accuracy),
            percent(verdicts.majority)
        ),
        axes: ["true class".into(), "predicted class".into()],
        rows: [classes, &["precision".into()]].concat(),
        columns: [classes, &["recall".into()]].concat(),
        cells,
    })
}

fn roc(part: &str, classes: &[String], verdicts: &Verdicts, seed_count: Option<&Verdicts>) -> Panel {
    let line = |name: &str, colour, curve: &Roc| {
        Mark::Line.series(format!("{name} ({:.3})", curve.auc), colour, thinned(&curve.points, 300))
    };
    let drawn = verdicts.curves.iter().enumerate().filter(|curve| !curve.1.points.is_empty());
    let mut series: Vec<_> =
        drawn.map(|(number, curve)| line(&classes[curve.class], colour(number), curve)).collect();
    series.extend(
        seed_count
            .iter()
            .flat_map(|verdicts| &verdicts.curves)
            .map(|curve| line("by material", colour(4), curve)),
    );
    series.push(Mark::Dashed.series("guessing", GREY, [[0.0; 2], [1.0; 2]]));
    let title = if verdicts.auc.is_finite() {
        format!("{part}: AUC = {:.3}", verdicts.auc)
    } else {
        format!("{part}: one class only")
    };
    Chart::panel(
        title,
        Scale::Linear.axis("false positive rate"),
        Scale::Linear.axis("true positive rate"),
        series,
    )
}

/// The points at this Mahalanobis distance from the centre: a circle through the Cholesky factor.
fn ellipse(cloud: &Cloud, distance: f64) -> impl Iterator<Item = [f64; 2]> {
    let [xx, yy, xy] = cloud.spread;
    let a = xx.sqrt();
    let b = xy / xx.sqrt();
    let c = (yy - b * b).max(0.0).sqrt();
    let [x, y] = cloud.centre;
    (0..=64)
        .map(|step| (TAU * f64::from(step) / 64.0).sin_cos())
        .map(move |(sin, cos)| [x + distance * a * cos, y + distance * (b * cos + c * sin)])
}

pub fn clusters(name: &str, view: &ClusterView) -> Block {
    // Of two classes, the first is bad or negative, and so is the orange one.
    let clouds = || {
        view.clouds
            .iter()
            .enumerate()
            .map(|(class, cloud)| (colour(if view.clouds.len() == 2 { 2 - 2 * class } else { class }), cloud))
    };
    let mut series: Vec<_> = clouds()
        .map(|(colour, cloud)| Mark::Dots.series(&cloud.class, colour, cloud.points.clone()))
        .collect();
    for (colour, cloud) in clouds() {
        series.extend([
            Mark::Line.series("", colour, ellipse(cloud, 1.0)),
            Mark::Dashed.series("", colour, ellipse(cloud, 2.0)),
        ]);
    }
    series.push(Mark::Discs.series("centres", INK, view.clouds.iter().map(|cloud| cloud.centre)));
    let [x, y] = view.axes.clone().map(|label| Scale::Linear.axis(label));
    let caption = "The classes along the direction that best tells them apart, and the one that shows most of what is left, both in standard deviations within a class. The ellipses lie at Mahalanobis distance 1 (solid) and 2 (dashed) from each centre. With nothing to learn, they would lie on top of each other.";
    figure(format!("{name}-clusters"), caption, [Chart::panel("Clusters", x, y, series)])
}

/// Predicted against observed chances. Those that guide a search are small, and so are drawn on a log scale.
pub fn calibration(name: &str, classes: &[String], bins: &[OddsBin], guides_search: bool) -> Block {
    let points: Vec<[f64; 2]> = bins.iter().map(|bin| [bin.predicted, bin.observed]).collect();
    let ends = extent(points.iter().map(|point| point[0])).unwrap_or_default();
    let series = vec![
        Mark::Dashed.series("observed = predicted", GREY, ends.map(|end| [end; 2])),
        Mark::Discs.series("a bin of rows", colour(0), points),
    ];
    let class = if let [_, second] = classes { second } else { "the likeliest class" };
    let scale = if guides_search { Scale::Log } else { Scale::Linear };
    let [x, y] =
        ["predicted chance", "observed share"].map(|what| scale.clone().axis(format!("{what} of {class}")));
    let mut caption =
        "Rows that the model had not seen, in bins of equal size by their predicted chance. On the diagonal \
        the chances are true: of the rows that are given 80%, four in five are of that class."
            .to_owned();
    if guides_search {
        caption += " The search spends its effort by these chances. A bin without any such row is not drawn.";
    }
    figure(format!("{name}-calibration"), caption, [Chart::panel("Calibration", x, y, series)])
}
