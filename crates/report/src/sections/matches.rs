//! Matches and ratings.

use makool_arena::{MatchSummary, Tournament};
use makool_data::text::percent;

use super::{figure, listings};
use crate::figure::{Chart, GREY, Grid, GridCell, Mark, Panel, Scale, colour, forest};
use crate::page::Block;

/// Named strengths from the top down, each as its low end, its estimate and its high end.
pub(crate) fn intervals(title: &str, baseline: &str, rows: Vec<(String, [f64; 3])>) -> Panel {
    let (names, strengths): (Vec<String>, Vec<[f64; 3]>) = rows.into_iter().rev().unzip();
    let series = forest([baseline, "95% interval", "Elo"], &strengths);
    Chart::panel(title, Scale::Linear.axis("Elo"), Scale::Names(names).axis(""), series)
}

/// A match's Elo between the ends of its interval, of which one may be infinite.
fn span(met: &MatchSummary) -> [f64; 3] {
    [met.elo.elo_low.unwrap_or(f64::NEG_INFINITY), met.elo.elo, met.elo.elo_high.unwrap_or(f64::INFINITY)]
}

pub fn results(matches: &[MatchSummary]) -> Vec<Block> {
    let panel = match matches {
        [] => return Vec::new(),
        [met] => {
            let bars = Mark::Bars(1.0).series(
                "",
                colour(0),
                (0..).map(f64::from).zip(met.pairs).map(|(x, count)| [x, count as f64]),
            );
            let even = Mark::Dashed.series(
                "equal players centre here",
                GREY,
                [0, met.pairs.into_iter().max().unwrap_or(0)].map(|y| [2.0, y as f64]),
            );
            let points = Scale::Names(["0", "½", "1", "1½", "2"].map(String::from).into())
                .axis("the first agent's points in a pair of games");
            Chart::panel(format!("Elo {}", met.elo), points, Scale::Whole.axis("pairs"), vec![bars, even])
        }
        _ => intervals(
            "The first agent against the second",
            "equal strength",
            matches.iter().map(|met| (format!("{} v {}", met.a, met.b), span(met))).collect(),
        ),
    };
    let caption = "Every opening is played twice, with the sides swapped. Right of the dashed line the first agent is the stronger; it is so beyond chance if the whole Elo interval is above zero.";
    let mut blocks = vec![Block::Listing(listings::matches(matches))];
    blocks.extend(matches.iter().filter_map(MatchSummary::repeats).map(Block::Text));
    blocks.push(figure("matches", caption, [panel]));
    blocks
}

pub fn ratings(tournament: &Tournament) -> Vec<Block> {
    let ratings = &tournament.ratings;
    let strengths = ratings
        .iter()
        .map(|own| (own.agent.clone(), [-1.0, 0.0, 1.0].map(|side| own.elo + side * own.elo_error)));
    let cell = |score: Option<f64>| {
        let value = score.unwrap_or(f64::NAN);
        let shade = score.map_or(GREY, |score| colour(if score < 0.5 { 2 } else { 1 }));
        GridCell {
            text: score.map(percent).unwrap_or_default(),
            value,
            colour: shade,
            strength: (2.0 * value - 1.0).abs(),
        }
    };
    let cross = Grid {
        title: "Cross table".into(),
        axes: ["agent".into(), "opponent".into()],
        rows: (1..).zip(ratings).map(|(place, own)| format!("{} ({place})", own.agent)).collect(),
        columns: (1..=ratings.len()).map(|place| format!("({place})")).collect(),
        cells: ratings
            .iter()
            .flat_map(|own| ratings.iter().map(|other| cell(tournament.score(&own.agent, &other.agent))))
            .collect(),
    };
    vec![
        Block::Listing(listings::cross_table(tournament)),
        figure(
            "ratings",
            format!(
                "Each agent's strength against {}. A gap of 100 Elo is a score of 64%.",
                tournament.zero()
            ),
            [intervals("Ratings", tournament.zero(), strengths.collect())],
        ),
        figure(
            "cross-table",
            "The share of the points that each row's agent took from each column's. Equal players get 50%.",
            [Panel::Grid(cross)],
        ),
    ]
}
