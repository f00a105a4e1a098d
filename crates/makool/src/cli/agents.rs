//! The agent that a command is given, or takes by default.

use std::any::Any;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clap::Args;
use makool_arena::ArenaError;
use makool_arena::agents::{AgentFactory, AgentSpec, Limits, Source};
use makool_arena::tables::EndgameFile;
use makool_engine::features::Learnable;
use makool_pipeline::Observer;
use makool_pipeline::run::Folder;
use makool_study::Roster;

use super::Console;
use super::arguments::RUNS;

type Loaded<G> = Result<AgentFactory<G>, ArenaError>;

#[derive(Args)]
pub struct AgentChoice {
    /// Who plays: KIND[:key=value,...], such as alphabeta:depth=8 or net:model=FILE,ms=50 [default: net]
    #[arg(long)]
    agent: Option<AgentSpec>,
}

impl AgentChoice {
    /// The agent as it is named, so that experiments repeat.
    pub fn load<G: Learnable>(&self, game: G, console: &Console) -> Loaded<G> {
        load(game, self.agent.as_ref(), console)
    }

    /// The agent for a person's use: see [`ForPeople`].
    pub fn load_for_play<G: Learnable>(&self, game: G, roster: &ForPeople) -> Loaded<G> {
        roster.load(game, self.agent.as_ref())
    }
}

/// The agent named. By default that is `net`, or `alphabeta` where no shipped model covers the rules.
fn load<G: Learnable>(game: G, spec: Option<&AgentSpec>, console: &Console) -> Loaded<G> {
    let default = |model| AgentFactory::new(game, &AgentSpec::searching(model, Limits::default()));
    match spec.map_or_else(|| default(Source::Shipped), |spec| AgentFactory::new(game, spec)) {
        Err(ArenaError::NotShipped { .. }) if spec.is_none() => {
            console.note(&format!("no shipped model covers {game}, so the agent is alphabeta"));
            default(Source::None)
        }
        loaded => loaded,
    }
}

/// Agents for a person's use: on `threads` if given, and with the table that a run of the pipeline
/// has left, unless the spec says otherwise. Each is loaded once.
pub struct ForPeople<'a> {
    threads: Option<usize>,
    console: &'a Console,
    loaded: Mutex<HashMap<String, Box<dyn Any + Send>>>,
}

impl<'a> ForPeople<'a> {
    pub fn new(threads: Option<usize>, console: &'a Console) -> Self {
        ForPeople { threads, console, loaded: Mutex::default() }
    }

    fn equip<G: Learnable>(&self, agent: &mut AgentFactory<G>) {
        if let Some((tuning, threads)) = agent.spec.tuning().zip(self.threads) {
            tuning.threads = threads;
        }
        let runs = std::env::var_os("MAKOOL_RUNS").map_or(RUNS.into(), PathBuf::from);
        let path = Folder::new(&runs, &agent.game.base_rules()).table();
        if agent.spec.tables == Source::Unnamed && path.exists() {
            match EndgameFile::open(&path).and_then(|file| file.oracle(agent.game)) {
                Ok(table) => {
                    self.console.note(&format!(
                        "using the endgame table {}; tables=none does without",
                        path.display()
                    ));
                    agent.knowledge.table = Some(table);
                }
                Err(error) => self.console.note(&format!("playing without a table: {error}")),
            }
        }
    }
}

impl Roster for ForPeople<'_> {
    fn load<G: Learnable>(&self, game: G, spec: Option<&AgentSpec>) -> Loaded<G> {
        let key = format!("{game} {}", spec.map(AgentSpec::to_string).unwrap_or_default());
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(agent) = loaded.get(&key).and_then(|agent| agent.downcast_ref::<AgentFactory<G>>()) {
            return Ok(agent.clone());
        }
        let mut agent = load(game, spec, self.console)?;
        self.equip(&mut agent);
        loaded.insert(key, Box::new(agent.clone()));
        Ok(agent)
    }
}
