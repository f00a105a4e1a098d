//! The learning curve of a value network that has learned by self-play.

use std::collections::BTreeSet;

use makool_data::text::{exact, grouped, percent};
use makool_model::Milestone;

use super::figure;
use crate::Listing;
use crate::data::Data;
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

/// A row for each milestone, with a column for each set of true values.
fn data(curve: &[Milestone]) -> Data {
    let sets: BTreeSet<&String> =
        curve.iter().flat_map(|milestone| &milestone.grades).map(|grade| &grade.name).collect();
    let row = |Milestone { rows, seconds, gain, grades }: &Milestone| {
        let rates = sets
            .iter()
            .map(|&set| grades.iter().find(|grade| grade.name == *set).map(|grade| grade.error_rate));
        let figures = [Some(*rows as f64), Some(*seconds), Some(gain.elo), gain.elo_low, gain.elo_high]
            .into_iter()
            .chain(rates);
        figures.map(|figure| figure.map(exact).unwrap_or_default()).collect::<Vec<_>>()
    };
    let rates: Vec<String> = sets.iter().map(|set| format!("error_rate_on_{set}")).collect();
    let header: Vec<&str> = ["rows", "seconds", "elo", "elo_low", "elo_high"]
        .into_iter()
        .chain(rates.iter().map(String::as_str))
        .collect();
    Data::new(&header, curve.iter().map(row)).covering_figure()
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
    let mut caption = "The network learns by playing itself, and is measured at some moments, called \
        milestones. A rising line means that it grew stronger. At each milestone it plays the network of \
        the first milestone, with the same number of nodes for each move. A gain of 100 Elo is a score of \
        64%."
        .to_owned();
    let errors = errors(curve);
    if errors.is_some() {
        caption += " An error is a move that gives away a win or a draw. The network never learns from the \
            files of true values.";
    }
    let columns = if errors.is_some() { 4 } else { 3 };
    let some = curve.iter().rev().step_by(curve.len().div_ceil(LISTED));
    let mut listed: Vec<_> = some.map(|milestone| row(milestone)[..columns].to_vec()).collect();
    listed.reverse();
    // A single milestone makes no curve.
    let panels = [strength(curve)].into_iter().chain(errors).filter(|_| curve.len() > 1);
    vec![
        Block::Subheading("Learning by self-play".into()),
        figure(format!("{name}-learning"), caption, panels.map(|panel| panel.with_data(data(curve)))),
        Block::Listing(Listing::new(["rows", "seconds", "Elo", "errors"].into_iter().take(columns), listed)),
        Block::Text(
            "Under Training, an epoch is the way from one milestone to the next. Its validation error is \
             that of the newest rows before the network has learned from them, and its training error is \
             theirs afterwards. The labels come from the network's own games, so the error can rise while \
             the play gets better."
                .into(),
        ),
    ]
}
