//! What an analysis writes after a move of a record, and reading that again.
//!
//! Values in a comment are those of the side that made the move.
//!
//! | The move | Its comment |
//! |---|---|
//! | is the best | `Makool: +0.10` |
//! | gives a little away | `Makool: +0.05; B gives +0.10` |
//! | is a fault | `Makool: mistake, -0.20; B gives +0.10`, and the better move as a variation |

use makool_rules::Side;

use crate::record::{Line, Ply};
use crate::review::Weighed;
use crate::view::BoardView;

/// How a comment of Makool's starts.
const SIGNATURE: &str = "Makool:";

/// Writes how the move that was played in `position` compares with the best, in place of any earlier annotation.
pub(crate) fn write<G: BoardView>(game: &G, position: &G::Position, weighed: &Weighed, written: &mut Ply) {
    let Some(best) = game.parse_move(position, &weighed.best) else { return };
    let best = Ply::of(game, position, best);
    let mover = game.to_move(position);
    take(mover, written);

    let Weighed { value, best_value, fault, .. } = weighed.clone().seen_by(mover);
    let kind = fault.map(|fault| format!(" {},", fault.name())).unwrap_or_default();
    let better = if best.text == written.text {
        String::new()
    } else {
        format!("; {} gives {best_value:+.2}", best.text)
    };
    written.comments.push(format!("{SIGNATURE}{kind} {value:+.2}{better}"));
    if fault.is_some() {
        written.variations.push(Line { comments: Vec::new(), plies: vec![best] });
    }
}

/// Removes the annotation of a move of `mover`'s, and returns what it said. Whatever a person wrote stays.
pub(crate) fn take(mover: Side, written: &mut Ply) -> Option<Weighed> {
    let mut comments = written.comments.iter().enumerate();
    let (place, (weighed, rest)) =
        comments.find_map(|(place, comment)| Some((place, split(comment, &written.text)?)))?;
    if rest.is_empty() {
        written.comments.remove(place);
    } else {
        written.comments[place] = rest;
    }
    if weighed.fault.is_some() {
        written.variations.pop_if(|line| is_only(line, &weighed.best));
    }
    Some(weighed.seen_by(mover))
}

/// The annotation in a comment on the move `played`, and the words round it. A record for Aualé has a move's
/// comments joined into one.
fn split(comment: &str, played: &str) -> Option<(Weighed, String)> {
    let (before, signed) = comment.rsplit_once(SIGNATURE)?;
    let words: Vec<&str> = signed.split_whitespace().collect();
    let fault = words.first()?.strip_suffix(',').and_then(|name| name.parse().ok());
    let (value, best, best_value, after) = match &words[usize::from(fault.is_some())..] {
        [value, best, "gives", best_value, after @ ..] => {
            (value.strip_suffix(';')?, *best, *best_value, after)
        }
        [value, after @ ..] if fault.is_none() => (*value, played, *value, after),
        _ => return None,
    };
    let weighed =
        Weighed { value: number(value)?, best: best.into(), best_value: number(best_value)?, fault };
    Some((weighed, format!("{before}{}", after.join(" ")).trim().into()))
}

/// An expected result, written exactly as an annotation writes it.
fn number(word: &str) -> Option<f32> {
    word.parse().ok().filter(|value| (-1.0..=1.0).contains(value) && format!("{value:+.2}") == word)
}

/// Whether a variation is this one move, and nobody has added to it.
fn is_only(line: &Line, mv: &str) -> bool {
    let is_bare = |ply: &Ply| ply.comments.is_empty() && ply.variations.is_empty();
    line.comments.is_empty() && matches!(&line.plies[..], [only] if only.text == mv && is_bare(only))
}
