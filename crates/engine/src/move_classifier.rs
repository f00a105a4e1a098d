//! The Mahalanobis classifier, applied to the moves of a position.

use makool_rules::cpu::Cpu;

use crate::ValueNetwork;
use crate::features::{Learnable, Row};
use crate::move_features::{self, MoveLookahead};

/// One class as an affine map, under which the Mahalanobis distance becomes a plain length.
/// For each axis: a weight for each of the [`move_features`], then a bias.
pub type Whitening = Vec<Vec<f32>>;

/// Gives each move the Awale paper's D = d_bad / (d_bad + d_good).
#[derive(Clone, Debug)]
pub struct MoveClassifier<G: Learnable> {
    value: Option<ValueNetwork<G>>,
    classes: [Whitening; 2],
    row: Row,
}

impl<G: Learnable> MoveClassifier<G> {
    /// `classes` are bad and good; `value` is the network that the features were made with, if any.
    pub fn new(value: Option<ValueNetwork<G>>, classes: [Whitening; 2]) -> Self {
        MoveClassifier { value, classes, row: Row::default() }
    }

    /// D for each legal move, in their order: from 0 for surely bad to 1 for surely good.
    pub fn rate(&mut self, cpu: impl Cpu, game: &G, position: &G::Position) -> G::PerMove<f32> {
        let mut room = G::per_move(MoveLookahead::default());
        let mut ratings = G::per_move(0.0);
        let lookaheads = MoveLookahead::at_all(cpu, game, &mut self.value, position, room.as_mut());
        for (index, rating) in ratings.as_mut()[..lookaheads.len()].iter_mut().enumerate() {
            self.row.clear();
            move_features::write(lookaheads, index, game.material(position), &mut self.row);
            let features = self.row.values().1;
            let along = |axis: &Vec<f32>| {
                axis.iter().zip(features).fold(axis[features.len()], |sum, (a, x)| sum + a * x)
            };
            let [bad, good] = self
                .classes
                .each_ref()
                .map(|axes| axes.iter().map(|axis| along(axis).powi(2)).sum::<f32>().sqrt());
            *rating = bad / (bad + good).max(f32::MIN_POSITIVE);
        }
        ratings
    }
}
