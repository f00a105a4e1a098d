//! The `makool` command.

mod cli;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use makool_rules::NotationError;

fn main() -> ExitCode {
    let Err(error) = cli::Cli::parse().run() else { return ExitCode::SUCCESS };
    // Whoever closed the pipe has read all they wanted.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::from(if error.is::<cli::WrongCall>() || error.is::<NotationError>() { 2 } else { 1 })
}
