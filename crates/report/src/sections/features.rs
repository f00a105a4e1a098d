//! What the inputs of a game's model mean. The words are those of the docs' page on features.

use makool_data::{Kind, Origin};

use crate::page::Block;

const PAGE: &str = include_str!("../../../../docs/features.md");

/// The lines of the page under the headings that describe such rows.
fn lines(origin: &Origin) -> impl Iterator<Item = &'static str> {
    let game = match origin.game.split(':').next() {
        Some("hawalees") => "Al-Hawalees",
        Some("awale") => "Awale",
        Some("loa") => "Lines of Action",
        Some("tictactoe") => "Tic-tac-toe",
        _ => "A game of your own",
    };
    let headings = match origin.kind {
        Kind::Positions => vec![game],
        Kind::Proofs => vec![game, "Proofs"],
        Kind::Moves => vec!["Moves"],
        Kind::Resources => vec!["Resources"],
        Kind::Cutoffs => vec!["Cutoffs"],
    };
    let sections = PAGE.split("\n#").map(|section| section.trim_start_matches(['#', ' ']).lines());
    sections
        .filter(move |lines| lines.clone().next().is_some_and(|heading| headings.contains(&heading)))
        .flatten()
}

/// The meanings of those `inputs` that the page describes.
pub fn blocks(origin: &Origin, inputs: &[&str]) -> Vec<Block> {
    let stems: Vec<&str> =
        inputs.iter().map(|name| name.trim_end_matches(char::is_numeric).trim_end_matches('_')).collect();
    let plain = |text: &str| text.trim().replace(['`', '*'], "");
    let term = |line: &str| {
        let mut cells = line.strip_suffix('|')?.rsplit('|');
        let (meaning, names) = (cells.next()?, plain(cells.next()?));
        let is_shown = names.split(", ").any(|name| stems.contains(&name));
        is_shown.then(|| (names, plain(meaning)))
    };
    let terms: Vec<(String, String)> = lines(origin).filter_map(term).collect();
    if terms.is_empty() {
        return Vec::new();
    }
    let numbered = "The inputs mean the following, from the point of view of the side to move. A number \
        after a name says which pit, square or iteration it is about. Of a pair for the two sides, 1 is \
        the mover's and 2 the opponent's.";
    // A paragraph that defines a word of the table begins as "A margin is" does.
    let notes = lines(origin).filter(|line| line.starts_with('A') && line.ends_with('.')).map(plain);
    vec![
        Block::Text([numbered.into()].into_iter().chain(notes).collect::<Vec<_>>().join(" ")),
        Block::Terms(terms),
    ]
}
