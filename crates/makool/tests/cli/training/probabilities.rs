//! Classes get probabilities, from every trainer and from the classifier.

use rand::prelude::*;

use super::committees::numbers;
use crate::{Desk, number};

/// Writes rows of three classes, whose true probabilities it gives.
fn write_rows(desk: &Desk, name: &str, rows: usize, seed: u32) -> Vec<[f64; 3]> {
    let mut rng = makool_data::rng_for(seed, 0);
    let mut text = "a,b,class\n".to_owned();
    let row = |_| {
        let [a, b]: [f64; 2] = [(); 2].map(|()| (0..4).map(|_| rng.random_range(-1.0..1.0)).sum());
        let mut chances = [0.0, 1.5 * a - 0.5, b - a - 1.5];
        makool_model::softmax(&mut chances);
        let lot: f64 = rng.random();
        let class =
            ["x", "y", "z"][usize::from(lot > chances[0]) + usize::from(lot > chances[0] + chances[1])];
        text += &format!("{a},{b},{class}\n");
        chances
    };
    let chances = (0..rows).map(row).collect();
    desk.write(name, text);
    chances
}

#[test]
fn every_method_gives_probabilities_that_are_near_the_true_ones() {
    let desk = Desk::new();
    write_rows(&desk, "old.csv", 1500, 1);
    let truths = write_rows(&desk, "new.csv", 500, 2);
    for command in [
        "train",
        "classify",
        "train --method lm --hidden 3",
        "train --method br --hidden 3 --epochs 30",
        "train --curvature kronecker --hidden 3 --epochs 40 --split 9,0,1",
        "train --method adam --hidden 3 --epochs 20",
        "train --method sgd --hidden 3 --epochs 30 --learning-rate 0.2",
        "train --method gd --hidden 3 --epochs 600 --learning-rate 1",
    ] {
        let fit = desk.json(&format!("{command} --data old.csv --out m"));
        assert!((0.5..0.85).contains(&number(&fit["log_loss"])), "{command}: {fit}");
        let answers = &desk.json("predict --model m --data new.csv")["columns"];
        let scores = ["score_x", "score_y", "score_z"].map(|name| numbers(&answers[name]));
        let mut distance = 0.0;
        for (row, truth) in truths.iter().enumerate() {
            let own = scores.each_ref().map(|scores| scores[row]);
            assert!(own.iter().all(|&score| score >= 0.0) && (own.iter().sum::<f64>() - 1.0).abs() < 1e-12);
            distance += own.iter().zip(truth).map(|(own, truth)| (own - truth).abs()).sum::<f64>() / 1500.0;
        }
        assert!(distance < 0.045, "{command}: {distance}");
    }
    assert!(desk.json("train --data old.csv --loss squared --out m")["log_loss"].is_null());
}

#[test]
fn a_rare_class_is_ranked_and_its_remedy_is_named() {
    let desk = Desk::with_files("training");
    let text = desk.text("train --data never-predicted.csv --out m");
    assert!(text.contains("the likeliest class is never \"fault\"") && text.contains("--balance"), "{text}");
    assert!(number(&desk.json("report --model m --out plots")["models"][0]["test"]["auc"]) > 0.65);
    assert!(desk.path("plots/m-calibration.png").exists());
    assert!(!desk.text("train --data never-predicted.csv --balance --out m").contains("is never"));
}
