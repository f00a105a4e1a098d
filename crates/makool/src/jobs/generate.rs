//! Making a data set by self-play.

use std::fmt;
use std::path::PathBuf;
use std::time::Instant;

use makool_data::options::{check_within, number, word};
use makool_data::text::grouped;
use makool_data::{DataSet, Kind};
use makool_engine::features::Learnable;
use makool_players::AgentFactory;
use makool_selfplay::{Label, Request, Shard, feature_set};
use serde::{Deserialize, Serialize};

use super::arguments::{AGENT_HELP, named};
use crate::jobs::{AnyGame, Content, Context, Error, GivenAgent};

/// Takes the rows of self-play, a batch at a time.
pub type Sink<'a> = &'a mut dyn FnMut(DataSet) -> Result<(), Error>;

/// The rows to generate.
#[derive(Clone, clap::Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generation {
    /// positions for the value network, moves for the move classifier, resources for the estimator, cutoffs for the classifier that steers the search, proofs for the proof-cost estimator
    #[arg(long, default_value = "positions", ignore_case = true, value_parser = named::<Kind>(Kind::ALL.iter().map(|kind| kind.name())))]
    kind: Option<Kind>,
    /// The number of rows
    #[arg(long, value_name = "N", value_parser = number::<usize>)]
    rows: usize,
    /// Who plays, if not the strongest agent.
    #[arg(long, help = AGENT_HELP)]
    pub agent: Option<GivenAgent>,
    /// For positions: the feature set, such as onehot or dense [default: the game's first]
    #[arg(long, value_name = "SET")]
    features: Option<String>,
    /// For moves: good means within the margin of the best, or leading to a win [default: margin]
    #[arg(long, value_parser = word::<LabelRule>(&["margin", "outcome"]))]
    label: Option<LabelRule>,
    /// For moves: the margin, on the scale from -1 (a loss) to 1 (a win) [default: 0.1]
    #[arg(long, value_parser = number::<f32>)]
    margin: Option<f32>,
    /// Make only the Kth of N parts of the rows
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    #[serde(skip)]
    shard: Option<Shard>,
    /// The same seed gives the same rows, unless the agent has a time limit
    #[arg(long, default_value = "1")]
    seed: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum LabelRule {
    Margin,
    Outcome,
}

impl Generation {
    /// What the rows are.
    pub fn kind(&self) -> Kind {
        self.kind.unwrap_or(Kind::Positions)
    }

    /// Fails for an impossible value, and for an option that has no part in this kind of rows.
    pub fn check(&self) -> Result<(), Error> {
        check_within("rows", [self.rows], 1..=2_000_000_000)?;
        check_within("margin", self.margin, 0.0..=1.5)?;
        if self.features.is_some() && self.kind() != Kind::Positions {
            Err(Error::wrong_call(
                "only positions have a choice of features; the other kinds have one set each",
            ))
        } else if (self.label.is_some() || self.margin.is_some()) && self.kind() != Kind::Moves {
            Err(Error::wrong_call("label and margin are for the kind moves"))
        } else if self.label == Some(LabelRule::Outcome) && self.margin.is_some() {
            Err(Error::wrong_call("margin has no part in the label outcome"))
        } else {
            Ok(())
        }
    }
}

pub(super) fn self_play<G: Learnable>(
    game: G,
    generation: &Generation,
    context: &Context,
    take: Sink,
) -> Result<usize, Error> {
    generation.check()?;
    let features = feature_set(&game, generation.features.as_deref()).map_err(Error::wrong_call)?;
    let request = Request {
        label: match generation.label {
            Some(LabelRule::Outcome) => Label::Outcome,
            _ => generation.margin.map_or(Label::default(), Label::Margin),
        },
        shard: generation.shard.unwrap_or(Shard::WHOLE),
        ..Request::new(generation.kind(), features, generation.rows, generation.seed.unwrap_or(1))
    };
    let given = generation.agent.as_ref();
    let mut agent = AgentFactory::or_strongest(game, given.map(|given| &given.spec), context.observer)?;
    given.iter().for_each(|given| given.equip(&mut agent));
    makool_selfplay::generate(&agent, &request, context.observer, take)
}

/// Rows to generate, and their file.
#[derive(clap::Args)]
pub struct Generate {
    #[command(flatten)]
    pub(super) generation: Generation,
    /// The data set: .parquet or .csv
    #[arg(long, value_name = "FILE")]
    pub(super) out: PathBuf,
}

/// A data set that was written.
#[derive(Serialize)]
pub struct Generated {
    rows: usize,
    games: usize,
    seconds: f64,
    out: String,
    /// Whether the user stopped it, so that it has fewer rows than were asked for.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
}

impl fmt::Display for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Generated { rows, games, seconds, out, .. } = self;
        write!(f, "{} rows from {} games in {seconds:.1} s: {out}", grouped(rows), grouped(games))
    }
}

/// Plays the games and writes their rows. If it is interrupted, it writes the rows of the finished games. Those
/// get another name if they would replace an older file, or could be taken for a whole shard.
pub fn run(game: &AnyGame, request: &Generate, context: &Context) -> Result<Generated, Error> {
    let Generate { generation, out } = request;
    generation.check()?;
    let partial = format!("partial-{}", out.file_name().unwrap_or_default().display());
    Content::DataSet.check(out)?;
    Content::DataSet.check(&out.with_file_name(&partial))?;

    let start = Instant::now();
    let mut rows = 0;
    let (games, draft) = makool_formats::draft_batches(out, |sink| {
        game.self_play(generation, context, &mut |batch| {
            rows += batch.rows();
            Ok(sink(&batch)?)
        })
    })?;
    let interrupted = context.observer.interrupted();
    let is_shard = generation.shard.is_some_and(|shard| shard != Shard::WHOLE);
    let mut out = out.clone();
    if interrupted && rows == 0 {
        return Err(Error::Interrupted);
    } else if interrupted && (out.exists() || is_shard) {
        out = draft.finish_as(&partial)?;
    } else {
        draft.finish()?;
    }
    let seconds = start.elapsed().as_secs_f64();
    Ok(Generated { rows, games, seconds, out: out.display().to_string(), interrupted })
}
