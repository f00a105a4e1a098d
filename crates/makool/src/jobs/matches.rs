//! A match between two agents.

use std::fmt;

use makool_arena::sprt::{Sprt, SprtStatus};
use makool_arena::{Match, MatchSummary, Pace, Tally, elo};
use makool_board::view::BoardView;
use makool_data::options::{check_within, number};
use makool_data::text::{grouped, percent, significant};
use makool_players::AgentFactory;
use makool_report::Listing;
use serde::{Deserialize, Serialize};

use super::schedule::{AGENTS_HELP, Ending, Schedule, repeats};
use crate::jobs::{Context, Error, GivenAgent};

/// A match between two agents.
#[derive(Clone, clap::Args, Deserialize)]
#[command(after_help = AGENTS_HELP)]
#[serde(deny_unknown_fields)]
pub struct Duel {
    /// The agent that the result is for
    #[arg(value_name = "AGENT")]
    pub agent: GivenAgent,
    /// Its opponent
    #[arg(value_name = "AGENT")]
    pub opponent: GivenAgent,
    /// Their games.
    #[command(flatten)]
    #[serde(flatten)]
    pub schedule: Schedule,
    /// Stop once the first agent is shown to be HIGH rather than LOW Elo stronger, or the reverse [default: 0,10]
    #[arg(long, value_name = "LOW,HIGH", num_args = 0..=1, default_missing_value = "0,10", value_parser = bounds)]
    pub sprt: Option<[f64; 2]>,
    /// The bounds are normalised Elo, not logistic
    #[arg(long)]
    #[serde(default)]
    pub normalised: bool,
}

fn bounds(text: &str) -> Result<[f64; 2], &'static str> {
    let bounds = text.split_once(',').and_then(|(low, high)| Some([number(low).ok()?, number(high).ok()?]));
    bounds.ok_or("write two rising Elo values from -200 to 200, such as 0,10")
}

impl Duel {
    /// Fails for an impossible value, and for options that do not go together.
    pub fn check(&self) -> Result<(), Error> {
        check_within("sprt", self.sprt.into_iter().flatten(), -200.0..=200.0)?;
        match self.sprt {
            Some([low, high]) if low >= high => Err(Error::wrong_call("sprt must be two rising Elo values")),
            None if self.normalised => Err(Error::wrong_call("normalised is for the bounds of sprt")),
            _ => self.schedule.check(),
        }
    }
}

/// The result of a [`Duel`], for its first agent.
#[derive(Serialize)]
pub struct DuelResult {
    #[serde(flatten)]
    summary: MatchSummary,
    /// How each agent used its time.
    pace: [Pace; 2],
    /// Elo in units of the results' own spread, if they have any.
    normalised_elo: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<SprtStatus>,
    /// What went wrong.
    #[serde(flatten)]
    pub ending: Ending,
}

/// Plays a match.
pub fn run<G: BoardView>(game: G, request: &Duel, context: &Context) -> Result<DuelResult, Error> {
    request.check()?;
    let Duel { agent, opponent, schedule, .. } = request;
    let observer = context.observer;
    let load = |given: &GivenAgent| {
        let mut factory = AgentFactory::noting(game, &given.spec, observer)?;
        given.equip(&mut factory);
        Ok::<_, Error>(factory)
    };
    let agents = [&load(agent)?, &load(opponent)?];
    let openings = &schedule.openings(game, observer)?;
    let sprt = request.sprt.map(|bounds| Sprt { bounds, normalised: request.normalised });
    observer.begin("match", 2 * openings.len());
    let played = Match { agents, openings, seed: schedule.seed, sprt }.play(observer)?;
    let ending = schedule.finish(&game, &played.games, observer)?;

    let summary = elo::summary(&played.games);
    Ok(DuelResult {
        pace: played.pace,
        normalised_elo: elo::normalised(summary.pairs).map(|(elo, _)| elo),
        sprt: sprt.map(|sprt| sprt.status(&Tally::of(&played.games))),
        summary,
        ending,
    })
}

impl fmt::Display for DuelResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MatchSummary { game, a, b, games, score, pairs, elo, .. } = &self.summary;
        writeln!(f, "{a} against {b}, {games} games of {game}")?;
        writeln!(f, "{}: {}", self.summary.results_text(), percent(*score))?;
        writeln!(f, "Pairs with 0 to 2 points: {pairs:?}\nElo {elo}, 95%")?;
        write!(f, "{}\n{}", repeats([&self.summary]), self.means())?;

        let Some(SprtStatus { llr, limit, passed, only_repeats }) = self.sprt else { return Ok(()) };
        let verdict = passed.map_or("undecided", |passed| if passed { "passed" } else { "failed" });
        write!(f, "\nSPRT {verdict}: LLR {llr:.2}, with limits at ±{limit:.2}")?;
        if only_repeats {
            write!(f, "\nIt ended because the last {} pairs only repeated earlier ones", Sprt::MAX_REPEATS)?;
            write!(f, "; give --opening-plies above 0, or --openings")?;
        }
        Ok(())
    }
}

impl DuelResult {
    /// A row of means for each agent.
    fn means(&self) -> Listing {
        let DuelResult { summary, pace, .. } = self;
        let header = [
            "means",
            "moves",
            "material",
            "depth",
            "nodes",
            "nodes/s",
            "ms",
            "99% ms",
            "forfeits",
            "time losses",
        ];
        let row = |(agent, name): (usize, &String)| {
            let Pace { ms, ms_99, depth, nodes, nodes_per_second, .. } = pace[agent];
            let [moves, seeds, depth] =
                [summary.moves[agent], summary.seeds[agent], depth].map(|mean| format!("{mean:.1}"));
            let [nodes, speed] = [nodes, nodes_per_second].map(|count| grouped(count.round()));
            let [ms, ms_99] = [ms, ms_99].map(significant);
            let [forfeits, time_losses] =
                [summary.forfeits, summary.time_losses].map(|both| both[agent].to_string());
            [name.clone(), moves, seeds, depth, nodes, speed, ms, ms_99, forfeits, time_losses]
        };
        Listing::new(header, [&summary.a, &summary.b].into_iter().enumerate().map(row))
    }
}
