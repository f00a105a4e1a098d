//! The rules are right, and every command copes with a side that moves several times in a row.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::tempdir;

/// South's best turn starts with `E`, after which it moves again.
const CHAIN: &str = "0-0-0-1-2-1-0-1-0-0-0-1-20-22-S";

/// The stdout of a command that must succeed, given these lines on stdin.
fn talk(folder: &Path, line: &str, input: &str) -> String {
    fs::write(folder.join("stdin"), input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_kalah"));
    command.args(line.split(' ')).current_dir(folder);
    let output = command.stdin(File::open(folder.join("stdin")).unwrap()).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json(folder: &Path, line: &str) -> Value {
    serde_json::from_str(&talk(folder, &format!("{line} --json"), "")).unwrap()
}

/// South's result under perfect play, from nothing but what `show` says of each position.
fn solve(folder: &Path, position: &str, moves: &str) -> i64 {
    let shown = json(folder, &format!("show --game kalah --position {position} --moves={moves}"));
    if let Some(result) = shown["result"].as_str() {
        return i64::from(result == "first") - i64::from(result == "second");
    }
    let sign = if shown["position"].as_str().unwrap().ends_with('S') { 1 } else { -1 };
    let legal = shown["legal"].as_array().unwrap().iter();
    let results = legal.map(|mv| sign * solve(folder, position, &format!("{moves}{}", mv.as_str().unwrap())));
    sign * results.max().unwrap()
}

#[test]
fn perft_agrees_with_openspiel() {
    let folder = tempdir().unwrap();
    for (depth, nodes) in (1..).zip([6, 35, 185, 942, 4690, 23_233, 114_430, 563_055]) {
        assert_eq!(json(folder.path(), &format!("perft --game kalah --depth {depth}"))["nodes"], nodes);
    }
}

#[test]
fn searches_and_proofs_agree_with_the_whole_tree() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let mut seen = Vec::new();
    for position in [
        CHAIN,
        "0-0-0-0-2-1-0-0-0-0-2-1-21-21-S",
        "0-0-0-1-0-1-0-0-0-1-2-1-21-21-S",
        "0-0-1-0-0-1-0-0-0-0-2-1-22-21-N",
        "0-0-0-0-1-0-0-0-0-3-2-1-23-18-N",
        "0-0-0-0-2-1-0-0-0-0-0-1-21-23-S",
    ] {
        let result = solve(folder, position, "");
        seen.push(result);
        let sign = if position.ends_with('S') { 1 } else { -1 };
        for agent in
            ["minimax:depth=20", "alphabeta:depth=20,reductions=off", "alphabeta:depth=30", "mcts:nodes=3000"]
        {
            let found = json(folder, &format!("search --game kalah --position {position} --agent {agent}"));
            assert_eq!(
                solve(folder, position, found["move"].as_str().unwrap()),
                result,
                "{agent} in {position}"
            );
            if !agent.starts_with("mcts") {
                assert_eq!(sign * found["score"].as_i64().unwrap().signum(), result, "{agent} in {position}");
            }
        }
        json(folder, &format!("proof build --game kalah --position {position} --out {position}.proof"));
        let proved = json(folder, &format!("proof verify {position}.proof"));
        assert_eq!(proved["result"], ["second", "draw", "first"][(result + 1) as usize], "{position}");
    }
    assert!([-1, 0, 1].iter().all(|result| seen.contains(result)), "{seen:?}");
}

#[test]
fn a_table_agrees_with_searches_to_the_end() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    json(folder, "tables build --game kalah --seeds 6 --out kalah.table");
    json(folder, "tables verify kalah.table");
    // South stores three seeds by F, E and F, and North keeps its own.
    let probed = json(folder, "tables probe kalah.table --position 0-0-0-0-2-1-0-0-0-0-0-1-21-23-S");
    assert_eq!((&probed["lower"], &probed["upper"], &probed["move"]), (&3.into(), &3.into(), &"F".into()));
    let errors = |agent: &str| {
        let graded =
            json(folder, &format!("grade --game kalah --agent {agent} --truth kalah.table --positions 300"));
        graded["sets"][0]["errors"].as_u64().unwrap()
    };
    assert_eq!(
        [errors("alphabeta:depth=60,reductions=off"), errors("alphabeta:depth=2,tables=kalah.table")],
        [0, 0]
    );
    assert!(errors("alphabeta:depth=2") > 10);
}

#[test]
fn a_player_by_proof_or_by_book_never_lets_go_of_a_win() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let position = "1-2-0-3-2-1-2-0-1-3-2-1-19-11-S";
    assert_eq!(
        json(folder, &format!("proof build --game kalah --position {position} --out won.proof"))["result"],
        "first"
    );
    let book = json(folder, "proof book won.proof --kib 1 --out won.book");
    let line = book["main_line"].as_str().unwrap().replace(' ', "");
    for (ply, _) in line.char_indices().filter(|(_, mv)| mv.is_uppercase()) {
        for file in ["won.proof", "won.book"] {
            let moment = format!("--position {position} --moves={}", &line[..ply]);
            let found =
                json(folder, &format!("search --game kalah {moment} --agent alphabeta:depth=1,proof={file}"));
            assert!(
                found["proved"] == true || file == "won.book" && found["move"].is_string(),
                "{file} {moment}"
            );
        }
    }
}

#[test]
fn a_turn_has_one_number_in_records_and_the_opponent_finishes_its_own() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let said = talk(folder, "play --game kalah --agent alphabeta:depth=2 --moves CFb", "save first.ogn\n");
    assert!(said.contains("North plays") && said.contains("Your move: A"), "{said}");
    let said = talk(folder, "play --game kalah --agent alphabeta:depth=4", "C\nF\n");
    assert!(
        said.contains("South plays C and stores 1. South moves again.")
            && said.contains("North moves again."),
        "{said}"
    );
    assert!(said.contains("North plays a.\n") && said.ends_with("Moves: C F b a\n"), "{said}");

    fs::write(folder.join("game.ogn"), "[Variant \"kalah\"]\n1. C {again} F b a 2. E c").unwrap();
    let analysed = json(folder, "analyse game.ogn --agent alphabeta:depth=3 --out marked");
    let numbers = |analysed: &Value| -> Vec<String> {
        let moves = analysed["games"][0]["moves"].as_array().unwrap();
        moves
            .iter()
            .map(|mv| format!("{} {}", mv["number"].as_str().unwrap(), mv["side"].as_str().unwrap()))
            .collect()
    };
    let expected = ["1. South", "1. South", "1... North", "1... North", "2. South", "2... North"];
    assert_eq!(numbers(&analysed), expected);
    assert_eq!(numbers(&json(folder, "analyse marked/annotated.ogn --agent alphabeta:depth=3")), expected);
}

#[test]
fn matches_and_engines_go_by_whose_turn_it_is() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let said = talk(folder, "uci --game kalah", &format!("position fen {CHAIN}\ngo depth 9\n"));
    assert!(said.ends_with("bestmove E\n"), "{said}");

    let mut command = Command::new(env!("CARGO_BIN_EXE_kalah"));
    let engine = format!("uci:cmd={} uci --game kalah,depth=6", env!("CARGO_BIN_EXE_kalah"));
    command.args(["match", "--game", "kalah", &engine, "random", "--games", "10", "--out", "games.json"]);
    assert!(command.current_dir(folder).output().unwrap().status.success());
    let saved: Value = serde_json::from_slice(&fs::read(folder.join("games.json")).unwrap()).unwrap();
    assert!(saved["matches"][0]["wins"].as_u64() >= Some(9) && saved["matches"][0]["forfeits"][0] == 0);
    for game in saved["games"].as_array().unwrap() {
        let is_own = |mv: &&str| (mv.to_uppercase() == *mv) == (game["first"] == "a");
        assert_eq!(game["a_plies"], game["moves"].as_str().unwrap().split(' ').filter(is_own).count());
    }
}

#[test]
fn it_is_learned_from_the_rules_alone() {
    let folder = tempdir().unwrap();
    let run = |line: &str| json(folder.path(), line);
    let summary = run("pipeline --game kalah --preset smoke --rows 400000");
    assert!(summary["classifier"]["test"]["auc"].as_f64().unwrap() > 0.6);
    let agent = "net:model=runs/kalah/models/value.safetensors,depth=4";
    let played = run(&format!("match --game kalah {agent} alphabeta:depth=4 --games 200"));
    assert!(played["elo_low"].as_f64().unwrap() > 0.0, "{played}");
    run(&format!("generate --game kalah --kind proofs --rows 300 --agent {agent} --out proofs.csv"));
}
