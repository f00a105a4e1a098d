//! Files of every released format still open, and give what they gave.

use crate::{Desk, number};

#[test]
fn the_files_of_format_1_open() {
    let desk = Desk::with_files("formats/1");
    for (model, data) in
        [("value", "positions.parquet"), ("classifier", "moves.csv"), ("resources", "resources.parquet")]
    {
        let found = desk.text(&format!("predict --model {model}.safetensors --data {data}"));
        let last_cells = |text: &str| -> Vec<f64> {
            text.lines().skip(1).map(|line| line.rsplit(',').next().unwrap().parse().unwrap()).collect()
        };
        let found = last_cells(&found);
        let expected = last_cells(&desk.read(&format!("{model}-predictions.csv")));
        assert!(
            found.len() == 120
                && found.iter().zip(&expected).all(|(found, expected)| (found - expected).abs() < 1e-9)
        );
        assert!(
            number(
                &desk.json(&format!("report --model {model}.safetensors --data {data} --out plots"))[model]["train"]
                    ["rows"]
            ) > 50.0
        );
    }
    assert_eq!(
        ["awale", "hawalees"]
            .map(|game| number(&desk.json(&format!("tables verify {game}.table"))["positions"])),
        [455.0, 435.0]
    );
    desk.text("search --game awale --agent net:model=value.safetensors,classifier=classifier.safetensors,estimator=resources.safetensors,tables=awale.table,depth=7");
    desk.text("generate --game awale --kind resources --rows 60 --agent net:depth=6 --out new.parquet");
    let on_new_rows = desk.json("report --model resources.safetensors --data new.parquet --out plots");
    assert_eq!(on_new_rows["resources"]["test"]["rows"], 60);
    assert_eq!(desk.json("report --matches games.json --out plots")["matches"][0]["games"], 4);

    let analysed = desk.json("analyse games.ogn --agent alphabeta:depth=1");
    let games = analysed["games"].as_array().unwrap().iter();
    let lengths = games.map(|game| (game["game"].as_str().unwrap(), game["moves"].as_array().unwrap().len()));
    assert_eq!(
        Vec::from_iter(lengths),
        [("awale", 6), ("hawalees:columns=5", 4), ("loa", 9), ("tictactoe", 3)]
    );

    desk.write("newer.ogn", desk.read("games.ogn").replace("[Makool \"1\"]", "[Makool \"2\"]"));
    assert!(
        String::from_utf8_lossy(&desk.attempt("analyse newer.ogn").stderr).contains("from a newer Makool")
    );
    for (file, version, reader) in [
        ("awale.table", "makool-table ", "tables verify"),
        ("value.safetensors", "\"makool_format\":\"", "export --out x.json --model"),
    ] {
        let mut bytes = desk.bytes(file);
        let place = bytes.windows(version.len()).position(|found| found == version.as_bytes()).unwrap();
        bytes[place + version.len()] = b'9';
        desk.write("newer", bytes);
        desk.refuses(&format!("{reader} newer"), 1, "from a newer Makool");
    }
    desk.write("newer.csv", desk.read("moves.csv").replace("makool-1 ", "makool-2 "));
    desk.refuses("classify --data newer.csv --out m", 1, "from a newer Makool");
    desk.write("newer.json", desk.read("games.json").replace("\"format\": 1", "\"format\": 2"));
    desk.refuses("report --matches newer.json --out plots", 1, "from a newer Makool");
}

#[test]
fn the_models_of_format_2_open() {
    let desk = Desk::with_files("formats/2");
    for model in ["committee", "softmax", "classifier"] {
        let found = desk.text(&format!("predict --model {model}.safetensors --data table.csv"));
        let expected = desk.read(&format!("{model}-predictions.csv"));
        assert_eq!(found.lines().count(), 61);
        for cells in found.split([',', '\n']).zip(expected.split([',', '\n'])) {
            match (cells.0.parse::<f64>(), cells.1.parse::<f64>()) {
                (Ok(found), Ok(expected)) => assert!((found - expected).abs() < 1e-9, "{model}"),
                _ => assert_eq!(cells.0, cells.1),
            }
        }
        desk.text(&format!("report --model {model}.safetensors --data table.csv --out plots"));
    }
}

/// These tables are read or split otherwise today. The release made each model and its answers.
#[test]
fn a_released_model_keeps_its_predictions_and_its_test_rows() {
    let desk = Desk::with_files("tables");
    let released: serde_json::Value = serde_json::from_str(&desk.read("released.json")).unwrap();
    for (table, expected) in released.as_object().unwrap() {
        let model = format!("released-{table}.safetensors");
        let predicted = desk.json(&format!("predict --model {model} --data {table}.csv"));
        assert_eq!(predicted["columns"]["prediction"], expected["predictions"], "{table}");
        let reported = desk.json(&format!("report --model {model} --out plots"));
        assert_eq!(reported["models"][0]["test"]["confusion"], expected["confusion"], "{table}");
    }
}
