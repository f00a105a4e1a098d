//! The files of the exports. `scripts/tests/test_equations.py` runs them.

use super::TRAIN;
use crate::Desk;

#[test]
fn an_export_replaces_only_an_export_and_needs_a_name_that_its_language_allows() {
    let desk = Desk::new().with_table();
    desk.text(&format!("{TRAIN} --epochs 2 --out m"));
    for name in ["my-model.c", "beam.m", "beam.xlsx"] {
        (0..2).for_each(|_| drop(desk.text(&format!("export --model m --out {name}"))));
    }
    assert!(
        desk.read("my-model.c").contains("\nvoid my_model_predict(const double *inputs, double *outputs)\n")
    );
    desk.write("main.c", "int main(void) { return 0; }\n");
    // A program that saves a workbook writes no comment at its end.
    let saved = desk.bytes("beam.xlsx");
    desk.write("mine.xlsx", [&saved[..saved.len() - "A Makool model".len() - 2], &[0, 0]].concat());
    for name in ["main.c", "mine.xlsx"] {
        desk.refuses(&format!("export --model m --out {name}"), 2, "not replaced");
    }
    for name in ["my-model.m", "max.m", "2.m"] {
        desk.refuses(&format!("export --model m --out {name}"), 2, "MATLAB names a function after its file");
    }
}
