//! Analysed games: their evaluation graphs, their faults with the boards, and their moves.

use makool_board::review::{Fault, Judgement, Review, Total};
use maud::html;

use super::figure;
use crate::Listing;
use crate::draw::board;
use crate::figure::{Chart, GREY, Mark, Scale, Series, colour};
use crate::page::{Block, Page, Section};

/// More games than this get a page each, and an index.
const GAMES_ON_ONE_PAGE: usize = 5;

/// The file of a game that has a page of its own.
pub fn page_of(number: usize) -> String {
    format!("game-{number}.html")
}

/// The sections of the first page, and any further pages.
pub(super) fn games(reviews: &[Review]) -> (Vec<Section>, Vec<Page>) {
    let blocks = Vec::from_iter(totals(&Total::of_each(reviews)).map(Block::Listing));
    let mut sections = vec![Section { heading: "Totals".into(), blocks }];
    if reviews.len() <= GAMES_ON_ONE_PAGE {
        sections.extend(reviews.iter().map(section));
        return (sections, Vec::new());
    }
    sections.push(Section { heading: "Games".into(), blocks: vec![Block::Listing(index(reviews))] });
    let page = |review: &Review| {
        let mut section = section(review);
        section.blocks.insert(0, Block::Html(html! { p { a href="index.html" { "All games" } } }));
        Page { file: page_of(review.number), sections: vec![section] }
    };
    (sections, reviews.iter().map(page).collect())
}

/// A row for each agent, if there is any.
pub fn totals(totals: &[Total]) -> Option<Listing> {
    let row = |own: &Total| {
        let counts = [own.games, own.moves, own.inaccuracies, own.mistakes, own.blunders]
            .map(|count| count.to_string());
        [&[own.agent.clone()][..], &counts, &[format!("{:.3}", own.mean_loss)]].concat()
    };
    let header = ["agent", "games", "moves", "inaccuracies", "mistakes", "blunders", "mean loss"];
    (!totals.is_empty()).then(|| Listing::new(header, totals.iter().map(row)))
}

fn index(reviews: &[Review]) -> Listing {
    let row = |review: &Review| {
        let stated =
            review.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case("Result")).map_or("", |tag| &tag.1);
        let [first, second] = [0, 1].map(|side| {
            let worst = review.worst(side).map(|ply| &review.moves[ply]);
            worst.map_or(String::new(), |judged| format!("{}, {:.2}", played(judged), judged.weighed.loss()))
        });
        let result = if review.error.is_some() { "has an error" } else { stated };
        [
            review.title(),
            result.into(),
            review.moves.len().to_string(),
            review.faults().count().to_string(),
            first,
            second,
        ]
    };
    let header = ["game", "result", "plies", "faults", "first side's worst, and its cost", "second side's"];
    Listing::new(header, reviews.iter().map(row)).linked(reviews.iter().map(|review| page_of(review.number)))
}

fn played(judged: &Judgement) -> String {
    format!("{} {}", judged.number, judged.mv)
}

/// The values after a move and after the best one, for the side that made it.
fn own_values(review: &Review, judged: &Judgement) -> [String; 2] {
    let own =
        |value: f32| format!("{:+.2}", if judged.side == review.sides[0] { value } else { -value + 0.0 });
    [judged.weighed.value, judged.weighed.best_value].map(own)
}

fn position_id(review: &Review, ply: usize) -> String {
    format!("game-{}-ply-{}", review.number, ply + 1)
}

fn links(review: &Review, test: impl Fn(Fault) -> bool) -> Vec<String> {
    let plies = (0..review.moves.len()).filter(|&ply| review.moves[ply].weighed.fault.is_some_and(&test));
    plies.map(|ply| format!("#{}", position_id(review, ply))).collect()
}

/// The faults of a game, with values for the side that made them.
pub fn faults(review: &Review) -> Listing {
    let rows = review.faults().map(|(judged, fault)| {
        let [value, best_value] = own_values(review, judged);
        [
            played(judged),
            judged.side.into(),
            fault.name().into(),
            value,
            judged.weighed.best.clone(),
            best_value,
        ]
    });
    Listing::new(["move", "by", "fault", "its value", "better", "its value"], rows)
        .linked(links(review, |_| true))
}

/// For each player, a sentence on their worst move.
pub fn worst_moves(review: &Review) -> [String; 2] {
    [0, 1].map(|side| {
        let player = &review.players[side];
        let Some(judged) = review.worst(side).map(|ply| &review.moves[ply]) else {
            return format!("{player} gave nothing away.");
        };
        let [value, best_value] = own_values(review, judged);
        let [cost, best] = [&format!("{:.2}", judged.weighed.loss()), &judged.weighed.best];
        format!("The worst move of {player} was {}, which cost {cost}: it gives {value}, and {best} gives {best_value}.", played(judged))
    })
}

/// The same sentences, each with a link to the board before its move.
fn linked_worst_moves(review: &Review) -> Block {
    Block::Html(html! {
        @for (side, sentence) in worst_moves(review).into_iter().enumerate() {
            p {
                (sentence)
                @if let Some(ply) = review.worst(side) {
                    " " a href={ "#" (position_id(review, ply)) } { "See the board." }
                }
            }
        }
    })
}

/// The board before each fault and each side's worst move, for links to lead to.
fn positions(review: &Review) -> Block {
    let worst = [0, 1].map(|side| review.worst(side));
    let position = |(ply, judged): (usize, &Judgement)| {
        let kinds =
            [judged.weighed.fault.map(Fault::name), worst.contains(&Some(ply)).then_some("worst move")];
        let kind = kinds.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        let [value, best_value] = own_values(review, judged);
        Some(html! {
            figure id=(position_id(review, ply)) {
                (board::svg(judged.picture.as_ref()?))
                figcaption {
                    (played(judged)) ": " (judged.side) "'s " (kind) br;
                    "Played, dashed: " (judged.mv) " (" (value) ")" br;
                    "Better, solid: " (judged.weighed.best) " (" (best_value) ")"
                }
            }
        })
    };
    let figures = review.moves.iter().enumerate().filter_map(position);
    Block::Html(html! { div.positions { @for figure in figures { (figure) } } })
}

fn graph(review: &Review) -> Block {
    let first_turn = review.moves.iter().take(1).filter(|first| first.side == review.sides[1]).count();
    let turns = || review.moves.chunk_by(|before, after| before.side == after.side);
    // Each turn has half of a move's number, and its moves share that.
    let points = || {
        (first_turn..).zip(turns()).flat_map(|(turn, moves)| {
            moves.iter().enumerate().map(move |(place, judged)| {
                let turns = turn as f64 + place as f64 / moves.len() as f64;
                (judged, [1.0 + turns / 2.0, judged.weighed.value.into()])
            })
        })
    };
    let end = 1.0 + turns().count() as f64 / 2.0;
    let mut series =
        Vec::from([-1.0, 0.0, 1.0].map(|level| Mark::Dashed.series("", GREY, [[1.0, level], [end, level]])));
    series.push(Mark::Line.series("after each move", colour(0), points().map(|pair| pair.1)));
    for (fault, shade) in [(Fault::Inaccuracy, 5), (Fault::Mistake, 4), (Fault::Blunder, 2)] {
        let marked = points().filter(|pair| pair.0.weighed.fault == Some(fault)).map(|pair| pair.1);
        series.push(Series {
            links: links(review, |own| own == fault),
            ..Mark::Discs.series(fault.name(), colour(shade), marked)
        });
    }
    series.retain(|series| !series.points.is_empty());
    let [first, second] = review.sides;
    figure(
        format!("game-{}", review.number),
        format!(
            "At 1 {first} wins, and at -1 {second}. A mark is a move that was clearly worse than the best; a click on it leads to its position."
        ),
        [Chart::panel(
            "Evaluation",
            Scale::Whole.axis("move"),
            Scale::Linear.axis(format!("expected result for {first}")),
            series,
        )],
    )
}

fn section(review: &Review) -> Section {
    let known = review
        .tags
        .iter()
        .filter(|(name, value)| name != "Makool" && !value.trim_matches(['?', '.']).is_empty());
    let tags = known.map(|(name, value)| format!(" · {name}: {value}")).collect::<String>();
    let mut blocks = vec![Block::Text(format!("{}{tags}", review.source))];
    blocks.extend(review.error.iter().map(|error| Block::Text(format!("Error: {error}."))));
    blocks.extend(review.note.iter().map(|note| Block::Text(format!("Note: {note}."))));
    if !review.moves.is_empty() {
        blocks.push(linked_worst_moves(review));
        blocks.push(graph(review));
        blocks.extend(review.proof().map(Block::Text));
        blocks.push(match review.faults().next() {
            Some(_) => Block::Listing(faults(review)),
            None => Block::Text("No move was clearly worse than the best.".into()),
        });
        blocks.extend([
            positions(review),
            Block::Subheading("Moves".into()),
            Block::Text(review.text.clone()),
        ]);
    }
    Section { heading: review.title(), blocks }
}
