//! The rules are right, and every command knows the game.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::tempdir;

/// The stdout of a command that must succeed, given these lines on stdin.
fn talk(folder: &Path, line: &str, input: &str) -> String {
    fs::write(folder.join("stdin"), input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_connect-four"));
    command.args(line.split(' ')).current_dir(folder).stdin(File::open(folder.join("stdin")).unwrap());
    let output = command.output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json(folder: &Path, line: &str) -> Value {
    serde_json::from_str(&talk(folder, &format!("{line} --json"), "")).unwrap()
}

#[test]
fn perft_agrees() {
    let folder = tempdir().unwrap();
    for (depth, nodes) in (1..).zip([7, 49, 343, 2401, 16807, 117_649, 823_536, 5_673_234]) {
        assert_eq!(
            json(folder.path(), &format!("perft --game connect-four --depth {depth}"))["nodes"],
            nodes
        );
    }
}

#[test]
fn the_smoke_run_leaves_models_that_play_and_predict() {
    let folder = tempdir().unwrap();
    let run = |line: &str| json(folder.path(), line);
    let summary = run("pipeline --game connect-four --preset smoke");
    assert!(summary["value"]["test"]["r"].as_f64().unwrap() > 0.3, "{}", summary["value"]["test"]);
    assert!(summary["classifier"]["test"]["auc"].as_f64().unwrap() > 0.6);
    assert!(summary["resources"]["test"]["r"].as_f64().unwrap() > 0.8);

    let model = "runs/connect-four/models/value.safetensors";
    let played = run(&format!("match --game connect-four net:model={model},depth=4 random --games 20"));
    assert!(played["score"].as_f64().unwrap() >= 0.9);
    fs::write(folder.path().join("positions.csv"), "position\n///x///\n//o/xx///\n").unwrap();
    assert_eq!(run(&format!("predict --model {model} --data positions.csv"))["rows"], 2);
}

/// The walk-through in docs/guides/extending.md, which ends in a match and its report.
#[test]
fn the_stages_run_by_hand() {
    let folder = tempdir().unwrap();
    let lines = include_str!("../../../docs/guides/extending.md")
        .lines()
        .filter_map(|line| line.strip_prefix("connect-four "));
    let results: Vec<Value> = lines.map(|line| json(folder.path(), line)).collect();
    let report = results.last().unwrap();
    assert!(report["matches"][0]["elo_low"].as_f64().unwrap() > 0.0, "{}", report["matches"]);
    assert!(report["classifier"]["test"]["auc"].as_f64().unwrap() > 0.6);
}

#[test]
fn wins_in_one_and_forced_replies_cost_no_depth() {
    let folder = tempdir().unwrap();
    let found = |moves: &str, options: &str| {
        let line = format!("search --game connect-four --moves {moves} --agent alphabeta:depth=1{options}");
        let found = json(folder.path(), &line);
        (found["move"].as_str().unwrap().to_owned(), found["score"].as_i64().unwrap())
    };
    // An open three wins in three plies, and only column 4 stops the three above it.
    assert_eq!(found("4433", ""), ("2".into(), 29_997));
    assert_eq!(found("41414", "").0, "4");
    assert_eq!(found("4433", ",param.threats=0").1, 0);
    assert_eq!(found("4433", ",reductions=off").1, 0);
}

#[test]
fn the_inputs_are_the_squares_and_the_runs_of_one_side() {
    let folder = tempdir().unwrap();
    let columns = json(folder.path(), "features --game connect-four --moves 112")["columns"].clone();
    let on = |prefix: &str| -> Vec<String> {
        let named = columns.as_object().unwrap().iter().filter(|(name, _)| name.starts_with(prefix));
        named.filter(|(_, cells)| cells[0] != 0).map(|(name, cells)| format!("{name}={}", cells[0])).collect()
    };
    assert_eq!(columns.as_object().unwrap().len(), 1 + 1 + 42 + 69);
    assert_eq!(on("s"), ["side=1", "square_29=2", "square_36=1", "square_37=1"]);
    // Across, down, and along the two diagonals. The run down the corner has both sides' discs, and so is off.
    let runs =
        ["run_17=23", "run_21=12", "run_22=8", "run_32=16", "run_40=1", "run_62=16", "run_66=1", "run_67=1"];
    assert_eq!(on("run"), runs);
}

#[test]
fn a_double_threat_is_proved_to_win() {
    let folder = tempdir().unwrap();
    json(folder.path(), "proof build --game connect-four --moves 4433 --out won.proof");
    let checked = json(folder.path(), "proof verify won.proof");
    // One move makes the open three, and each of the seven replies then has its answer.
    assert_eq!((checked["result"].as_str(), checked["positions"].as_u64()), (Some("first"), Some(8)));
}

#[test]
fn it_is_played_by_people_and_engines() {
    let folder = tempdir().unwrap();
    let said =
        talk(folder.path(), "uci --game connect-four", "position startpos moves 4 1 4 1 4\ngo depth 4\n");
    assert!(said.contains("bestmove 4"), "{said}");
    let said =
        talk(folder.path(), "play --game connect-four --level hard --moves 414141", "4\nsave won.ogn\n");
    assert!(said.contains("X has won") && said.contains("O . . X . . ."), "{said}");
    let analysed = json(folder.path(), "analyse won.ogn --agent alphabeta:depth=4");
    assert_eq!(analysed["games"][0]["game"], "connect-four");
    assert_eq!(analysed["games"][0]["moves"][5]["fault"], "blunder");
}
