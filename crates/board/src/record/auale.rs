//! A record in the part of OGN that Aualé can read.
//!
//! Its reader takes no comment before the first move, keeps one for each move, and ends a variation at the first `)`.

use super::{Line, Ply, Record};

impl Record {
    /// The same game, with every comment and every line of play still in it.
    pub fn for_auale(mut self) -> Record {
        let opening = std::mem::take(&mut self.line.comments);
        match self.line.plies.first_mut() {
            Some(first) => drop(first.comments.splice(..0, opening)),
            None if opening.is_empty() => {}
            None => self.tags.push(("OpeningComment".into(), opening.join(" "))),
        }
        for ply in &mut self.line.plies {
            ply.comments = Vec::from_iter((!ply.comments.is_empty()).then(|| ply.comments.join(" ")));
            ply.variations = ply.variations.drain(..).flat_map(flattened).collect();
        }
        self
    }
}

/// A variation, and then each one inside it, written out from the same start.
fn flattened(mut line: Line) -> Vec<Line> {
    let with_brackets = |comments: &mut Vec<String>| {
        comments.iter_mut().for_each(|comment| *comment = comment.replace('(', "[").replace(')', "]"))
    };
    with_brackets(&mut line.comments);
    let mut before: Vec<Ply> = Vec::new();
    let mut inner = Vec::new();
    for ply in &mut line.plies {
        with_brackets(&mut ply.comments);
        for mut branch in ply.variations.drain(..).flat_map(flattened) {
            let mut plies = before.clone();
            if let Some(last) = plies.last_mut() {
                last.comments.append(&mut branch.comments);
            }
            plies.append(&mut branch.plies);
            inner.push(Line { plies, ..branch });
        }
        before.push(Ply { text: ply.text.clone(), ..Ply::default() });
    }
    [vec![line], inner].concat()
}
