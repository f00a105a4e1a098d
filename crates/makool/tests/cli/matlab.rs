//! Data as MATLAB's users keep them, and its methods.

use makool_model::{Body, Model};
use serde_json::json;

use crate::{Desk, number};

fn weights(desk: &Desk, flags: &str) -> Vec<f64> {
    desk.text(&format!("train --out m {flags}"));
    let Body::Network(network) = Model::load(&desk.path("m")).unwrap().body else { panic!("no network") };
    network.weights
}

#[test]
fn targets_from_another_variable_or_file_are_never_inputs() {
    let desk = Desk::with_files("tables");
    let train = |variables| {
        desk.json(&format!("train --data patterns.mat --variable {variables} --transpose --hidden 4 --out m"))
    };
    let noise = train("P,noise");
    assert!(noise["shape"] == "4-4-3" && number(&noise["test"]["accuracy"]) < 0.7);
    assert!(number(&train("P,y")["test"]["r"]) > 0.99);
    let classes = train("P,T");
    assert!(classes["classes"] == json!(["T_1", "T_2", "T_3"]) && number(&classes["all"]["accuracy"]) > 0.8);
    assert_eq!(desk.json("report --model m --out plots")["models"][0]["test"], classes["test"]);
    assert_eq!(desk.predictions("patterns.mat --variable P").len(), 90);

    let plain = desk.read("plain.csv");
    for (name, place) in [("inputs.csv", 0), ("targets.csv", 1)] {
        desk.write(
            name,
            plain
                .lines()
                .map(|line| line.split(',').nth(place).unwrap().to_owned() + "\n")
                .collect::<String>(),
        );
    }
    assert_eq!(
        weights(&desk, "--method lm --data inputs.csv --target-data targets.csv"),
        weights(&desk, "--method lm --data plain.csv")
    );
    desk.refuses("train --data inputs.csv --target-data targets.csv --out targets.csv", 2, "would overwrite");
}

#[test]
fn br_trains_on_the_validation_rows_and_keeps_the_test_rows() {
    let desk = Desk::new().with_table();
    let parts = |method| {
        desk.text(&format!(
            "train --data table.csv --target y --hidden 2 --epochs 3 --method {method} --out m"
        ));
        desk.json("predict --model m --data table.csv --part")["columns"]["part"].to_string()
    };
    assert_eq!(parts("br"), parts("lm").replace("validation", "train"));
}

#[test]
fn fresh_weights_are_those_of_initnw() {
    let desk = Desk::new().with_table();
    let fresh = |inputs| {
        weights(&desk, &format!("--data table.csv --inputs {inputs} --target y --hidden 5 --epochs 0"))
    };
    let sizes: Vec<f64> = fresh("a")[..10].iter().map(|weight| (weight.abs() * 1e6).round() / 1e6).collect();
    assert_eq!(sizes, [7.0, 7.0, 7.0, 7.0, 7.0, 7.0, 3.5, 0.0, 3.5, 7.0]);

    // Each of a category's three inputs runs from 0 to 1, so its weight is doubled.
    let mixed = fresh("a,colour");
    let length = [mixed[0] / 2.0, mixed[5] / 2.0, mixed[10] / 2.0, mixed[15]]
        .iter()
        .map(|weight| weight * weight)
        .sum::<f64>()
        .sqrt();
    assert!((length - 1.4 * 5f64.powf(0.25)).abs() < 1e-9);
}

#[test]
fn gd_steps_by_the_gradient_in_the_targets_own_units() {
    let desk = Desk::with_files("tables");
    let after = |flags: &str| {
        weights(
            &desk,
            &format!(
                "--data plain.csv --split 1,0,0 --max-fail 0 --hidden 2 --method gd --lr 0.0001 {flags}"
            ),
        )
    };
    let start = after("--epochs 0");
    let targets: Vec<f64> = desk
        .read("plain.csv")
        .lines()
        .skip(1)
        .map(|line| line.split(',').nth(1).unwrap().parse().unwrap())
        .collect();
    let errors = desk
        .predictions("plain.csv")
        .into_iter()
        .zip(&targets)
        .map(|(output, target)| number(&output) - target);
    let radius = (targets.iter().copied().fold(0.0, f64::max)
        - targets.iter().copied().fold(f64::MAX, f64::min))
        / 2.0;
    // The last weight is the output's bias, and the output is scaled by the radius.
    let slope = 2.0 * radius * errors.sum::<f64>() / 20.0;
    let [one, two, with_momentum] =
        ["--epochs 1", "--epochs 2", "--epochs 2 --momentum 0.9"].map(|flags| after(flags)[6]);
    assert!((one - start[6] + 0.0001 * slope).abs() < 1e-9);
    assert!((with_momentum - one - 0.9 * (one - start[6]) - 0.1 * (two - one)).abs() < 1e-9);
}
