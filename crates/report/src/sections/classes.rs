//! A model of classes: its figures by part, its mistakes, and whether its chances are true.

use makool_data::text::{exact, grouped, percent, significant};
use makool_model::assessment::{Assessment, Classification, OddsBin, Verdicts};

use super::confusion::{self, FEW_CLASSES, by_class};
use super::{figure, listings, roc, shown_parts};
use crate::Listing;
use crate::data::Data;
use crate::figure::{Chart, GREY, Mark, PALETTE, Scale, colour, extent};
use crate::page::Block;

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
        "Rows say how a move turned out, and columns what the classifier made of it. A trusted bad move \
         costs time. A doubted good move may be overlooked, but if it shows promise in its shallower \
         search, it is searched again in full."
    } else if classes.len() > FEW_CLASSES {
        "Rows are true classes and columns predicted ones, so the green diagonal is right and the orange \
         cells are mistakes. The darker a cell, the greater its share of its row. Its count is written \
         where there is room."
    } else {
        "Rows are true classes and columns predicted ones, so the green diagonal is right and the orange \
         cells are mistakes. Recall is the share of a class that was found, and precision is the share of \
         a prediction that was true."
    };
    let matrices = shown.iter().map(|&(_, part, verdicts)| confusion::panel(part, classes, verdicts, steers));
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
        "A ROC curve shows, for each threshold on the score of a class, how much of that class is found \
         (up) and how much of the rest is taken for it (right). The closer it runs to the top left corner, \
         the better. In brackets is the AUC, the area under it.",
        with_curves
            .map(|&(place, part, verdicts)| roc::panel(part, classes, verdicts, by_material(place), steers)),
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
        "Rows that the model had not seen, in bins of equal size by their predicted chance. On the \
         diagonal the chances are true: of the rows that are given 80%, four in five are of that class."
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
