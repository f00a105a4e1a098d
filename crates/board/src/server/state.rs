//! Games as the page is told of them.

use makool_rules::{History, Outcome};
use serde_json::{Value, json};

use crate::view::BoardView;

/// A game with the options that a player may choose, if it has a board to draw.
pub fn listing<G: BoardView>(game: &G) -> Option<Value> {
    let has_board = !game.cells(&game.start()).is_empty();
    has_board.then(|| json!({ "name": G::NAME, "title": G::TITLE, "options": game.options() }))
}

/// Everything that the page draws of the last position of a game. Sides are 0 and 1.
pub fn view<G: BoardView>(history: &History<G>) -> Value {
    let game = history.game();
    let position = history.position();
    let mover = game.to_move(position) as usize;
    let shown = &G::shown(history);
    let mut tally = game.tally(shown);
    tally.swap(0, mover);
    let legal = history
        .legal()
        .into_iter()
        .filter(|_| history.stalled_for().is_none())
        .map(|mv| json!({ "move": game.move_text(position, mv), "cells": game.gesture(position, mv) }));
    let last = history.positions().iter().zip(history.moves()).next_back();
    let winner = |outcome| if let Outcome::Win(side) = outcome { Some(side as usize) } else { None };
    json!({
        "game": game.to_string(),
        "name": G::NAME,
        "title": G::TITLE,
        "look": game.look(),
        "sides": G::SIDES,
        "rules": game.instructions(),
        "shown": game.position_text(shown),
        "cells": game.cells(shown),
        "objections": game.objections(position),
        "to_move": mover,
        "tally": tally,
        "legal": legal.collect::<Vec<_>>(),
        "touched": last.map(|(before, &mv)| game.gesture(before, mv)).unwrap_or_default(),
        "story": G::last_story(history),
        "ending": history.ruling().map(|outcome| json!({ "winner": winner(outcome), "text": G::ending(history) })),
    })
}
