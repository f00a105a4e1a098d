//! What each input is worth to a model.

use makool_data::text::exact;
use makool_model::Model;
use makool_model::assessment::{Assessment, Importance, Scoring};

use super::{features, figure};
use crate::data::Data;
use crate::figure::{Chart, Scale, forest};
use crate::page::Block;

/// The inputs that are drawn, at most.
const SHOWN: usize = 20;

pub fn blocks(name: &str, model: &Model, assessment: &Assessment) -> Vec<Block> {
    let all = &assessment.importance;
    if all.iter().all(|own| own.increase == 0.0) {
        return Vec::new();
    }
    let shown: Vec<&Importance> = all.iter().take(SHOWN).rev().collect();
    let spans = shown.iter().map(|own| [-1.0, 0.0, 1.0].map(|side| own.increase + side * own.deviation));
    let series = forest(["no effect", "± standard deviation", "mean"], &spans.collect::<Vec<_>>());
    let error = if assessment.regressions.is_empty() { "log loss" } else { "mean squared error" };
    let inputs: Vec<&str> = shown.iter().map(|own| own.input.as_str()).collect();
    let data = Data::new(
        &["input", &format!("rise_of_{}", error.replace(' ', "_")), "standard_deviation"],
        all.iter().map(|own| [own.input.clone(), exact(own.increase), exact(own.deviation)]),
    );
    let panel = Chart::panel(
        "Importance of each input",
        Scale::Linear.axis(format!("rise of the {error}")),
        Scale::Names(inputs.iter().map(|&input| input.into()).collect()).axis(""),
        series,
    );
    let rows = if assessment.scoring() == Scoring::CrossValidated {
        "the rows that it has learned from"
    } else {
        "test rows"
    };
    let choice = if all.len() > SHOWN {
        format!(" These are the first {SHOWN} of {}.", all.len())
    } else {
        String::new()
    };
    let caption = format!(
        "How much the error on {rows} grows when one input is shuffled among the rows, over several \
         shuffles. The further right, the more the model relies on that input.{choice} Inputs that say the \
         same thing may each look less important than they are."
    );
    let mut blocks = vec![
        Block::Subheading("Which inputs matter".into()),
        figure(format!("{name}-importance"), caption, [panel.with_data(data)]),
    ];
    blocks.extend(model.card.origin.iter().flat_map(|origin| features::blocks(origin, &inputs)));
    blocks
}
