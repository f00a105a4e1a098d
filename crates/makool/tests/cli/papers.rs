//! The Al-Hawalees paper's own game, and the experiments that repeat the papers' comparisons.

use serde_json::{Value, json};

use crate::{Desk, number};

const PAPER: &str = "hawalees:rules=paper,sowing=either,opening=outer";

/// A game of a match that the referee has ended, as it is saved.
fn stalled_game(desk: &Desk) -> Value {
    desk.text(&format!(
        "match --game {PAPER} alphabeta:depth=3 alphabeta:depth=4 --games 20 --out games.json"
    ));
    let saved: Value = serde_json::from_str(&desk.read("games.json")).unwrap();
    saved["games"].as_array().unwrap().iter().find(|game| game["termination"] != "").unwrap().clone()
}

#[test]
fn the_referee_calls_a_draw_after_a_long_lull_and_the_rules_do_not() {
    let desk = Desk::new();
    let game = stalled_game(&desk);
    assert_eq!(
        [&game["termination"], &game["score"], &game["forfeit"]],
        [&json!("100 plies without a capture"), &json!(0.5), &json!("")]
    );
    let moves: Vec<&str> = game["moves"].as_str().unwrap().split(' ').collect();
    let after = |plies: usize| format!("--game {PAPER} --moves \"{}\"", moves[..plies].join(" "));
    let seeds = |plies: usize| -> u32 {
        let shown = desk.json(&format!("show {}", after(plies)));
        assert!(shown["result"].is_null());
        shown["position"].as_str().unwrap().split('-').filter_map(|count| count.parse::<u32>().ok()).sum()
    };
    let end = moves.len();
    assert!(seeds(end) == seeds(end - 100) && seeds(end - 100) < seeds(end - 101));

    // A person's game ends there too, and no sooner.
    let side = |plies: usize| ["first", "second"][plies % 2];
    let play = |plies: usize| format!("play {} --side {}", after(plies), side(plies));
    let said = desk.talk(&play(end - 1), &format!("{};save end.ogn;", moves[end - 1]));
    assert!(said.contains("The referee ends the game after 100 plies without a capture"), "{said}");
    assert!(!desk.talk(&play(end - 1), "").contains("referee"));

    desk.text("analyse games.json --agent alphabeta:depth=1 --out marked");
    let records = desk.read("marked/annotated.ogn");
    let record = records.split("[Variant").find(|record| record.contains("[Termination")).unwrap();
    assert!(record.contains("100 plies without a capture") && !record.contains("[Result \"*\"]"), "{record}");
}

#[test]
fn self_play_ends_its_stalled_games() {
    let desk = Desk::new();
    desk.text(&format!("generate --game {PAPER} --rows 8000 --agent alphabeta:depth=3 --out rows.csv"));
    let table = desk.read("rows.csv");
    let place = table.lines().next().unwrap().split(',').position(|name| name == "position").unwrap();
    let seeds = |line: &str| -> u32 {
        line.split(',').nth(place).unwrap().split('-').filter_map(|count| count.parse::<u32>().ok()).sum()
    };
    let counts: Vec<u32> = table.lines().skip(1).map(seeds).collect();
    assert_eq!(counts.chunk_by(|before, after| before == after).map(<[u32]>::len).max(), Some(100));
}

#[test]
fn the_papers_rules_have_all_their_models() {
    let desk = Desk::new();
    for game in [PAPER, "hawalees:rules=paper"] {
        for kind in ["value", "classifier", "resources", "cutoffs"] {
            desk.text(&format!("export --game {game} --kind {kind} --out model.json"));
        }
        let played = desk.json(&format!("match --game {game} net:nodes=300 alphabeta:nodes=300 --games 60"));
        // Where seeds may go either way nearly every game is a draw, so the lead shows in the seeds.
        let [own, other] = [0, 1].map(|agent| number(&played["seeds"][agent]));
        assert!(number(&played["score"]) >= 0.5 && own > other, "{played}");
        desk.text(&format!("match --game {game} hybrid random --games 2 --out games.ogn"));
        let analysed = desk.attempt("analyse games.ogn --agent net:depth=2");
        assert!(analysed.status.success() && analysed.stderr.is_empty());
    }
}

#[test]
fn the_papers_experiments_run_at_a_small_size_and_name_their_players() {
    let desk = Desk::new();
    let run = |name: &str, file: &str| {
        let sizes = [
            ("games = 200", "games = 4"),
            ("seeds = 12", "seeds = 4"),
            ("0_000", "000"),
            ("[1, 2, 3]", "[1]"),
        ];
        desk.write("x.toml", sizes.iter().fold(file.to_owned(), |file, (old, new)| file.replace(old, new)));
        desk.json(&format!("experiment x.toml --out {name}"))["rows"].clone()
    };
    let rows = run("one", include_str!("../../../../examples/papers/awale-table-1.toml"));
    assert_eq!(rows[3]["settings"], json!({ "opponent": "grandmaster" }));
    let seeds = |row: usize| [0, 1].map(|agent| number(&rows[row]["play"]["material"][agent]));
    assert!(seeds(0)[0] + seeds(0)[1] == 48.0 && seeds(0)[0] > seeds(3)[0]);
    assert!(
        desk.read("one/results.md").contains("seeds or pieces")
            && !desk.read("one/figure.svg").contains("level=")
    );
    let only = |folder: &str| {
        let files: Vec<_> =
            std::fs::read_dir(desk.path(folder)).unwrap().map(|file| file.unwrap().path()).collect();
        assert_eq!(files.len(), 1);
        files[0].display().to_string()
    };
    let player = format!("'hybrid:classifier={},tables={}'", only("one/models"), only("one/tables"));
    let direct =
        desk.json(&format!("match --game awale:finish=playout {player} alphabeta:level=beginner --games 4"));
    assert_eq!(
        [&direct["seeds"], &direct["moves"]],
        [&rows[1]["play"]["material"], &rows[1]["play"]["moves"]]
    );

    let rows = run("two", include_str!("../../../../examples/papers/hawalees-players.toml"));
    assert_eq!(rows[1]["settings"]["agent"], "greedy by |f - h|");
    assert!(
        desk.read("two/figure.svg").contains("Elo against greedy by f - h")
            && !desk.read("two/figure.svg").contains("cost=")
    );

    let rows = run("three", include_str!("../../../../examples/papers/hawalees-trainers.toml"));
    let error = |row: usize| number(&rows[row]["test_error"]["mean"]);
    assert!(error(2) < error(5) && rows[6].is_null());
}

#[test]
fn ratings_can_be_anchored_on_a_named_player() {
    let desk = Desk::new();
    let line = "tournament --game awale random greedy:name=plain minimax:depth=2 --games 20";
    let ratings = |result: &Value| -> Vec<f64> {
        result["ratings"].as_array().unwrap().iter().map(|rating| number(&rating["elo"])).collect()
    };
    let free = ratings(&desk.json(&format!("{line} --out games.json")));
    let anchored = desk.json(&format!("{line} --anchor plain"));
    let place = (0..3).find(|&place| anchored["ratings"][place]["agent"] == "plain").unwrap();
    assert!(
        ratings(&anchored).iter().zip(&free).all(|(own, other)| (own - (other - free[place])).abs() < 1e-9)
    );
    assert_eq!(anchored["ratings"][place]["elo_error"], 0.0);
    let reported = desk.json("report --matches games.json --anchor plain --out plots");
    assert_eq!(reported["ratings"], anchored["ratings"]);
    desk.refuses(&format!("{line} --anchor greedy"), 2, "is none of the agents");
    desk.refuses("report --matches games.json --anchor nobody --out plots", 2, "is none of the agents");
}
