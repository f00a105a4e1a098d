//! The `makool` command, run as a user would run it.
#![cfg(feature = "cli")]

mod analysing;
mod damage;
mod errors;
mod experiments;
mod figures;
mod formats;
mod grading;
#[cfg(unix)]
mod interrupts;
#[cfg(unix)]
mod kills;
mod matlab;
mod outputs;
mod papers;
mod people;
mod pipeline;
mod playing;
mod proofs;
mod records;
#[cfg(unix)]
mod referee;
mod released;
mod requests;
mod runs;
mod serving;
mod shipped;
mod tables;
mod training;
mod weights;

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

/// A folder of one test's own, in which its commands run.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    /// One that has a copy of the files in this folder of the tests.
    fn with_files(folder: &str) -> Desk {
        let desk = Desk::new();
        let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
        for file in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), desk.0.path().join(file.file_name())).unwrap();
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_makool"));
        // The backslashes of a path on Windows would be read as escapes.
        let line = line.replace(std::path::MAIN_SEPARATOR, "/");
        command.args(shlex::split(&line).unwrap()).current_dir(self.0.path()).env_remove("MAKOOL_RUNS");
        command
    }

    fn attempt(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// The stdout of a command that must succeed.
    fn text(&self, line: &str) -> String {
        let output = self.attempt(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The same with these lines on stdin.
    fn talk(&self, line: &str, input: &str) -> String {
        self.write("stdin", input.replace(';', "\n"));
        let output =
            self.command(line).stdin(std::fs::File::open(self.path("stdin")).unwrap()).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// The JSON result of a command that must succeed with this note.
    fn notes(&self, line: &str, note: &str) -> Value {
        let output = self.attempt(&format!("{line} --json"));
        let notes = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && notes.contains(note), "{line}: {notes}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The answers of the model `m`.
    fn predictions(&self, data: &str) -> Vec<Value> {
        self.json(&format!("predict --model m --data {data}"))["columns"]["prediction"]
            .as_array()
            .unwrap()
            .clone()
    }

    /// Runs a script in which `$0` is makool.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Output {
        let arguments = ["-c", script, env!("CARGO_BIN_EXE_makool")];
        Command::new("sh").args(arguments).current_dir(self.0.path()).output().unwrap()
    }

    /// Checks that a command fails with this exit status, and names the cause.
    fn refuses(&self, line: &str, status: i32, cause: &str) {
        let output = self.attempt(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && message.contains(cause) && output.stdout.is_empty(),
            "{line}: {:?} {message}",
            output.status
        );
    }

    /// Writes `table.csv`: y and sign follow from a, b and colour.
    fn with_table(self) -> Desk {
        let row = |row: u32| {
            let a = f64::from(row * 37 % 101) / 25.0;
            let b = row * 11 % 7;
            let colour = ["red", "green", "blue"][row as usize % 3];
            let y = (2.0 * a).sin() + 0.2 * f64::from(b) + f64::from(colour == "red");
            format!(
                "{a},{b},{colour},{y:.4},{}\n",
                if a + 0.3 * f64::from(b) > 3.0 { "plus" } else { "minus" }
            )
        };
        self.write("table.csv", format!("a,b,colour,y,sign\n{}", (0..300).map(row).collect::<String>()));
        self
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}
