//! Games as the page is told of them.

use makool_rules::{History, Outcome};
use serde_json::{Value, json};

use crate::record::Ply;
use crate::view::BoardView;

/// A game with the options that a player may choose, if it has a board to draw.
pub fn listing<G: BoardView>(game: &G) -> Option<Value> {
    let has_board = !game.cells(&game.start()).is_empty();
    has_board
        .then(|| json!({ "name": G::NAME, "title": G::TITLE, "sides": G::SIDES, "options": game.options() }))
}

/// All that there is to see of a game. Sides are 0 and 1.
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
        .map(|mv| json!({ "move": game.move_text(position, mv), "cells": game.gesture(position, mv) }));
    let played = history.positions().iter().zip(history.moves());
    let moves = played.clone().map(|(before, &mv)| {
        let Ply { text, marks, .. } = Ply::of(game, before, mv);
        json!({ "move": text, "marks": marks, "side": game.to_move(before) as usize })
    });
    let winner = |outcome| if let Outcome::Win(side) = outcome { Some(side as usize) } else { None };
    json!({
        "game": game.to_string(),
        "name": G::NAME,
        "title": G::TITLE,
        "look": G::LOOK,
        "sides": G::SIDES,
        "rules": game.instructions(),
        "start": game.position_text(&history.positions()[0]),
        "position": game.position_text(position),
        "shown": game.position_text(shown),
        "cells": game.cells(shown),
        "objections": game.objections(position),
        "to_move": mover,
        "tally": tally,
        "legal": legal.collect::<Vec<_>>(),
        "moves": moves.collect::<Vec<_>>(),
        "touched": played.last().map(|(before, &mv)| game.gesture(before, mv)).unwrap_or_default(),
        "story": G::last_story(history),
        "ending": history.outcome().map(|outcome| json!({ "winner": winner(outcome), "text": G::ending(history) })),
    })
}
