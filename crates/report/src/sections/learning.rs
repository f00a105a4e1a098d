//! The learning curve of a value network that has learned by self-play.

use makool_data::text::{grouped, percent};
use makool_model::Milestone;

use super::figure;
use crate::Listing;
use crate::figure::{Chart, INK, Mark, Panel, Scale, colour, thinned};
use crate::page::Block;

const TIME: &str = "seconds of learning";
/// The most milestones that the table lists, beside the last.
const LISTED: usize = 12;

fn strength(curve: &[Milestone]) -> Panel {
    let points: Vec<[f64; 2]> =
        curve.iter().map(|milestone| [milestone.seconds, milestone.gain.elo]).collect();
    let ends = curve.iter().flat_map(|milestone| {
        [milestone.gain.elo_low, milestone.gain.elo_high]
            .map(|end| [milestone.seconds, end.unwrap_or(milestone.gain.elo)])
    });
    let series = vec![
        Mark::Whiskers.series("95% interval", colour(0), ends),
        Mark::Line.series("", colour(0), thinned(&points, 2000)),
        Mark::Discs.series("Elo", colour(0), points),
    ];
    Chart::panel(
        "Strength",
        Scale::Linear.axis(TIME),
        Scale::Linear.axis("Elo over the first milestone"),
        series,
    )
}

/// The grades on the sets that the last graded milestone has.
fn errors(curve: &[Milestone]) -> Option<Panel> {
    let last = curve.iter().rfind(|milestone| !milestone.grades.is_empty())?;
    let names =
        |milestone: &Milestone| milestone.grades.iter().map(|grade| grade.name.clone()).collect::<Vec<_>>();
    let graded = || curve.iter().filter(|milestone| names(milestone) == names(last));
    let line = |(set, name): (usize, String)| {
        let points = graded().map(|milestone| [milestone.seconds, 100.0 * milestone.grades[set].error_rate]);
        Mark::Line.series(&name, colour(set), points)
    };
    let mut series: Vec<_> = names(last).into_iter().enumerate().map(line).collect();
    let means = graded().filter_map(|milestone| Some([milestone.seconds, 100.0 * milestone.error_rate()?]));
    series.push(Mark::Discs.series(if last.grades.len() > 1 { "mean" } else { "" }, INK, means));
    let axis = Scale::Linear.axis("errors, in % of the positions");
    Some(Chart::panel("Errors against perfect play", Scale::Linear.axis(TIME), axis, series))
}

fn row(milestone: &Milestone) -> [String; 4] {
    [
        grouped(milestone.rows),
        format!("{:.1}", milestone.seconds),
        format!("{:+.0}", milestone.gain.elo),
        milestone.error_rate().map_or("not graded".into(), percent),
    ]
}

pub fn blocks(name: &str, curve: &[Milestone]) -> Vec<Block> {
    if curve.is_empty() {
        return Vec::new();
    }
    let mut caption = "At each milestone the network plays the one of the first milestone, with the same number of nodes for \
        each move. A gain of 100 Elo is a score of 64%."
        .to_owned();
    let errors = errors(curve);
    if errors.is_some() {
        caption += " An error is a move that gives away a win or a draw. The network never learns from the files of true values.";
    }
    let mut listed: Vec<_> = curve.iter().rev().step_by(curve.len().div_ceil(LISTED)).map(row).collect();
    listed.reverse();
    vec![
        Block::Subheading("Learning by self-play".into()),
        figure(format!("{name}-learning"), caption, [strength(curve)].into_iter().chain(errors)),
        Block::Listing(Listing::new(["rows", "seconds", "Elo", "errors"], listed)),
        Block::Text(
            "Under Training, an epoch is the way from one milestone to the next. Its validation error is that of the \
             newest rows before the network has learned from them, and its training error is theirs afterwards. The \
             labels come from the network's own games, so the error can rise while the play gets better."
                .into(),
        ),
    ]
}
