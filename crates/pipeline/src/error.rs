//! Why a stage failed.

use std::path::PathBuf;

/// See the [module](self).
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum Error {
    #[error(transparent)]
    Arena(#[from] makool_arena::ArenaError),
    #[error(transparent)]
    File(#[from] makool_model::files::FileError),
    #[error(transparent)]
    Frame(#[from] makool_frames::FrameError),
    #[error(transparent)]
    Learn(#[from] makool_learn::LearnError),
    #[error(transparent)]
    Model(#[from] makool_model::ModelError),
    #[error(transparent)]
    Report(#[from] makool_report::ReportError),
    #[error(transparent)]
    DataSet(#[from] makool_model::DataError),
    #[error("the data or model names a game that this Makool does not know: {0}")]
    Game(#[from] makool_rules::spec::SpecError),
    #[error("{game} has no feature set {name:?}; it has {known}")]
    UnknownFeatures { game: String, name: String, known: String },
    #[error("row {row}: {reason}")]
    BadRow { row: usize, reason: String },
    #[error("{name} is for {model}, but the data are {data}")]
    OtherData { name: String, model: String, data: String },
    #[error("none of the data files suits {name}: {cause}")]
    NoData { name: String, cause: Box<Error> },
    #[error("no row has all the cells that the model needs, in categories that it knows")]
    NoUsableRows,
    #[error("cannot start from that model: {0}")]
    WarmStart(String),
    #[error("--restarts picks by the validation rows, and there are none; give --split a second share")]
    NoValidation,
    #[error("cannot read the games in {}: {reason}", path.display())]
    BadGames { path: PathBuf, reason: String },
    #[error("cannot write {}: its name must end in {endings}", path.display())]
    Extension { path: PathBuf, endings: &'static str },
}
