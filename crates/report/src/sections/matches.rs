//! Matches and ratings.

use makool_arena::{MatchSummary, Tournament};
use makool_data::text::{exact, percent};

use super::{figure, listings};
use crate::data::Data;
use crate::figure::{Chart, GREY, Grid, GridCell, INK, Mark, Panel, Scale, colour, forest};
use crate::page::Block;

/// Named strengths from the top down, each as its low end, its estimate and its high end.
pub(crate) fn intervals(title: &str, baseline: &str, rows: Vec<(String, [f64; 3])>) -> Panel {
    let numbers =
        rows.iter().map(|(name, [low, elo, high])| [name.clone(), exact(*elo), exact(*low), exact(*high)]);
    let data = Data::new(&["name", "elo", "elo_low", "elo_high"], numbers);
    let (names, strengths): (Vec<String>, Vec<[f64; 3]>) = rows.into_iter().rev().unzip();
    let series = forest([baseline, "95% interval", "Elo"], &strengths);
    Chart::panel(title, Scale::Linear.axis("Elo"), Scale::Names(names).axis(""), series).with_data(data)
}

/// A match's Elo between the ends of its interval, of which one may be infinite.
fn span(met: &MatchSummary) -> [f64; 3] {
    [met.elo.elo_low.unwrap_or(f64::NEG_INFINITY), met.elo.elo, met.elo.elo_high.unwrap_or(f64::INFINITY)]
}

/// How many pairs of games had each result. There is no such panel if all had the same.
fn pairs(met: &MatchSummary) -> Option<Panel> {
    met.pairs.iter().filter(|&&count| count > 0).nth(1)?;
    let counts = || (0..).map(f64::from).zip(met.pairs).map(|(place, count)| [place, count as f64]);
    let most = met.pairs.into_iter().max().unwrap_or(0);
    let series = vec![
        Mark::Bars(1.0).series("", colour(0), counts()),
        Mark::Dashed.series("equal players centre here", INK, [0, most].map(|y| [2.0, y as f64])),
    ];
    let points = Scale::Names(["0", "½", "1", "1½", "2"].map(String::from).into())
        .axis("the first agent's points in a pair of games");
    let data = Data::new(
        &["points_of_first_agent", "pairs"],
        counts().map(|[place, count]| [place / 2.0, count].map(exact)),
    );
    Some(Chart::panel(format!("Elo {}", met.elo), points, Scale::Whole.axis("pairs"), series).with_data(data))
}

pub fn results(matches: &[MatchSummary]) -> Vec<Block> {
    let (panel, caption) = match matches {
        [] => return Vec::new(),
        [met] => (
            pairs(met),
            "Each bar counts the pairs of games with that result. The more of them lie right of the dashed \
             line, the stronger the first agent is.",
        ),
        _ => {
            let rows = matches.iter().map(|met| (format!("{} v {}", met.a, met.b), span(met))).collect();
            (
                Some(intervals("The first agent against the second", "equal strength", rows)),
                "Right of the dashed line the first agent is the stronger. It is so beyond chance if its \
                 whole interval lies there. If one agent took every point, the interval runs to the edge, \
                 and the disc marks only its other end.",
            )
        }
    };
    let key = "Every opening is played twice, with the sides swapped, and those two games are a pair. The \
        results are the first agent's wins (+), draws (=) and losses (-). Its score is its share of the \
        points, with half a point for a draw. The material is what each side had at the end, and a forfeit \
        is a game lost on time or by an illegal move.";
    let mut blocks = vec![Block::Text(key.into()), Block::Listing(listings::matches(matches))];
    blocks.extend(matches.iter().filter_map(MatchSummary::repeats).map(Block::Text));
    blocks.push(figure("matches", caption, panel));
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
            colour: shade,
            strength: (2.0 * value - 1.0).abs(),
        }
    };
    let meetings =
        ratings.iter().flat_map(|own| ratings.iter().map(|other| [own.agent.clone(), other.agent.clone()]));
    let scores = meetings.filter_map(|[own, other]| {
        Some([own.clone(), other.clone(), exact(tournament.score(&own, &other)?)])
    });
    let cross = Grid {
        data: Data::new(&["agent", "opponent", "score"], scores),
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
