//! An experiment's conditions, side by side.

use makool_data::text::{exact, percent, significant};
use serde::Serialize;
use serde_json::{Map, Value};

use super::{figure, matches};
use crate::Listing;
use crate::data::Data;
use crate::figure::{Chart, Mark, Panel, Scale, colour};
use crate::page::Block;

/// A mean, with its 95% interval where there is one.
#[derive(Clone, Copy, Debug, Serialize)]
#[allow(missing_docs, reason = "the names say what each is")]
pub struct Estimate {
    pub mean: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Estimate {
    fn text(self, number: fn(f64) -> String) -> String {
        let interval =
            self.low.zip(self.high).map(|(low, high)| format!(" ({} to {})", number(low), number(high)));
        number(self.mean) + &interval.unwrap_or_default()
    }

    fn span(self) -> [f64; 3] {
        [self.low.unwrap_or(self.mean), self.mean, self.high.unwrap_or(self.mean)]
    }
}

/// The means of a condition's games. Each pair has the agent's figure, and then the opponent's.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Play {
    /// The agent's share of the points.
    pub score: f64,
    /// The seeds or pieces at the end.
    pub material: [f64; 2],
    /// The moves made.
    pub moves: [f64; 2],
}

/// One combination of settings, over all its seeds.
#[derive(Clone, Debug, Serialize)]
pub struct Condition {
    /// The settings that vary, each with its value as text.
    pub settings: Map<String, Value>,
    /// How many seeds it was run with.
    pub seeds: usize,
    /// The error on the test rows, if a network was trained.
    pub test_error: Option<Estimate>,
    /// The time that training took.
    pub seconds: Option<Estimate>,
    /// Its strength, if there was a match.
    pub elo: Option<Estimate>,
    /// The games of all seeds, with each repeated pair counted once.
    pub distinct_games: Option<usize>,
    /// How those games went.
    pub play: Option<Play>,
}

impl Condition {
    /// The values of its settings.
    pub fn values(&self) -> impl Iterator<Item = String> {
        self.settings.values().map(|value| value.as_str().unwrap_or_default().into())
    }

    /// The names of the columns that [`Condition::cells`] fills.
    pub fn columns() -> impl Iterator<Item = String> {
        let with_ends = |name| ["", "_low", "_high"].map(|end| format!("{name}{end}"));
        ["test_error", "seconds", "elo"].into_iter().flat_map(with_ends)
    }

    /// Each estimate and the ends of its interval, with all their digits.
    pub fn cells(&self) -> impl Iterator<Item = String> {
        let ends = |own: Option<Estimate>| own.map_or([None; 3], |own| [Some(own.mean), own.low, own.high]);
        let figures = [self.test_error, self.seconds, self.elo].into_iter().flat_map(ends);
        figures.map(|figure| figure.map(exact).unwrap_or_default())
    }

    fn name(&self) -> String {
        self.values().collect::<Vec<_>>().join(" ")
    }
}

/// An experiment's results.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// At least one. All have the same settings and the same figures.
    pub conditions: Vec<Condition>,
    /// What the test error is, in words.
    pub error: &'static str,
    /// Whom they played, if that is one agent.
    pub opponent: Option<String>,
}

impl Comparison {
    fn strength(&self) -> String {
        self.opponent.as_ref().map_or("Elo".into(), |opponent| format!("Elo against {opponent}"))
    }

    /// Whether the conditions differ in their matches alone, and not in any model.
    fn is_of_players(&self) -> bool {
        let error = |own: &Condition| own.test_error.map(|error| error.mean);
        let (first, others) = (&self.conditions[0], &self.conditions[1..]);
        let share_a_model = !others.is_empty() && others.iter().all(|own| error(own) == error(first));
        first.elo.is_some() && (first.test_error.is_none() || share_a_model)
    }

    /// The table of means with their intervals.
    pub fn listing(&self) -> Listing {
        let is_of_players = self.is_of_players();
        let figures = |own: &Condition| {
            let play = own.play.filter(|_| is_of_players);
            let both = |name: &str, [own, other]: [f64; 2]| (name.into(), format!("{own:.1} to {other:.1}"));
            [
                own.test_error.map(|error| (format!("test {}", self.error), error.text(significant))),
                own.seconds.map(|time| ("seconds".into(), time.text(|seconds| format!("{seconds:.2}")))),
                own.elo.map(|elo| (self.strength(), elo.text(|elo| format!("{elo:+.0}")))),
                play.map(|play| ("score".into(), percent(play.score))),
                play.map(|play| both("seeds or pieces", play.material)),
                play.map(|play| both("moves", play.moves)),
            ]
            .into_iter()
            .flatten()
        };
        let first = &self.conditions[0];
        let row =
            |own: &Condition| own.values().chain(figures(own).map(|figure| figure.1)).collect::<Vec<_>>();
        Listing::new(
            first.settings.keys().cloned().chain(figures(first).map(|figure| figure.0)),
            self.conditions.iter().map(row),
        )
    }

    /// The same figures with all their digits, and a column for each end of an interval.
    fn data(&self) -> Data {
        let header: Vec<String> =
            self.conditions[0].settings.keys().cloned().chain(Condition::columns()).collect();
        let rows = self.conditions.iter().map(|own| own.values().chain(own.cells()));
        Data::new(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows)
    }

    /// Each condition as a point, with its intervals both ways.
    fn scatter(&self, title: &str, label: String, up: fn(&Condition) -> Option<Estimate>) -> Panel {
        let mut series = Vec::new();
        for (number, own) in self.conditions.iter().enumerate() {
            let Some((error, other)) = own.test_error.zip(up(own)) else { continue };
            let [left, x, right] = error.span();
            let [low, y, high] = other.span();
            series.insert(
                number,
                Mark::Whiskers.series("", colour(number), [[left, y], [right, y], [x, low], [x, high]]),
            );
            series.push(Mark::Discs.series(own.name(), colour(number), [[x, y]]));
        }
        Chart::panel(
            title,
            Scale::Linear.axis(format!("test {}", self.error)),
            Scale::Linear.axis(label),
            series,
        )
    }
}

pub(super) fn blocks(comparison: &Comparison) -> Vec<Block> {
    let first = &comparison.conditions[0];
    let panel = if comparison.is_of_players() {
        let spans = comparison.conditions.iter().filter_map(|own| Some((own.name(), own.elo?.span())));
        matches::intervals(&comparison.strength(), "equal strength", spans.collect())
    } else if first.elo.is_some() {
        comparison.scatter("Error against strength", comparison.strength(), |own| own.elo)
    } else if first.seconds.is_some() {
        comparison.scatter("Error against time", "seconds of training".into(), |own| own.seconds)
    } else {
        return vec![Block::Listing(comparison.listing())];
    };
    let method: String = match first.seeds {
        1 => "There is one seed, so only Elo has an interval: the 95% one of its match.".into(),
        seeds => format!(
            "Means over {seeds} seeds, with 95% intervals by Student's t. Seeds that played the same games count once."
        ),
    };
    vec![
        Block::Listing(comparison.listing()),
        figure(
            "figure",
            format!("Each mark is one combination of settings. {method}"),
            [panel.with_data(comparison.data())],
        ),
    ]
}
