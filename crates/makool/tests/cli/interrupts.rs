//! Ctrl-C keeps what is finished.

use serde_json::Value;

use crate::{Desk, number};

/// The result of a command that gets Ctrl-C as soon as the shell's test `ready` holds.
fn interrupted(desk: &Desk, line: &str, ready: &str) -> Value {
    let output = desk
        .shell(&format!("\"$0\" {line} --json & until {ready}; do sleep 0.02; done; kill -INT $!; wait $!"));
    assert_eq!(output.status.code(), Some(130), "{output:?}");
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(result["interrupted"], true);
    result
}

#[test]
fn generate_keeps_its_rows_and_an_older_file() {
    let desk = Desk::new();
    let endless = "generate --game awale --agent random --rows 900000000 --out rows.csv";
    let has_rows = "find . -size +0 -name '*.part' | grep -q .";
    let first = interrupted(&desk, endless, has_rows);
    let second = interrupted(&desk, endless, has_rows);
    for (result, file) in [(first, "rows.csv"), (second, "partial-rows.csv")] {
        assert!(result["out"] == file && result["rows"] == desk.read(file).lines().count() - 1);
    }
}

#[test]
fn matches_keep_their_finished_pairs() {
    for (command, others) in [("match", "random"), ("tournament", "random greedy")] {
        let desk = Desk::new();
        // The engine's log tells when some games are over.
        desk.write(
            "engine",
            format!("tee -a log | {} uci --game loa --agent random", env!("CARGO_BIN_EXE_makool")),
        );
        let line = format!(
            "{command} --game loa 'uci:cmd=sh engine' {others} --games 20000 --threads 1 --out games.json"
        );
        let result = interrupted(&desk, &line, "[ \"$(cat log | grep -c ucinewgame)\" -gt 6 ]");
        let score = if command == "match" { &result } else { &result["matches"][0] };
        let saved = &desk.json("report --matches games.json --out plots")["matches"][0];
        assert!((4.0..20_000.0).contains(&number(&score["games"])) && saved["score"] == score["score"]);
    }
}
