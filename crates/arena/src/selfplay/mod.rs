//! Self-play data sets.
//!
//! Rows are made in chunks of a fixed size. A chunk depends only on the seed and its number, so
//! neither threads nor shards change a row, as long as no clock limits the agent.

mod game;
mod moves;
mod positions;
mod resources;
mod writer;

use std::str::FromStr;

use makool_engine::features::{FeatureSet, Learnable};
use makool_engine::{cost, move_features};
use makool_model::{DataSet, Kind, Origin};
use rayon::prelude::*;

use crate::agents::{AgentFactory, Limits};
use crate::{ArenaError, Progress, Rng, rng_for};
pub(crate) use game::draw_positions;
pub use moves::Label;
pub use writer::RowWriter;

/// A chunk gives up after this many games in a row without a row.
const MAX_BARREN_GAMES: usize = 2000;

/// Every `of`th chunk, starting with chunk `number`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    of: usize,
}

impl Shard {
    /// All chunks.
    pub const WHOLE: Shard = Shard { number: 1, of: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let parts = text
            .split_once('/')
            .and_then(|(number, of)| number.trim().parse().ok().zip(of.trim().parse().ok()));
        let shard = parts.map(|(number, of)| Shard { number, of });
        shard.filter(|shard| (1..=shard.of).contains(&shard.number)).ok_or("write K/N, with K from 1 to N")
    }
}

/// The depth at which each kind of data is searched unless the agent has limits of its own.
pub fn default_depth<G: Learnable>(kind: Kind) -> u8 {
    G::LONGEST.unwrap_or(match kind {
        Kind::Positions => G::DEPTH,
        Kind::Moves => G::DEPTH + 1,
        Kind::Resources => 2 * G::DEPTH,
    })
}

/// A depth at which play is sensible and costs next to nothing.
pub fn shallow_depth<G: Learnable>() -> u8 {
    G::DEPTH.div_ceil(3)
}

/// What to generate.
pub struct Generator<'a, G: Learnable> {
    /// Who plays, and whose searches label the rows.
    pub agent: &'a AgentFactory<G>,
    /// What the rows are.
    pub kind: Kind,
    /// For positions: their features.
    pub features: &'static FeatureSet<G>,
    /// For moves: what makes one good.
    pub label: Label,
    /// The rows of all shards together, below 2³¹.
    pub rows: usize,
    /// Which of them to make.
    pub shard: Shard,
    /// Together with a chunk's number, decides all that is random.
    pub seed: u32,
}

/// Adds the rows of one game to a writer.
type Recorder<'a> = Box<dyn FnMut(&mut Rng, &mut RowWriter) -> Result<(), ArenaError> + 'a>;

impl<G: Learnable> Generator<'_, G> {
    fn chunk_rows(&self) -> usize {
        match self.kind {
            Kind::Positions => 2048,
            Kind::Moves | Kind::Resources => 1024,
        }
    }

    /// Fails if this shard's rows cannot be held in memory while they are written.
    fn check_memory(&self) -> Result<(), ArenaError> {
        const BYTES_PER_ROW: f64 = 700.0;
        match (self.shard_rows() as f64 * BYTES_PER_ROW, makool_model::memory::free_bytes()) {
            (needed, free) if needed > free => Err(ArenaError::TooManyRows { needed, free }),
            _ => Ok(()),
        }
    }

    /// The rows of this shard's chunks, numbered as in the whole data set.
    fn chunks(&self) -> Vec<std::ops::Range<usize>> {
        let firsts =
            (0..self.rows).step_by(self.chunk_rows()).skip(self.shard.number - 1).step_by(self.shard.of);
        firsts.map(|first| first..self.rows.min(first + self.chunk_rows())).collect()
    }

    /// The rows of this shard.
    pub fn shard_rows(&self) -> usize {
        self.chunks().iter().map(|chunk| chunk.len()).sum()
    }

    fn limits(&self) -> Limits {
        self.agent.spec.limits.or(if self.agent.spec.is_full_search() {
            Limits::depth(default_depth::<G>(self.kind))
        } else {
            self.agent.limits()
        })
    }

    fn origin(&self) -> Origin {
        let network = self.agent.value.as_ref().map(|value| value.model.hash());
        let (features, network, label) = match self.kind {
            Kind::Positions => (self.features.name, None, None),
            Kind::Moves => (move_features::NAME, network, Some(self.label.to_string())),
            Kind::Resources => (cost::NAME, network, None),
        };
        Origin {
            kind: self.kind,
            game: self.agent.game.base_rules().to_string(),
            features: features.into(),
            network,
            label,
        }
    }

    /// The data set and the number of games in it. `progress` counts rows.
    pub fn run(&self, progress: Progress) -> Result<(DataSet, usize), ArenaError> {
        self.check_memory()?;
        let mut all = RowWriter::default();
        let chunks = self.chunks();
        // A few chunks at a time, so that the rows are never in memory twice.
        for some in chunks.chunks(32 * rayon::current_num_threads()) {
            let writers = some
                .par_iter()
                .with_max_len(1)
                .map(|rows| self.chunk(rows.clone()).inspect(|_| progress(rows.len())));
            writers.collect::<Result<Vec<_>, _>>()?.into_iter().for_each(|writer| all.append(writer));
        }
        if chunks.is_empty() {
            all = self.chunk(0..1)?;
            all.truncate(0);
        }
        let games = all.games();
        Ok((DataSet { origin: Some(self.origin()), ..all.into_data_set() }, games))
    }

    fn chunk(&self, rows: std::ops::Range<usize>) -> Result<RowWriter, ArenaError> {
        let mut factory = self.agent.clone();
        factory.spec.limits = self.limits();
        let mut record: Recorder = match self.kind {
            Kind::Positions => positions::recorder(&factory, self.features)?,
            Kind::Moves => moves::recorder(&factory, self.label)?,
            Kind::Resources => resources::recorder(&factory)?,
        };
        let mut rng = rng_for(self.seed, rows.start);
        let mut writer = RowWriter::default();
        let mut barren = 0;
        while writer.rows() < rows.len() {
            let before = writer.rows();
            writer.start_game(i64::from(self.seed) << 31 | (rows.start + before) as i64);
            record(&mut rng, &mut writer)?;
            barren = if writer.rows() == before { barren + 1 } else { 0 };
            if barren == MAX_BARREN_GAMES {
                return Err(ArenaError::Barren(self.agent.spec.to_string()));
            }
        }
        writer.truncate(rows.len());
        Ok(writer)
    }
}
