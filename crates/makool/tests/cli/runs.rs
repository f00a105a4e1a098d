//! A run's folder: its lock, and its files, which are replaced together.

mod learning;
mod standing;

use std::process::Stdio;

use crate::Desk;

#[test]
fn a_second_run_is_locked_out_and_a_killed_one_changes_nothing() {
    let desk = Desk::new();
    let line = "pipeline --game hawalees --preset smoke";
    desk.text(line);
    let files = [
        "models/value.safetensors",
        "models/classifier.safetensors",
        "data/positions.parquet",
        "reports/index.html",
    ];
    let contents = || files.map(|file| desk.bytes(&format!("runs/hawalees/{file}")));
    let before = contents();
    assert!(!desk.read("runs/hawalees/matches/net-alphabeta.json").contains("staging"));

    let entries =
        || std::fs::read_dir(desk.path("runs/hawalees")).unwrap().map(|entry| entry.unwrap().path());
    let clean = entries().count();
    let endless = format!("{line} --seed 2 --minutes 60 --threads 1");
    let mut rerun = desk.command(&endless).stderr(Stdio::null()).spawn().unwrap();
    while entries().count() == clean {
        assert!(rerun.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    desk.refuses(line, 1, "another run is at work in");
    rerun.kill().and_then(|()| rerun.wait()).unwrap();
    assert!(contents() == before);

    desk.text(&format!("{line} --seed 2"));
    assert!(contents().iter().zip(&before).all(|(now, before)| now != before) && entries().count() == clean);
}
