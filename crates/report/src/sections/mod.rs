//! What a report shows, and in what words. The tables also serve the commands' own output.

mod classes;
mod costs;
mod effects;
pub mod experiment;
mod importance;
mod learning;
pub mod listings;
mod matches;
mod proofs;
mod regression;
pub mod review;
mod search;
mod summary;
mod training;

use std::collections::HashSet;

use makool_data::text::grouped;
use makool_model::Body;

use crate::figure::{Figure, Panel};
use crate::page::{Block, Page, Section};
use crate::{ModelEntry, Report};

fn figure(
    name: impl Into<String>,
    caption: impl Into<String>,
    panels: impl IntoIterator<Item = Panel>,
) -> Block {
    Block::Figure(Figure { name: name.into(), caption: caption.into(), panels: panels.into_iter().collect() })
}

pub(crate) fn all(report: &Report, is_free: &dyn Fn(&str) -> bool) -> Vec<Page> {
    let section = |heading: &str, blocks| Section { heading: heading.into(), blocks };
    let mut sections = vec![
        section("Summary", summary::blocks(report)),
        section("Results", report.comparison.as_ref().map(experiment::blocks).unwrap_or_default()),
        section("Matches", matches::results(&report.matches)),
        section("Ratings", report.tournament.as_ref().map(matches::ratings).unwrap_or_default()),
        section("Models compared", training::comparison(&report.models)),
    ];
    sections.extend(report.models.iter().map(model));
    sections.push(section("The game tree", search::tree(&report.growth, report.tree.as_ref())));
    sections.push(section("Estimates against measurements", search::trials(&report.trials)));
    let (games, game_pages) = review::games(&report.reviews);
    sections.extend(games);
    sections.retain(|section| !section.blocks.is_empty());
    let mut pages = vec![Page { file: "index.html".into(), sections }];
    pages.extend(game_pages);
    let mut sections: Vec<&mut Section> = pages.iter_mut().flat_map(|page| &mut page.sections).collect();

    for section in sections.iter_mut().filter(|_| report.style.single_panels) {
        let apart = |block| match block {
            Block::Figure(figure) => figure.into_single_panels().into_iter().map(Block::Figure).collect(),
            other => vec![other],
        };
        section.blocks = section.blocks.drain(..).flat_map(apart).collect();
    }

    // Figures are named after users' models and columns, which must not decide where a file goes.
    let mut taken = HashSet::new();
    for block in sections.iter_mut().flat_map(|section| &mut section.blocks) {
        let Block::Figure(figure) = block else { continue };
        let words = figure.name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let plain = words.collect::<Vec<_>>().join("-").to_lowercase();
        let plain = &plain[plain.len().saturating_sub(100)..];
        let names = (1..).map(|number| if number == 1 { plain.into() } else { format!("{plain}-{number}") });
        figure.name = names
            .into_iter()
            .find(|name: &String| is_free(name) && taken.insert(name.clone()))
            .unwrap_or_default();
    }
    pages
}

fn model(ModelEntry { name, model, assessment }: &ModelEntry) -> Section {
    let sort = match model.body {
        Body::Network(_) => "Network",
        Body::Committee(_) => "Committee",
        Body::Classifier(_) => "Classifier",
    };
    let mut blocks = vec![
        Block::Text(format!("{} It gives {}.", listings::description(model), model.meaning())),
        Block::Text(format!("Made by: {}", model.card.recipe.command)),
    ];
    blocks.extend(
        model
            .card
            .gain
            .map(|gain| Block::Text(format!("In a match it has brought the search {}.", gain.verdict()))),
    );
    if let Body::Committee(committee) = &model.body {
        blocks.push(Block::Listing(listings::election(&committee.election, model.gives_probabilities())));
    }
    blocks.extend(learning::blocks(name, &model.card.learning_curve));
    blocks.extend(
        model
            .card
            .history
            .iter()
            .flat_map(|history| training::progress(name, history, model.card.loss, assessment.as_ref())),
    );
    if let Some(assessment) = assessment {
        let left_out = [
            (assessment.incomplete_rows, "for a missing cell"),
            (assessment.seen_rows, "of validation and test because training had their position"),
        ];
        blocks.extend(
            left_out
                .iter()
                .filter(|rows| rows.0 > 0)
                .map(|(rows, why)| Block::Text(format!("{} rows are left out {why}.", grouped(rows)))),
        );
        blocks
            .extend(listings::overlap(assessment).map(|warning| Block::Text(format!("Warning: {warning}."))));
        blocks.extend(listings::scoring(model, assessment).map(Block::Text));
        blocks.extend(listings::sampling(assessment).map(Block::Text));
        for regression in &assessment.regressions {
            let name = if assessment.regressions.len() > 1 {
                format!("{name}-{}", regression.target)
            } else {
                name.clone()
            };
            blocks.extend(regression::blocks(&name, regression));
            blocks.extend(regression.parts.test.cost.iter().flat_map(|cost| costs::blocks(&name, cost)));
        }
        blocks.extend(assessment.real_proofs.iter().flat_map(|parts| proofs::blocks(name, parts)));
        if let Some(classification) = &assessment.classification {
            let winner = classification.seed_count.is_some();
            blocks.push(Block::Subheading(
                if winner { "Who wins: positions of decided games" } else { "Classes" }.into(),
            ));
            blocks.extend(classes::blocks(name, classification));
            if assessment.reliability.len() > 1 {
                blocks.push(classes::calibration(
                    name,
                    &classification.classes,
                    &assessment.reliability,
                    model.card.odds.is_some(),
                ));
            }
        }
        blocks.extend(
            model.card.refinement.iter().map(|refinement| Block::Text(listings::refinement(refinement))),
        );
        blocks.extend(assessment.clusters.iter().map(|view| classes::clusters(name, view)));
        blocks.extend(importance::blocks(name, assessment));
        blocks.extend(effects::blocks(name, &model.card.coding.target, &assessment.effects));
    }
    Section {
        heading: format!(
            "{} ({name})",
            model.kind().map_or(sort.into(), |kind| format!("The {}", kind.model()))
        ),
        blocks,
    }
}
