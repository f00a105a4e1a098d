//! `report` finds a model's data from any folder, and loses nothing if it cannot.

use std::fs;

use crate::Desk;

/// A desk whose model `project/models/m` was trained in `project/work`, and that model's test figures.
fn trained(data: &str) -> (Desk, serde_json::Value) {
    let desk = Desk::new().with_table();
    fs::create_dir_all(desk.path("project/work")).unwrap();
    desk.write("project/work/t.csv", format!("lines\nto skip\n{}", desk.read("table.csv")));
    desk.write(
        "project/work/y.csv",
        "z\n\n\n".to_owned() + &(0..300).map(|row| format!("{}\n", row % 7)).collect::<String>(),
    );
    let data = data.replace("WORK", &desk.path("project/work").display().to_string());
    let mut train =
        desk.command(&format!("train --data {data} --skip 2 --epochs 2 --out ../models/m --json"));
    let output = train.current_dir(desk.path("project/work")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    (desk, serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["test"].clone())
}

#[test]
fn the_data_are_found_from_any_folder_and_after_a_move() {
    for data in ["t.csv", "'WORK/t.csv'", "t.csv --target-data y.csv"] {
        let (desk, figures) = trained(data);
        let check = |model: &str| {
            assert_eq!(
                desk.json(&format!("report --model {model} --out r"))["models"][0]["test"],
                figures,
                "{data}"
            );
        };
        // Another table of the same name is not mistaken for them.
        desk.write("t.csv", "a,b\n1,2\n");
        check("project/models/m");
        fs::copy(desk.path("project/models/m"), desk.path("alone")).unwrap();
        let mut report = desk.command("report --model ../../alone --out ../../r --json");
        let output = report.current_dir(desk.path("project/work")).output().unwrap();
        let reported: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(reported["models"][0]["test"], figures, "{data}");
        fs::rename(desk.path("project"), desk.path("moved")).unwrap();
        check("moved/models/m");
    }
}

#[test]
fn an_earlier_report_keeps_its_figures_when_the_data_are_missing() {
    let (desk, _) = trained("t.csv");
    desk.text("report --model project/models/m --out r");
    let files = || ["r/index.html", "r/summary.json", "r/m-confusion.svg"].map(|name| desk.bytes(name));
    let before = files();
    desk.write("project/work/t.csv", "a,b\n1,2\n");
    desk.refuses("report --model project/models/m --out r", 1, r#""t.csv", have changed"#);
    fs::remove_file(desk.path("project/work/t.csv")).unwrap();
    desk.refuses("report --model project/models/m --out r", 1, "cannot be found");
    assert!(files() == before);
    for _ in 0..2 {
        desk.notes("report --model project/models/m --out bare", "only its training is shown");
    }
}

#[test]
fn a_model_does_not_name_the_home_folder_and_still_finds_its_data() {
    let desk = Desk::new().with_table();
    let home = desk.path("users/alice");
    fs::create_dir_all(home.join("work")).unwrap();
    fs::rename(desk.path("table.csv"), home.join("work/t.csv")).unwrap();
    let run = |line: &str, folder: &std::path::Path| {
        let variable = if cfg!(windows) { "USERPROFILE" } else { "HOME" };
        let output = desk.command(line).env(variable, &home).current_dir(folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()
    };
    let in_full = format!("'{}'", home.join("work/t.csv").display());
    for (data, out, from) in [
        ("t.csv", "users/alice/models/m", ""),
        (&in_full, "shared/m", ""),
        ("t.csv", "shared/other", "users/alice/work"),
    ] {
        let model = format!("'{}'", desk.path(out).display());
        let fit = run(&format!("train --data {data} --epochs 1 --out {model} --json"), &home.join("work"));
        assert!(!String::from_utf8_lossy(&desk.bytes(out)).contains("alice"), "{out}");
        let report = run(&format!("report --model {model} --out r --json"), &desk.path(from));
        assert_eq!(report["models"][0]["test"], fit["test"], "{out}");
    }

    run(&format!("pipeline --game tictactoe --out '{}' --json", home.join("runs").display()), &home);
    for file in ["models/value.safetensors", "models/classifier.safetensors"] {
        let model = desk.bytes(&format!("users/alice/runs/tictactoe/{file}"));
        assert!(!String::from_utf8_lossy(&model).contains("alice"), "{file}");
    }
}
