//! A record as text.

use std::fmt;

use super::{Line, Record, move_number};

/// Lines are broken before they pass this many characters.
const WIDTH: usize = 79;

impl Line {
    /// Adds the words of a line whose first move is `first` plies from the start.
    fn words(&self, first: usize, words: &mut Vec<String>) {
        let comment =
            |text: &String| format!("{{ {text} }}").split_whitespace().map(String::from).collect::<Vec<_>>();
        words.extend(self.comments.iter().flat_map(comment));
        let mut is_interrupted = true;
        for (number, ply) in (first..).zip(&self.plies) {
            let label =
                if is_interrupted || number % 2 == 0 { move_number(number) + " " } else { String::new() };
            words.push(format!("{label}{}{}", ply.text, ply.marks));
            words.extend(ply.comments.iter().flat_map(comment));
            for variation in &ply.variations {
                words.push("(".into());
                variation.words(number, words);
                words.push(")".into());
            }
            is_interrupted = !ply.comments.is_empty() || !ply.variations.is_empty();
        }
    }
}

impl Record {
    /// The moves, comments and variations, a word each.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        self.line.words(0, &mut words);
        words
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
