//! The reports that come with the shipped models.

use std::fs;
use std::path::Path;

use serde_json::Value;

#[test]
fn each_game_has_one_page_that_stands_alone_and_a_summary_of_its_models() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for name in ["awale", "hawalees", "hawalees-proofs", "loa", "tictactoe"] {
        let game = name.trim_end_matches("-proofs");
        let folder = root.join("reports").join(name);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        let page = fs::read_to_string(folder.join("index.html")).unwrap();
        assert!(page.contains("<svg") && page.matches("href=\"").count() == page.matches("href=\"#").count());

        let summary: Value = serde_json::from_slice(&fs::read(folder.join("summary.json")).unwrap()).unwrap();
        for figures in summary["models"].as_array().unwrap() {
            let file = format!("models/{game}/{}.safetensors", figures["name"].as_str().unwrap());
            assert_eq!(figures["hash"], makool_model::Model::load(&root.join(file)).unwrap().hash());
        }
    }
}
