//! Feature sets: how a position becomes the inputs of a network.
//!
//! A feature set is one function that writes to a [`Row`]. The same function names the columns of
//! a data set, fills its rows, and feeds the network during a search, so the three cannot differ.

use makool_rules::{Notation, Side};

use crate::Heuristics;
use crate::endgame::WithEndgame;

/// The most one-hot columns that a feature set may have.
pub const MAX_COUNTS: usize = 512;
/// The most plain numbers.
pub const MAX_NUMBERS: usize = 160;

/// A game that models can be learned for.
pub trait Learnable: Heuristics + Notation {
    /// The ways to describe a position.
    const FEATURE_SETS: &'static [FeatureSet<Self>];

    /// How many times as long as in Awale a node of a search takes. The presets' timed matches take that much longer.
    const NODE_COST: usize = 1;

    /// The depth of self-play for the value network: one that takes some hundred nodes. The
    /// searches for the other models, and the size of hash tables, follow from it.
    fn usual_depth(&self) -> u8 {
        10
    }

    /// How many times as long as in Awale a row of self-play takes. Presets make that many times fewer rows.
    fn row_cost(&self) -> usize {
        Self::NODE_COST
    }

    /// The feature sets that describe anything under these rules. The first is the default.
    fn feature_sets(&self) -> &'static [FeatureSet<Self>] {
        Self::FEATURE_SETS
    }

    /// The name of the set that a network does best with when it learns by self-play, if that is not the default.
    fn practice_features(&self) -> Option<&'static str> {
        None
    }

    /// The depth of the searches in those games. They are so many that a few dozen nodes must do.
    fn practice_depth(&self) -> u8 {
        3
    }

    /// Shows `take` the other positions that a symmetry of the rules gives the same value.
    fn each_image(&self, _position: &Self::Position, _take: impl FnMut(&Self::Position)) {}

    /// The seeds or pieces still in play.
    fn material(&self, position: &Self::Position) -> u32;

    /// The mover's and the opponent's seeds or pieces, if the game stops here.
    fn final_material(&self, position: &Self::Position) -> [u8; 2];

    /// The holes or squares of the board.
    fn board_size(&self) -> u32;

    /// These rules without the options that seldom or never change who wins. A value network
    /// covers all rules that have the same base rules.
    fn base_rules(&self) -> Self {
        *self
    }

    /// The rules that one resource estimator covers together with these, these included.
    fn family(&self) -> Vec<Self> {
        vec![self.base_rules()]
    }

    /// By how many seeds the mover can expect to be ahead at the end, if the game is won by a count of them.
    fn seed_margin(&self, _position: &Self::Position, _score: crate::Score) -> Option<f32> {
        None
    }

    /// Does the work, if the game has endgame tables.
    fn with_endgame<W: WithEndgame<Self>>(self, _work: W) -> Option<W::Output> {
        None
    }
}

/// A named way to describe positions, always from the mover's point of view.
#[derive(Debug)]
pub struct FeatureSet<G: Learnable> {
    /// A name that ends in a version. Models store it, so a changed set needs a new name.
    pub name: &'static str,
    /// Writes the features of a position: the same columns, in the same order, every time.
    pub write: fn(&G, &G::Position, &mut Row),
}

impl<G: Learnable> FeatureSet<G> {
    /// The set with this name. Without a version, the name means the first such set.
    pub fn find(game: &G, name: &str) -> Option<&'static FeatureSet<G>> {
        let family = |set: &FeatureSet<G>| set.name.rsplit_once('-').map(|parts| parts.0);
        game.feature_sets().iter().find(|set| set.name == name || family(set) == Some(name))
    }

    /// The columns that the set has under these rules.
    pub fn columns(&self, game: &G) -> Vec<Feature> {
        Row::columns(|row| (self.write)(game, &game.start(), row))
    }
}

/// One column of a feature set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Feature {
    /// Its name in a data set.
    pub name: String,
    /// For a one-hot column, how many inputs it becomes; `None` for a plain number.
    pub levels: Option<u8>,
}

/// The features of one position: one-hot counts and plain numbers.
#[derive(Clone, Debug)]
pub struct Row {
    counts: [u8; MAX_COUNTS],
    count_len: usize,
    numbers: [f32; MAX_NUMBERS],
    number_len: usize,
    view: usize,
    /// Present only while a set is asked for its columns.
    columns: Option<Vec<Feature>>,
}

impl Default for Row {
    fn default() -> Row {
        Row {
            counts: [0; MAX_COUNTS],
            count_len: 0,
            numbers: [0.0; MAX_NUMBERS],
            number_len: 0,
            view: 0,
            columns: None,
        }
    }
}

impl Row {
    /// The columns that `write` fills: first the one-hot ones, then the numbers.
    pub fn columns(write: impl FnOnce(&mut Row)) -> Vec<Feature> {
        let mut row = Row { columns: Some(Vec::new()), ..Row::default() };
        write(&mut row);
        let mut columns = row.columns.unwrap_or_default();
        columns.sort_by_key(|column| column.levels.is_none());
        columns
    }

    /// Empties the row.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.count_len = 0;
        self.number_len = 0;
    }

    /// Adds one-hot columns, named `name_1`, `name_2` and so on, or just `name` if there is one.
    /// Counts beyond the last of the `levels` share its input.
    #[inline(always)]
    pub fn one_hot(&mut self, name: &str, counts: &[u8], levels: u8) {
        for (slot, &count) in self.counts[self.count_len..][..counts.len()].iter_mut().zip(counts) {
            *slot = count.min(levels - 1);
        }
        self.count_len += counts.len();
        if let Some(columns) = &mut self.columns {
            describe(columns, name, counts.len(), Some(levels));
        }
    }

    /// Adds plain numbers, named as for [`Row::one_hot`].
    #[inline(always)]
    pub fn numbers<T: Copy + Into<f32>>(&mut self, name: &str, values: &[T]) {
        for (slot, &value) in self.numbers[self.number_len..][..values.len()].iter_mut().zip(values) {
            *slot = value.into();
        }
        self.number_len += values.len();
        if let Some(columns) = &mut self.columns {
            describe(columns, name, values.len(), None);
        }
    }

    /// Adds one plain number.
    #[inline(always)]
    pub fn number(&mut self, name: &str, value: f32) {
        self.numbers(name, &[value]);
    }

    /// Says whose position the row describes. Rows of one side are alike, which a network can use.
    #[inline(always)]
    pub(crate) fn set_view(&mut self, side: Side) {
        self.view = side as usize;
    }

    /// That side, as 0 or 1.
    #[inline(always)]
    pub(crate) fn view(&self) -> usize {
        self.view
    }

    /// The levels of the one-hot columns, and after them anything.
    #[inline(always)]
    pub(crate) fn padded_levels(&self) -> &[u8; MAX_COUNTS] {
        &self.counts
    }

    /// The levels of the one-hot columns, and the plain numbers.
    #[inline(always)]
    pub fn values(&self) -> (&[u8], &[f32]) {
        (&self.counts[..self.count_len], &self.numbers[..self.number_len])
    }
}

#[cold]
fn describe(columns: &mut Vec<Feature>, name: &str, count: usize, levels: Option<u8>) {
    // A schema lists these names with spaces and marks between them.
    let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
    let name = |number| if count == 1 { name.clone() } else { format!("{name}_{number}") };
    columns.extend((1..=count).map(|number| Feature { name: name(number), levels }));
}
