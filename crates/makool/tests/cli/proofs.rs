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
    desk.refuses("proof book draw.proof --out first.proof", 2, "not replaced");
    desk.refuses("proof book first.proof --out notes.txt", 2, "not replaced");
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
fn a_forecast_names_the_winner_and_the_size_of_a_proof() {
    let desk = Desk::new();
    for task in ["--game hawalees --moves LiAb", "--game tictactoe"].map(|task| format!("{task} --threads 1"))
    {
        let forecast = desk.json(&format!("estimate --proof {task}"));
        let built = desk.json(&format!("proof build {task} --out whole.proof"));
        std::fs::remove_file(desk.path("whole.proof")).unwrap();
        let ratio = number(&forecast["positions"]) / number(&built["positions"]);
        assert!(forecast["result"] == built["result"] && (0.33..3.0).contains(&ratio), "{forecast} {built}");
        for key in ["positions", "seconds", "bytes"] {
            let [low, middle, high] =
                ["_low", "", "_high"].map(|end| number(&forecast[format!("{key}{end}")]));
            assert!(0.0 < low && low < middle && middle < high, "{forecast}");
        }
    }
    assert!(desk.text("estimate --proof --game tictactoe --moves 12").starts_with("Likely result: X wins"));
    desk.refuses("estimate --proof --game tictactoe --moves 14253", 1, "over");
    desk.refuses("estimate --proof --game tictactoe --depth 3", 2, "cannot be used with");
}

#[test]
fn a_win_is_not_given_up_for_costing_as_much_as_the_highest_label() {
    let forecast = Desk::new().json("estimate --proof --game hawalees --moves M --threads 1");
    assert_eq!(forecast["result"], "second");
    // The real proof has about two million positions.
    assert!((2e5..2e7).contains(&number(&forecast["positions"])), "{forecast}");
}

#[test]
fn a_build_without_an_estimator_learns_one_and_keeps_it() {
    let desk = Desk::new();
    let line = "proof build --game hawalees:columns=5,seeds=3 --out five.proof";
    assert_eq!(desk.notes(line, "five.proof.safetensors has learned from")["result"], "first");
    let guided = "--agent net:proof_cost=five.proof.safetensors --minutes 0 --out other.proof";
    desk.text(&format!("proof build --game hawalees:columns=5,seeds=3 {guided}"));
    desk.refuses(&format!("proof build {SMALL} {guided}"), 1, "columns=5");

    desk.text(&format!("proof build {SMALL} --out quick.proof"));
    assert!(!desk.path("quick.proof.safetensors").exists(), "a first trial is enough for a small proof");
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

#[test]
fn a_build_says_proved_only_of_what_the_checker_accepts() {
    let desk = Desk::with_files("proofs");
    let claim = desk.bytes("header-only.proof");
    desk.refuses(
        "proof build --game hawalees --out header-only.proof",
        1,
        "proves nothing: it has no move for",
    );
    desk.refuses("search --game hawalees --agent net:proof=header-only.proof", 1, "proves nothing");
    assert!(desk.bytes("header-only.proof") == claim);

    let resumed = "proof build --game tictactoe --expect first --out stale-journal.proof";
    desk.refuses(resumed, 1, "the work in it proves nothing");
    desk.refuses("proof verify stale-journal.proof", 1, "it is not finished");
}

#[test]
fn a_proof_is_verified_for_a_game_only_if_it_proves_its_start_or_the_named_position() {
    let desk = Desk::new();
    desk.text("proof build --game tictactoe --moves 12 --out won.proof");
    for wrong in ["--game tictactoe", "--game tictactoe --moves 13", "--position x.o......"] {
        desk.refuses(
            &format!("proof verify won.proof {wrong}"),
            1,
            "it is about the position xo......., not",
        );
    }
    for right in ["", "--game tictactoe --moves 12", "--position xo......."] {
        assert_eq!(desk.json(&format!("proof verify won.proof {right}"))["result"], "first");
    }
}

#[test]
fn released_proofs_and_books_give_their_moves() {
    let desk = Desk::with_files("formats/1");
    assert_eq!(desk.json(&format!("proof verify hawalees.proof {SMALL}"))["positions"], 1059);
    let main_line = "FeEaGeDhBbEaDeAdEeDhAaHbBcAfEdG";
    for (file, plies) in [("hawalees.proof", main_line.len()), ("hawalees.book", 17)] {
        for ply in (0..plies).step_by(2) {
            let agent = format!("--agent net:depth=1,proof={file}");
            let found = desk.json(&format!("search {SMALL} {agent} --moves '{}'", &main_line[..ply]));
            let moves = found["moves"].as_array().unwrap();
            let in_file = moves.iter().find(|mv| mv["proved"] == "win").unwrap();
            assert!(found["proved"] == true && found["move"] == main_line[ply..=ply], "{file}: {found}");
            assert_eq!(in_file["move"], found["move"]);
        }
    }
}

#[test]
fn a_damaged_proof_or_book_is_refused_when_it_is_opened() {
    let desk = Desk::with_files("formats/1");
    desk.text(&format!("proof build {SMALL} --out new.proof"));
    desk.text("proof book new.proof --kib 1 --out new.book");
    for file in ["new.proof", "new.book", "hawalees.proof", "hawalees.book"] {
        let whole = desk.bytes(file);
        let mut zeroed = whole.clone();
        // A record has 8 bytes on this board, of which the last is its move.
        zeroed.iter_mut().rev().step_by(8).take(40).for_each(|place| *place = 0);
        let other_winner = whole.windows(7).position(|word| word == b"\"first\"").unwrap();
        let reversed = [&whole[..other_winner], b"\"second\"", &whole[other_winner + 7..]].concat();
        for damaged in [&zeroed, &reversed, &whole[..whole.len() - 8], &whole[..60]] {
            desk.write("damaged", damaged);
            desk.refuses(&format!("search {SMALL} --agent net:proof=damaged"), 1, "error: damaged ");
            desk.refuses("proof verify damaged", 1, "error: damaged ");
        }
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_a_build_open_with_its_work() {
    let desk = Desk::new();
    let line = "proof build --game hawalees --moves Li --expect first --out work.proof";
    let has_work = "find . -name work.proof -size +20 | grep -q .";
    let output = desk.shell(&format!(
        "\"$0\" {line} --json & until {has_work}; do sleep 0.02; done; kill -INT $!; wait $!"
    ));
    assert_eq!(output.status.code(), Some(130), "{output:?}");
    let stopped: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(stopped["result"].is_null() && number(&stopped["positions"]) > 500.0);
    assert_eq!(desk.json(&format!("{line} --minutes 0"))["positions"], stopped["positions"]);
}

#[test]
fn the_default_agent_is_net_with_the_book_wherever_it_is_used() {
    let desk = Desk::new();
    let unnamed = desk.json("search --game hawalees")["agent"].clone();
    desk.text("match --game hawalees default random --games 2 --out games.json");
    let games: serde_json::Value = serde_json::from_str(&desk.read("games.json")).unwrap();
    assert!(games["games"][0]["a_full"] == unnamed && unnamed.as_str().unwrap().contains("book=#"));
    let uncovered =
        desk.notes("search --game hawalees:sowing=either --agent default:depth=2", "is alphabeta");
    assert!(uncovered["agent"].as_str().unwrap().starts_with("alphabeta:depth=2"));

    // Outside the book it does the search of `net`, node for node, even where a short proof exists.
    let won = "0-1-0-1-0-1-0-0-0-0-0-1-0-1-0-0-1-0-0-0-1-0-0-0-0-0-0-0-S";
    let go = "go nodes 3000 movetime 3600000";
    let commands = format!("position startpos moves Ab;{go};position fen {won};{go}");
    let [default, net] = ["", "--agent net"].map(|agent| {
        let said = desk.talk(&format!("uci --game hawalees {agent}"), &commands);
        Vec::from_iter(said.lines().map(|line| line.split(" time ").next().unwrap().to_owned()))
    });
    assert!(default == net && default.len() > 10, "{default:?}");
}

#[test]
fn an_analysis_whose_time_is_gone_before_it_begins_is_still_deep() {
    let desk = Desk::new();
    for (game, moves, depth) in [("hawalees", "A b", 10.0), ("awale", "F f B", 10.0), ("loa", "b1-b3", 4.0)] {
        desk.write("game.ogn", format!("1. {moves} *\n"));
        let analysed = desk.json(&format!("analyse game.ogn --game {game} --agent net:ms=0.01"));
        let judged = analysed["games"][0]["moves"].as_array().unwrap();
        assert!(!judged.is_empty() && judged.iter().all(|mv| number(&mv["depth"]) >= depth), "{analysed}");
    }
}
