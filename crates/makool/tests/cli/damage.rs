//! Files that are cut off or altered at seeded places never cause a panic.

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use crate::Desk;

#[test]
fn every_reader_survives_damage_and_checked_files_are_refused() {
    let desk = Desk::new().with_table();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    desk.text("train --data table.csv --hidden 3 --epochs 2 --out m.safetensors");
    desk.text("generate --game awale --rows 60 --agent random --features dense --out d.parquet");
    desk.text("tables build --game awale --seeds 2 --out e.table");
    desk.text("match --game awale random random --games 2 --out g.json");
    for (name, reader, is_checked) in [
        ("m.safetensors", "export --out m.onnx --model", true),
        ("e.table", "tables verify", true),
        ("d.parquet", "train --epochs 1 --hidden 2 --out x.safetensors --data", false),
        ("table.csv", "classify --out x.safetensors --data", false),
        ("g.json", "report --out plots --matches", false),
    ] {
        let whole = desk.bytes(name);
        for round in 0..40 {
            let mut bytes = whole.clone();
            let place = rng.random_range(0..whole.len());
            if round % 2 == 0 {
                bytes.truncate(place)
            } else {
                bytes[place] ^= 1 << rng.random_range(0..8)
            }
            desk.write(&format!("damaged-{name}"), bytes);
            let output = desk.attempt(&format!("{reader} damaged-{name}"));
            let message = String::from_utf8_lossy(&output.stderr);
            let allowed = output.status.code() == Some(1) || output.status.success() && !is_checked;
            assert!(
                allowed && !message.contains("panicked"),
                "{name} at {place}: {:?} {message}",
                output.status
            );
        }
    }
}
