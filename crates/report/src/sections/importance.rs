//! What each input is worth to a model.

use makool_model::assessment::{Assessment, Importance, Scoring};

use super::figure;
use crate::figure::{Chart, Scale, forest};
use crate::page::Block;

/// The inputs that are drawn, at most.
const SHOWN: usize = 20;

pub fn blocks(name: &str, assessment: &Assessment) -> Vec<Block> {
    let shown: Vec<&Importance> = assessment.importance.iter().take(SHOWN).rev().collect();
    if shown.is_empty() {
        return Vec::new();
    }
    let spans = shown.iter().map(|own| [-1.0, 0.0, 1.0].map(|side| own.increase + side * own.deviation));
    let series = forest(["no effect", "standard deviation", "mean"], &spans.collect::<Vec<_>>());
    let error = if assessment.regressions.is_empty() { "log loss" } else { "mean squared error" };
    let inputs = Scale::Names(shown.iter().map(|own| own.input.clone()).collect());
    let panel = Chart::panel(
        "Importance by permutation",
        Scale::Linear.axis(format!("rise of the {error}")),
        inputs.axis("input"),
        series,
    );
    let rows = if assessment.scoring() == Scoring::CrossValidated {
        "the rows that it has learned from"
    } else {
        "test rows"
    };
    let caption = format!(
        "How much the error on {rows} grows when one column is shuffled, for up to {SHOWN} inputs; summary.json has all. Inputs that say the same thing may each look less important than they are."
    );
    vec![Block::Subheading("Inputs".into()), figure(format!("{name}-importance"), caption, [panel])]
}
