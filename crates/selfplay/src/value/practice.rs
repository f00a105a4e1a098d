//! The many cheap games from which a value network learns as it plays.
//!
//! Their rows are never text: they go straight from the positions into the form that training takes.

use std::convert::Infallible;

use makool_data::{Kind, Rng, rng_for};
use makool_engine::features::{FeatureSet, Learnable, Row};
use makool_engine::{FullSearch, Knowledge, NoClock, Root, SearchTables};
use makool_model::{Activation, Active, Body, Card, Coding, InputKind, Model, Network, Range, Samples};
use makool_players::GameModel;
use makool_rules::cpu::Portable;
use makool_rules::{History, with_cpu};
use rand::prelude::*;
use rayon::prelude::*;

use crate::{Exploration, SelfPlayError, SelfPlayGame};

/// The rows that are made from one seed.
pub const CHUNK_ROWS: usize = 4096;
/// Games are played to their end, since a deeper search will ask the network about decided positions too.
/// Long lulls are cut short, or most rows would come from them.
const EXPLORATION: Exploration =
    Exploration { opening: Some(0..=11), random_one_in: 16, resigns: false, patience: 24 };
/// λ: the factor by which the weight of a later score in a label falls with each ply.
const LAMBDA: f32 = 0.85;
/// The positions from which the ranges of a new network's plain inputs are taken.
const RANGE_POSITIONS: usize = 20_000;
/// The most plies of one of their games.
const RANGE_PLIES: usize = 300;
/// The size of the transposition table. The searches are small, and each game starts by clearing it.
const TABLE_BYTES: usize = 1 << 14;

/// The source of one network's rows.
pub struct Practice<G: Learnable> {
    game: G,
    features: &'static FeatureSet<G>,
    /// The network's inputs, and what it is for.
    card: Card,
    /// For each of its one-hot columns, the place among a row's counts.
    counts: Vec<usize>,
    /// For each of its plain inputs, the place among a row's numbers, and the scaling.
    numbers: Vec<(usize, Range)>,
}

impl<G: Learnable> Practice<G> {
    /// For the network with this card.
    pub fn new(game: G, features: &'static FeatureSet<G>, card: &Card) -> Practice<G> {
        let columns = features.columns(&game);
        let one_hot = columns.iter().filter(|column| column.levels.is_some()).count();
        let places =
            card.coding.inputs.iter().filter_map(|input| {
                Some((input, columns.iter().position(|column| column.name == input.name)?))
            });
        let counts =
            places.clone().filter(|(input, _)| input.levels().is_some()).map(|(_, place)| place).collect();
        let numbers =
            places.filter_map(|(input, place)| Some((place.checked_sub(one_hot)?, input.range()?))).collect();
        Practice { game, features, card: card.clone(), counts, numbers }
    }

    /// Samples with the network's columns, and no rows.
    pub fn blank(&self) -> Samples {
        let coding: &Coding = &self.card.coding;
        let levels: Vec<usize> = coding.inputs.iter().filter_map(|input| input.levels()).collect();
        Samples {
            one_hot_inputs: coding.one_hot_inputs(),
            active: Active::new(0, &levels),
            ..Samples::default()
        }
    }

    /// The chunks with these numbers, from the games of `network` against itself. They depend on nothing but the
    /// network, the seed and their numbers.
    pub fn play(
        &self,
        network: Network,
        seed: u32,
        chunks: std::ops::Range<usize>,
    ) -> Result<Vec<Samples>, SelfPlayError> {
        let model = Model { body: Body::Network(network), card: self.card.clone() };
        let value = GameModel::new(&self.game, Kind::Positions, model, None)?.evaluator(&self.game);
        let knowledge = Knowledge { value: Some(value?), ..Knowledge::NONE };
        let chunk = |number| self.chunk(knowledge.clone(), &mut rng_for(seed, number));
        chunks.into_par_iter().with_max_len(1).map(chunk).collect()
    }

    fn chunk(&self, mut knowledge: Knowledge<G>, rng: &mut Rng) -> Result<Samples, SelfPlayError> {
        let depth = self.game.practice_depth();
        let mut tables = SearchTables::new(TABLE_BYTES);
        let mut root = Root::of(&History::start(self.game));
        let mut samples = self.blank();
        let mut row = Row::default();
        while samples.rows < CHUNK_ROWS {
            let mut choose = |history: &History<G>| {
                root.move_to(history);
                tables.age();
                let policy = G::PARAMETERS.into();
                let mut search = FullSearch::new(&mut root, &mut knowledge, &mut tables, policy, &NoClock);
                let found = with_cpu!(|cpu| search.iterate(cpu, depth));
                Ok::<_, Infallible>((found.best, Some(found.score)))
            };
            let Ok(played) = SelfPlayGame::play(self.game.until_decided(), &EXPLORATION, rng, &mut choose);
            for (turn, target) in played.open.iter().zip(played.returns(LAMBDA, |_| None)) {
                let mut add = |position: &G::Position| self.add(position, target, &mut row, &mut samples);
                let position = &played.history.positions()[turn.ply];
                add(position);
                self.game.each_image(position, add);
            }
        }
        Ok(samples)
    }

    /// Adds a row, unless the chunk is full.
    fn add(&self, position: &G::Position, target: f32, row: &mut Row, samples: &mut Samples) {
        if samples.rows == CHUNK_ROWS {
            return;
        }
        row.clear();
        (self.features.write)(&self.game, position, row);
        let (counts, numbers) = row.values();
        if let Active::Levels { levels, .. } = &mut samples.active {
            levels.extend(self.counts.iter().map(|&place| counts[place]));
        }
        samples.numbers.extend(self.numbers.iter().map(|&(place, range)| range.scale(numbers[place].into())));
        samples.targets.push(target.into());
        samples.rows += 1;
    }
}

/// A value network on all columns of a set, which has no weights yet.
pub fn blank_model<G: Learnable>(
    game: G,
    set: &FeatureSet<G>,
    hidden: &[usize],
    activation: Activation,
) -> Model {
    let mut card = super::card(game, set, "");
    let plain = card.coding.inputs.iter_mut().filter(|input| input.range().is_some());
    for (input, range) in plain.zip(ranges(game, set)) {
        input.kind = InputKind::Number(range);
    }
    let sizes = [&[card.coding.width()], hidden, &[1]].concat();
    Model {
        body: Body::Network(Network { sizes, activation, output: Activation::Tanh, weights: Vec::new() }),
        card,
    }
}

/// The range of each plain number of a set, over random games.
fn ranges<G: Learnable>(game: G, set: &FeatureSet<G>) -> Vec<Range> {
    let mut rng = rng_for(0, 0);
    let mut ranges: Vec<Range> = Vec::new();
    let mut position = game.start();
    let mut row = Row::default();
    for ply in 1..=RANGE_POSITIONS {
        row.clear();
        (set.write)(&game, &position, &mut row);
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
