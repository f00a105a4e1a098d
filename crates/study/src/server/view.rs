//! Games as the page is told of them.

use makool_rules::hawalees::{COLUMNS, SEEDS};
use makool_rules::{AnyGame, History, Outcome, with_game};
use serde_json::{Value, json};

use crate::record::Ply;
use crate::view::BoardView;

/// Each game, with the options that a player may choose.
pub fn catalogue() -> Vec<Value> {
    fn entry<G: BoardView>(_: G, options: Value) -> Value {
        json!({ "name": G::NAME, "title": G::TITLE, "sides": G::SIDES, "options": options })
    }
    let option = |key, label, values: &[String], default: &str| json!({ "key": key, "label": label, "values": values, "default": default });
    let words = |key, label, words: [&str; 2]| option(key, label, &words.map(String::from), words[0]);
    let numbers = |key, label, range: std::ops::RangeInclusive<u8>, default: usize| {
        option(key, label, &range.map(|number| number.to_string()).collect::<Vec<_>>(), &default.to_string())
    };
    let describe = |any: AnyGame| {
        let options = match any {
            AnyGame::Hawalees(game) => json!([
                numbers("columns", "Columns", COLUMNS, game.columns()),
                numbers("seeds", "Seeds a hole", SEEDS, usize::from(game.seeds_per_side()) / game.holes()),
                words("rules", "Rules", ["traditional", "paper"]),
            ]),
            AnyGame::Awale(_) => json!([words("finish", "Finish", ["majority", "playout"])]),
            AnyGame::Loa(_) => json!([words("rules", "Rules", ["soucie", "olympiad"])]),
            AnyGame::TicTacToe(_) => json!([]),
        };
        with_game!(any, |game| entry(game, options))
    };
    AnyGame::all().map(describe).into()
}

/// All that there is to see of a game. Sides are 0 and 1.
pub fn view<G: BoardView>(history: &History<G>) -> Value {
    let game = history.game();
    let position = history.position();
    let mover = game.to_move(position) as usize;
    let mut tally = game.tally(position);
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
        "cells": game.cells(position),
        "to_move": mover,
        "tally": tally,
        "legal": legal.collect::<Vec<_>>(),
        "moves": moves.collect::<Vec<_>>(),
        "touched": played.last().map(|(before, &mv)| game.gesture(before, mv)).unwrap_or_default(),
        "story": G::last_story(history),
        "ending": history.outcome().map(|outcome| json!({ "winner": winner(outcome), "text": G::ending(history) })),
    })
}
