//! What the user should know, and what they can do about it.
//!
//! Libraries say which setting helps. Only a front end knows how that setting is spelled.

use std::fmt;

/// A change of settings that answers a note or an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Say what the decimal mark is.
    Decimal,
    /// Say what the delimiter is, or where the table is.
    Layout,
    /// Say which cells are the table.
    Range,
    /// Say that the first row names the columns.
    Header,
    /// The same, for a second row that was taken for units.
    UnitsAsData,
    /// Mark a word as missing, read its column as categories, or leave that out.
    StrayWord,
    /// The same, or say what a cell such as `<0.01` stands for.
    BelowLimit,
    /// Leave a column out.
    Exclude,
    /// Read a column as categories, which keeps it.
    Categories,
    /// The same, which keeps names apart that differ only in letter case.
    KeepApart,
    /// Read a numeric target as classes.
    Classes,
    /// Name a column as an input, which keeps it.
    Inputs,
    /// Say whether the samples are in columns.
    Transpose,
    /// Name a workbook's sheet.
    Sheet,
    /// Name a MAT-file's variables.
    Variable,
    /// Export with inputs and outputs of double precision.
    DoublePrecision,
    /// Name the target.
    Target,
    /// Give the split a share for validation.
    Validation,
    /// Use smaller hidden layers.
    SmallerLayers,
    /// The same, or a first-order method.
    SmallerLayersOrAdam,
    /// Use fewer columns or categories.
    FewerColumns,
    /// Use fewer rows.
    FewerRows,
    /// Write somewhere else.
    OtherOut,
    /// The same, or let a run go on with a changed setting.
    ChangeSettings,
    /// Start from the value network that is in the folder, or write elsewhere, or replace it.
    StartFromModel,
    /// Give another length of random openings, or fewer games.
    OpeningPlies,
    /// Give more openings, or fewer games.
    MoreOpenings,
    /// Name a model's data.
    Data,
    /// Run the pipeline for the game, and name the model that it makes.
    Pipeline,
    /// Mark a far-out number as missing, or keep it.
    FarOut,
    /// Leave out a column that has many missing cells, or fill them in.
    Sparse,
}

/// Something that the user should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// What it is.
    pub text: String,
    /// What would change it.
    pub remedy: Option<Remedy>,
}

impl Note {
    /// A note with a remedy.
    pub fn new(text: impl Into<String>, remedy: Remedy) -> Note {
        Note { text: text.into(), remedy: Some(remedy) }
    }
}

impl<T: Into<String>> From<T> for Note {
    fn from(text: T) -> Note {
        Note { text: text.into(), remedy: None }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// An error that may have a [`Remedy`].
pub trait Advice {
    /// What would avoid it.
    fn remedy(&self) -> Option<Remedy>;
}
