//! The many cheap games from which a value network learns as it plays.

use std::convert::Infallible;

use makool_data::{Kind, Rng, rng_for};
use makool_engine::features::{FeatureSet, Learnable, Row};
use makool_engine::{FullSearch, Knowledge, NoClock, Root, SearchTables};
use makool_model::{Activation, Card, Model, Network, Samples};
use makool_players::GameModel;
use makool_rules::{History, with_cpu};
use rayon::prelude::*;

use crate::encoder::{self, CHUNK_ROWS, Encoder};
use crate::{Exploration, SelfPlayError, SelfPlayGame};

/// Games are played to their end, since a deeper search will ask the network about decided positions too.
/// Long lulls are cut short, or most rows would come from them.
const EXPLORATION: Exploration =
    Exploration { opening: Some(0..=11), random_one_in: 16, resigns: false, patience: 24 };
/// λ: the factor by which the weight of a later score in a label falls with each ply.
const LAMBDA: f32 = 0.85;
/// The size of the transposition table. The searches are small, and each game starts by clearing it.
const TABLE_BYTES: usize = 1 << 14;

/// The source of one network's rows.
pub struct Practice<G: Learnable> {
    game: G,
    features: &'static FeatureSet<G>,
    encoder: Encoder,
}

impl<G: Learnable> Practice<G> {
    /// For the network with this card.
    pub fn new(game: G, features: &'static FeatureSet<G>, card: &Card) -> Practice<G> {
        Practice { game, features, encoder: Encoder::new(&features.columns(&game), card) }
    }

    /// Samples with the network's columns, and no rows.
    pub fn blank(&self) -> Samples {
        self.encoder.blank()
    }

    /// The chunks with these numbers, from the games of `network` against itself. They depend on nothing but the
    /// network, the seed and their numbers.
    pub fn play(
        &self,
        network: Network,
        seed: u32,
        chunks: std::ops::Range<usize>,
    ) -> Result<Vec<Samples>, SelfPlayError> {
        let model = self.encoder.model(network);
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
                let mut add = |position: &G::Position| {
                    row.clear();
                    (self.features.write)(&self.game, position, &mut row);
                    self.encoder.add(&row, target.into(), &mut samples);
                };
                let position = &played.history.positions()[turn.ply];
                add(position);
                self.game.each_image(position, add);
            }
        }
        Ok(samples)
    }
}

/// A value network on all columns of a set, which has no weights yet.
pub fn blank_model<G: Learnable>(
    game: G,
    set: &FeatureSet<G>,
    hidden: &[usize],
    activation: Activation,
) -> Model {
    let write = |position: &G::Position, row: &mut Row| (set.write)(&game, position, row);
    encoder::blank_model(game, super::card(game, set, ""), &write, hidden, [activation, Activation::Tanh])
}
