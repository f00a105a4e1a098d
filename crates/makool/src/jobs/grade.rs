//! Holding an agent against perfect play.

use std::fmt;
use std::path::{Path, PathBuf};

use makool_arena::grade::{Grade, grade};
use makool_arena::truth::{self, Question, Truth};
use makool_data::options::check_within;
use makool_data::text::{grouped, percent, significant};
use makool_data::{Dialect, Observer};
use makool_engine::features::Learnable;
use makool_formats::Reader;
use makool_players::{AgentFactory, AgentSpec};
use makool_report::Listing;
use makool_rules::History;
use makool_solve::tables::{self, EndgameFile};
use serde::{Deserialize, Serialize};

use super::arguments::AGENT_HELP;
use crate::jobs::{Content, Context, Error, GivenAgent};

/// The positions that are drawn from an endgame table, unless the user gives a number.
const TABLE_POSITIONS: usize = 1000;

/// An agent, and what it is to be held against.
#[derive(clap::Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grading {
    /// The agent, if not the default one.
    #[arg(long, help = AGENT_HELP)]
    #[serde(default)]
    pub agent: Option<GivenAgent>,
    /// Endgame tables, or data sets with a row for each legal move: its moves or position, its move, and a value whose sign is the mover's result
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    truth: Vec<PathBuf>,
    /// How many positions to draw from each endgame table [default: 1000]
    #[arg(long, value_name = "N")]
    #[serde(default)]
    positions: Option<usize>,
    /// The seed of that draw, and of an agent that uses chance
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

impl Grading {
    /// Fails for an impossible value, and for an option that would do nothing.
    fn check(&self) -> Result<(), Error> {
        check_within("positions", self.positions, 1..=1_000_000)?;
        if self.truth.is_empty() {
            Err(Error::wrong_call("truth must name at least one file"))
        } else if self.positions.is_some() && !self.truth.iter().any(|path| Content::Table.is_in(path)) {
            Err(Error::wrong_call("positions is for endgame tables; all positions of a data set are graded"))
        } else {
            Ok(())
        }
    }
}

/// Reads each file of true values. From an endgame table, `count` positions are drawn.
pub(crate) fn read_truths<G: Learnable>(
    game: G,
    paths: &[PathBuf],
    count: Option<usize>,
    seed: u32,
    observer: &dyn Observer,
) -> Result<Vec<Truth<G>>, Error> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let read = |path: &PathBuf| {
        let refuse = |reason| Error::BadTruth { path: path.clone(), reason };
        let questions = if Content::Table.is_in(path) {
            let file = EndgameFile::open(path)?;
            let choices = tables::of(game)?.draw_choices(file, count.unwrap_or(TABLE_POSITIONS), seed)?;
            let question = |(position, results)| Question { history: History::new(game, position), results };
            choices.into_iter().map(question).collect()
        } else {
            let dialect = Dialect::default();
            let reader =
                Reader { named: &truth::COLUMNS, texts: &truth::TEXT_COLUMNS, ..Reader::new(&dialect) };
            let reading = reader.read(std::slice::from_ref(path))?;
            reading.notes.into_iter().for_each(|note| observer.note(note));
            truth::questions(game, &reading.data_set, &reading.places).map_err(refuse)?
        };
        if questions.is_empty() {
            return Err(refuse("it has no position in which the choice of a move matters".into()));
        }
        let is_ambiguous = paths.iter().filter(|other| stem(other) == stem(path)).count() > 1;
        Ok(Truth { name: if is_ambiguous { path.display().to_string() } else { stem(path) }, questions })
    };
    paths.iter().map(read).collect()
}

/// The result of a [`Grading`].
#[derive(Serialize)]
pub struct Graded {
    game: String,
    /// The agent, with every option spelled out.
    agent: String,
    sets: Vec<Grade>,
    /// The mean of the sets' error rates.
    error_rate: f64,
}

/// Grades the agent on each file. It has an endgame table only if its spec names one.
pub fn run<G: Learnable>(game: G, request: &Grading, context: &Context) -> Result<Graded, Error> {
    request.check()?;
    let observer = context.observer;
    let spec = request.agent.as_ref().map_or_else(AgentSpec::user_default, |given| given.spec.clone());
    let mut factory = AgentFactory::noting(game, &spec, observer)?;
    request.agent.iter().for_each(|given| given.equip(&mut factory));
    let truths = read_truths(game, &request.truth, request.positions, request.seed, observer)?;
    observer.begin("grading", truths.iter().map(|truth| truth.questions.len()).sum());
    let sets = truths
        .iter()
        .map(|truth| grade(&factory, truth, request.seed, observer))
        .collect::<Result<Vec<_>, _>>()?;
    let error_rate = sets.iter().map(|set| set.error_rate).sum::<f64>() / sets.len() as f64;
    Ok(Graded { game: game.to_string(), agent: factory.in_full(), sets, error_rate })
}

impl fmt::Display for Graded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |Grade { name, positions, errors, error_rate, nodes, ms }: &Grade| {
            [
                name.clone(),
                grouped(positions),
                grouped(errors),
                percent(*error_rate),
                grouped(nodes.round()),
                significant(*ms),
            ]
        };
        let header = ["set", "positions", "errors", "share", "nodes a move", "ms a move"];
        writeln!(f, "{}", Listing::new(header, self.sets.iter().map(row)))?;
        let mean = if self.sets.len() > 1 { ", as the mean over the sets" } else { "" };
        write!(
            f,
            "The agent gives away a win or a draw in {:.2}% of the positions{mean}.",
            100.0 * self.error_rate
        )
    }
}
