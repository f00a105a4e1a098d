//! What is known about files before they are read: from the user, a model or a game.

use std::collections::HashSet;

use makool_data::text::folded;
use makool_data::{Area, Conventions, Dialect};

use crate::grid::Row;
use crate::grid::number::is_number;
use crate::missing::Missing;

/// How generated rows are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As the file has them.
    Whole,
    /// [Compact](makool_data::DataSet::compact), without the text of their positions.
    Compact,
}

/// What a model knows of the table that it was fitted to.
pub struct Precedent<'a> {
    /// The names of the model's inputs, [`folded`].
    pub inputs: HashSet<String>,
    /// How that table was read.
    pub conventions: &'a Conventions,
}

/// All that is known about files before they are read.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    /// What the user says.
    pub dialect: &'a Dialect,
    /// How to hold generated rows.
    pub form: Form,
    /// The columns that are asked for by name. They help to find the header and the sheet.
    pub named: &'a [&'a str],
    /// The columns that are kept as they are written, even where that looks like a number.
    pub texts: &'a [&'a str],
    /// The model that the rows are for, if any. It settles what the files leave open.
    pub precedent: Option<&'a Precedent<'a>>,
    /// Says whether a text is a position of the game that the rows are for. Such a row is no header.
    pub is_position: &'a (dyn Fn(&str) -> bool + Sync),
}

impl<'a> Reader<'a> {
    /// A reader that expects nothing.
    pub fn new(dialect: &'a Dialect) -> Reader<'a> {
        Reader {
            dialect,
            form: Form::Whole,
            named: &[],
            texts: &[],
            precedent: None,
            is_position: &|_| false,
        }
    }

    /// How the model's own table was read, if the rows are for a model.
    pub(crate) fn conventions(&self) -> Option<&Conventions> {
        Some(self.precedent?.conventions)
    }

    pub(crate) fn missing(&self) -> Missing {
        let remembered = self.conventions().map_or(&[][..], |conventions| &conventions.dialect.missing);
        Missing::new([&self.dialect.missing, remembered].concat())
    }

    pub(crate) fn below_limit(&self) -> Option<f64> {
        self.dialect.below_limit.or_else(|| self.conventions()?.dialect.below_limit)
    }

    /// The cells in which the table is looked for.
    pub(crate) fn area(&self) -> Area {
        let below = Area { lines: self.dialect.skip.saturating_add(1)..=usize::MAX, ..Area::ALL };
        self.dialect.range.clone().unwrap_or(below)
    }

    /// How many of the columns that are asked for by name are among these.
    pub(crate) fn named_among<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> usize {
        let names: HashSet<String> = names.into_iter().map(folded).collect();
        self.named.iter().filter(|name| !is_number(name) && names.contains(&folded(name))).count()
    }

    pub(crate) fn expects_no_header(&self) -> bool {
        self.conventions().is_some_and(|earlier| earlier.numbered_columns.is_some() || earlier.is_numbered)
    }

    /// Whether the row has the names of all the inputs that are expected.
    pub(crate) fn is_header(&self, row: &Row) -> bool {
        let Some(Precedent { inputs, .. }) = self.precedent else { return false };
        !self.expects_no_header() && inputs.is_subset(&row.cells().map(folded).collect())
    }

    /// Whether the row starts with a position.
    pub(crate) fn is_sample(&self, row: &Row) -> bool {
        // A position may end in fields that are ignored, and those must not swallow a delimiter.
        row.cells().next().is_some_and(|first| !first.contains([',', ';', '\t']) && (self.is_position)(first))
    }
}
