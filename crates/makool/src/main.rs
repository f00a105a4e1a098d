//! The `makool` command.

fn main() -> std::process::ExitCode {
    makool::main(makool::Games::default())
}
