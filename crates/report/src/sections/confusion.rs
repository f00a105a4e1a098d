//! Predicted against true classes: MATLAB's `plotconfusion`.

use makool_data::text::{exact, grouped, percent};
use makool_model::assessment::Verdicts;

use crate::Listing;
use crate::data::Data;
use crate::figure::{GREY, Grid, GridCell, Panel, colour};

/// A confusion matrix of more classes has only counts, and a table has the other figures of each class.
pub const FEW_CLASSES: usize = 4;
/// What the search does with a move below its threshold, and with one above.
const STEERED: [&str; 2] = ["doubted", "trusted"];

/// Each class with its figures and its commonest mistake.
pub fn by_class(classes: &[String], verdicts: &Verdicts) -> Listing {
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

/// The matrix of one part. If the model `steers` a search, its columns say what the search does.
pub fn panel(part: &str, classes: &[String], verdicts: &Verdicts, steers: bool) -> Panel {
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
