//! What a report says first, and its figures as a paper needs them.

mod numbers;
mod words;

use crate::{Desk, number};

const TRAIN: &str = "train --data table.csv --target y --exclude sign";

#[test]
fn a_report_opens_with_its_answer_and_finds_the_inputs_that_matter() {
    let desk = Desk::new();
    let row = |row: u32| {
        let [strong, weak, noise] = [37, 11, 53].map(|step| f64::from(row * step % 401) / 200.0);
        format!("{noise},{weak},{strong},{}\n", 3.0 * strong + weak)
    };
    desk.write("t.csv", format!("noise,weak,strong,y\n{}", (0..400).map(row).collect::<String>()));
    desk.text("train --data t.csv --hidden 2 --epochs 30 --out m");
    let importance = desk.json("report --model m --out r")["models"][0]["importance"].clone();
    // Shuffling an input of the variance v adds 2v times its squared slope to the error.
    for (place, (input, slope)) in [("strong", 3.0), ("weak", 1.0), ("noise", 0.0)].into_iter().enumerate() {
        let expected = 2.0 * 0.34 * slope * slope;
        assert_eq!(importance[place]["input"], input);
        assert!(
            (number(&importance[place]["increase"]) - expected).abs() < 0.3 * expected + 0.01,
            "{importance}"
        );
    }
    let page = desk.read("r/index.html");
    assert!(page.contains("Summary</h2>\n<p>m predicts y with a root mean squared error of"));
}

#[test]
fn files_have_the_chosen_size_resolution_and_panels() {
    let desk = Desk::new().with_table();
    desk.text(&format!("{TRAIN} --epochs 3 --out m"));
    desk.text("report --model m --out r --width 3in --height 2in --dpi 200 --single-panels --no-titles");
    let png = desk.bytes("r/m-regression-3.png");
    assert_eq!([16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap())), [600, 400]);
    assert!(String::from_utf8_lossy(&desk.bytes("r/m-regression-3.pdf")).contains("/MediaBox [0 0 216 144]"));
    assert!(
        desk.read("r/m-regression-3.csv").starts_with("part,true,predicted\ntest,")
            && !desk.read("r/m-regression-3.svg").contains("R = ")
    );
    desk.refuses("report --model m --out r --width 84", 2, "with its unit");
}

#[test]
fn legends_and_results_name_everyone() {
    let desk = Desk::new().with_table();
    let names: Vec<String> = (1..=18).map(|seed| format!("net{seed:02}")).collect();
    names
        .iter()
        .for_each(|name| _ = desk.text(&format!("{TRAIN} --epochs 2 --seed {} --out {name}", &name[3..])));
    std::fs::remove_file(desk.path("table.csv")).unwrap();
    desk.text(&format!("report --model {} --out r", names.join(" ")));
    let comparison = desk.read("r/comparison.svg");
    assert!(names.iter().all(|name| comparison.contains(name)));

    desk.text("tournament --game awale 'random:name=<Ann>' random:name=Bo greedy --games 2 --out games.csv");
    desk.text("report --matches games.csv --out r");
    assert!(desk.read("r/ratings.svg").contains("&lt;Ann&gt;"));
    desk.refuses("tournament --game awale random:name=A greedy:name=A", 2, "A is named twice");
}

#[test]
fn the_docs_define_every_feature_column() {
    let page = include_str!("../../../../docs/features.md");
    let desk = Desk::new();
    let sets = [
        "hawalees onehot dense",
        "awale onehot dense tiny",
        "loa dense onehot squares",
        "tictactoe lines onehot",
    ];
    let sets = sets.into_iter().flat_map(|sets| {
        let (game, sets) = sets.split_once(' ').unwrap();
        sets.split(' ').map(move |set| format!("{game} --features {set}"))
    });
    for what in
        sets.chain(["cutoffs", "moves", "resources", "proofs"].map(|kind| format!("hawalees --kind {kind}")))
    {
        desk.text(&format!("generate --rows 1 --agent net:depth=6 --out rows.csv --game {what}"));
        let rows = desk.read("rows.csv");
        for input in rows.trim_end().rsplit_once("inputs=").unwrap().1.split('+') {
            let name = input.split(['[', ':']).next().unwrap();
            assert!(page.contains(&format!("`{name}`")), "{what}: {name}");
        }
    }
}
