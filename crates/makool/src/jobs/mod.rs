//! Makool's jobs. Each has one request, which the command line, an experiment's file and Python all fill, and a
//! result that is both JSON and text. Those that depend on a game are methods of [`AnyGame`].
//!
//! They are public only for the Python package, and are no part of the stable API.

mod agent;
pub mod analyse;
pub mod arguments;
pub mod assess;
pub mod bench;
mod content;
pub mod data;
mod error;
pub mod estimate;
pub mod experiment;
pub mod export;
pub mod features;
pub mod fit;
mod games;
pub mod generate;
pub mod grade;
mod match_files;
pub mod matches;
mod output;
pub mod position;
pub mod predict;
pub mod proof;
mod proof_cost;
pub mod report;
pub mod run;
pub mod schedule;
pub mod search;
pub mod state;
pub mod tables;
pub mod tournament;
pub mod tree;
pub mod tune;
pub mod uci;

use std::path::{Path, PathBuf};

pub use agent::{Callback, GivenAgent};
pub use content::Content;
pub use error::Error;
pub use games::{AnyGame, Games};
use makool_data::{Observer, files};
use makool_players::Roster;
pub use output::Output;
pub use position::Moment;

/// The stack of each thread. The search recurses deeply.
const STACK_BYTES: usize = 32 << 20;

/// What every job may draw on.
pub struct Context<'a> {
    pub(crate) games: &'a Games,
    /// Agents for a person's use.
    pub(crate) roster: Roster<'a>,
    pub(crate) observer: &'a dyn Observer,
}

impl<'a> Context<'a> {
    /// A person's agents search on `threads`. They use the endgame table of any run in the folder `runs`, or in
    /// the one that `MAKOOL_RUNS` names.
    pub fn new(games: &'a Games, threads: Option<usize>, observer: &'a dyn Observer) -> Self {
        let runs = std::env::var_os("MAKOOL_RUNS").map_or(arguments::RUNS.into(), PathBuf::from);
        let table_path = Box::new(move |game: &str| run::Folder::new(&runs, game).table());
        Context { games, roster: Roster::new(threads, table_path, observer), observer }
    }
}

/// Threads that jobs can run on: by default one for each core.
pub fn thread_pool(threads: Option<usize>) -> Result<rayon::ThreadPool, Error> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(STACK_BYTES);
    builder.build().map_err(|error| Error::Failed(error.to_string()))
}

/// Fails if `out` is one of the files that a job reads.
pub(crate) fn check_not_input<'a>(
    out: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Error> {
    if inputs.into_iter().any(|input| files::are_same(input, out)) {
        let out = out.display();
        return Err(Error::wrong_call(format!(
            "{out} would overwrite a file that this command reads; give another name"
        )));
    }
    Ok(())
}
