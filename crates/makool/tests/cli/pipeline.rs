//! The pipeline from end to end, and its stages one by one.

use serde_json::Value;

use crate::{Desk, number};

#[test]
fn the_smoke_run_leaves_models_that_play_and_a_whole_report() {
    let desk = Desk::new();
    let closing = desk.text("pipeline --preset smoke")
        + &desk.text("pipeline --preset smoke --game loa --game tictactoe");
    for game in ["awale", "hawalees", "loa", "tictactoe"] {
        assert!(
            closing.contains(&["runs", game, "reports", "index.html"].join(std::path::MAIN_SEPARATOR_STR))
        );
        let summary: Value =
            serde_json::from_str(&desk.read(&format!("runs/{game}/reports/summary.json"))).unwrap();
        assert!(
            number(&summary["value"]["test"]["r"]) > 0.6
                && number(&summary["classifier"]["test"]["auc"]) > 0.6
        );
        let costs = &summary["resources"]["test"];
        assert!(number(&costs["r"]) > 0.9 && number(&costs["cold_r"]) > 0.7, "{game}: {costs}");
        assert!(number(&costs["mse"]) < 0.25 * number(&costs["baseline_mse"]), "{game}: {costs}");
        assert!(
            number(&costs["log_error"])
                < number(&costs["cold_log_error"]).max(number(&costs["baseline_log_error"]))
        );
        assert!((0.7..1.0).contains(&number(&costs["coverage"])), "{game}: {costs}");
        assert_eq!(
            ["wins", "draws", "losses"].iter().map(|key| number(&summary["matches"][0][key])).sum::<f64>(),
            if game == "tictactoe" { 200.0 } else { 40.0 }
        );

        let page = desk.read(&format!("runs/{game}/reports/index.html"));
        assert!(!page.contains("src=") && !page.contains("NaN"));
        for lead in ["What it is for.", "How it did.", "What that is worth in play."] {
            assert_eq!(page.matches(lead).count(), summary["models"].as_array().unwrap().len());
        }
        assert!(page.contains("which uses it, took"));
        let results = summary["matches"][0]["pairs"].as_array().unwrap().iter().filter(|&pairs| pairs != 0);
        let histogram = (results.count() > 1).then_some("matches");
        for plot in histogram.into_iter().chain([
            "value-performance",
            "value-state",
            "value-regression",
            "value-errors",
            "value-confusion",
            "value-roc",
            "resources-by-depth",
            "classifier-confusion",
            "classifier-roc",
            "classifier-clusters",
        ]) {
            let file = |ending| format!("runs/{game}/reports/{plot}.{ending}");
            assert!(
                page.contains(&desk.read(&file("svg")))
                    && desk.bytes(&file("png")).starts_with(b"\x89PNG")
                    && desk.read(&file("csv")).lines().count() > 2
            );
        }

        if game != "tictactoe" {
            assert!(
                number(&summary["cutoffs"]["test"]["auc"]) > 0.7,
                "{game}: {}",
                summary["cutoffs"]["test"]
            );
            for plot in ["confusion", "roc", "calibration", "clusters"] {
                assert!(page.contains(&desk.read(&format!("runs/{game}/reports/cutoffs-{plot}.svg"))));
            }
            let own = format!("cutoffs=#{}", summary["cutoffs"]["hash"].as_str().unwrap());
            let gains = summary["cutoffs"]["gain"]["elo_low"].as_f64().is_some_and(|low| low > 0.0);
            assert_eq!(desk.read(&format!("runs/{game}/matches/net-alphabeta.json")).contains(&own), gains);
            assert!(page.contains(&desk.read(&format!("runs/{game}/reports/value-learning.svg"))));
        }

        let models = format!("runs/{game}/models");
        let agent = format!(
            "net:model={models}/value.safetensors,classifier={models}/classifier.safetensors,estimator={models}/resources.safetensors,depth=8"
        );
        assert_eq!(desk.json(&format!("search --game {game} --agent {agent}"))["depth"], 8);
        let again = desk.json(&format!(
            "report --model {models}/value.safetensors {models}/classifier.safetensors --out again"
        ));
        assert_eq!((&again["value"], &again["classifier"]), (&summary["value"], &summary["classifier"]));
    }
}

/// The walk-through in docs/guides/extending.md ends in a match, and so does a run for tic-tac-toe.
#[test]
fn another_feature_set_and_another_game_go_from_data_to_a_match() {
    let desk = Desk::new();
    let page = include_str!("../../../../docs/guides/extending.md");
    let tictactoe = [
        "pipeline --game tictactoe",
        "match --game tictactoe net:model=runs/tictactoe/models/value.safetensors,depth=1 minimax:depth=1",
    ];
    let lines: Vec<&str> =
        page.lines().filter_map(|line| line.strip_prefix("makool ")).chain(tictactoe).collect();
    let results: Vec<Value> = lines.iter().map(|line| desk.json(line)).collect();
    let bounds: Vec<f64> = results.iter().filter_map(|result| result["elo_low"].as_f64()).collect();
    assert!(bounds.len() == 2 && bounds.iter().all(|&bound| bound > 0.0), "{results:?}");
}

#[test]
fn shards_csv_and_recomputed_features_train_as_the_whole_does() {
    let desk = Desk::new();
    let generate = "generate --game awale --rows 4000 --agent net:depth=2";
    for rest in [
        "--features dense --out whole.parquet",
        "--features dense --shard 1/2 --out 1.csv",
        "--features dense --shard 2/2 --out 2.parquet",
        "--out one-hot.csv",
    ] {
        desk.text(&format!("{generate} {rest}"));
    }
    desk.text("features --game awale --features dense --data one-hot.csv --out again.csv");
    let hash = |data| {
        desk.json(&format!("train --data {data} --hidden 3 --epochs 2 --out model.safetensors"))["hash"]
            .clone()
    };
    assert_eq!([hash("1.csv 2.parquet"), hash("again.csv")], [hash("whole.parquet"), hash("whole.parquet")]);
    desk.refuses("train --data whole.parquet one-hot.csv --out model.safetensors", 1, "features differ");
    desk.refuses("match --game hawalees net:model=model.safetensors random", 1, "it was made for awale");
    desk.refuses("match --game awale net:classifier=model.safetensors random", 1, "it is a value network");

    desk.write("bare.txt", "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S\r\n0-0-0-0-1-1-1-3-0-0-0-0-23-19-S\r\n");
    assert_eq!(desk.text("predict --model model.safetensors --data bare.txt").lines().count(), 3);
}
