//! Learning by self-play: it repeats itself, survives a kill, goes on, and never sees the truth.

use std::process::Stdio;

use makool_model::Model;
use serde_json::Value;

use crate::{Desk, number};

const RUN: &str = "pipeline --game awale --preset smoke";
const CHECKPOINT: &str = "runs/awale/learning/latest.safetensors";

fn curve(summary: &Value) -> &[Value] {
    summary["value"]["learning_curve"].as_array().unwrap()
}

#[test]
fn neither_threads_nor_a_kill_nor_true_values_change_the_network() {
    let line = format!("{RUN} --rows 200000");
    let whole = Desk::new().json(&format!("{line} --threads 3"));

    let desk = Desk::new();
    let mut run = desk.command(&format!("{line} --threads 1")).stderr(Stdio::null()).spawn().unwrap();
    let milestones =
        || Model::load(&desk.path(CHECKPOINT)).map_or(0, |model| model.card.learning_curve.len());
    while milestones() < 2 {
        assert!(run.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    run.kill().and_then(|()| run.wait()).unwrap();
    let reached = milestones();
    assert!(reached < curve(&whole).len());

    desk.text("tables build --game awale --seeds 6 --out small.table");
    let resumed = desk.notes(&format!("{line} --threads 2 --truth small.table"), "has learned from");
    assert_eq!(resumed["value"]["hash"], whole["value"]["hash"]);
    let graded: Vec<bool> =
        curve(&resumed).iter().map(|milestone| milestone["grades"][0].is_object()).collect();
    assert_eq!(graded, (0..graded.len()).map(|milestone| milestone >= reached).collect::<Vec<_>>());
    assert!(desk.read("runs/awale/reports/value-learning.svg").contains("Errors against perfect play"));

    let agent = "net:model=runs/awale/models/value.safetensors,nodes=600,classifier=none,estimator=none";
    let by_hand = desk.json(&format!("grade --game awale --agent {agent} --truth small.table"));
    assert_eq!(curve(&resumed).last().unwrap()["grades"][0]["error_rate"], by_hand["error_rate"]);
}

#[test]
fn a_network_gets_better_and_goes_on_with_more_rows_or_from_a_file() {
    let desk = Desk::new();
    let first = desk.json(&format!("{RUN} --rows 8192"));
    desk.write("first.safetensors", desk.bytes("runs/awale/models/value.safetensors"));
    assert_eq!(desk.json(&format!("{RUN} --minutes 0"))["value"]["hash"], first["value"]["hash"]);

    let more = desk.json(&format!("{RUN} --rows 400000"));
    assert_eq!(curve(&more)[..curve(&first).len()], *curve(&first));
    assert!((400_000.0..410_000.0).contains(&number(&curve(&more).last().unwrap()["rows"])));
    let agents = "net:model=runs/awale/models/value.safetensors,depth=2 net:model=first.safetensors,depth=2";
    assert!(number(&desk.json(&format!("match --game awale {agents} --games 200"))["elo_low"]) > 100.0);
    // Its data set is one that `train` takes.
    desk.text("train --data runs/awale/data/positions.parquet --hidden 3 --epochs 1 --out m");

    let kept = desk.json(&format!("{RUN} --model first.safetensors --minutes 0 --out other"));
    assert_eq!((&kept["value"]["hash"], &curve(&kept)[0]["rows"]), (&first["value"]["hash"], &0.into()));
    desk.refuses("pipeline --game hawalees --model first.safetensors", 1, "it was made for awale");
    desk.refuses("pipeline --model first.safetensors", 2, "belong to one game");
    desk.refuses(&format!("{RUN} --model first.safetensors --hidden 4"), 2, "cannot be used with");
}
