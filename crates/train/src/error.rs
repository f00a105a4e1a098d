//! Why a model cannot be fitted.

use makool_data::options::BadOption;
use makool_data::text::{bytes, grouped};
use makool_data::{Advice, DataError, Note, Remedy};

/// Data or settings from which no model can be made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum LearnError {
    #[error(transparent)]
    DataSet(#[from] DataError),
    #[error(transparent)]
    BadOption(#[from] BadOption),
    #[error("{name} is for {model}, but the data are {data}")]
    OtherData { name: String, model: String, data: String },
    #[error(
        "cannot start from that model: a network goes on only as a network, a committee only by the method auto, and a classifier not at all"
    )]
    WarmStart,
    #[error("restarts are picked by the validation rows, and there are none")]
    NoValidation,
    #[error("column {0:?} is named both as a target and as an input")]
    TargetAsInput(String),
    #[error("no input is left: {0}")]
    NoInputs(Note),
    #[error("{0}")]
    Unsuitable(Note),
    #[error(
        "{} inputs are too many for {} training rows: the classifier needs a covariance for each pair of them; \
         `train` needs none",
        grouped(inputs),
        grouped(rows)
    )]
    TooWide { inputs: usize, rows: usize },
    #[error(
        "the weights in column {column:?} must be numbers from 0 up, not all 0, but row {row} has {cell:?}"
    )]
    BadWeight { column: String, cell: String, row: usize },
    #[error(
        "too few rows: {usable} of the data set's {rows} are complete training rows, and at least 3 are needed{gaps}"
    )]
    TooFewRows { usable: usize, rows: usize, gaps: Note },
    #[error("the target {0:?} has one value in all training rows, so there is nothing to learn")]
    ConstantTarget(String),
    #[error(
        "the target {column:?} has only one class, {class:?}, in the training rows; at least two are needed"
    )]
    OneClass { column: String, class: String },
    #[error(
        "the target {column:?} has {classes} different values, too many for classes; `train` fits numbers"
    )]
    TooManyClasses { column: String, classes: usize },
    #[error("the target {0:?} holds classes, so it must be the only target")]
    MixedTargets(String),
    #[error("the error is not finite: column values beyond 1e150 or so must be rescaled first")]
    Overflow,
    #[error("column {column:?} has {cell:?} in row {row}; a split column holds train, validation or test")]
    BadPart { column: String, cell: String, row: usize },
    #[error(
        "{} weights need {} of memory, and {} is free",
        grouped(format!("{weights:.0}")), bytes(*needed), bytes(*free)
    )]
    TooLarge { weights: f64, needed: f64, free: f64, remedy: Remedy },
}

impl Advice for LearnError {
    fn remedy(&self) -> Option<Remedy> {
        match self {
            LearnError::DataSet(error) => error.remedy(),
            LearnError::TooLarge { remedy, .. } => Some(*remedy),
            LearnError::NoInputs(note) | LearnError::Unsuitable(note) => note.remedy,
            LearnError::TooWide { .. } => Some(Remedy::FewerColumns),
            LearnError::TooFewRows { gaps, .. } => gaps.remedy,
            LearnError::NoValidation => Some(Remedy::Validation),
            _ => None,
        }
    }
}

impl LearnError {
    /// Fails unless `needed` bytes can be had for that many weights.
    pub(crate) fn check_memory(weights: f64, needed: f64, remedy: Remedy) -> Result<(), LearnError> {
        match makool_data::free_bytes() {
            free if needed > free => Err(LearnError::TooLarge { weights, needed, free, remedy }),
            _ => Ok(()),
        }
    }
}
