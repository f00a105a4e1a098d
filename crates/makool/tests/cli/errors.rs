//! Bad input is named, with the right exit status, and harms nothing.

use std::process::Stdio;

use crate::Desk;

#[test]
fn a_wrong_call_exits_with_2() {
    let desk = Desk::new().with_table();
    for (line, cause) in [
        ("show --game chess", "unknown game \"chess\""),
        ("show --game hawalees:columns=9", "from 4 to 8"),
        ("show --game awale --position 4-4-4-4-4-4-4-4-4-4-4-4-0-1-S", "49 seeds"),
        ("show --game awale --moves FF", "move 2, \"F\", is not legal"),
        ("match --game awale net magic", "unknown agent"),
        ("tournament --game awale net net", "named twice"),
        ("generate --game awale --rows 0 --out x.csv", "from 1 to"),
        ("generate --game awale --rows 9 --features wide --out x.csv", "onehot-1, dense-1"),
        ("generate --game awale --rows 9 --shard 3/2 --out x.csv", "K from 1 to N"),
        ("train --data table.csv --out table.csv", "would overwrite"),
        ("train --data table.csv --split 70,30 --out m", "three shares"),
        ("tree --game awale --forced", "for the game tictactoe"),
        ("tree --game loa --draw 8", "more than 600 leaves"),
        ("export --model m --out m.txt", ".onnx, .json, .c, .m or .xlsx"),
    ] {
        desk.refuses(line, 2, cause);
    }
}

#[test]
fn any_other_error_exits_with_1() {
    let desk = Desk::new().with_table();
    for (line, cause) in [
        ("train --data gone.csv --out m", "cannot read gone.csv"),
        ("train --data table.csv --target z --out m", "no column \"z\"; its columns are \"a\""),
        ("predict --model table.csv --data table.csv", "not a usable Makool model"),
        ("search --game hawalees --moves GhCcE", "the game is over (North has won)"),
        ("search --game hawalees:sowing=either --agent net", "no shipped value network covers"),
        ("generate --game awale --rows 9 --out x.txt", ".parquet or .csv"),
        ("generate --game awale --rows 9 --out table.csv/x.csv", "cannot write"),
        ("generate --game awale --rows 9 --kind moves --agent random --out x.csv", "net or alphabeta"),
        ("tables build --game hawalees --seeds 16 --out t", "of memory to build"),
        ("tables build --game loa --seeds 2 --out t", "loa has no endgame tables"),
        ("search --game awale --agent alphabeta:eval=quad", "awale has no evaluation \"quad\""),
        ("tables verify table.csv", "not made by"),
        ("report --matches table.csv --out plots", "cannot read the games"),
    ] {
        desk.refuses(line, 1, cause);
    }
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn where_no_shipped_model_covers_the_rules_the_default_is_alphabeta() {
    let output = Desk::new().attempt("search --game hawalees:sowing=either");
    assert!(
        output.status.success()
            && String::from_utf8(output.stderr).unwrap().contains("so the agent is alphabeta")
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    desk.write("input", "uci\ngo depth 2\nhelp\n");
    for line in [
        "show --game awale",
        "play",
        "uci --game loa",
        "serve --port 0",
        "features --game loa",
        "completions bash",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        let input = std::fs::File::open(desk.path("input")).unwrap();
        drop(reader);
        let output = desk.command(line).stdin(input).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
}
