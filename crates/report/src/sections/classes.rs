//! Confusion matrices, ROC curves and calibration: MATLAB's `plotconfusion` and `plotroc`, and more.

use makool_data::text::{exact, grouped, percent, significant};
use makool_model::assessment::{Assessment, Classification, OddsBin, Roc, Verdicts};

use super::{figure, listings, shown_parts};
use crate::Listing;
use crate::data::Data;
use crate::figure::{Chart, GREY, Grid, GridCell, INK, Mark, PALETTE, Panel, Scale, colour, extent, thinned};
use crate::page::Block;

/// A confusion matrix of more classes has only counts, and a table has the other figures of each class.
const FEW_CLASSES: usize = 4;
/// What the search does with a move below its threshold, and with one above.
const STEERED: [&str; 2] = ["doubted", "trusted"];

pub fn blocks(name: &str, assessment: &Assessment) -> Vec<Block> {
    let Some(classification) = assessment.judged_classes() else { return Vec::new() };
    let Classification { classes, parts, seed_count } = classification;
    let steers = assessment.steering.is_some();
    let heading = if seed_count.is_some() { "Who wins: positions of decided games" } else { "Classes" };
    let mut blocks = vec![Block::Subheading(heading.into())];
    let mut shown = shown_parts(parts, |verdicts| verdicts.rows);
    if shown.is_empty() {
        blocks.push(Block::Text("There are no such rows.".into()));
        return blocks;
    }
    blocks.extend(assessment.steering.iter().map(listings::threshold).map(Block::Text));
    blocks.push(Block::Listing(if steers {
        steering(classification)
    } else {
        listings::verdicts(classification)
    }));

    let (rows, judged) = parts.judged(|verdicts| verdicts.rows);
    if classes.len() > PALETTE.len() && shown.iter().any(|part| std::ptr::eq(part.2, judged)) {
        shown.retain(|part| std::ptr::eq(part.2, judged));
    }
    let caption = if steers {
        "Rows say how a move turned out, and columns what the classifier made of it. A trusted bad move costs time. A doubted good move \
         may be overlooked, but if it shows promise in its shallower search, it is searched again in full."
    } else if classes.len() > FEW_CLASSES {
        "Rows are true classes and columns predicted ones, so the green diagonal is right and the orange cells are mistakes. The darker a \
         cell, the greater its share of its row. Its count is written where there is room."
    } else {
        "Rows are true classes and columns predicted ones, so the green diagonal is right and the orange cells are mistakes. Recall is the \
         share of a class that was found, and precision is the share of a prediction that was true."
    };
    let matrices = shown.iter().map(|&(_, part, verdicts)| confusion(part, classes, verdicts, steers));
    blocks.push(figure(format!("{name}-confusion"), caption, matrices));
    if classes.len() > FEW_CLASSES {
        blocks.extend([
            Block::Text(format!("Each class, on the {rows}:")),
            Block::Listing(by_class(classes, judged)),
        ]);
    }

    let by_material = |place: usize| seed_count.as_ref().map(|parts| parts.named()[place].1);
    let with_curves = shown.iter().filter(|part| part.2.auc.is_finite());
    blocks.push(figure(
        format!("{name}-roc"),
        "A ROC curve shows, for each threshold on the score of a class, how much of that class is found (up) and how much of the rest is \
         taken for it (right). The closer it runs to the top left corner, the better. In brackets is the AUC, the area under it.",
        with_curves.map(|&(place, part, verdicts)| roc(part, classes, verdicts, by_material(place), steers)),
    ));
    if assessment.reliability.len() > 1 {
        blocks.push(calibration(name, classes, &assessment.reliability, steers));
    }
    blocks
}

/// A cutoff classifier's figures by part. Its accuracy is not among them, since doubting every move would have the best.
fn steering(classification: &Classification) -> Listing {
    let row = |(_, part, own): (usize, &str, &Verdicts)| {
        let [good, bad] = [own.recall(1), 1.0 - own.recall(0)].map(percent);
        [part.into(), grouped(own.rows), good, bad, significant(own.auc), significant(own.log_loss)]
    };
    let header = ["part", "rows", "good moves trusted", "bad moves trusted", "AUC", "log loss"];
    Listing::new(header, shown_parts(&classification.parts, |own| own.rows).into_iter().map(row))
}

fn by_class(classes: &[String], verdicts: &Verdicts) -> Listing {
    let row = |(class, counts): (usize, &Vec<usize>)| {
        let mistakes = counts.iter().enumerate().filter(|&(other, &count)| other != class && count > 0);
        let commonest = mistakes.rev().max_by_key(|mistake| mistake.1);
        [
            classes[class].clone(),
            grouped(counts.iter().sum::<usize>()),
            percent(verdicts.recall(class)),
            percent(verdicts.precision(class)),
            commonest
                .map_or(String::new(), |(other, count)| format!("{} ({})", classes[other], grouped(count))),
        ]
    };
    let header = ["class", "rows", "recall", "precision", "most often taken for"];
    Listing::new(header, verdicts.confusion.iter().enumerate().map(row))
}

fn confusion(part: &str, classes: &[String], verdicts: &Verdicts, steers: bool) -> Panel {
    let has_margins = classes.len() <= FEW_CLASSES && !steers;
    let margin = |share: f64| GridCell { text: percent(share), colour: GREY, strength: 0.1 };
    let mut rows = classes.to_vec();
    let mut columns = if steers { STEERED.map(String::from).into() } else { classes.to_vec() };
    let mut cells = Vec::new();
    let mut numbers = Vec::new();
    for (truth, counts) in verdicts.confusion.iter().enumerate() {
        for (predicted, &count) in counts.iter().enumerate() {
            let [of_row, of_all] =
                [counts.iter().sum(), verdicts.rows].map(|whole| count as f64 / whole as f64);
            let text = match count {
                _ if steers => format!("{}\n{} of the row", grouped(count), percent(of_row)),
                _ if has_margins => format!("{}\n{}", grouped(count), percent(of_all)),
                0 => String::new(),
                _ => grouped(count),
            };
            let shade = if count == 0 { GREY } else { colour(if predicted == truth { 1 } else { 2 }) };
            // The root lets a rare mistake show.
            cells.push(GridCell { text, colour: shade, strength: of_row.sqrt() });
            let names = [part, &rows[truth], &columns[predicted], &count.to_string()].map(String::from);
            let of_column =
                count as f64 / verdicts.confusion.iter().map(|row| row[predicted]).sum::<usize>() as f64;
            numbers.push(names.into_iter().chain([of_all, of_row, of_column].map(exact)));
        }
        cells.extend(has_margins.then(|| margin(verdicts.recall(truth))));
    }
    if has_margins {
        cells.extend((0..classes.len()).map(|class| margin(verdicts.precision(class))));
        cells.push(GridCell {
            text: format!("{}\nright", percent(verdicts.accuracy)),
            colour: GREY,
            strength: 0.4,
        });
        rows.push("precision".into());
        columns.push("recall".into());
    }
    let (title, axes) = if steers {
        (format!("{part}: at the search's threshold"), ["the move was", "the classifier"])
    } else {
        let [accuracy, majority] = [verdicts.accuracy, verdicts.majority].map(percent);
        (format!("{part}: {accuracy} right, majority {majority}"), ["true class", "predicted class"])
    };
    let header = [
        "part",
        "true_class",
        "predicted_class",
        "rows",
        "share_of_part",
        "share_of_true_class",
        "share_of_predicted_class",
    ];
    Panel::Grid(Grid {
        title,
        axes: axes.map(String::from),
        rows,
        columns,
        cells,
        data: Data::new(&header, numbers),
    })
}

/// The points at which a curve turns. Those between them, on its level and upright runs, add nothing.
fn corners(curve: &Roc) -> Vec<[f64; 2]> {
    let points = &curve.points;
    let turns =
        points.windows(3).filter(|run| run[0][0] != run[2][0] && run[0][1] != run[2][1]).map(|run| &run[1]);
    points.first().into_iter().chain(turns).chain(points.last()).copied().collect()
}

fn roc(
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

/// Predicted against observed chances. Those that guide a search are small, and so are drawn on a log scale.
fn calibration(name: &str, classes: &[String], bins: &[OddsBin], guides_search: bool) -> Block {
    let points: Vec<[f64; 2]> = bins.iter().map(|bin| [bin.predicted, bin.observed]).collect();
    let ends = extent(points.iter().map(|point| point[0])).unwrap_or_default();
    let series = vec![
        Mark::Dashed.series("observed = predicted", GREY, ends.map(|end| [end; 2])),
        Mark::Discs.series("a bin of rows", colour(0), points),
    ];
    let class = if let [_, second] = classes { second } else { "the likeliest class" };
    let scale = if guides_search { Scale::Log } else { Scale::Linear };
    let [x, y] = [format!("predicted chance of {class}"), "observed share".into()]
        .map(|label| scale.clone().axis(label));
    let mut caption =
        "Rows that the model had not seen, in bins of equal size by their predicted chance. On the diagonal \
        the chances are true: of the rows that are given 80%, four in five are of that class."
            .to_owned();
    if guides_search {
        caption += " The search spends its effort by these chances. A bin without any such row is not drawn.";
    }
    let rows = bins.iter().map(|bin| [bin.rows.to_string(), exact(bin.predicted), exact(bin.observed)]);
    let data = Data::new(&["rows", "predicted_chance", "observed_share"], rows);
    figure(
        format!("{name}-calibration"),
        caption,
        [Chart::panel("Are the chances true?", x, y, series).with_data(data)],
    )
}
