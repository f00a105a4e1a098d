//! A record as text.

use std::fmt;

use super::{Line, Record, label};

/// Lines are broken before they pass this many characters.
const WIDTH: usize = 79;

impl Line {
    /// Adds the words of a line whose first move is made `turn` turns after the first side's first one.
    fn words(&self, mut turn: usize, words: &mut Vec<String>) {
        let comment =
            |text: &String| format!("{{ {text} }}").split_whitespace().map(String::from).collect::<Vec<_>>();
        words.extend(self.comments.iter().flat_map(comment));
        let mut is_interrupted = true;
        let mut starts_turn = true;
        for ply in &self.plies {
            // A second `1.` would begin another game, so a move in the middle of the first side's turn has no number.
            let is_numbered = if turn.is_multiple_of(2) { starts_turn } else { is_interrupted };
            let numbered = if is_numbered { label(turn) + " " } else { String::new() };
            words.push(format!("{numbered}{}{}", ply.text, ply.marks));
            words.extend(ply.comments.iter().flat_map(comment));
            for variation in &ply.variations {
                words.push("(".into());
                variation.words(turn, words);
                words.push(")".into());
            }
            is_interrupted = !ply.comments.is_empty() || !ply.variations.is_empty();
            starts_turn = !ply.keeps_turn;
            turn += usize::from(starts_turn);
        }
    }
}

impl Record {
    /// The moves, comments and variations, a word each.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        self.line.words(self.second_starts.into(), &mut words);
        words
    }

    /// The variations at that ply of the main line, as text.
    pub(crate) fn variations_at(&self, ply: usize) -> Vec<String> {
        let turns = self.line.plies[..ply].iter().filter(|ply| !ply.keeps_turn).count();
        let text = |variation: &Line| {
            let mut words = Vec::new();
            variation.words(turns + usize::from(self.second_starts), &mut words);
            words.join(" ")
        };
        self.line.plies[ply].variations.iter().map(text).collect()
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in &self.tags {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
            writeln!(f, "[{name} \"{value}\"]")?;
        }
        let mut column = WIDTH;
        for word in self.words() {
            let length = word.chars().count();
            let is_full = column + 1 + length > WIDTH;
            write!(f, "{}{word}", if is_full { '\n' } else { ' ' })?;
            column = if is_full { length } else { column + 1 + length };
        }
        writeln!(f)
    }
}
