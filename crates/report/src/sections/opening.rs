//! How a model's section opens: what it is for, how it did, and what that is worth in play.

use makool_arena::MatchSummary;
use makool_data::Kind;
use makool_data::text::{grouped, percent};
use makool_model::{Model, Target};

use super::findings::{self, Finding};
use crate::page::Block;
use crate::{ModelEntry, Report};

/// The most names of columns that a sentence lists.
const LISTED: usize = 8;

pub fn blocks(report: &Report, ModelEntry { model, assessment, .. }: &ModelEntry) -> Vec<Block> {
    let told = |Finding { clause, gloss }| format!("It {clause}. {gloss}");
    let result = match assessment {
        Some(assessment) => {
            findings::of(model, assessment).into_iter().map(told).collect::<Vec<_>>().join(" ")
        }
        None => "Its data were not at hand, so it has not been measured here.".into(),
    };
    let mut blocks = vec![Block::Lead("What it is for.", purpose(model)), Block::Lead("How it did.", result)];
    blocks.extend(
        model.kind().map(|kind| Block::Lead("What that is worth in play.", worth(report, model, kind))),
    );
    blocks
}

/// What a model's target is, in words.
pub fn quantity<'a>(model: &Model, target: &'a str) -> &'a str {
    match model.kind() {
        Some(Kind::Positions) => "expected result",
        Some(Kind::Resources) => "ln(nodes)",
        Some(Kind::Proofs) => "logarithm of a proof's size",
        _ => target,
    }
}

/// Names as a sentence lists them. Each is set apart, so that those that run from the right keep their order.
fn in_words<S: AsRef<str>>(names: &[S]) -> String {
    let mut shown: Vec<String> =
        names.iter().take(LISTED).map(|name| format!("“{}”\u{200e}", name.as_ref())).collect();
    shown.extend((names.len() > LISTED).then(|| format!("{} more", names.len() - LISTED)));
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

fn purpose(model: &Model) -> String {
    let coding = &model.card.coding;
    let Some(origin) = &model.card.origin else {
        let inputs = in_words(&coding.input_names());
        return match &coding.target {
            Target::Numbers { columns, .. } => format!("It predicts {} from {inputs}.", in_words(columns)),
            Target::Classes { column, names, .. } => {
                format!(
                    "It says which of the {} classes of “{column}” a row belongs to, from {inputs}.",
                    names.len()
                )
            }
        };
    };
    match origin.kind {
        Kind::Positions => {
            "A search cannot follow every line to the end of the game, so it stops after some moves and \
             asks how good the position is. The value network answers with the expected result for the \
             side to move, from -1 for a sure loss to 1 for a sure win."
        }
        Kind::Moves if origin.label.as_deref() == Some("outcome") => {
            "The move classifier says from a short look ahead whether a move is good or bad. A move is \
             good if a deep search expects a win after it."
        }
        Kind::Moves => {
            "The move classifier says from a short look ahead whether a move is good or bad. A move is \
             good if a deep search finds it nearly as strong as the best one."
        }
        Kind::Resources => {
            "A player on a clock must decide whether there is time to search one move deeper. The resource \
             estimator predicts how many positions that search would visit, and so how long it would take."
        }
        Kind::Cutoffs => {
            "Most moves that a search tries turn out no better than one that it has found already. Those \
             are called bad here, and the few others good. The cutoff classifier gives each move a chance \
             of being good, so that the search can look less deeply at the doubtful ones and spend the \
             time on the rest."
        }
        Kind::Proofs => {
            "A proof of a win holds a winning answer to every defence. Where several moves win, one may \
             need a far smaller proof than another. The proof-cost estimator predicts that size, so that \
             the prover can try the cheapest move first."
        }
    }
    .into()
}

fn worth(report: &Report, model: &Model, kind: Kind) -> String {
    let gain = model.card.gain.map(|gain| {
        format!("Against hand-set rules in its place, it has brought the search {}.", gain.verdict())
    });
    let hash = model.hash();
    let played = report.matches.iter().zip(&report.agents).find_map(|(met, [a, b])| {
        let side = [(a, b), (b, a)].into_iter().position(|(own, other)| is_trial(kind, &hash, own, other))?;
        Some(match_result(met, side))
    });
    let measured: Vec<String> = gain.into_iter().chain(played).collect();
    let role = match kind {
        Kind::Positions => "Better judgement of positions means better moves from the same search.",
        Kind::Cutoffs => "It pays only if the work that it saves outweighs its mistakes and its own time.",
        Kind::Moves => {
            "The usual player does without it. The player called hybrid uses it to choose among moves that \
             capture equally well, which it would otherwise leave to chance."
        }
        Kind::Resources => {
            "It is worth nothing to a search of a given depth. Under a game clock it saves the time of \
             searches that could not have finished, and that time goes to later moves."
        }
        Kind::Proofs => {
            "It plays no games. A better estimate gives smaller proofs, and a wrong one cannot make a \
             proof false, since proofs are checked by the rules alone."
        }
    };
    if measured.is_empty() {
        let page = if kind == Kind::Proofs { "proofs" } else { "results" };
        return format!(
            "{role} This report does not measure that. For the models that come with Makool, \
             docs/{page}.md does."
        );
    }
    format!("{role} {}", measured.join(" "))
}

/// Whether a match of these agents, spelled out in full, measures the model with this hash, which `own` must have.
/// Any but a value network must be all that sets the two apart.
fn is_trial(kind: Kind, hash: &str, own: &str, other: &str) -> bool {
    let hashes =
        |agent| str::split(agent, "=#").skip(1).filter_map(|rest| rest.split(',').next()).collect::<Vec<_>>();
    let is_alike = own.split(':').next() == other.split(':').next()
        && hashes(other).iter().all(|hash| hashes(own).contains(hash));
    hashes(own).contains(&hash) && !hashes(other).contains(&hash) && (kind == Kind::Positions || is_alike)
}

/// The result for the agent on that `side`, which is the one with the model.
fn match_result(met: &MatchSummary, side: usize) -> String {
    let [own, other] = [side, 1 - side].map(|side| [&met.a, &met.b][side]);
    let score = percent(if side == 0 { met.score } else { 1.0 - met.score });
    let leads =
        [met.elo.elo_low.is_some_and(|low| low > 0.0), met.elo.elo_high.is_some_and(|high| high < 0.0)];
    let is_sweep = met.elo.elo_low.is_none() || met.elo.elo_high.is_none();
    let gap = format!("{} {:.0} Elo", if is_sweep { "at least" } else { "about" }, met.elo.elo.abs());
    let verdict = match (leads[side], leads[1 - side]) {
        (true, _) => format!("So it is stronger beyond chance, by {gap}"),
        (_, true) => format!("So it is weaker beyond chance, by {gap}"),
        _ => "That is too close to tell which is the stronger".into(),
    };
    let games = grouped(met.games);
    format!(
        "In {games} games, {own}, which uses it, took {score} of the points against {other}, which does \
         not. {verdict}."
    )
}
