//! A round robin, and the ratings that come of it.

use std::fmt;

use makool_arena::{Match, Tournament, elo, ratings};
use makool_board::view::BoardView;
use makool_players::{AgentFactory, AgentSpec};
use makool_report::sections::listings;
use serde::Serialize;

use super::schedule::{AGENTS_HELP, Ending, Schedule, repeats};
use crate::jobs::{Context, Error};

/// A match between each two of several agents.
#[derive(clap::Args)]
#[command(after_help = AGENTS_HELP)]
pub struct RoundRobin {
    /// Two or more agents
    #[arg(value_name = "AGENT", required = true, num_args = 2..)]
    agents: Vec<AgentSpec>,
    /// The agent whose rating is 0, by its name [default: the mean of all is 0]
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,
    #[command(flatten)]
    schedule: Schedule,
}

/// The matches and ratings of a [`RoundRobin`].
#[derive(Serialize)]
pub struct Rated {
    #[serde(flatten)]
    tournament: Tournament,
    /// What went wrong.
    #[serde(flatten)]
    pub ending: Ending,
}

impl fmt::Display for Rated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", listings::cross_table(&self.tournament), repeats(&self.tournament.matches))
    }
}

/// Plays a round robin, and rates the agents.
pub fn run<G: BoardView>(game: G, request: &RoundRobin, context: &Context) -> Result<Rated, Error> {
    let RoundRobin { agents: specs, anchor, schedule } = request;
    schedule.check()?;
    check_anchor(anchor.as_deref(), specs.iter().map(AgentSpec::label).collect())?;
    let observer = context.observer;
    let mut agents = Vec::new();
    for (place, spec) in specs.iter().enumerate() {
        if specs[..place].iter().any(|earlier| earlier.label() == spec.label()) {
            return Err(Error::wrong_call(format!("{} is named twice", spec.label())));
        }
        let factory = AgentFactory::noting(game, spec, observer)?;
        // An engine that does not start should fail now, not after the others' games.
        factory.agent()?;
        agents.push(factory);
    }
    let openings = &schedule.openings(game, observer)?;
    observer.begin("tournament", agents.len() * (agents.len() - 1) * openings.len());
    let mut games = Vec::new();
    for (place, a) in agents.iter().enumerate() {
        for b in agents[place + 1..].iter().take_while(|_| !observer.interrupted()) {
            let meeting = Match { agents: [a, b], openings, seed: schedule.seed, sprt: None };
            games.extend(meeting.play(observer)?.games);
        }
    }
    let ending = schedule.finish(&game, &games, observer)?;
    let matches = elo::by_match(&games).map(elo::summary).collect();
    Ok(Rated { tournament: ratings::rate(matches, anchor.as_deref()), ending })
}

/// Fails if an anchor is given that is none of the rated agents.
pub(super) fn check_anchor(anchor: Option<&str>, rated: Vec<&str>) -> Result<(), Error> {
    let fault = match anchor {
        Some(_) if rated.is_empty() => "an anchor needs a round robin of three agents or more".into(),
        Some(anchor) if !rated.contains(&anchor) => {
            format!("the anchor {anchor:?} is none of the agents {rated:?}")
        }
        _ => return Ok(()),
    };
    Err(Error::wrong_call(fault))
}
