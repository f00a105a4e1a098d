//! `search`, `match`, `grade` and `generate`. Results are the command line's JSON.

use makool::jobs::generate::Generation;
use makool::jobs::grade::Grading;
use makool::jobs::matches::Duel;
use makool::jobs::search::Search;
use makool::jobs::{Context, Moment};
use makool_data::DataSet;
use pyo3::prelude::*;
use serde_json::json;

use crate::agents::Described;
use crate::columns::{self, Outgoing};
use crate::job::{self, Watch};
use crate::state::State;
use crate::{GAMES, game_named, parse};

#[pyfunction]
pub fn search(
    py: Python,
    state: &State,
    agent: Option<Described>,
    seed: u64,
    watch: Watch,
) -> PyResult<String> {
    let game = game_named(&state.0.spec())?;
    let (position, moves) = state.0.past();
    let moment = Moment { position: Some(position), moves: Some(moves) };
    job::run(py, &watch, |job| {
        let request = Search { moment, agent: agent.map(|agent| agent.given(job)).transpose()?, seed };
        Ok(json!(game.search(&request, &Context::new(&GAMES, None, &**job))?).to_string())
    })
}

#[pyfunction]
pub fn duel(
    py: Python,
    game: &str,
    agents: (Described, Described),
    schedule: &str,
    sprt: Option<[f64; 2]>,
    watch: Watch,
) -> PyResult<String> {
    let (game, schedule) = (game_named(game)?, parse(schedule)?);
    job::run(py, &watch, |job| {
        let (agent, opponent) = (agents.0.given(job)?, agents.1.given(job)?);
        let request = Duel { agent, opponent, schedule, sprt, normalised: false };
        Ok(json!(game.duel(&request, &Context::new(&GAMES, None, &**job))?).to_string())
    })
}

#[pyfunction]
pub fn grade(
    py: Python,
    game: &str,
    agent: Option<Described>,
    options: &str,
    watch: Watch,
) -> PyResult<String> {
    let game = game_named(game)?;
    let mut request: Grading = parse(options)?;
    job::run(py, &watch, |job| {
        request.agent = agent.map(|agent| agent.given(job)).transpose()?;
        Ok(json!(game.grade(&request, &Context::new(&GAMES, None, &**job))?).to_string())
    })
}

/// The columns, and the names of those that are features.
#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    game: &str,
    agent: Option<Described>,
    options: &str,
    watch: Watch,
) -> PyResult<(Vec<Outgoing<'py>>, Vec<String>)> {
    let game = game_named(game)?;
    let mut request: Generation = parse(options)?;
    let data_set = job::run(py, &watch, |job| {
        request.agent = agent.map(|agent| agent.given(job)).transpose()?;
        let mut all = DataSet::default();
        game.self_play(&request, &Context::new(&GAMES, None, &**job), &mut |batch| Ok(all.append(batch)?))?;
        Ok(all)
    })?;
    let features =
        data_set.schema.iter().flat_map(|schema| &schema.inputs).map(|input| input.name.clone()).collect();
    Ok((columns::outgoing(py, data_set)?, features))
}
