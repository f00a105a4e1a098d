//! An analysed game: its evaluation graph, its faults and its moves.

use makool_board::review::{Fault, Review};

use super::figure;
use crate::Listing;
use crate::figure::{Chart, GREY, Mark, Scale, colour};
use crate::page::{Block, Section};

/// The faults of a game, with values for the side that made them.
pub fn faults(review: &Review) -> Listing {
    let rows = review.faults().map(|(judged, fault)| {
        let own =
            |value: f32| format!("{:+.2}", if judged.side == review.sides[0] { value } else { -value + 0.0 });
        let played = format!("{} {}", judged.number, judged.mv);
        [
            played,
            judged.side.into(),
            fault.name().into(),
            own(judged.value),
            judged.best.clone(),
            own(judged.best_value),
        ]
    });
    Listing::new(["move", "by", "fault", "its value", "better", "its value"], rows)
}

fn graph(review: &Review) -> Block {
    let points = || {
        review
            .moves
            .iter()
            .enumerate()
            .map(|(ply, judged)| (judged, [1.0 + ply as f64 / 2.0, judged.value.into()]))
    };
    let end = 1.0 + review.moves.len() as f64 / 2.0;
    let mut series =
        Vec::from([-1.0, 0.0, 1.0].map(|level| Mark::Dashed.series("", GREY, [[1.0, level], [end, level]])));
    series.push(Mark::Line.series("after each move", colour(0), points().map(|pair| pair.1)));
    for (fault, shade) in [(Fault::Inaccuracy, 5), (Fault::Mistake, 4), (Fault::Blunder, 2)] {
        let marked = points().filter(|pair| pair.0.fault == Some(fault)).map(|pair| pair.1);
        series.push(Mark::Discs.series(fault.name(), colour(shade), marked));
    }
    series.retain(|series| !series.points.is_empty());
    let [first, second] = review.sides;
    figure(
        format!("game-{}", review.number),
        format!(
            "At 1 {first} wins, and at -1 {second}. A disc is a move that was clearly worse than the best."
        ),
        [Chart::panel(
            "Evaluation",
            Scale::Whole.axis("move"),
            Scale::Linear.axis(format!("expected result for {first}")),
            series,
        )],
    )
}

pub(super) fn section(review: &Review) -> Section {
    let known = review
        .tags
        .iter()
        .filter(|(name, value)| name != "Makool" && !value.trim_matches(['?', '.']).is_empty());
    let tags = known.map(|(name, value)| format!(" · {name}: {value}")).collect::<String>();
    let mut blocks = vec![Block::Text(format!("{}{tags}", review.source))];
    blocks.extend(review.error.iter().map(|error| Block::Text(format!("Error: {error}."))));
    if !review.moves.is_empty() {
        blocks.push(graph(review));
        blocks.extend(review.proof().map(Block::Text));
        blocks.push(match review.faults().next() {
            Some(_) => Block::Listing(faults(review)),
            None => Block::Text("No move was clearly worse than the best.".into()),
        });
        blocks.extend([Block::Subheading("Moves".into()), Block::Text(review.text.clone())]);
    }
    Section { heading: review.title(), blocks }
}
