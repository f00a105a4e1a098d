//! The command line: arguments in, text or JSON out. The work is that of the jobs.

mod advice;
mod apply;
mod commands;
mod console;
mod defaults;
mod fit;
mod fitted;
mod help;
mod play;
mod serve;
mod train;

use std::io::{self, Write};
use std::process::ExitCode;

use advice::Adviser;
use clap::{CommandFactory, FromArgMatches};
use commands::Cli;
use console::{Console, INTERRUPTED};
use makool_data::{Advice, Note, Observer};

use crate::game::{Adapter, Game};
use crate::jobs::{Context, Error, Games, Output, arguments, thread_pool};

type Result<T> = std::result::Result<T, Error>;

impl Games {
    /// These games and one more.
    ///
    /// # Panics
    ///
    /// If its name is taken, or is not made of small letters, digits and `-`.
    #[must_use]
    pub fn with<G: Game>(mut self) -> Games {
        let is_plain = G::NAME.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        assert!(
            is_plain && !G::NAME.is_empty(),
            "the name {:?} must be small letters, digits and -",
            G::NAME
        );
        assert!(self.find(G::NAME).is_err(), "there is a game {:?} already", G::NAME);
        self.add::<Adapter<G>>();
        self
    }
}

/// Runs the `makool` command line for these games, and gives the program's exit status.
///
/// It reads the program's arguments, so call it as the whole of a `main`.
pub fn main(games: Games) -> ExitCode {
    let command = help::arranged(Cli::command()).after_help(format!("Games: {}", games.names().join(", ")));
    // The shells of Windows leave it to the program to expand `*.csv`.
    let matches = command.clone().get_matches_from(wild::args_os());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let adviser = Adviser::new(&command, &matches);
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !makool_formats::catches_panics() {
            report_panic(panic);
        }
    }));
    let console = Console::new(cli.quiet, adviser.clone());
    let error = match run(&cli, &games, &console) {
        Ok(()) if console.interrupted() => Error::Failed("interrupted; what was finished is kept".into()),
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever read the output has closed the pipe, and so has all they wanted.
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(error) => error,
    };
    let note = Note { text: error.to_string(), remedy: error.remedy() };
    let _ = writeln!(io::stderr(), "error: {}", adviser.spell(&note));
    match error {
        error if error.is_wrong_call() => ExitCode::from(2),
        _ if console.interrupted() => ExitCode::from(INTERRUPTED),
        _ => ExitCode::FAILURE,
    }
}

/// Runs the command and prints its result. It fails after printing if a part of the work has failed.
fn run(cli: &Cli, games: &Games, console: &Console) -> Result<()> {
    let context = Context::new(games, cli.threads, console);
    let output = thread_pool(cli.threads)?.install(|| cli.dispatch(&context, console));
    console.finish();

    let Some(Output { json, text, errors }) = output? else { return Ok(()) };
    match cli.json {
        true => writeln!(io::stdout(), "{json:#}")?,
        false => writeln!(io::stdout(), "{}", text.strip_suffix('\n').unwrap_or(&text))?,
    }
    if errors.is_empty() { Ok(()) } else { Err(Error::Failed(errors.join("\nerror: "))) }
}
