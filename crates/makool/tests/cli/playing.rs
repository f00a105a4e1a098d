//! The commands that play, search and count.

mod repeats;
mod unknown_words;

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Desk, number};

#[test]
fn show_and_perft_know_the_rules() {
    let desk = Desk::new();
    let shown = desk.json("show --game hawalees --moves L");
    assert_eq!(
        (&shown["position"], &shown["result"]),
        (&json!("3-3-0-3-3-0-3-3-0-3-3-1-3-0-2-2-2-2-0-2-2-2-2-0-2-2-2-2-N"), &json!(null))
    );
    let ended =
        desk.json("show --game Oware --position 7-5-3-1-2-2-1-0-0-0-0-0-4-23-N --moves aFaAaEaFaBaCaFaDaEaF");
    assert_eq!((&ended["result"], &ended["legal"]), (&json!("draw"), &json!([])));
    assert_eq!(desk.json("perft --game awale --depth 6")["nodes"], 27332);
}

/// A change to the search, the rules or a shipped network changes this count.
#[test]
fn the_bench_visits_the_same_nodes_on_any_processor() {
    let desk = Desk::new();
    assert_eq!(desk.json(BENCH)["nodes"], BENCH_NODES);
    let portable = desk.command(BENCH).env("MAKOOL_PORTABLE", "1").output().unwrap();
    assert!(
        String::from_utf8(portable.stdout).unwrap().ends_with(&format!("\n{BENCH_NODES} nodes in all\n"))
    );
}

const BENCH: &str = "bench --depth 8";
const BENCH_NODES: u64 = 597_603;

#[test]
fn search_explains_its_move_and_finds_a_built_table() {
    let (desk, line) =
        (Desk::new(), "search --game awale --position 1-0-2-0-1-1-1-1-0-1-0-0-20-20-S --agent net:depth=8");
    let found = desk.json(line);
    assert_eq!((&found["move"], &found["table_hits"]), (&found["line"][0], &json!(0)));
    assert!(
        found["moves"]
            .as_array()
            .unwrap()
            .iter()
            .all(|row| row["score"].is_i64() && (0.0..1.0).contains(&number(&row["d"])))
    );
    assert_eq!(found["cost"]["actual"]["nodes"], found["nodes"]);
    assert!(
        (0.1..10.0)
            .contains(&(number(&found["cost"]["predicted"]["nodes"]["value"]) / number(&found["nodes"])))
    );

    assert_eq!(
        desk.json("tables build --game awale --seeds 8 --out runs/awale/tables/endgame.table")["positions"],
        125_970
    );
    let with_table = desk.json(line);
    assert!(
        number(&with_table["table_hits"]) > 0.0 && with_table["agent"].as_str().unwrap().contains("tables=#")
    );
    assert_eq!(desk.json(&format!("{line},tables=none"))["nodes"], found["nodes"]);
}

#[test]
fn tables_are_probed_and_verified() {
    let desk = Desk::new();
    desk.text("tables build --game awale --seeds 3 --out a.table");
    let probe = desk.json("tables probe a.table --position 0-0-0-0-0-1-1-1-0-0-0-0-22-23-S");
    assert!(
        number(&probe["lower"]) == 2.0
            && (2.0..=number(&probe["upper"])).contains(&number(&probe["estimate"])),
        "{probe}"
    );
    desk.refuses("tables probe a.table --position 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", 1, "the table ends at 3");
    desk.refuses("match --game hawalees net:tables=a.table random", 1, "built for awale");

    desk.text("tables build --game hawalees:columns=4 --seeds 4 --out h.table");
    assert_eq!(desk.json("tables verify h.table")["positions"], 4845);
    assert_eq!(
        desk.json("tables probe h.table --position 0-0-0-1-0-0-0-0-0-0-0-0-0-0-0-1-S"),
        json!({ "result": "win", "plies": 1, "move": "D" })
    );
}

#[test]
fn estimates_grow_with_the_depth_and_cover_every_board() {
    let desk = Desk::new();
    for game in ["awale", "hawalees", "hawalees:columns=4,seeds=4", "hawalees:columns=8,seeds=3"] {
        let [shallow, deep] =
            [4, 12].map(|depth| desk.json(&format!("estimate --game {game} --depth {depth}")));
        assert!(
            number(&shallow["nodes_high"]) < number(&deep["nodes_low"])
                && number(&deep["ms_low"]) < number(&deep["ms_high"])
        );
        assert!(
            number(&desk.json(&format!("estimate --game {game} --memory 0.01"))["bytes"])
                <= 0.01 * 1_048_576.0
        );
    }
    for game in ["awale", "hawalees", "hawalees:columns=5,seeds=3"] {
        let tried = desk.json(&format!("estimate --game {game} --trials 600 --seed 77 --out plots"));
        for cost in ["nodes", "bytes"] {
            assert!((0.86..=0.94).contains(&number(&tried[cost]["coverage"])), "{game}: {tried}");
        }
    }
}

#[test]
fn trials_calibrate_an_estimator_for_the_rules_and_the_agent_that_they_had() {
    let desk = Desk::with_files("formats/1");
    let line = "estimate --game awale --trials 600 --agent alphabeta:estimator=resources.safetensors";
    let coverages = |tried: Value| ["nodes", "bytes"].map(|cost| number(&tried[cost]["coverage"]));
    assert!(coverages(desk.json(line)).iter().any(|share| (share - 0.9).abs() > 0.05));
    let others = "estimate --game awale --depth 6 --agent net:estimator=resources.safetensors";
    let before = desk.json(others);
    let calibrated = coverages(desk.json(&format!("{line} --calibrate resources.safetensors")));
    assert!(calibrated.iter().all(|share| (share - 0.9).abs() < 0.05), "{calibrated:?}");
    assert_eq!(coverages(desk.json(line)), calibrated);
    assert_eq!(desk.json(others)["nodes_high"], before["nodes_high"]);
    desk.refuses("estimate --game awale --trials 5 --calibrate resources.safetensors", 2, "at least 40");
    desk.refuses("estimate --game awale --trials 50 --calibrate value.safetensors", 1, "value network");
}

#[test]
fn the_tree_counts_and_draws() {
    let desk = Desk::new();
    let tree = desk.json("tree --game awale --depth 5 --out plots");
    assert_eq!(tree["depths"][4]["minimax"], 6 + 36 + 190 + 1014 + 5219);
    assert!(number(&tree["depths"][4]["alpha_beta"]) < 3000.0);
    assert_eq!(tree["tree"]["score"], desk.json("search --game awale --agent minimax:depth=2")["score"]);
    assert!(desk.read("plots/tree.svg").contains(" cut"));
    let paper = desk.json("tree --game tictactoe --alpha-beta --stop-at-win --forced");
    assert_eq!([&paper["census"]["games"], &paper["searches"][1]["nodes"]].map(number), [255_168.0, 2950.0]);
    let last = &desk.json("tree --game tictactoe --moves 5")["depths"][7];
    assert_eq!(
        number(&last["b_l"]).round(),
        number(&desk.json("perft --game tictactoe --moves 5 --depth 8")["nodes"])
    );
    assert!(number(&last["b_l"]) > 1000.0);
    assert_eq!(desk.json("tree --game loa")["depths"][2]["minimax"], 36 + 1244 + 44952);
}

#[test]
fn saved_games_give_the_same_report_in_every_format() {
    let desk = Desk::new();
    for file in ["games.json", "games.csv", "games.parquet"] {
        let played = desk.json(&format!(
            "tournament --game awale random minimax:depth=1 net:depth=5 --games 20 --out {file}"
        ));
        assert_eq!([0, 2].map(|place| &played["ratings"][place]["agent"]), ["net:depth=5", "random"]);
        let report = desk.json(&format!("report --matches {file} --out plots"));
        assert_eq!((&report["ratings"], &report["matches"]), (&played["ratings"], &played["matches"]));
    }
    assert!(
        desk.read("plots/cross-table.csv").contains("\nnet:depth=5,random,1\n")
            && desk.read("games.csv").contains("model=#")
    );
    desk.write("edited.csv", desk.read("games.csv").replacen(",awale,1,", ",awale,one,", 1));
    desk.refuses("report --matches edited.csv --out plots", 1, "game 1 has \"one\" as its seed");
}

#[test]
fn saved_games_survive_another_programs_way_with_numbers_and_text() {
    let desk = Desk::new();
    let played = desk.json("match --game tictactoe random:name=Zoë greedy --games 4 --out games.json");
    let saved = desk.read("games.json").replace("\"seed\": 1,", "\"seed\": 1.0,");
    let saved = saved.replace("\"forfeit\": \"\"", "\"forfeit\": null").replacen("Zoë", "Zoe\u{308} ", 2);
    desk.write("again.json", &saved);
    let read = &desk.json("report --matches again.json --out plots")["matches"];
    assert_eq!([&read[0]["a"], &read[0]["pairs"], &read[1]], [&played["a"], &played["pairs"], &json!(null)]);
    desk.write("again.json", saved.replacen("\"first\": \"a\"", "\"first\": \"A\"", 1));
    desk.refuses("report --matches again.json --out plots", 1, "game 1 has \"A\" as its first, not a or b");
}

#[test]
fn an_openings_file_is_followed() {
    let desk = Desk::new();
    desk.write("openings.txt", "\u{feff}# two openings\r\nF f\r\n\r\nAaB # run together\r\nFf\r\n");
    desk.text("match --game awale random random --games 4 --openings openings.txt --out games.csv");
    assert!(
        [",F f,F f ", ",A a B,A a B "].iter().all(|cells| desk.read("games.csv").matches(cells).count() == 2)
    );
    desk.refuses("match --game awale random random --games 6 --openings openings.txt", 1, "there are 2");
    for game in ["awale", "hawalees", "loa"] {
        let sample = format!("{}/../../data/{game}-openings.txt", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(
            desk.json(&format!("match --game {game} random random --games 400 --openings '{sample}'"))["games"],
            400
        );
    }
}

#[test]
fn makool_as_an_outside_engine_plays_as_it_does_inside() {
    let desk = Desk::new();
    for game in ["awale", "hawalees", "loa", "tictactoe"] {
        let outside = format!(
            "\"uci:cmd='{}' uci --game {game} --agent minimax,depth=3\"",
            env!("CARGO_BIN_EXE_makool")
        );
        let played = desk.json(&format!("match --game {game} {outside} minimax:depth=3 --games 8"));
        assert_eq!((&played["pairs"], &played["forfeits"]), (&json!([0, 0, 4, 0, 0]), &json!([0, 0])));
    }
    let mut engine =
        desk.command("uci --game awale").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(b"\xff\xfe\r\nposition startpos\r\ngo nodes 50\r\n").unwrap();
    assert!(String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap().contains("\nbestmove "));
}

#[test]
fn tuning_gives_options_that_an_agent_takes() {
    let desk = Desk::new();
    let tuned =
        desk.json("tune --game awale alphabeta:nodes=200 --parameters gap_per_ply,reduce_from --games 32");
    assert_eq!(tuned["parameters"][1]["name"], "reduce_from");
    let options = tuned["options"].as_str().unwrap();
    let agent = &desk.json(&format!("search --game awale --agent alphabeta:depth=3,{options}"))["agent"];
    assert!(options.starts_with("param.gap_per_ply=") && agent.as_str().unwrap().ends_with(options));
    desk.refuses("tune --game awale alphabeta --parameters slope", 2, "slope has no say");
    desk.refuses("match --game awale net:param.slope=999 random", 2, "from 0 to 300");
    desk.refuses("match --game awale net:clock=3+ random", 2, "such as 300+3");
    desk.refuses("generate --game tictactoe --kind cutoffs --rows 9 --out x.csv", 1, "searched exactly");
    let notes =
        desk.attempt("match --game awale alphabeta:depth=2,classifier=shipped random --games 2").stderr;
    assert!(String::from_utf8(notes).unwrap().contains("has no effect"));
}
