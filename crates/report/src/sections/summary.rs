//! The answer first: each model and each match against its baseline, a sentence each.

use makool_arena::{MatchSummary, Rating};
use makool_data::text::{percent, significant};
use makool_model::assessment::Assessment;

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
    Some(format!("{subject} {}.{warning}", findings(assessment).join("; it ")))
}

fn findings(assessment: &Assessment) -> Vec<String> {
    let mut findings = Vec::new();
    for regression in &assessment.regressions {
        let (rows, fit) = regression.parts.judged(|fit| fit.rows);
        findings.push(match &fit.cost {
            Some(cost) => {
                let [own, baseline] = [cost.log_error, cost.baseline_log_error].map(significant);
                format!("misses the logarithm of a search's nodes by {own} on the {rows}, against {baseline} for a rule of thumb")
            }
            None => {
                let [own, mean, r] = [fit.errors.rmse, fit.mean.rmse, fit.r].map(significant);
                let line = fit.line.map_or(String::new(), |line| format!("{} for a straight line and ", significant(line.rmse)));
                let target = &regression.target;
                format!("predicts {target} with a root mean squared error of {own} on the {rows} (R = {r}), against {line}{mean} for always the mean")
            }
        });
    }
    if let Some(classification) = &assessment.classification {
        let (rows, verdicts) = classification.parts.judged(|verdicts| verdicts.rows);
        let own = percent(verdicts.accuracy);
        findings.push(match &classification.seed_count {
            Some(by_material) => {
                let baseline = percent(by_material.judged(|verdicts| verdicts.rows).1.accuracy);
                format!("names the winner in {own} of them, against {baseline} for a count of material")
            }
            None => {
                let [baseline, auc] = [percent(verdicts.majority), significant(verdicts.auc)];
                format!("is right on {own} of the {rows}, against {baseline} for the majority class, with an AUC of {auc} where guessing has 0.5")
            }
        });
    }
    findings
}
