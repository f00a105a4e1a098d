//! `play`.

use serde_json::Value;

use crate::Desk;

fn played(desk: &Desk, flags: &str, input: &str) -> Value {
    serde_json::from_str(&desk.talk(&format!("play --json --seed 1 {flags}"), input)).unwrap()
}

#[test]
fn every_game_is_played_to_its_end_on_either_side() {
    let square = |number: u8| format!("{}{}", char::from(b'a' + number % 8), number / 8 + 1);
    let slides: Vec<String> =
        (0..64).flat_map(|from| (0..64).map(move |to| square(from) + &square(to))).collect();
    // A person who tries every move that there is, again and again.
    for (game, moves) in [
        ("hawalees", "a;b;c;d;e;f;g;h;i;j;k;l;m;n"),
        ("awale", "A;B;C;D;E;F"),
        ("loa", &slides.join(";")),
        ("tictactoe", "1;2;3;4;5;6;7;8;9"),
    ] {
        for (side, opponent) in [("first", "second"), ("second", "first")] {
            let input = format!("{moves};").repeat(if game == "loa" { 12 } else { 200 });
            let end = played(&Desk::new(), &format!("--game {game} --side {side} --level hard"), &input);
            assert!(end["result"] == opponent || end["result"] == "draw" && game == "tictactoe", "{end}");
        }
    }
}

#[test]
fn a_mistyped_move_gets_the_legal_ones_and_hint_and_undo_work() {
    let said =
        Desk::new().talk("play --game tictactoe --agent alphabeta --moves 1425", "undo;2;7x;hint;rules;é");
    assert!(
        said.contains("you have X against Makool (alphabeta)") && said.contains("Three of yours"),
        "{said}"
    );
    assert!(said.contains("Your move: 2 3 5 6 7 8 9") && said.contains("O takes cell 3."), "{said}");
    assert!(said.contains("\"7x\" is not a legal move. Choose one of 5 6 7 8 9"), "{said}");
    assert!(said.contains("for you:\n  5  win in 3 plies") && said.ends_with("Moves: 1 4 2 3\n"), "{said}");
}

#[test]
fn a_saved_game_goes_on_as_it_was_and_no_other_file_is_harmed() {
    let desk = Desk::new();
    let flags = "--game hawalees:columns=5 --side north --level easy";
    desk.write("taken.ogn", "1. F { mine }");
    let first = played(&desk, flags, "a;b;save;save taken.ogn;save");
    let resume = "play --resume hawalees-1.ogn";
    assert!(desk.talk(resume, "undo;save").contains("you have North against Makool (easy)"));
    let moves = first["moves"].as_str().unwrap();
    let fewer = played(&desk, "--resume hawalees-1.ogn", "")["moves"].clone();
    assert!(moves.len() > 1 && moves[..moves.len() - 4] == fewer, "{moves} {fewer}");

    assert!(desk.talk("play --resume taken.ogn", "save").contains("--resume awale-1.ogn"));
    assert!(desk.read("taken.ogn") == "1. F { mine }" && !desk.path("hawalees-2.ogn").exists());
    desk.write("bad.ogn", "1. F F");
    desk.refuses("play --resume bad.ogn", 1, "move 1... F is not legal");
    desk.refuses("play --game loa --side south", 2, "first, second, Black or White");
}
