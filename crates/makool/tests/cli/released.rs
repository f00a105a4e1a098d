//! Every released flag, agent option and JSON key is still there.

use serde_json::Value;

use crate::Desk;

/// The lists that results no longer have. Each must have its upgrade step in the changelog.
const REPLACED: [&str; 1] = ["generations"];

/// The paragraphs of a list that was made with a release: each has a command, then its items.
fn paragraphs(list: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    list.split("\n\n").filter(|paragraph| !paragraph.starts_with('#')).map(|paragraph| {
        let (command, items) = paragraph.split_once('\n').unwrap();
        (command, items.split_whitespace().collect())
    })
}

#[test]
fn every_command_keeps_its_flags() {
    let desk = Desk::new();
    for (command, flags) in paragraphs(include_str!("../formats/1/flags.txt")) {
        let help = desk.text(&format!("{command} --help"));
        let offered: Vec<&str> = help.lines().filter_map(|line| line.split_whitespace().next()).collect();
        for flag in flags {
            assert!(offered.contains(&flag), "{command} has lost {flag}");
        }
    }
    desk.text("analyze --help");
    desk.with_table().text(
        "train --data table.csv --columns a --method sgd --lr 0.1 --activation tansig --epochs 1 --out m",
    );
}

#[test]
fn every_agent_keeps_its_options() {
    let desk = Desk::new();
    for agent in [
        "greedy:cost=h,ties=net,model=shipped",
        "minimax:depth=1,eval=quad,blunder=0.1,tables=none",
        "expectimax:level=initiation,slip=0.2,model=shipped",
        "alphabeta:nodes=50,eval=central,reductions=off,hash=1,threads=2,classifier=shipped,order_from=3",
        "net:ms=1,model=shipped,classifier=shipped,estimator=shipped",
        "net:depth=2,classifier=none,estimator=none",
        "hybrid:depth=1,model=shipped,classifier=shipped",
        "mcts:nodes=5",
    ] {
        assert!(desk.json(&format!("search --game loa --agent {agent}"))["move"].is_string());
    }
}

/// The value at a path such as `moves[].score`, where `[]` is a list's first item.
fn at<'a>(value: &'a Value, path: &str) -> Option<&'a Value> {
    value.pointer(&format!("/{}", path.replace("[]", ".0").replace('.', "/")))
}

#[test]
fn every_result_keeps_its_keys_and_their_types() {
    let desk = Desk::new().with_table();
    desk.write("games.ogn", include_bytes!("../formats/1/games.ogn"));
    for (command, keys) in paragraphs(include_str!("../formats/1/keys.txt")) {
        let result = desk.json(command);
        for (path, released) in keys.iter().map(|key| key.rsplit_once(':').unwrap()) {
            if let Some(list) = REPLACED.iter().find(|list| path.starts_with(&format!("{list}[]"))) {
                assert!(include_str!("../../../../CHANGELOG.md").contains(&format!("`{list}`")));
                continue;
            }
            let is_kept = match at(&result, path) {
                None => false,
                Some(Value::Null) => true,
                Some(Value::Number(number)) if released == "integer" => !number.is_f64(),
                Some(Value::Number(_)) => ["number", "any"].contains(&released),
                Some(Value::String(_)) => ["text", "any"].contains(&released),
                Some(Value::Bool(_)) => ["switch", "any"].contains(&released),
                Some(_) => released == "any",
            };
            assert!(is_kept, "{command} has lost the {released} {path}");
        }
    }
}
