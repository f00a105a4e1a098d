//! `analyse`.

mod matches;

use serde_json::{Value, json};

use crate::Desk;

const CLUB: &[u8] = b"[X \"<b>Zo\xeb</b>\"]\r\n[O \"=1+1\"]\r\n\r\n{ <script>hi</script> } 1. 5 2 (1... 1 2. 9) 2. 1 9 *\r\n\r\n\
[Variant \"Oware Abapa\"]\r\n\r\n1. F f 2. F { no } a\r\n\r\n\
[Event \"broken\"]\r\n1. F ( f\r\n\r\n\
[Variant \"Lines of Action\"]\r\n1. d1-b3 h5-g4 2. b1-b4 g4xg1 3. b4-e7 a3xc1 4. b3-e6 h3xf1 5. e1-e5 1-0\r\n";

#[test]
fn mistakes_are_marked_and_a_bad_game_stops_no_other() {
    let desk = Desk::new();
    desk.write("club.ogn", CLUB);
    let output = desk.attempt("analyse club.ogn --agent net:nodes=20000 --json");
    let (found, errors): (Value, _) =
        (serde_json::from_slice(&output.stdout).unwrap(), String::from_utf8_lossy(&output.stderr));
    assert!(
        output.status.code() == Some(1) && errors.contains("error: club.ogn, game 2: move 2. F is not legal"),
        "{errors}"
    );
    assert!(errors.contains("error: club.ogn, game 3: a variation is not closed"), "{errors}");

    let games = found["games"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(games.iter().map(|game| game["moves"].as_array().unwrap().len())),
        [4, 2, 0, 9]
    );
    let edge = &games[0]["moves"][1];
    let last_chance = &games[3]["moves"][7];
    assert_eq!(
        [&edge["fault"], &edge["best"], &edge["value"], &edge["best_value"]],
        [&json!("blunder"), &json!("1"), &json!(1.0), &json!(0.0)]
    );
    assert!(last_chance["fault"] == "blunder" && games[0]["moves"][0]["fault"].is_null(), "{last_chance}");

    let record = desk.read("analysis/annotated.ogn").replace('\n', " ");
    for kept in [
        "[X \"<b>Zoë</b>\"]",
        "2 { Makool: blunder, -1.00; 1 gives +0.00 } ( 1... 1 2. 9 ) ( 1... 1 )",
        "2. F { no } 2... a",
        "1. F ( f",
    ] {
        assert!(record.contains(kept), "{kept} in {record}");
    }
    let page = desk.read("analysis/index.html");
    assert!(
        !page.contains("<script>")
            && !page.contains("<b>")
            && page.contains("&lt;b&gt;Zoë")
            && page.contains("&lt;script&gt;hi")
    );
    assert!(page.contains(&desk.read("analysis/game-4.svg")));
    assert!(page.contains("was 1... 2, which cost 1.00: it gives -1.00, and 1 gives +0.00"));
    assert!(desk.read("analysis/game-1.svg").contains("<a href=\"#game-1-ply-2\">"));
    assert!(page.contains("<figure id=\"game-1-ply-2\"><svg") && page.contains("Better, solid: 1 (+0.00)"));
}

#[test]
fn a_worst_move_is_named_and_has_its_board_even_if_it_is_no_fault() {
    let desk = Desk::new();
    desk.write("game.ogn", "1. c1-c3 h2-f2");
    let said = desk.text("analyse game.ogn --agent alphabeta:depth=2");
    assert!(said.contains("none clearly worse than the best"), "{said}");
    let page = desk.read("analysis/index.html");
    for side in ["Black", "White"] {
        assert!(said.contains(&format!("The worst move of {side} was")), "{said}");
        assert!(page.contains(&format!("{side}'s worst move<br>")));
    }
    let linked =
        Vec::from_iter(page.split("<a href=\"#").filter_map(|link| link.split_once("\">See the board")));
    assert_eq!((linked.len(), page.matches("<figure id=\"game-1-ply").count()), (2, 2));
    assert!(linked.iter().all(|(id, _)| page.contains(&format!("<figure id=\"{id}\"><svg"))));
}

#[test]
fn a_second_analysis_replaces_the_first_and_never_its_own_input() {
    let desk = Desk::new();
    desk.write("game.ogn", "1. 5 2 { mine } 2. 8 1");
    assert!(desk.text("analyse game.ogn").contains("blunder"));
    desk.text("analyse analysis/game-1.ogn --out again");
    assert_eq!(desk.read("again/annotated.ogn"), desk.read("analysis/annotated.ogn"));
    desk.refuses("analyse analysis/annotated.ogn", 2, "would be overwritten");
    desk.refuses("analyse game.ogn --agent random", 1, "gives moves no scores");
    desk.refuses("analyse gone.ogn", 1, "cannot read gone.ogn");
}

#[test]
fn saved_matches_are_analysed_in_any_format_and_many_games_get_an_index() {
    let desk = Desk::new();
    let analysed = |file: &str| {
        desk.text(&format!("match --game tictactoe random:name=Ann greedy:name=Bo --games 6 --out {file}"));
        let games = desk.json(&format!("analyse {file} --agent alphabeta:depth=9"))["games"].clone();
        Vec::from_iter(
            games.as_array().unwrap().iter().map(|game| [game["players"].clone(), game["moves"].clone()]),
        )
    };
    let games = analysed("games.ogn");
    assert!(games.len() == 6 && games[1][0] == json!(["Bo", "Ann"]));
    assert!(analysed("games.json") == games && analysed("games.csv") == games);
    let index = desk.read("analysis/index.html");
    assert!(index.contains("<a href=\"game-6.html\">Game 6: Bo against Ann") && !index.contains("<svg"));
    assert!(desk.read("analysis/game-6.html").contains(&desk.read("analysis/game-6.svg")));

    desk.write("one.pgn", "[P1 \"One\"]\n[Variant \"Oware\"]\n\n{ hi } 1. a1e1 f2b2 *");
    desk.text("analyse one.pgn --agent alphabeta:depth=1");
    assert!(
        ["html", "svg", "ogn"].iter().all(|ending| !desk.path(&format!("analysis/game-6.{ending}")).exists())
    );
    let alone = desk.read("analysis/game-1.ogn");
    assert!(alone.contains("[South \"One\"]") && alone.contains("\n1. A { hi"), "{alone}");
}
