//! Rows for a network that learns as they come. They are never text: they go straight from a position's features into the form that training takes.

use makool_data::{InputColumn, Kind, Schema, rng_for};
use makool_engine::features::{Feature, Learnable, Row};
use makool_model::{
    Activation, Active, Body, Card, Coding, Input, InputKind, Model, Network, Range, Samples, Target,
};
use makool_rules::cpu::Portable;
use rand::prelude::*;

use crate::learned;
use crate::rows::schema;

/// The rows that are made from one seed.
pub const CHUNK_ROWS: usize = 4096;
/// The positions from which the ranges of a new network's plain inputs are taken.
const RANGE_POSITIONS: usize = 20_000;
/// The most plies of one of their games.
const RANGE_PLIES: usize = 300;

/// Turns rows of features into one network's samples.
pub(crate) struct Encoder {
    /// The network's inputs, and what it is for.
    pub card: Card,
    /// For each of its one-hot columns, the place among a row's counts.
    counts: Vec<usize>,
    /// For each of its plain inputs, the place among a row's numbers, and the scaling.
    numbers: Vec<(usize, Range)>,
}

impl Encoder {
    /// For rows with these columns, and the network with this card.
    pub fn new(columns: &[Feature], card: &Card) -> Encoder {
        let one_hot = columns.iter().filter(|column| column.levels.is_some()).count();
        let places =
            card.coding.inputs.iter().filter_map(|input| {
                Some((input, columns.iter().position(|column| column.name == input.name)?))
            });
        let counts =
            places.clone().filter(|(input, _)| input.levels().is_some()).map(|(_, place)| place).collect();
        let numbers =
            places.filter_map(|(input, place)| Some((place.checked_sub(one_hot)?, input.range()?))).collect();
        Encoder { card: card.clone(), counts, numbers }
    }

    /// Samples with the network's columns, and no rows.
    pub fn blank(&self) -> Samples {
        let coding = &self.card.coding;
        let levels: Vec<usize> = coding.inputs.iter().filter_map(|input| input.levels()).collect();
        Samples {
            one_hot_inputs: coding.one_hot_inputs(),
            active: Active::new(0, &levels),
            ..Samples::default()
        }
    }

    /// Adds a row, unless the chunk is full. The target is in the units of the network's output.
    pub fn add(&self, row: &Row, target: f64, samples: &mut Samples) {
        if samples.rows == CHUNK_ROWS {
            return;
        }
        let (counts, numbers) = row.values();
        if let Active::Levels { levels, .. } = &mut samples.active {
            levels.extend(self.counts.iter().map(|&place| counts[place]));
        }
        samples.numbers.extend(self.numbers.iter().map(|&(place, range)| range.scale(numbers[place].into())));
        samples.targets.push(target);
        samples.rows += 1;
    }

    /// The model that has these weights.
    pub fn model(&self, network: Network) -> Model {
        Model { body: Body::Network(network), card: self.card.clone() }
    }
}

/// The card of a network of that kind on the unscaled inputs of a feature set. `source` says where it is from.
pub(crate) fn card<G: Learnable>(game: G, kind: Kind, features: (&str, Vec<Feature>), source: &str) -> Card {
    let Schema { origin, inputs } = schema(kind, &game, features);
    let input = |InputColumn { name, levels }| {
        let kind = levels
            .map_or(InputKind::Number(Range::UNIT), |levels| InputKind::Count { levels: levels.into() });
        Input { name, kind, fill: None }
    };
    let range = learned(kind).target_range().unwrap_or(Range::UNIT);
    let coding = Coding {
        inputs: inputs.into_iter().map(input).collect(),
        target: Target::Numbers { columns: vec![learned(kind).target().into()], ranges: vec![range] },
    };
    Card::bare(origin, coding, source)
}

/// A network for that card which has no weights yet. Its plain inputs are scaled to what `write` gives in random games.
pub(crate) fn blank_model<G: Learnable>(
    game: G,
    mut card: Card,
    write: &dyn Fn(&G::Position, &mut Row),
    hidden: &[usize],
    [activation, output]: [Activation; 2],
) -> Model {
    let plain = card.coding.inputs.iter_mut().filter(|input| input.range().is_some());
    for (input, range) in plain.zip(ranges(game, write)) {
        input.kind = InputKind::Number(range);
    }
    let sizes = [&[card.coding.width()], hidden, &[1]].concat();
    Model { body: Body::Network(Network { sizes, activation, output, weights: Vec::new() }), card }
}

/// The range of each plain number, over random games.
fn ranges<G: Learnable>(game: G, write: &dyn Fn(&G::Position, &mut Row)) -> Vec<Range> {
    let mut rng = rng_for(0, 0);
    let mut ranges: Vec<Range> = Vec::new();
    let mut position = game.start();
    let mut row = Row::default();
    for ply in 1..=RANGE_POSITIONS {
        row.clear();
        write(&position, &mut row);
        let numbers = row.values().1.iter().map(|&number| f64::from(number));
        ranges.resize(numbers.len(), Range { min: f64::MAX, max: f64::MIN });
        for (range, number) in ranges.iter_mut().zip(numbers) {
            *range = Range { min: range.min.min(number), max: range.max.max(number) };
        }
        let mv = game.moves(Portable, &position).choose(&mut rng).filter(|_| ply % RANGE_PLIES > 0);
        position = mv.map_or(game.start(), |mv| game.play(Portable, &position, mv));
    }
    // A number that random games never change may still change in good ones.
    let widened = |range: Range| Range { min: range.min - 1.0, max: range.max + 1.0 };
    ranges.into_iter().map(|range| if range.min < range.max { range } else { widened(range) }).collect()
}
