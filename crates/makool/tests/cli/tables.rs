//! Tables as people bring them. Each file in `tests/tables` stands for a kind.

mod cells;
mod finding;
mod mat_files;

use serde_json::{Value, json};

use crate::{Desk, number};

fn desk() -> Desk {
    Desk::with_files("tables")
}

fn train(flags: &str) -> String {
    format!("train --hidden 2 --out m --data {flags}")
}

fn is_near(answer: &Value, truth: f64) -> bool {
    (number(answer) - truth).abs() < 0.05 * truth
}

#[test]
fn other_layouts_and_formats_give_the_model_of_the_plain_table() {
    let desk = desk();
    let plain = desk.json(&train("plain.csv"));
    let with_total = desk.read("plain.csv") + "29000,290\n";
    desk.write("unlabelled-total.csv", with_total);
    for flags in [
        "units-row.csv --target y",
        "cp1251.csv --target прочность",
        "thousands-dot.csv --decimal comma",
        "struct-column.parquet",
        "remarks.csv",
        "book.xlsx",
        "book.xls --sheet trial",
        "unlabelled-total.csv",
    ] {
        assert_eq!(desk.json(&train(flags))["hash"], plain["hash"], "{flags}");
    }
}

#[test]
fn each_column_gets_its_true_role_and_what_is_left_out_is_named() {
    let desk = desk();
    for (file, note, rows, target, numbers, categories) in [
        ("pandas-index.parquet", "it is a row index", 19, "y", json!(["mass"]), json!([])),
        ("percent-target.csv", "", 20, "yield", json!(["mass"]), json!([])),
        (
            "row-number.csv",
            r#""No" is left out: it counts the rows"#,
            60,
            "kind",
            json!(["noise"]),
            json!([]),
        ),
        ("row-number.csv --inputs No", "", 60, "kind", json!(["No"]), json!([])),
        ("row-number.csv --exclude noise", "", 60, "kind", json!(["No"]), json!([])),
        ("text-no-header.csv", "", 20, "3", json!([]), json!(["1", "2"])),
        ("total-row.csv", "total", 20, "y", json!(["mass"]), json!([])),
        ("struct-column.parquet", r#""meta" is left out"#, 20, "y", json!(["mass"]), json!([])),
        ("remarks.csv", r#""remarks" is left out"#, 20, "y", json!(["mass"]), json!([])),
        ("octave.txt", "", 20, "4", json!(["1", "2", "3"]), json!([])),
        ("numeric-header.csv", "", 20, "y", json!(["400", "450"]), json!([])),
        ("sodium.csv", "", 20, "y", json!(["mass"]), json!(["metal"])),
        ("transposed.csv --transpose", "", 40, "4", json!(["1", "2", "3"]), json!([])),
        ("small.mat", "", 20, "2", json!(["1"]), json!([])),
        ("book.xlsx --sheet Other", "", 12, "q", json!(["p"]), json!([])),
    ] {
        let fitted = desk.notes(&train(file), note);
        let understood = &fitted["understood"];
        let found = [
            &fitted["all"]["rows"],
            &understood["targets"][0],
            &understood["numbers"],
            &understood["categories"],
        ];
        assert_eq!(found, [&json!(rows), &json!(target), &numbers, &categories], "{file}");
        assert_eq!(understood["classes"].is_null(), !["kind", "3"].contains(&target), "{file}");
    }
    let said = desk.text(&train("row-number.csv"));
    assert!(
        said.contains("Target, as 3 classes: \"kind\"\nInputs, as numbers: \"noise\"\nLeft out: \"No\"\n"),
        "{said}"
    );
}

#[test]
fn what_cannot_be_settled_is_refused_with_its_cause() {
    let desk = desk();
    desk.write("new.mat", [&b"MATLAB 7.3 MAT-file"[..], &[0; 200]].concat());
    for (file, cause) in [
        ("thousands-dot.csv", "--decimal"),
        ("transposed.csv", "seem to be in columns; --transpose"),
        ("mostly-nd.csv", r#""ND" is not a number"#),
        ("dates.csv", r#""date" is left out: it holds dates or times; make numbers of them"#),
        ("new.mat", "'-v7'"),
        ("patterns.mat", "P (4×90)"),
        ("book.xlsx --sheet Lost", r#"its sheets are "Trial", "Other""#),
    ] {
        desk.refuses(&train(file), 1, cause);
    }
}

#[test]
fn doubtful_columns_get_a_note() {
    let desk = desk();
    let rows = |row: fn(u32) -> String| (0..30).map(row).collect::<String>();
    desk.write(
        "id.csv",
        "id,x,y\n".to_owned() + &rows(|row| format!("{},{},{}\n", row * 37 % 101, row % 7, row % 2)),
    );
    desk.notes(&train("id.csv"), r#""id" may be an identifier"#);
    desk.notes(&train("id.csv"), "only 2 values, and is fitted as a number; --categories");

    let classes = &desk.notes(&train("class-case.csv"), "taken for one name")["classes"];
    assert_eq!(classes.as_array().unwrap().len(), 2);
    let spelled = |row: u32| {
        format!("{},{}\n", ["Café", "cafe\u{301}", "tea"][row as usize % 3], row % 3 / 2 * 9 + row % 4)
    };
    desk.write("forms.csv", "drink,y\n".to_owned() + &rows(spelled));
    assert_eq!(desk.notes(&train("forms.csv"), "taken for one name")["shape"], "2-2-1");
}

#[test]
fn a_model_reads_later_tables_as_it_read_its_own() {
    let desk = desk();
    desk.text(&train("thousands-train.csv"));
    assert!(is_near(&desk.predictions("thousands-new.csv")[0], 20.5));

    desk.text(&train("sentinel.csv --missing=-999"));
    desk.write("decimal.csv", "mass\n-999.0\n1000\n");
    assert_eq!(desk.predictions("sentinel-new.csv"), [Value::Null]);
    assert!(matches!(&desk.predictions("decimal.csv")[..], [Value::Null, known] if is_near(known, 10.0)));

    desk.text(&train("plain.csv"));
    assert!(
        matches!(&desk.predictions("blank-row.csv")[..], [Value::Number(_), Value::Null, last] if is_near(last, 20.0))
    );

    desk.text(&train("transposed.csv --transpose"));
    desk.write("columns.csv", "10,15\n5.74,8.33\n1334,2741\n");
    desk.write("rows.csv", "10,5.74,1334\n15,8.33,2741\n");
    desk.write("wide.csv", "1,10,5.74,1334,8.6\n2,15,8.33,2741,16.22\n");
    for file in ["columns.csv", "rows.csv"] {
        assert_eq!(desk.predictions(file), desk.predictions("transposed.csv")[..2]);
    }
    desk.refuses("predict --model m --data wide.csv", 1, "5 columns, but the model's own had 4");
}

#[test]
fn numbers_may_have_a_unit_but_not_another_one() {
    let desk = desk();
    desk.text(&train("percent-input.csv"));
    assert!(is_near(&desk.predictions("percent-new.csv")[1], 24.0));
    desk.write("grams.csv", "ash\n12 g\n");
    desk.refuses("predict --model m --data grams.csv", 1, "is in g, but in training it was in %");

    let plain = desk.json(&train("plain.csv"));
    let cells = desk.read("plain.csv");
    let marked = cells.lines().skip(1).map(|line| format!("${} kg\n", line));
    desk.write("marked.csv", "mass,y\n".to_owned() + &marked.collect::<String>());
    assert_eq!(desk.json(&train("marked.csv"))["hash"], plain["hash"]);
}

#[test]
fn one_position_is_a_row() {
    let desk = Desk::new();
    desk.text("export --game awale --out m.safetensors");
    desk.write("one.txt", "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S\n");
    assert_eq!(desk.json("predict --model m.safetensors --data one.txt")["rows"], 1);
    assert_eq!(desk.json("features --game awale --data one.txt")["rows"], 1);
}

#[test]
fn a_rare_class_is_in_every_part() {
    let desk = desk();
    for command in ["train --method lm", "classify"] {
        let fitted = desk.json(&format!("{command} --data rare-class.csv --out m"));
        for part in ["train", "validation", "test"] {
            assert!(fitted[part]["confusion"][0].as_array().unwrap().iter().map(number).sum::<f64>() > 0.0);
        }
    }
}

#[test]
fn rows_that_lack_an_input_can_be_kept() {
    let desk = Desk::new();
    // That x is missing says that y is 9.
    let row = |row: u32| {
        if row.is_multiple_of(3) {
            format!("?,{},9\n", row % 5)
        } else {
            format!("{0},{1},{0}\n", row % 7, row % 5)
        }
    };
    desk.write("gaps.csv", "x,z,y\n".to_owned() + &(0..90).map(row).collect::<String>());
    assert_eq!(desk.notes(&train("gaps.csv"), "--fill-missing")["all"]["rows"], 60);
    let filled = desk.json("train --data gaps.csv --fill-missing --hidden 4 --out m");
    assert_eq!([&filled["all"]["rows"], &filled["shape"]], [&json!(90), &json!("3-4-1")]);
    assert!(is_near(&desk.predictions("gaps.csv")[0], 9.0));
}

#[test]
fn rows_that_were_trained_on_are_known_again() {
    let desk = Desk::new().with_table();
    let fitted = desk.json(&train("table.csv --target y"));
    let parts = desk.json("predict --model m --data table.csv --part")["columns"]["part"].clone();
    for part in ["train", "validation", "test"] {
        assert_eq!(fitted[part]["rows"], parts.as_array().unwrap().iter().filter(|own| *own == part).count());
    }

    let table = desk.read("table.csv");
    let (header, rows) = table.split_once('\n').unwrap();
    let save = |name, rows: Vec<&str>| desk.write(name, format!("{header}\n{}\n", rows.join("\n")));
    save("reversed.csv", rows.lines().rev().collect());
    save(
        "unseen.csv",
        rows.lines().zip(parts.as_array().unwrap()).filter(|row| row.1 == "test").map(|row| row.0).collect(),
    );
    desk.refuses(
        "predict --model m --data reversed.csv --part",
        1,
        "only the table that the model was fitted to",
    );
    std::fs::remove_file(desk.path("table.csv")).unwrap();
    desk.notes("report --model m --data reversed.csv --out plots", "trained on about 70.0% of these rows");
    assert!(desk.read("plots/index.html").contains("so the figures flatter it"));
    assert_eq!(
        desk.json("report --model m --data unseen.csv --out plots")["models"][0]["trained_share"],
        0.0
    );
}

#[test]
fn a_classifier_of_more_columns_than_rows_is_refused_at_once() {
    let desk = Desk::new();
    let line = |cell: &dyn Fn(u32) -> String| (0..2000).map(cell).collect::<Vec<_>>().join(",");
    let row = |row: u32| {
        format!(
            "{},{}\n",
            line(&|column| ((row + 3) * column % 101).to_string()),
            ["a", "b"][row as usize % 2]
        )
    };
    desk.write(
        "wide.csv",
        line(&|column| format!("x{column}")) + ",kind\n" + &(0..40).map(row).collect::<String>(),
    );
    desk.refuses("classify --data wide.csv --out m", 1, "too many for 28 training rows");
}

#[test]
fn an_empty_shard_is_a_shard() {
    let desk = Desk::new();
    for ending in ["csv", "parquet"] {
        let rows = [1, 2].map(|shard| {
            desk.json(&format!("generate --game awale --agent alphabeta:depth=1 --rows 200 --shard {shard}/2 --out {shard}.{ending}"))["rows"].clone()
        });
        assert_eq!(rows, [200, 0]);
        assert_eq!(
            desk.json(&train(&format!("2.{ending} 1.{ending}")))["hash"],
            desk.json(&train("1.csv"))["hash"]
        );
    }
}

#[test]
fn a_first_row_without_numbers_is_no_row_of_units() {
    let desk = desk();
    let rows: String = (0..20).map(|row| format!("{},{}\n", row * 7 % 20, ["up", "down"][row % 2])).collect();
    desk.write("gap.csv", format!("x,y\n,up\n{rows}"));
    assert_eq!(desk.json(&train("gap.csv --fill-missing"))["all"]["rows"], 21);
}

#[test]
fn a_decimal_of_fifty_digits_is_left_out_and_its_type_is_named() {
    let desk = desk();
    let fitted = desk.notes(&train("decimal256.parquet"), r#""c" is left out: its type"#);
    assert_eq!(fitted["all"]["rows"], 40);
    desk.refuses(&train("decimal256.parquet --target c"), 1, "the type Decimal256");
}
