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
    for (fault, cause) in [
        ("echo bestmove G", "illegal move \"G\""),
        ("echo out of seeds >&2; exit 3", "crashed before its bestmove; its stderr ends: out of seeds"),
        ("true", "hung"),
    ] {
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

#[test]
fn an_outside_engine_is_told_both_clocks_and_loses_on_time() {
    let desk = Desk::new();
    desk.write("mock.sh", MOCK.replace("[ -e failed ]", "false"));
    let engine = r#"uci:cmd=sh mock.sh 'echo $rest >> asked; sleep 0.2; echo bestmove A',clock=100+7"#;
    let played = desk.json(
        &format!(
            "match --game awale \"{engine}\" random:clock=60000 --games 2 --opening-plies 0 --threads 1"
        )
        .replace('$', "\\$"),
    );
    assert_eq!((&played["time_losses"][0], &played["losses"]), (&json!(2), &json!(2)));
    assert!(desk.read("asked").starts_with("wtime 100 btime 60000 winc 7 binc 0\nwtime 599"));
}

#[test]
fn a_match_in_which_an_agent_never_moves_prints_no_nan() {
    let text = Desk::new().text("match --game loa greedy:clock=0.01 random --games 2");
    assert!(
        text.contains("0 wins, 0 draws, 2 losses") && !text.contains("NaN") && !text.contains("inf"),
        "{text}"
    );
}

#[test]
fn an_engine_that_never_answers_under_a_clock_loses_on_time() {
    let desk = Desk::new();
    desk.write("mock.sh", MOCK.replace("[ -e failed ]", "false"));
    let played =
        desk.json("match --game awale 'uci:cmd=sh mock.sh true,clock=30,grace=1000' random --games 2");
    assert_eq!(played["time_losses"], json!([2, 0]));
}
