//! Makool as a UCI engine.

use std::sync::Mutex;

use makool_players::AgentFactory;
use makool_rules::Awale;

fn converse(commands: &str) -> Vec<String> {
    let said = Mutex::new(Vec::new());
    let lines =
        commands.split(';').map(String::from).inspect(|line| said.lock().unwrap().push(format!("> {line}")));
    makool_players::uci::serve(
        AgentFactory::new(Awale::default(), &"net".parse().unwrap()).unwrap(),
        1,
        lines,
        &|line| said.lock().unwrap().push(line.into()),
    )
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
