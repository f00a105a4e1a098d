//! Files of every released format still open, and give what they gave.

use crate::{Desk, number};

#[test]
fn the_files_of_format_1_open() {
    let desk = Desk::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/1"))
        .unwrap()
        .map(Result::unwrap)
    {
        std::fs::copy(file.path(), desk.path(&file.file_name().to_string_lossy())).unwrap();
    }
    for (model, data) in
        [("value", "positions.parquet"), ("classifier", "moves.csv"), ("resources", "resources.parquet")]
    {
        let found = desk.text(&format!("predict --model {model}.safetensors --data {data}"));
        let last_cells = |text: &str| -> Vec<f64> {
            text.lines().skip(1).map(|line| line.rsplit(',').next().unwrap().parse().unwrap()).collect()
        };
        let (found, expected) =
            (last_cells(&found), last_cells(&desk.read(&format!("{model}-predictions.csv"))));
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
    assert_eq!(desk.json("report --matches games.json --out plots")["matches"][0]["games"], 4);

    desk.write("newer.csv", desk.read("moves.csv").replace("makool-1 ", "makool-2 "));
    desk.refuses("classify --data newer.csv --out m", 1, "from a newer Makool");
    desk.write("newer.json", desk.read("games.json").replace("\"format\": 1", "\"format\": 2"));
    desk.refuses("report --matches newer.json --out plots", 1, "from a newer Makool");
}
