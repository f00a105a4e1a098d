//! Tic-tac-toe is small enough to check everything.

use std::collections::HashMap;

use crate::common::factory;
use makool_data::{Kind, Unobserved};
use makool_players::{Agent, Limits};
use makool_rules::{Game, History, Notation, Side, TicTacToe};
use makool_selfplay::Request;
use makool_solve::tree::tictactoe::Switch::*;
use makool_solve::tree::tictactoe::{Census, census, solve};

const GAME: TicTacToe = TicTacToe;

/// The value of every position for its mover, by its text.
fn values() -> HashMap<String, i8> {
    fn value(history: &History<TicTacToe>, known: &mut HashMap<String, i8>) -> i8 {
        let text = GAME.position_text(history.position());
        if !known.contains_key(&text) {
            let best = history.legal().into_iter().map(|mv| -value(&history.after(mv), known)).max();
            known.insert(
                text.clone(),
                best.unwrap_or_else(|| history.outcome().unwrap().sign_for(GAME.to_move(history.position()))),
            );
        }
        known[&text]
    }
    let mut known = HashMap::new();
    value(&History::start(GAME), &mut known);
    known
}

#[test]
fn the_tree_has_its_known_size() {
    assert_eq!(census(&GAME.start(), false), Census { nodes: 549_945, games: 255_168, positions: 5478 });
    let merged = census(&GAME.start(), true);
    assert_eq!((merged.games, merged.positions), (26_830, 765));
}

#[test]
fn no_set_of_switches_changes_a_value_and_all_of_them_beat_the_paper() {
    let all = [AlphaBeta, StopAtWin, Forced, Corners, Random, Symmetry, Hash];
    let mut positions =
        Vec::from_iter(values().into_iter().filter(|(text, _)| text.matches('.').count() < 8));
    positions.sort();
    for set in 0..1 << all.len() {
        let switches: Vec<_> = (0..all.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| all[bit]).collect();
        for (text, value) in positions.iter().skip(set % 16).step_by(16) {
            assert_eq!(
                solve(&GAME.parse_position(text).unwrap(), &switches, 1, 1).0,
                *value,
                "{text} {switches:?}"
            );
        }
    }
    let nodes = |switches: &[_]| solve(&GAME.start(), switches, 1, 1).1;
    assert_eq!([nodes(&[]), nodes(&all[..3])], [549_945.0, 2950.0]);
    assert!(nodes(&[AlphaBeta, StopAtWin, Forced, Corners, Symmetry, Hash]) < 1893.0);
}

/// The number of games, after trying every move of the other side.
fn never_loses(
    agent: &mut dyn Agent<TicTacToe>,
    limits: Limits,
    side: Side,
    history: &History<TicTacToe>,
) -> usize {
    if let Some(outcome) = history.outcome() {
        assert!(outcome.sign_for(side) >= 0, "{}", history.moves_text());
        return 1;
    }
    let is_own = GAME.to_move(history.position()) == side;
    let moves = if is_own { vec![agent.choose(history, limits).unwrap().best] } else { history.legal() };
    moves.into_iter().map(|mv| never_loses(agent, limits, side, &history.after(mv))).sum()
}

#[test]
fn the_full_depth_never_loses() {
    for spec in ["alphabeta:depth=9", "alphabeta:nodes=1000000", "net:depth=9"] {
        let factory = factory(GAME, spec);
        for side in [Side::First, Side::Second] {
            assert!(
                never_loses(&mut *factory.agent().unwrap(), factory.limits(), side, &History::start(GAME))
                    > 50
            );
        }
    }
}

#[test]
fn labels_are_exact_whoever_plays() {
    let agent = &factory(GAME, "random");
    let mut table = makool_data::DataSet::default();
    let mut keep = |batch| table.append(batch).map_err(makool_selfplay::SelfPlayError::from);
    makool_selfplay::generate(
        agent,
        &Request::new(Kind::Positions, makool_selfplay::feature_set(&TicTacToe, None).unwrap(), 4000, 1),
        &Unobserved,
        &mut keep,
    )
    .unwrap();
    let values = values();
    let expected: Vec<f64> =
        table.column("position").unwrap().values.labels().map(|text| values[&text].into()).collect();
    assert!(table.column("target").unwrap().values.numbers().eq(expected.iter().copied()));
    assert!([-1.0, 0.0, 1.0].iter().all(|value| expected.contains(value)));
}
