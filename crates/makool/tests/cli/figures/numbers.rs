//! A figure's CSV file has all of its numbers, under their true names.

use super::TRAIN;
use crate::{Desk, number};

/// The rows of a figure's file, which must have this header.
fn rows(desk: &Desk, figure: &str, header: &str) -> Vec<Vec<String>> {
    let file = desk.read(&format!("r/m-{figure}.csv"));
    assert_eq!(file.lines().next(), Some(header));
    let rows: Vec<Vec<String>> =
        file.lines().skip(1).map(|line| line.split(',').map(String::from).collect()).collect();
    assert!(rows.iter().all(|row| row.len() == header.split(',').count()));
    rows
}

fn cell(row: &[String], column: usize) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn rows_and_inputs_that_are_not_drawn_are_in_the_files_too() {
    let desk = Desk::new();
    let names: String = (0..24).map(|input| format!("x{input},")).collect();
    let row = |row: u32| {
        let inputs: Vec<u32> = (0..24).map(|input| row * (7 + 2 * input) % (1201 + input)).collect();
        let cells: String = inputs.iter().map(|input| format!("{input},")).collect();
        format!("{cells}{}\n", inputs[0] + inputs[1])
    };
    desk.write("t.csv", format!("{names}y\n{}", (0..1200).map(row).collect::<String>()));
    desk.text("train --data t.csv --hidden 2 --epochs 5 --out m");
    let summary = desk.json("report --model m --out r")["models"][0].clone();

    let importance = rows(&desk, "importance", "input,rise_of_mean_squared_error,standard_deviation");
    assert_eq!(importance.len(), 24);
    for (row, known) in importance.iter().zip(summary["importance"].as_array().unwrap()) {
        assert_eq!(known["input"], row[0]);
        assert_eq!([cell(row, 1), cell(row, 2)], [&known["increase"], &known["deviation"]].map(number));
    }

    let points = rows(&desk, "regression", "part,true,predicted");
    let tested: Vec<_> = points.iter().filter(|row| row[0] == "test").collect();
    let squares: f64 = tested.iter().map(|row| (cell(row, 1) - cell(row, 2)).powi(2)).sum();
    assert_eq!(points.len(), 1200);
    assert!((squares / tested.len() as f64 / number(&summary["test"]["mse"]) - 1.0).abs() < 1e-9);

    let bars = rows(&desk, "errors", "predictor,part,error_from,error_to,rows");
    let counted: f64 = bars.iter().filter(|row| row[..2] == ["model", "test"]).map(|row| cell(row, 4)).sum();
    assert_eq!(counted, tested.len() as f64);
}

#[test]
fn the_area_under_a_file_s_roc_curve_is_the_auc() {
    let desk = Desk::new().with_table();
    desk.text("classify --data table.csv --inputs b,y --out m");
    let summary = desk.json("report --model m --out r")["models"][0].clone();
    let mut curve = rows(&desk, "roc", "part,predictor,class,false_positive_rate,true_positive_rate");
    curve.retain(|row| row[0] == "all");
    let strip = |step: &[Vec<String>]| {
        (cell(&step[1], 3) - cell(&step[0], 3)) * (cell(&step[0], 4) + cell(&step[1], 4)) / 2.0
    };
    let auc = number(&summary["all"]["auc"]);
    assert!(auc < 0.99 && (curve.windows(2).map(strip).sum::<f64>() - auc).abs() < 1e-9);
}

#[test]
fn the_folds_are_in_a_later_report_even_without_the_data() {
    let desk = Desk::new().with_table();
    let fit = desk.json(&format!("{TRAIN} --epochs 3 --folds 3 --out m"));
    std::fs::remove_file(desk.path("table.csv")).unwrap();
    let summary = desk.json("report --model m --out r")["models"][0].clone();
    let folds = rows(&desk, "folds", "fold,rows,r,mean_squared_error");
    assert_eq!(folds.len(), 3);
    for (place, row) in folds.iter().enumerate() {
        for known in [&fit["folds"][place], &summary["folds"][place]] {
            assert_eq!(
                [1, 2, 3].map(|column| cell(row, column)),
                ["rows", "test", "error"].map(|key| number(&known[key]))
            );
        }
    }
    let deviation = makool_data::text::significant(number(&fit["cross_validation"]["error"]["deviation"]));
    assert!(desk.read("r/index.html").contains(&format!("with a standard deviation of {deviation}.")));
}
