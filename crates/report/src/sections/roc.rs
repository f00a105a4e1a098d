//! ROC curves: MATLAB's `plotroc`.

use makool_data::text::exact;
use makool_model::assessment::{Roc, Verdicts};

use crate::data::Data;
use crate::figure::{Chart, GREY, INK, Mark, PALETTE, Panel, Scale, colour, thinned};

/// The points at which a curve turns. Those between them, on its level and upright runs, add nothing.
fn corners(curve: &Roc) -> Vec<[f64; 2]> {
    let points = &curve.points;
    let turns =
        points.windows(3).filter(|run| run[0][0] != run[2][0] && run[0][1] != run[2][1]).map(|run| &run[1]);
    points.first().into_iter().chain(turns).chain(points.last()).copied().collect()
}

/// The curves of one part. If the model `steers` a search, the threshold of that is marked.
pub fn panel(
    part: &str,
    classes: &[String],
    verdicts: &Verdicts,
    by_material: Option<&Verdicts>,
    steers: bool,
) -> Panel {
    let own = verdicts.curves.iter().map(|curve| ("model", curve));
    let all = own.chain(by_material.iter().flat_map(|other| &other.curves).map(|curve| ("material", curve)));
    let mut curves: Vec<(&str, &Roc)> = all.filter(|(_, curve)| !curve.points.is_empty()).collect();
    let numbers = curves.iter().flat_map(|&(predictor, curve)| {
        let names = [part, predictor, &classes[curve.class]];
        corners(curve)
            .into_iter()
            .map(move |point| names.map(String::from).into_iter().chain(point.map(exact)))
    });
    let data =
        Data::new(&["part", "predictor", "class", "false_positive_rate", "true_positive_rate"], numbers);

    let mut title = format!("{part}: AUC = {:.3}", verdicts.auc);
    if curves.len() > PALETTE.len() {
        title = format!("{part}: mean AUC = {:.3}, and the {} hardest classes", verdicts.auc, PALETTE.len());
        curves.sort_by(|a, b| a.1.auc.total_cmp(&b.1.auc));
        curves.truncate(PALETTE.len());
    }
    let line = |(number, (predictor, curve)): (usize, (&str, &Roc))| {
        let (name, shade) =
            if predictor == "model" { (classes[curve.class].as_str(), number) } else { ("by material", 4) };
        Mark::Line.series(format!("{name} ({:.3})", curve.auc), colour(shade), thinned(&corners(curve), 300))
    };
    let mut series: Vec<_> = curves.into_iter().enumerate().map(line).collect();
    series.push(Mark::Dashed.series("guessing", GREY, [[0.0; 2], [1.0; 2]]));
    series.extend(steers.then(|| {
        Mark::Discs.series("the search's threshold", INK, [[1.0 - verdicts.recall(0), verdicts.recall(1)]])
    }));
    let [x, y] = ["false positive rate", "true positive rate"].map(|label| Scale::Linear.axis(label));
    Chart::panel(title, x, y, series).with_data(data)
}
