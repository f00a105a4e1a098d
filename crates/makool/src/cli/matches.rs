//! `match` and `tournament`.

use std::path::PathBuf;

use clap::Args;
use makool_arena::agents::{AgentFactory, AgentSpec};
use makool_arena::matches::sprt::Sprt;
use makool_arena::matches::{Match, Pace, elo, openings, ratings};
use makool_engine::features::Learnable;
use makool_model::matches::MatchSummary;
use makool_model::text::{grouped, percent, significant};
use makool_pipeline::{Observer, games};
use makool_report::Listing;
use makool_report::sections::listings;
use makool_rules::History;
use serde_json::json;

use super::arguments::{GameChoice, within};
use super::{Console, Output, Result, wrong_call};

const AGENTS: &str = "An agent is KIND[:key=value,...]. Kinds: random, greedy, minimax, alphabeta, net, hybrid, expectimax, mcts, uci.
Those that search take depth, nodes and ms, and tables, classifier and estimator. See docs/playing.md.";

/// The games between two agents.
#[derive(Args)]
pub struct Games {
    #[command(flatten)]
    pub game: GameChoice,
    /// The games between two agents: two for each opening
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = within(1..=1_000_000usize))]
    games: usize,
    /// The random plies of an opening; with 0, every game starts from the start [default: 4]
    #[arg(long, value_name = "PLIES", value_parser = within(0..=200usize))]
    opening_plies: Option<usize>,
    /// Draw the openings from this file, which has a move list on each line
    #[arg(long, value_name = "FILE", conflicts_with = "opening_plies")]
    openings: Option<PathBuf>,
    /// The seed of the openings and of agents that use chance
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Save every game with its moves: .json, .csv or .parquet
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Games {
    /// Checks that the result can be written, and gives the openings.
    fn prepare<G: Learnable>(&self, game: G, console: &Console) -> Result<Vec<History<G>>> {
        self.out.as_deref().map(games::check_writable).transpose()?;
        let pairs = self.games.div_ceil(2);
        if self.games < 2 * pairs {
            console.note(&format!("games come in pairs, so {} are played", 2 * pairs));
        }
        Ok(match &self.openings {
            Some(path) => openings::from_file(game, pairs, path, self.seed)?,
            None => openings::random(game, pairs, self.opening_plies, self.seed)?,
        })
    }
}

#[derive(Args)]
#[command(after_help = AGENTS)]
pub struct Duel {
    /// The agent that the result is for
    #[arg(value_name = "AGENT")]
    a: AgentSpec,
    /// Its opponent
    #[arg(value_name = "AGENT")]
    b: AgentSpec,
    #[command(flatten)]
    pub games: Games,
    /// Stop once the first agent is shown to be HIGH rather than LOW Elo stronger, or the reverse [default: 0,10]
    #[arg(long, value_name = "LOW,HIGH", num_args = 0..=1, default_missing_value = "0,10", value_parser = bounds)]
    sprt: Option<[f64; 2]>,
    /// The bounds are normalised Elo, not logistic
    #[arg(long, requires = "sprt")]
    normalised: bool,
}

fn bounds(text: &str) -> std::result::Result<[f64; 2], &'static str> {
    let number = |text| within(-200.0..=200.0)(text).ok();
    let bounds = text.split_once(',').and_then(|(low, high)| Some([number(low)?, number(high)?]));
    bounds
        .filter(|[low, high]| low < high)
        .ok_or("write two rising Elo values from -200 to 200, such as 0,10")
}

impl Duel {
    pub fn run<G: Learnable>(&self, game: G, console: &Console) -> Result<Output> {
        let agents = [&AgentFactory::new(game, &self.a)?, &AgentFactory::new(game, &self.b)?];
        let openings = &self.games.prepare(game, console)?;
        let sprt = self.sprt.map(|bounds| Sprt { bounds, normalised: self.normalised });
        console.begin("match", 2 * openings.len());
        let played =
            Match { agents, openings, seed: self.games.seed, sprt }.play(&|games| console.advance(games))?;
        self.games.out.iter().try_for_each(|out| games::save(&played.games, out))?;
        for game in played.games.iter().filter(|game| !game.forfeit.is_empty()).take(5) {
            console.note(&format!(
                "{} forfeits a game of pair {}: {}",
                if game.score == 0.0 { &game.a } else { &game.b },
                game.pair,
                game.forfeit
            ));
        }

        let summary = elo::summary(&played.games);
        let mut output = Output { json: json!(summary), text: describe(&summary, &played.pace) };
        output.json["pace"] = json!(played.pace);
        output.json["normalised_elo"] = json!(elo::normalised(summary.pairs).0);
        if let Some(judgement) = sprt.map(|sprt| sprt.judge(summary.pairs)) {
            let verdict =
                judgement.passed.map_or("undecided", |passed| if passed { "passed" } else { "failed" });
            output.text += &format!(
                "\nSPRT {verdict}: LLR {:.2}, with limits at ±{:.2}",
                judgement.llr, judgement.limit
            );
            output.json["sprt"] = json!(judgement);
        }
        Ok(output)
    }
}

fn describe(summary: &MatchSummary, pace: &[Pace; 2]) -> String {
    let MatchSummary { game, a, b, games, wins, draws, losses, elo, .. } = summary;
    let row = |(agent, name): (usize, &String)| {
        let Pace { ms, ms_99, depth, nodes, nodes_per_second } = pace[agent];
        let [moves, seeds, depth] =
            [summary.moves[agent], summary.seeds[agent], depth].map(|mean| format!("{mean:.1}"));
        let [nodes, speed] = [nodes, nodes_per_second].map(|count| grouped(count.round()));
        [
            name.clone(),
            moves,
            seeds,
            depth,
            nodes,
            speed,
            significant(ms),
            significant(ms_99),
            summary.forfeits[agent].to_string(),
        ]
    };
    let means = Listing::new(
        ["means", "moves", "material", "depth", "nodes", "nodes/s", "ms", "99% ms", "forfeits"],
        [a, b].into_iter().enumerate().map(row),
    );
    let score = percent(summary.score);
    let pairs = summary.pairs;
    format!(
        "{a} against {b}, {games} games of {game}\n{wins} wins, {draws} draws, {losses} losses: {score}\nPairs with 0 to 2 points: {pairs:?}\nElo {elo}, 95%\n\n{means}"
    )
}

#[derive(Args)]
#[command(after_help = AGENTS)]
pub struct Tournament {
    /// Two or more agents
    #[arg(value_name = "AGENT", required = true, num_args = 2..)]
    agents: Vec<AgentSpec>,
    #[command(flatten)]
    pub games: Games,
}

impl Tournament {
    pub fn run<G: Learnable>(&self, game: G, console: &Console) -> Result<Output> {
        if let Some((_, twice)) =
            self.agents.iter().enumerate().find(|(place, agent)| self.agents[..*place].contains(agent))
        {
            return wrong_call(format!("{twice} is named twice"));
        }
        let agents = self
            .agents
            .iter()
            .map(|spec| AgentFactory::new(game, spec))
            .collect::<std::result::Result<Vec<_>, _>>()?;
        agents.iter().try_for_each(|agent| agent.agent().map(drop))?;
        let openings = &self.games.prepare(game, console)?;
        let mut games = Vec::new();
        console.begin("tournament", agents.len() * (agents.len() - 1) * openings.len());
        for (place, a) in agents.iter().enumerate() {
            for b in &agents[place + 1..] {
                let meeting = Match { agents: [a, b], openings, seed: self.games.seed, sprt: None };
                games.extend(meeting.play(&|games| console.advance(games))?.games);
            }
        }
        self.games.out.iter().try_for_each(|out| games::save(&games, out))?;
        let tournament = ratings::rate(elo::by_match(&games).map(elo::summary).collect());
        Ok(Output { text: listings::cross_table(&tournament).to_string(), json: json!(tournament) })
    }
}
