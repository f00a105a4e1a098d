//! What a report shows, and in what words. The tables also serve the commands' own output.

mod classes;
mod clusters;
mod confusion;
mod costs;
mod effects;
pub mod experiment;
mod features;
mod findings;
mod folds;
mod glossary;
mod importance;
mod learning;
pub mod listings;
mod matches;
mod model;
mod opening;
mod proofs;
mod regression;
pub mod review;
mod roc;
mod search;
mod summary;
mod training;

use std::collections::HashSet;

use makool_model::assessment::Parts;

use crate::Report;
use crate::draw::Layout;
use crate::figure::{Figure, Panel};
use crate::page::{Block, Page, Section};

/// The parts that have rows, each with its place and its name. "All" is left out if it only repeats one.
fn shown_parts<T>(parts: &Parts<T>, rows: fn(&T) -> usize) -> Vec<(usize, &'static str, &T)> {
    let placed = parts.named().into_iter().enumerate().map(|(place, (name, part))| (place, name, part));
    let mut shown: Vec<_> = placed.filter(|part| rows(part.2) > 0).collect();
    if let [_, (_, "all", _)] = shown[..] {
        shown.pop();
    }
    shown
}

/// A figure without panels is left out of the page.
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
    sections.extend(report.models.iter().map(|entry| model::section(report, entry)));
    sections.push(section("The game tree", search::tree(&report.growth, report.tree.as_ref())));
    sections.push(section("Estimates against measurements", search::trials(&report.trials)));
    let has_only_tables =
        !report.models.is_empty() && report.models.iter().all(|entry| entry.model.kind().is_none());
    sections.push(section(
        "Words used here",
        glossary::blocks(&sections, !has_only_tables || !report.matches.is_empty()),
    ));
    let (games, game_pages) = review::games(&report.reviews);
    sections.extend(games);
    sections.retain(|section| !section.blocks.is_empty());
    let mut pages = vec![Page { file: "index.html".into(), sections }];
    pages.extend(game_pages);
    let mut sections: Vec<&mut Section> = pages.iter_mut().flat_map(|page| &mut page.sections).collect();

    for section in &mut sections {
        let apart = |block| match block {
            Block::Figure(figure) if figure.panels.is_empty() => Vec::new(),
            Block::Figure(figure) => {
                let count = Layout::panels_in_figure(&figure.panels, &report.style);
                figure.divided(count).into_iter().map(Block::Figure).collect()
            }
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
