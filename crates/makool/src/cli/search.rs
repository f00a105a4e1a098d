//! `search`.

use clap::Args;
use makool_arena::agents::{AgentFactory, Limits, MoveTimer};
use makool_arena::forecast::CostPredictor;
use makool_arena::models::GameModel;
use makool_engine::features::Learnable;
use makool_engine::score;
use makool_model::Kind;
use makool_model::text::{grouped, significant};
use makool_report::Listing;
use makool_rules::History;
use makool_rules::cpu::Portable;
use serde_json::json;

use super::agents::{AgentChoice, ForPeople};
use super::arguments::Moment;
use super::{Output, Result};

#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    pub at: Moment,
    #[command(flatten)]
    agent: AgentChoice,
    /// The seed of an agent that uses chance
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// D for each legal move, by the agent's classifier or else the shipped one, if that covers the game.
fn ratings<G: Learnable>(agent: &AgentFactory<G>, history: &History<G>) -> Option<Vec<f32>> {
    let shipped = || {
        GameModel::open(&agent.game, Kind::Moves, None)
            .and_then(|model| model.classifier(&agent.game, None))
            .ok()
    };
    let mut classifier = agent.knowledge.classifier.clone().or_else(shipped)?;
    Some(classifier.rate(Portable, &agent.game, history.position()).as_mut().to_vec())
}

impl Search {
    pub fn run<G: Learnable>(&self, game: G, roster: &ForPeople) -> Result<Output> {
        let history = self.at.open_history(game)?;
        let factory = self.agent.load_for_play(game, roster)?;
        let mut agent = factory.agent()?;
        agent.new_game(game.to_move(history.position()), self.seed);
        let timer = MoveTimer::start(factory.limits());
        let mut finished = None;
        let choice = agent.think(&history, &timer, &mut |so_far| {
            finished = Some((so_far.depth, so_far.counts.nodes, timer.elapsed_ms()))
        })?;
        let ms = timer.elapsed_ms();
        let counts = choice.counts;
        let depth = choice.depth;
        let line = game.line_text(history.position(), &choice.line(&history));

        // Exact scores of poor moves can cost far more than the search did, so they get a limit.
        let allowance =
            MoveTimer::start(Limits { ms: Some(20.0 * ms + 500.0), ..Limits::depth(depth.max(1)) });
        let scores = agent.weigh_moves(&history, &allowance).map(|(_, scores)| scores);
        let legal = history.legal_text();
        let ratings = ratings(&factory, &history);
        // A second search may differ from the first, and the chosen move keeps the score that chose it.
        let score = |index: usize| {
            if legal[index] == line[0] { choice.score } else { scores.as_ref().map(|scores| scores[index]) }
        };
        let moves: Vec<_> = legal
            .iter()
            .enumerate()
            .map(|(index, mv)| (mv, score(index), ratings.as_ref().map(|ratings| ratings[index])))
            .collect();
        let table = Listing::new(
            ["move", "score (expected result)", "D"],
            moves.iter().map(|&(mv, score, d)| {
                [
                    mv.clone(),
                    score.map_or("-".into(), score::meaning),
                    d.map_or("-".into(), |d| format!("{d:.3}")),
                ]
            }),
        );
        let mut output = Output {
            text: format!(
                "Move {}, score {}\nExpected line: {}\nDepth {depth}, {} nodes, {ms:.1} ms, {} hash hits, {} endgame table hits\n\n{table}",
                line[0],
                choice.score.map_or("-".into(), score::meaning),
                line.join(" "),
                grouped(counts.nodes),
                grouped(counts.hash_hits),
                grouped(counts.table_hits),
            ),
            json: json!({
                "move": line[0], "score": choice.score, "depth": depth, "nodes": counts.nodes, "ms": ms, "line": line,
                "hash_hits": counts.hash_hits, "table_hits": counts.table_hits, "agent": factory.in_full(),
                "moves": moves.iter().map(|(mv, score, d)| json!({ "move": mv, "score": score, "d": d })).collect::<Vec<_>>(),
            }),
        };

        if let Some(((depth, nodes, ms), mut predictor)) = finished.zip(CostPredictor::new(&factory).ok()) {
            let predicted = predictor.at(&history, depth);
            let [value, low, high] = [predicted.nodes.value, predicted.nodes.low, predicted.nodes.high]
                .map(|nodes| grouped(nodes.round()));
            output.text += &format!(
                "\nCost to depth {depth}: predicted {value} nodes (90%: {low} to {high}) and {} ms; actual {} and {} ms",
                significant(predicted.ms.value),
                grouped(nodes),
                significant(ms),
            );
            output.json["cost"] =
                json!({ "predicted": predicted, "actual": { "depth": depth, "nodes": nodes, "ms": ms } });
        }
        Ok(output)
    }
}
