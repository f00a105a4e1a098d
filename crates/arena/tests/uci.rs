//! UCI from both ends: Makool as the engine, and as the referee of others.

mod common;

use std::sync::Mutex;

use common::blueprint;
use makool_rules::Awale;

fn converse(commands: &str) -> Vec<String> {
    let said = Mutex::new(Vec::new());
    let lines =
        commands.split(';').map(String::from).inspect(|line| said.lock().unwrap().push(format!("> {line}")));
    makool_arena::uci::serve(blueprint(Awale::default(), "net"), 1, lines, &|line| {
        said.lock().unwrap().push(line.into())
    })
    .unwrap();
    said.into_inner().unwrap()
}

fn starting<'a>(said: &'a [String], word: &str) -> Vec<&'a str> {
    said.iter().map(String::as_str).filter(|line| line.starts_with(word)).collect()
}

#[test]
fn it_answers_in_the_dialect_of_auale() {
    let said = converse(
        "uci;setoption name Hash value 2;setoption name Threads value 2;isready;ucinewgame;position startpos moves FfB;go depth 6",
    );
    assert!(
        ["uciok", "readyok", "option name Hash", "option name Threads", "info depth 6 score cp "]
            .iter()
            .all(|line| !starting(&said, line).is_empty()),
        "{said:?}"
    );
    assert!(starting(&said, "info string").is_empty());
    let words: Vec<&str> = said.last().unwrap().split(' ').collect();
    assert!(
        matches!(words[..], ["bestmove", best, "ponder", reply] if "abcdef".contains(best) && "ABCDEF".contains(reply)),
        "{words:?}"
    );
    assert_eq!(
        converse("position fen 0-0-0-0-1-1-1-3-0-0-0-0-23-19-S moves F;go wtime 100 btime 100")
            .last()
            .unwrap(),
        "bestmove 0000"
    );
}

#[test]
fn an_open_ended_search_answers_only_when_told() {
    // The win is found at once, and must still be kept back.
    for (go, end) in [
        ("go infinite", "stop"),
        ("go ponder movetime 5", "ponderhit"),
        ("go ponder wtime 1000 btime 1000", "stop"),
    ] {
        let said = converse(&format!(
            "position fen 0-0-0-0-1-1-1-3-0-0-0-0-23-19-S;{go}{};{end}",
            ";isready".repeat(2000)
        ));
        let place = |line: &str| said.iter().position(|own| own == line).unwrap();
        assert!(place(&format!("> {end}")) < place("bestmove F"));
    }
    assert_eq!(
        starting(&converse("go infinite;stop;go ponder movetime 5;ponderhit;go infinite;quit"), "bestmove")
            .len(),
        3
    );
}

#[test]
fn a_bad_command_is_named_and_changes_nothing() {
    let bad = "position startpos moves FF;position fen 1-2-S;position;go depth;go fast 3;setoption name Hash value -1;setoption name Colour value red;ponderhit;dance";
    let said = converse(&format!("position startpos moves Ff;{bad};go depth 5"));
    assert_eq!(starting(&said, "info string").len(), bad.split(';').count(), "{said:?}");
    assert_eq!(said.last(), converse("position startpos moves Ff;go depth 5").last());
}

#[cfg(unix)]
mod referee {
    use makool_arena::matches::elo;

    use super::common::games;
    use super::*;

    /// An engine that misbehaves on its first `go` ever, and after that answers an illegal `Z`.
    const MOCK: &str = r#"
        while read -r command rest; do
            case $command in
                uci) echo uciok ;;
                isready) echo readyok ;;
                go) if [ -e "$0.done" ]; then echo bestmove Z; else : > "$0.done"; eval "$1"; fi ;;
            esac
        done"#;

    #[test]
    fn an_illegal_move_a_crash_and_a_hang_each_forfeit_one_game() {
        for (fault, cause) in
            [("echo bestmove G", "illegal move \"G\""), ("exit 3", "crashed"), ("true", "hung")]
        {
            let folder = tempfile::tempdir().unwrap();
            let script = folder.path().join("mock engine.sh");
            std::fs::write(&script, MOCK).unwrap();
            let spec = format!("uci:cmd=sh '{}' '{fault}',ms=1,grace=1500", script.display());
            let rows = common::on_threads(1, || games(Awale::default(), &spec, "random", 4));
            assert!(rows[0].forfeit.contains(cause), "{}", rows[0].forfeit);
            assert!(
                rows[1..].iter().all(|row| row.forfeit.contains("illegal move \"Z\"")),
                "a fresh engine plays each later game"
            );
            assert_eq!(elo::summary(&rows).forfeits, [4, 0]);
        }
    }

    #[test]
    fn an_engine_that_does_not_start_is_an_error_and_no_result() {
        for spec in ["uci:cmd=no-such-engine", "uci:cmd=true"] {
            assert!(
                blueprint(Awale::default(), spec)
                    .agent()
                    .err()
                    .unwrap()
                    .to_string()
                    .contains("cannot be used")
            );
        }
    }
}
