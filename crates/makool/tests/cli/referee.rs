//! Outside engines that misbehave.

use serde_json::{Value, json};

use crate::Desk;

/// Runs its first argument at its first `go`. Started again after that, it is the sound engine
/// that its second argument names.
const MOCK: &str = r#"
    [ -e failed ] && exec "$2" uci --game awale --agent alphabeta
    while read -r command rest; do
        case $command in
            uci) echo uciok ;;
            isready) echo readyok ;;
            go) : > failed; eval "$1" ;;
        esac
    done"#;

#[test]
fn an_illegal_move_a_crash_and_a_hang_each_forfeit_one_game() {
    for (fault, cause) in [("echo bestmove G", "illegal move \"G\""), ("exit 3", "crashed"), ("true", "hung")]
    {
        let desk = Desk::new();
        desk.write("mock engine.sh", MOCK);
        let engine = format!(
            "uci:cmd=sh 'mock engine.sh' '{fault}' '{}',depth=6,ms=1000,grace=2000",
            env!("CARGO_BIN_EXE_makool")
        );
        let played = desk
            .json(&format!("match --game awale \"{engine}\" random --games 4 --threads 1 --out games.json"));
        assert_eq!(
            (&played["forfeits"], &played["wins"], &played["losses"]),
            (&json!([1, 0]), &json!(3), &json!(1))
        );
        let saved: Value = serde_json::from_str(&desk.read("games.json")).unwrap();
        assert!(saved["games"][0]["forfeit"].as_str().unwrap().contains(cause), "{saved}");
    }
}

#[test]
fn an_engine_that_does_not_start_is_an_error_and_no_result() {
    for command in ["no-such-engine", "true"] {
        Desk::new().refuses(&format!("match --game awale uci:cmd={command} random"), 1, "cannot be used");
    }
}
