//! What a report says of a model, and what it leaves out.

use makool_engine::Heuristics;
use makool_rules::Awale;

use super::TRAIN;
use crate::{Desk, number};

const MODELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../models/awale");

#[test]
fn the_cutoff_classifier_is_judged_as_the_search_uses_it() {
    let desk = Desk::new();
    desk.text("generate --game awale --kind cutoffs --rows 8000 --out rows.parquet");
    let summary =
        desk.json(&format!("report --model '{MODELS}/cutoffs.safetensors' --data rows.parquet --out r"));
    let steered = &summary["cutoffs"]["at_threshold"];
    let chance = number(&steered["threshold"]);
    assert!(
        (100.0 * (chance / (1.0 - chance)).ln() - f64::from(Awale::PARAMETERS.reduce_below)).abs() < 1e-6
    );
    let [bad, good] = [0, 1].map(|class| {
        let [doubted, trusted] = [0, 1].map(|verdict| number(&steered["test"]["confusion"][class][verdict]));
        trusted / (doubted + trusted)
    });
    assert!(good > 0.25 && good > 2.0 * bad, "{steered}");
    assert!(number(&summary["cutoffs"]["importance"][0]["increase"]) > 0.01);

    let page = desk.read("r/index.html");
    assert!(page.contains(&format!("It trusts {:.1}% of the good moves", 100.0 * good)));
    assert!(!page.contains("commonest class"));
    // An input's name is explained, and so is a word in that explanation.
    assert!(page.contains("<dt>open_window</dt>") && page.contains("<dt>principal variation</dt>"));
}

#[test]
fn a_match_counts_for_the_model_that_sets_its_agents_apart() {
    let desk = Desk::new();
    desk.text(
        "match --game awale alphabeta:depth=1,name=Plain net:depth=4,name=Net --games 40 --out net.json",
    );
    desk.text(
        "match --game awale hybrid:name=With hybrid:classifier=none,name=Without --games 40 --out moves.json",
    );
    let models = ["value", "classifier", "resources"].map(|model| format!("'{MODELS}/{model}.safetensors'"));
    desk.text(&format!("report --model {} --matches net.json moves.json --out r", models.join(" ")));
    let page = desk.read("r/index.html");
    let worths: Vec<&str> = page.lines().filter(|line| line.contains("worth in play.")).collect();
    assert!(worths[0].contains("Net, which uses it") && worths[0].contains("stronger beyond chance"));
    assert!(worths[1].contains("With, which uses it"));
    assert!(worths[2].contains("This report does not measure that."));
}

#[test]
fn a_table_s_model_says_what_it_predicts_and_needs_no_words_of_games() {
    let desk = Desk::new().with_table();
    desk.text(&format!("{TRAIN} --epochs 3 --out m"));
    desk.text("report --model m --out r");
    let page = desk.read("r/index.html").replace('\u{200e}', "");
    assert!(page.contains(
        "(m)</h2>\n<p><strong>What it is for.</strong> It predicts “y” from “a”, “b” and “colour”."
    ));
    assert!(
        page.contains("<dt>MSE, RMSE</dt>") && !page.contains("<dt>AUC</dt>") && !page.contains("in play")
    );
}

#[test]
fn a_figure_that_says_nothing_is_left_out() {
    let desk = Desk::new().with_table();
    desk.text("match --game tictactoe alphabeta:depth=9 minimax:depth=9 --opening-plies 1 --games 6 --out draws.json");
    desk.text(&format!("{TRAIN} --method lm --epochs 2 --out m"));
    desk.text("report --model m --matches draws.json --out r");
    assert!(desk.read("r/index.html").contains("+0 =6 -0") && !desk.path("r/matches.svg").exists());
    let state = desk.read("r/m-state.svg");
    assert!(state.contains("gradient") && !state.contains("validation checks"));
}
