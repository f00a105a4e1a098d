//! No command overwrites what is not its own, and none starts work that it cannot keep.

mod kinds;

use crate::Desk;

const MATCH: &str = "match --game awale random greedy --games 4";
/// Its pairs have several results, so that its report has a figure.
const VARIED_MATCH: &str = "match --game awale random random --games 20";

#[test]
fn no_command_overwrites_its_input() {
    let desk = Desk::new().with_table();
    desk.text(&format!("{VARIED_MATCH} --out rp/matches.csv"));
    desk.write("openings.csv", "A\nB\n");
    desk.text("train --data table.csv --epochs 1 --out m.safetensors");
    for (line, file) in [
        ("report --matches rp/matches.csv --out rp", "rp/matches.csv"),
        (&format!("{MATCH} --openings openings.csv --out ./openings.csv"), "openings.csv"),
        ("predict --model m.safetensors --data table.csv --out table.csv", "table.csv"),
        ("export --model m.safetensors --out m.safetensors", "m.safetensors"),
    ] {
        let before = desk.bytes(file);
        desk.refuses(line, 2, "reads");
        assert_eq!(desk.bytes(file), before);
    }
    assert_eq!(std::fs::read_dir(desk.path("rp")).unwrap().count(), 1);
}

#[test]
fn a_report_replaces_its_own_files_as_a_whole_and_no_others() {
    let desk = Desk::new().with_table();
    desk.text("train --data table.csv --epochs 1 --out m");
    desk.text(&format!("{VARIED_MATCH} --out games.json"));
    desk.text("report --model m --out rp");
    desk.write("rp/m-errors.csv", "mine");
    desk.write("rp/matches.csv", "mine");
    desk.text("report --matches games.json --out rp");
    assert!(!desk.path("rp/m-performance.svg").exists() && desk.path("rp/matches-2.svg").exists());
    assert!(!desk.path("rp/m-performance.csv").exists());
    assert_eq!(["rp/matches.csv", "rp/m-errors.csv"].map(|file| desk.read(file)), ["mine"; 2]);

    desk.write("two.ogn", "1. F f *\n\n1. A a *");
    desk.write("one.ogn", "1. F f *");
    for line in ["analyse one.ogn", "tree --game awale", "estimate --game awale --trials 999999"] {
        desk.refuses(&format!("{line} --out rp"), 2, "the page of the command `report`; give another --out");
    }
    desk.write("index.html", "<title>Analysis of sales</title>");
    desk.refuses("analyse one.ogn --out .", 2, "not from this command");

    desk.text("analyse two.ogn --agent alphabeta:depth=1");
    desk.text("analyse one.ogn --agent alphabeta:depth=1");
    assert!(desk.path("analysis/game-1.ogn").exists() && !desk.path("analysis/game-2.ogn").exists());
    desk.refuses("analyse analysis/game-1.ogn", 2, "reads");
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let desk = Desk::new().with_table();
    for line in [
        "match --game awale net:ms=9999 net:ms=9999",
        "generate --game awale --rows 999999999",
        "estimate --game awale --trials 999999",
        "tree --game loa --depth 30 --max-nodes 999999999999",
        "pipeline --preset strong",
        "predict --model absent --data table.csv",
    ] {
        desk.refuses(&format!("{line} --out table.csv/x.csv"), 1, "cannot write");
    }
}

#[test]
fn a_size_that_cannot_fit_is_refused_with_a_way_out_that_the_command_has() {
    let desk = Desk::new().with_table();
    desk.refuses("pipeline --hidden 900000,900000", 1, "is free; use smaller --hidden layers\n");
    desk.refuses("train --data table.csv --hidden 900000,900000 --out m", 1, "layers, or --method adam");
    desk.refuses("match --game tictactoe random greedy --games 9000", 1, "and there are 1372;");
    desk.refuses("match --game loa random greedy --opening-plies 1", 1, "and there are 36;");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_checks_respect_the_limit_of_the_shell() {
    let desk = Desk::new().with_table();
    for (line, way_out) in [
        ("train --data table.csv --hidden 1000,1000 --curvature exact --out m", "smaller --hidden"),
        ("pipeline --game tictactoe --rows 90000000", "fewer --rows"),
        ("search --game awale --agent net:hash=4096", "smaller hash"),
    ] {
        let output = desk.shell(&format!("ulimit -v 2000000; exec \"$0\" {line} --threads 1"));
        assert!(
            output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(way_out),
            "{output:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_a_stream_is_never_replaced() {
    let desk = Desk::new().with_table();
    desk.text(&format!("{MATCH} --out real.csv").replace("--games 4", "--games 2"));
    std::os::unix::fs::symlink("real.csv", desk.path("link.csv")).unwrap();
    desk.text(&format!("{MATCH} --out link.csv"));
    assert!(desk.path("link.csv").is_symlink() && desk.read("real.csv").lines().count() == 5);

    // A link of the test's own stands in for /dev/stdout, which leads to the same place.
    std::os::unix::fs::symlink("/dev/fd/1", desk.path("stdout")).unwrap();
    let output = desk.shell("\"$0\" train --data table.csv --out stdout > log");
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("not a plain file")
            && desk.path("stdout").is_symlink()
    );
}

#[cfg(unix)]
#[test]
fn a_failed_save_still_prints_the_score() {
    let output =
        Desk::new().shell(&format!("ulimit -f 1; trap '' XFSZ; exec \"$0\" {MATCH} --out games.json"));
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stdout).contains("Pairs with 0 to 2 points")
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write games.json"));
}
