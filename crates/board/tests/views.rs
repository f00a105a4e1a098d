//! What the page is told of a move is what the rules do.

use makool_board::view::{BoardView, Look, MoveStep, Story};
use makool_rules::{Awale, Hawalees, History, Notation, each_game, with_game};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

fn values<G: BoardView>(history: &History<G>) -> Vec<u8> {
    history.game().cells(history.position()).iter().map(|cell| cell.value).collect()
}

/// Acts the steps out as the page does.
fn act(mut values: Vec<u8>, steps: &[MoveStep]) -> Vec<u8> {
    let mut hand = 0;
    for step in steps {
        match step {
            MoveStep::Lift { cell } => {
                assert_eq!(std::mem::replace(&mut hand, std::mem::take(&mut values[*cell])), 0)
            }
            MoveStep::Drop { cell } => {
                (values[*cell], hand) = (values[*cell] + 1, hand.checked_sub(1).unwrap())
            }
            MoveStep::Slide { from, to } => values.swap(*from, *to),
            MoveStep::Capture { cells, .. } => {
                cells.iter().for_each(|&cell| assert_ne!(std::mem::take(&mut values[cell]), 0))
            }
        }
    }
    values
}

fn check<G: BoardView>(game: G, rng: &mut impl Rng) {
    let mut history = History::start(game);
    while let Some(&mv) = history.legal().choose(rng) {
        let position = *history.position();
        let before = values(&history);
        assert_eq!(
            game.parse_position(&G::arranged(&before, game.to_move(&position)).unwrap()),
            Ok(position)
        );
        let cells = game.cells(&position);
        let touched: String =
            game.gesture(&position, mv).iter().map(|&cell| cells[cell].name.as_str()).collect();
        assert_eq!(game.parse_move(&position, &touched), Some(mv));

        history.play(mv);
        let Story { steps, text } = G::last_story(&history).unwrap();
        if !matches!(game.look(), Look::Marks)
            && steps.len() < Story::MAX_SOWING
            && !text.contains("never ends")
        {
            let board = cells.iter().filter(|cell| !cell.name.is_empty()).count();
            assert_eq!(act(before, &steps)[..board], values(&history)[..board], "{text}");
        }
        assert_eq!(G::ending(&history).is_some(), history.outcome().is_some());
    }
}

#[test]
fn the_steps_of_a_move_lead_to_its_position() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for spec in each_game!(|G| G::NAME).into_iter().chain(["hawalees:columns=4,seeds=4,rules=paper"]) {
        (0..100).for_each(|_| with_game!(spec, |game| check(game, &mut rng)).unwrap());
    }
}

fn told<G: BoardView>(game: G, position: Option<&str>, moves: &str) -> String {
    G::last_story(&History::parse(game, position, moves).unwrap()).unwrap().text
}

#[test]
fn captures_and_their_exceptions_are_named() {
    let awale = |position| told(Awale::default(), Some(position), "F");
    assert_eq!(awale("0-0-0-0-0-2-1-2-0-0-0-1-21-21-S"), "South sows 2 seeds from F and captures 5 in b, a.");
    assert!(awale("1-0-0-0-0-2-1-2-0-0-0-0-21-21-S").contains("a grand slam"));
    let hawalees = |moves| told(Hawalees::default(), None, moves);
    assert!(hawalees("L").ends_with("ends in L. Akel: the makool is 4 seeds from j and e."));
    assert!(hawalees("GhCcE").contains("never ends"));
    let facing_nothing = "0-0-0-1-0-0-0-0-1-0-0-0-0-0-0-0-S";
    assert!(
        told(Hawalees::default().with_board(4, 2).unwrap(), Some(facing_nothing), "D").contains("Albayute")
    );
}
