//! `proof`, and play by the shipped book.

use serde_json::json;

use crate::{Desk, number};

const SMALL: &str = "--game hawalees:columns=4";

#[test]
fn a_proof_is_built_checked_and_kept() {
    let desk = Desk::new();
    for (game, result) in [("--game tictactoe", "draw"), (SMALL, "first")] {
        let built = desk.json(&format!("proof build {game} --out {result}.proof"));
        let checked = desk.json(&format!("proof verify {result}.proof"));
        assert_eq!((&built["result"], &checked["result"]), (&json!(result), &json!(result)));
        assert!(built["positions"] == checked["positions"] && number(&built["positions"]) > 100.0);
    }
    let proof = desk.bytes("first.proof");
    desk.write("notes.txt", "my notes");
    assert_eq!(desk.json(&format!("proof build {SMALL} --out first.proof"))["result"], "first");
    desk.refuses(&format!("proof build {SMALL} --moves A --out first.proof"), 1, "left as it is");
    desk.refuses(&format!("proof build {SMALL} --out notes.txt"), 1, "not made by `makool proof build`");
    desk.refuses("proof book first.proof --out first.proof", 2, "would overwrite");
    assert!(desk.bytes("first.proof") == proof && desk.read("notes.txt") == "my notes");

    desk.text("proof book first.proof --kib 1 --out top.book");
    desk.refuses("proof verify top.book", 1, "only the top of a proof");
    desk.refuses("proof book draw.proof --out draw.book", 1, "only a win has a top");
    desk.refuses("search --game hawalees --agent net:proof=top.book", 1, "it is about hawalees:columns=4");
    desk.refuses("search --game awale --agent net:proof=shipped", 1, "no shipped proof covers awale");
    desk.refuses("search --game hawalees --agent mcts:proof=shipped", 2, "has no use for one");
}

#[test]
fn a_killed_build_goes_on_from_its_work() {
    let desk = Desk::new();
    let line = "proof build --game hawalees --moves Li --expect first --out work.proof";
    let mut child = desk.command(line).spawn().unwrap();
    while desk.path("work.proof").metadata().map_or(true, |file| file.len() < 20_000) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    desk.refuses(line, 1, "is being built by another process");
    let _ = (child.kill(), child.wait());

    desk.refuses("proof verify work.proof", 1, "it is not finished");
    let open = desk.json(&format!("{line} --memory 0.001"));
    assert!(open["result"].is_null() && number(&open["positions"]) > 1000.0);
}

#[test]
fn the_estimator_is_learned_in_rounds_and_guides_a_proof() {
    let desk = Desk::new();
    let learn = format!("proof learn {SMALL} --rows 20000 --hidden 32,8");
    desk.text(&format!("{learn} --rounds 1"));
    let first_round = "runs/hawalees-columns-4/proofs/rounds/001.safetensors";
    let before = desk.bytes(first_round);
    let learned = desk.json(&format!("{learn} --rounds 3"));
    assert!(desk.bytes(first_round) == before);
    assert!(number(&learned["test"]["r"]) > 0.6 && number(&learned["real_proofs"]["all"]["rows"]) > 20.0);
    assert!(desk.read(learned["report"].as_str().unwrap()).contains("Predicted against true proof sizes"));

    let agent = format!("--agent net:proof_cost={}", learned["model"].as_str().unwrap());
    desk.text(&format!("proof build {SMALL} {agent} --out guided.proof"));
    assert_eq!(desk.json("proof verify guided.proof")["result"], "first");
}

#[test]
fn the_shipped_book_wins_as_south_and_says_what_is_proved() {
    let desk = Desk::new();
    let found = desk.json("search --game hawalees");
    assert_eq!((&found["move"], &found["proved"]), (&json!("L"), &json!(true)));
    let replies = desk.json("search --game hawalees --moves L");
    assert!(replies["moves"].as_array().unwrap().iter().all(|reply| reply["proved"] != "win"));
    assert!(desk.text("search --game hawalees --moves L").contains("a proved loss"));
    assert_eq!(desk.json("search --game hawalees --agent net:depth=4")["proved"], false);

    desk.write("game.ogn", "[Variant \"hawalees\"]\n\n1. L i *\n");
    assert!(
        desk.text("analyse game.ogn --game hawalees").contains("South has a proved win from 1. L to 1... i")
    );

    let played = desk.json("match --game hawalees net:depth=1,proof=shipped net:depth=8,blunder=0.1 --games 20 --opening-plies 0 --out games.json");
    let games: serde_json::Value = serde_json::from_str(&desk.read("games.json")).unwrap();
    let as_south: Vec<_> =
        games["games"].as_array().unwrap().iter().filter(|game| game["first"] == "a").collect();
    assert!(as_south.len() == 10 && as_south.iter().all(|game| game["score"] == 1.0), "{played}");
}
