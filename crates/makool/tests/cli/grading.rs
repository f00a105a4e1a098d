//! `grade`: an agent against true values, and against an endgame table.

use serde_json::{Value, json};

use crate::{Desk, number};

/// Two positions of tic-tac-toe, in each of which one move wins at once.
const TRUTH: &str = "moves,move,value\n\
    1 4 2 5,3,5\n1 4 2 5,6,0\n1 4 2 5,7,-4\n1 4 2 5,8,-4\n1 4 2 5,9,-4\n\
    1 2 3 5 4 6,7,2\n1 2 3 5 4 6,8,0\n1 2 3 5 4 6,9,-1\n";

fn errors(desk: &Desk, agent: &str, file: &str) -> Value {
    let set = &desk.json(&format!("grade --game tictactoe --agent {agent} --truth {file}"))["sets"][0];
    json!([set["positions"], set["errors"]])
}

#[test]
fn an_error_is_a_move_with_a_worse_result_than_the_best() {
    let desk = Desk::new();
    desk.write("truth.csv", TRUTH);
    assert_eq!(errors(&desk, "minimax:depth=9", "truth.csv"), json!([2, 0]));
    // A slower win is no error, and a draw in place of a win is one.
    desk.write("slower.csv", TRUTH.replace(",6,0", ",6,9"));
    assert_eq!(errors(&desk, "minimax:depth=9", "slower.csv"), json!([2, 0]));
    desk.write("other.csv", TRUTH.replace(",6,0", ",6,9").replace(",3,5", ",3,0"));
    assert_eq!(errors(&desk, "minimax:depth=9", "other.csv"), json!([2, 1]));

    let both = desk.json("grade --game tictactoe --agent minimax:depth=9 --truth truth.csv other.csv");
    assert_eq!((&both["sets"][1]["name"], number(&both["error_rate"])), (&json!("other"), 0.25));
}

#[test]
fn rows_may_come_in_any_order_and_as_people_save_them() {
    let desk = Desk::new();
    let (header, rows) = TRUTH.split_once('\n').unwrap();
    let mut rows: Vec<&str> = rows.lines().collect();
    rows.sort_by_key(|row| row.split(',').nth(1));
    let shuffled = format!("{header}\n{}\n", rows.join("\n"));
    let position = |moves: &str| {
        desk.json(&format!("show --game tictactoe --moves '{moves}'"))["position"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let by_position = TRUTH
        .replace("moves", "position")
        .replace("1 4 2 5", &position("1425"))
        .replace("1 2 3 5 4 6", &position("123546"));
    for text in [shuffled, by_position, TRUTH.replace(' ', ""), TRUTH.replace(',', ";").replace('\n', "\r\n")]
    {
        desk.write("truth.csv", &text);
        assert_eq!(errors(&desk, "minimax:depth=9", "truth.csv"), json!([2, 0]), "{text}");
    }
}

#[test]
fn a_file_that_leaves_a_result_in_doubt_is_refused() {
    let desk = Desk::new();
    for (text, cause) in [
        (TRUTH.replace("1 4 2 5,8,-4\n", ""), "has no row for the move 8"),
        (TRUTH.replace("5,7,-4", "5,1,-4"), "is not legal"),
        (TRUTH.replace("5,7,-4", "5,7,"), "it has no value"),
        (format!("{TRUTH}1 4 2 5,3,-1\n"), "gives its move another result"),
        (TRUTH.replace("moves", "line"), "it needs a column \"moves\" or \"position\""),
        (TRUTH.replace("value", "worth"), "has no column \"value\""),
    ] {
        desk.write("truth.csv", text);
        desk.refuses("grade --game tictactoe --truth truth.csv", 1, cause);
    }
    desk.refuses(
        "grade --game tictactoe --truth truth.csv --positions 5",
        2,
        "positions is for endgame tables",
    );
}

#[test]
fn a_table_finds_no_error_in_its_own_moves_and_many_in_random_ones() {
    let desk = Desk::new();
    for (game, seeds) in [("awale", 7), ("hawalees", 4)] {
        desk.text(&format!("tables build --game {game} --seeds {seeds} --out {game}.table"));
        let set = |agent: &str, threads| {
            let line = format!(
                "grade --game {game} --agent {agent} --truth {game}.table --positions 300 --threads {threads}"
            );
            let set = &desk.json(&line)["sets"][0];
            assert_eq!(set["positions"], 300);
            number(&set["errors"])
        };
        assert_eq!(set(&format!("hybrid:tables={game}.table"), 2), 0.0);
        assert!(set("random", 1) > 75.0 && set("random", 1) == set("random", 3));
    }
    desk.refuses("grade --game awale --truth hawalees.table", 1, "hawalees");
}
