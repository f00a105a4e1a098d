//! A model's section: the answer first, then the figures behind it, and last how the model was made.

use makool_data::text::grouped;
use makool_model::assessment::Assessment;
use makool_model::{Body, Model};

use super::{
    classes, clusters, costs, effects, folds, importance, learning, listings, opening, proofs, regression,
    training,
};
use crate::page::{Block, Section};
use crate::{ModelEntry, Report};

pub fn section(report: &Report, entry: &ModelEntry) -> Section {
    let ModelEntry { name, model, assessment } = entry;
    let mut blocks = opening::blocks(report, entry);
    blocks.extend(assessment.iter().flat_map(|assessment| results(name, model, assessment)));
    blocks.extend(folds::blocks(name, &model.card));
    if let Some(assessment) = assessment {
        blocks.extend(importance::blocks(name, model, assessment));
        blocks.extend(effects::blocks(name, &model.card.coding.target, &assessment.effects));
    }
    blocks.extend(making(entry));
    let sort = match (model.kind(), &model.body) {
        (Some(kind), _) => format!("The {}", kind.model()),
        (_, Body::Network(_)) => "Network".into(),
        (_, Body::Committee(_)) => "Committee".into(),
        (_, Body::Classifier(_)) => "Classifier".into(),
    };
    Section { heading: format!("{sort} ({name})"), blocks }
}

/// Which rows the figures are those of.
fn caveats(model: &Model, assessment: &Assessment) -> impl Iterator<Item = Block> {
    let left_out = [
        (assessment.incomplete_rows, "for a missing cell"),
        (assessment.seen_rows, "of validation and test because training had their position"),
    ];
    let left_out = left_out.into_iter().filter(|rows| rows.0 > 0);
    left_out
        .map(|(rows, why)| format!("{} rows are left out {why}.", grouped(rows)))
        .chain(listings::overlap(assessment).map(|warning| format!("Warning: {warning}.")))
        .chain(listings::scoring(model, assessment))
        .chain(listings::sampling(assessment))
        .map(Block::Text)
}

fn results(name: &str, model: &Model, assessment: &Assessment) -> Vec<Block> {
    let mut blocks: Vec<Block> = caveats(model, assessment).collect();
    for own in &assessment.regressions {
        let name =
            if assessment.regressions.len() > 1 { format!("{name}-{}", own.target) } else { name.into() };
        blocks.extend(regression::blocks(&name, opening::quantity(model, &own.target), own));
        blocks.extend(own.parts.test.cost.iter().flat_map(|cost| costs::blocks(&name, cost)));
    }
    blocks.extend(assessment.real_proofs.iter().flat_map(|parts| proofs::blocks(name, parts)));
    blocks.extend(classes::blocks(name, assessment));
    blocks.extend(assessment.clusters.iter().map(|view| clusters::block(name, view)));
    blocks
}

fn making(ModelEntry { name, model, assessment }: &ModelEntry) -> Vec<Block> {
    let card = &model.card;
    let mut blocks = vec![
        Block::Subheading("How it was made".into()),
        Block::Text(format!("{} It gives {}.", listings::description(model), model.meaning())),
        Block::Text(format!("Made by: {}", card.recipe.command)),
    ];
    if let Body::Committee(committee) = &model.body {
        blocks.extend([
            Block::Text(format!(
                "The rows were dealt into {} folds, and each candidate was judged on folds that it had not \
                 learned from. A lower error is better. Its share is how much its answer counts in the \
                 committee's.",
                committee.election.folds
            )),
            Block::Listing(listings::election(&committee.election, model.gives_probabilities())),
        ]);
    }
    // Accuracy says nothing of a classifier that is used by its odds.
    let refinement = card.refinement.iter().filter(|_| card.odds.is_none());
    blocks.extend(refinement.map(listings::refinement).map(Block::Text));
    blocks.extend(learning::blocks(name, &card.learning_curve));
    blocks.extend(
        card.history
            .iter()
            .flat_map(|history| training::progress(name, history, card.loss, assessment.as_ref())),
    );
    blocks
}
