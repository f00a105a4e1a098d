//! Errors as the command line reports them: with an exit status, and with flags for remedies.

use std::io::{self, Write};
use std::process::ExitCode;

use makool_pipeline::Error;
use makool_work::{Advice, Note, Remedy};

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// Arguments that parse, but make no sense: status 2.
    WrongCall(Note),
    /// Anything else: status 1.
    Failed(Note),
    /// Whoever read the output has closed the pipe, and so has all they wanted.
    ClosedPipe,
}

pub fn wrong_call<T>(reason: impl Into<Note>) -> Result<T> {
    Err(Failure::WrongCall(reason.into()))
}

impl Failure {
    /// Prints the cause, and gives the exit status.
    pub fn report(self) -> ExitCode {
        let (note, status) = match self {
            Failure::WrongCall(note) => (note, 2),
            Failure::Failed(note) => (note, 1),
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        };
        let _ = writeln!(io::stderr(), "error: {}", with_flags(&note));
        ExitCode::from(status)
    }
}

/// Makes `?` work on the errors of the crates behind the pipeline, through the pipeline's own.
macro_rules! from_errors {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Failure {
                let error = Error::from(error);
                let note = Note { text: error.to_string(), remedy: error.remedy() };
                if error.is_wrong_call() { Failure::WrongCall(note) } else { Failure::Failed(note) }
            }
        }
    )*};
}

from_errors!(
    Error,
    makool_data::files::FileError,
    makool_frames::FrameError,
    makool_model::ModelError,
    makool_players::PlayerError,
    makool_report::ReportError,
    makool_rules::NotationError
);

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Failure::ClosedPipe
        } else {
            Failure::Failed(error.to_string().into())
        }
    }
}

/// A note, and its remedy in the words of the command line.
pub fn with_flags(note: &Note) -> String {
    let Some(remedy) = note.remedy else { return note.text.clone() };
    let advice = match remedy {
        Remedy::Decimal => "give --decimal comma or --decimal point",
        Remedy::Layout => "or it needs --delimiter or --skip",
        Remedy::Header => "--header yes overrules that",
        Remedy::UnitsAsData => "--header yes reads it as data",
        Remedy::StrayWord => {
            "--missing WORD marks it as missing, --categories COLUMN reads the column as names, --exclude COLUMN leaves it out"
        }
        Remedy::Exclude => "--exclude leaves it out",
        Remedy::Categories => "--categories keeps it",
        Remedy::Target => "--target names another",
        Remedy::Validation => "give --split a second share",
        Remedy::SmallerLayers => "use smaller --hidden layers",
        Remedy::SmallerLayersOrAdam => {
            "use smaller --hidden layers, or --method adam, which needs no such matrix"
        }
        Remedy::FewerColumns => "use fewer columns or categories",
        Remedy::OpeningPlies => "give another --opening-plies or fewer --games",
        Remedy::MoreOpenings => "give a longer file or fewer --games",
        Remedy::Data => "--data names them",
        Remedy::Pipeline => "make one with the command `pipeline` for this game, and name its file",
    };
    format!("{note}; {advice}")
}
