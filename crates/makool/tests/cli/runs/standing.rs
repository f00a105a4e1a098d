//! A lesser run never replaces the models of a greater one.

use makool_model::Model;

use crate::Desk;

/// Every preset of this game takes seconds.
const RUN: &str = "pipeline --game tictactoe --hidden 2";
const VALUE: &str = "runs/tictactoe/models/value.safetensors";

#[test]
fn a_greater_preset_replaces_a_lesser_one_and_never_the_reverse() {
    let desk = Desk::new();
    desk.text(&format!("{RUN} --preset smoke --rows 1000"));
    let smoke = desk.bytes(VALUE);
    desk.text(&format!("{RUN} --rows 2000"));
    let quick = desk.bytes(VALUE);
    assert!(quick != smoke);

    let refuse = || {
        let cause = "come from a quick run, and this smaller run would replace them; give another --out\n";
        desk.refuses(&format!("{RUN} --preset smoke --change"), 2, cause);
        desk.refuses(&format!("{RUN} --rows 1000"), 2, "a run with 2,000 rows");
    };
    refuse();
    assert!(desk.bytes(VALUE) == quick);
    desk.text(&format!("{RUN} --rows 1000 --change"));
}

#[test]
fn a_network_that_has_learned_more_is_replaced_only_on_demand() {
    let desk = Desk::new();
    let line = "pipeline --game hawalees --preset smoke";
    desk.text(&format!("{line} --rows 20000"));
    let cause = "come from a run with 20,480 rows, and this smaller run would replace them; give another --out, or --change";
    for other in ["--seed 2", "--hidden 5,3", "--features dense"] {
        desk.refuses(&format!("{line} --rows 10000 {other}"), 2, cause);
    }
    std::fs::remove_dir_all(desk.path("runs/hawalees/learning")).unwrap();
    desk.refuses(&format!("{line} --rows 10000"), 2, cause);
    desk.text(&format!("{line} --rows 10000 --change"));
}

#[test]
fn a_long_run_that_left_no_learning_curve_is_not_replaced() {
    let desk = Desk::new();
    let mut model =
        Model::from_bytes(include_bytes!("../../formats/1/value.safetensors"), "released").unwrap();
    model.card.recipe.command = "makool pipeline --game awale --preset smoke --minutes 600".into();
    let path = "runs/awale/models/value.safetensors";
    model.save(&desk.path(path)).unwrap();
    let line = "pipeline --game awale --preset smoke --rows 4000";
    desk.refuses(line, 2, "come from a long run, and this smaller run would replace them; give --model");
    assert!(desk.json(&format!("{line} --model {path}"))["value"]["hash"] != model.hash());
}
