//! The answer first: each model and each match against its baseline, a sentence each.

use makool_arena::{MatchSummary, Rating};
use makool_data::text::percent;

use super::findings;
use crate::page::Block;
use crate::{ModelEntry, Report};

/// Beyond this many matches, their own section is the summary.
const FEW_MATCHES: usize = 3;

pub fn blocks(report: &Report) -> Vec<Block> {
    let matches = report.matches.iter().filter(|_| report.matches.len() <= FEW_MATCHES).map(result);
    let leader = report.tournament.iter().filter_map(|tournament| {
        let (Rating { agent, elo, elo_error, .. }, zero) = (tournament.ratings.first()?, tournament.zero());
        Some(format!("{agent} leads the ratings, with {elo:+.0} ± {elo_error:.0} Elo over {zero}."))
    });
    let models =
        report.models.iter().flat_map(ModelEntry::warnings).chain(report.models.iter().filter_map(model));
    models.chain(matches).chain(leader).map(Block::Text).collect()
}

fn result(MatchSummary { a, b, games, distinct_games, score, elo, .. }: &MatchSummary) -> String {
    let distinct =
        if distinct_games < games { format!(", {distinct_games} of them distinct") } else { String::new() };
    format!("{a} scores {} against {b} in {games} games{distinct}: Elo {elo}.", percent(*score))
}

fn model(ModelEntry { name, model, assessment }: &ModelEntry) -> Option<String> {
    let assessment = assessment.as_ref()?;
    let subject = model.kind().map_or(name.clone(), |kind| format!("The {} ({name})", kind.model()));
    let flattered = assessment.trained_share.is_some_and(|share| share > 0.0);
    let warning = if flattered { " It was trained on some of these rows." } else { "" };
    let clauses: Vec<String> =
        findings::of(model, assessment).into_iter().map(|finding| finding.clause).collect();
    Some(format!("{subject} {}.{warning}", clauses.join(". It ")))
}
