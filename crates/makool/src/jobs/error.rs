//! This crate's error.

use std::path::PathBuf;

use makool_data::text::bytes;
use makool_data::{Advice, Note, Remedy};

/// Why a job failed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum Error {
    #[error(transparent)]
    Arena(#[from] makool_arena::ArenaError),
    #[error(transparent)]
    File(#[from] makool_data::files::FileError),
    #[error(transparent)]
    Format(#[from] makool_formats::FormatError),
    #[error(transparent)]
    Learn(#[from] makool_train::LearnError),
    #[error(transparent)]
    Model(#[from] makool_model::ModelError),
    #[error(transparent)]
    Report(#[from] makool_report::ReportError),
    #[error(transparent)]
    DataSet(#[from] makool_data::DataError),
    #[error(transparent)]
    Endgame(#[from] makool_solve::EndgameError),
    #[error(transparent)]
    Forfeit(#[from] makool_players::Forfeit),
    #[error(transparent)]
    SelfPlay(#[from] makool_selfplay::SelfPlayError),
    #[error(transparent)]
    Notation(#[from] makool_rules::NotationError),
    #[error(transparent)]
    Player(#[from] makool_players::PlayerError),
    #[error(transparent)]
    Proof(#[from] makool_solve::proof::ProofError),
    #[error(transparent)]
    BadOption(#[from] makool_data::options::BadOption),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{0}")]
    WrongCall(Note),
    #[error("there is no move to search for: the game is over ({0})")]
    GameOver(String),
    #[error("{0}")]
    Failed(String),
    #[error("the data or model names a game that this Makool does not know: {0}")]
    Game(#[from] makool_rules::spec::SpecError),

    #[error("none of the data files suits {name}: {cause}")]
    NoData { name: String, cause: Box<Error> },
    #[error(
        "the table has no header and {now} columns, but the model's own had {before}, so its inputs cannot be found"
    )]
    OtherWidth { before: usize, now: usize },
    #[error("column {column:?} is in {now}, but in training it {before}; convert it first")]
    OtherUnit { column: String, now: String, before: String },
    #[error("only the table that the model was fitted to, with all its rows in their order, has parts")]
    NoParts,
    #[error("another run is at work in {}", .0.display())]
    Locked(PathBuf),
    #[error("cannot read {}: {reason}", path.display())]
    BadSettings { path: PathBuf, reason: String },
    #[error("{what} need {} of memory, and {} is free", bytes(*needed), bytes(*free))]
    TooManyRows { what: String, needed: f64, free: f64 },
    #[error("interrupted before any game was finished, so nothing was written")]
    Interrupted,
    #[error("cannot take true values from {}: {reason}", path.display())]
    BadTruth { path: PathBuf, reason: String },
    #[error("cannot read the games in {}: {reason}", path.display())]
    BadGames { path: PathBuf, reason: String },
    #[error("cannot write {}: its name must end in {endings}", path.display())]
    Extension { path: PathBuf, endings: &'static str },
}

impl Error {
    /// Whether the options themselves are at fault, rather than a file or the machine.
    pub fn is_wrong_call(&self) -> bool {
        use makool_report::ReportError::{Input, Taken};
        use makool_solve::EndgameError::Notation;
        matches!(
            self,
            Error::WrongCall(_)
                | Error::BadOption(_)
                | Error::Learn(makool_train::LearnError::BadOption(_))
                | Error::Notation(_)
                | Error::Endgame(Notation(_))
                | Error::Report(Input(_) | Taken { .. })
        )
    }

    /// The error for options that make no sense.
    pub fn wrong_call(reason: impl ToString) -> Error {
        Error::WrongCall(reason.to_string().into())
    }
}

impl Advice for Error {
    fn remedy(&self) -> Option<Remedy> {
        match self {
            Error::Arena(error) => error.remedy(),
            Error::DataSet(error) => error.remedy(),
            Error::Format(error) => error.remedy(),
            Error::Learn(error) => error.remedy(),
            Error::SelfPlay(error) => error.remedy(),
            Error::Player(error) => error.remedy(),
            Error::Report(error) => error.remedy(),
            Error::Locked(_) => Some(Remedy::OtherOut),
            Error::TooManyRows { .. } => Some(Remedy::FewerRows),
            Error::NoData { cause, .. } => cause.remedy(),
            Error::WrongCall(note) => note.remedy,
            _ => None,
        }
    }
}
