//! The request for a fit's columns and its split, which flags, an experiment's file and Python all fill in.

#[cfg(feature = "clap")]
use makool_data::options::number;
use makool_data::options::{BadOption, check_within, one_or_many};
use makool_data::{DataSet, GAME_ID};
use makool_model::{Draw, Fold, Sharing, Split};
use serde::Deserialize;

use crate::LearnError;

/// Which columns and rows to use, and how. Columns go by name, or by number from 1.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[allow(rustdoc::broken_intra_doc_links, reason = "the help gives defaults in brackets")]
pub struct Selection {
    /// What to predict [default: a generated data set's own target, or else the last column]
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", num_args = 1..))]
    #[serde(deserialize_with = "one_or_many::<_, String, _>")]
    pub target: Vec<String>,
    /// What to predict it from [default: a generated data set's features, or else all other columns]
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", num_args = 1.., alias = "columns"))]
    #[serde(deserialize_with = "one_or_many::<_, String, _>")]
    pub inputs: Vec<String>,
    /// Columns that are no inputs, such as an id.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", num_args = 1..))]
    #[serde(deserialize_with = "one_or_many::<_, String, _>")]
    pub exclude: Vec<String>,
    /// Columns whose numbers are names: categories as inputs, classes as a target.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", num_args = 1..))]
    #[serde(deserialize_with = "one_or_many::<_, String, _>")]
    pub categories: Vec<String>,
    /// Keep rows that lack an input: a number gets the mean and a flag, a category a name of its own.
    #[cfg_attr(feature = "clap", arg(long))]
    pub fill_missing: bool,
    /// Take values far from the rest of these columns as true; with no column, of all.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", num_args = 0..))]
    #[serde(deserialize_with = "one_or_many::<_, String, _>")]
    pub keep_extremes: Option<Vec<String>>,
    /// A column that says how much each row counts.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub weights: Option<String>,
    /// Let every class count the same, however few rows it has.
    #[cfg_attr(feature = "clap", arg(long))]
    pub balance: bool,

    /// The shares of training, validation and test [default: 70,15,15; the method auto learns from all rows but any test rows that this names]
    #[cfg_attr(feature = "clap", arg(long, value_name = "A,B,C", value_parser = shares, help_heading = "Split"))]
    pub split: Option<[f64; 3]>,
    /// The seed of the split [default: 0]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SEED", help_heading = "Split"))]
    pub split_seed: Option<u64>,
    /// Keep rows that agree in this column together [default in generated data: game_id]
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", help_heading = "Split"))]
    pub group: Option<String>,
    /// Take each row's part from this column: train, validation or test.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", help_heading = "Split"))]
    pub split_column: Option<String>,
    /// Also cross-validate: fit K more models, each tested on another Kth of the rows.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", value_parser = number::<usize>, help_heading = "Split"))]
    pub folds: Option<usize>,
}

#[cfg(feature = "clap")]
fn shares(text: &str) -> Result<[f64; 3], &'static str> {
    let shares: Option<Vec<f64>> = text.split([',', '/']).map(|share| number(share).ok()).collect();
    shares.and_then(|shares| shares.try_into().ok()).ok_or("write three shares, such as 70,15,15")
}

impl Selection {
    /// Fails for a split that cannot be made of any rows.
    pub fn check(&self) -> Result<(), BadOption> {
        check_within("folds", self.folds, 2..=100_000)?;
        let are_valid =
            |shares: [f64; 3]| shares[0] > 0.0 && shares.iter().all(|share| (0.0..=1e12).contains(share));
        let is_drawn =
            self.split.is_some() || self.split_seed.is_some() || self.group.is_some() || self.folds.is_some();
        let fault = if !self.split.is_none_or(are_valid) {
            "a split needs three shares that are not negative, the first above 0"
        } else if is_drawn && self.split_column.is_some() {
            "split_column gives each row its part, so it cannot go with split, split_seed, group or folds"
        } else {
            return Ok(());
        };
        Err(BadOption(fault.into()))
    }

    /// The columns that it asks a file for.
    pub fn named(&self) -> Vec<&str> {
        let given = self.target.iter().chain(&self.inputs).chain(&self.group).chain(&self.split_column);
        given.flat_map(|word| word.split(',')).collect()
    }

    /// The same with one column in each name. A comma separates columns, unless it is part of a column's name.
    pub(crate) fn separated(&self, data_set: &DataSet) -> Selection {
        let directory = data_set.directory();
        let pieces = |word: &String| match directory.find(word) {
            Some(_) => vec![word.clone()],
            None => word.split(',').map(String::from).collect(),
        };
        let mut own = self.clone();
        let lists = [&mut own.target, &mut own.inputs, &mut own.exclude, &mut own.categories];
        for names in lists.into_iter().chain(&mut own.keep_extremes) {
            *names = names.iter().flat_map(pieces).collect();
        }
        own
    }

    /// The split of this data set, with its columns by their own names. In cross-validation `fold` has the test rows.
    pub(crate) fn split_of(&self, data_set: &DataSet, fold: Option<Fold>) -> Result<Split, LearnError> {
        let weightless = self.weightless(data_set)?;
        let name = |given: &String| data_set.directory().pick(given).map(|column| column.name.clone());
        if let Some(column) = &self.split_column {
            return Ok(Split {
                sharing: Sharing::Column { name: name(column)?, no_validation: false },
                weightless,
            });
        }
        let games = data_set.schema.as_ref().and(data_set.find(GAME_ID.name));
        let draw = Draw {
            shares: self.split.unwrap_or([70.0, 15.0, 15.0]),
            seed: self.split_seed.unwrap_or(0),
            group: self.group.as_ref().map(name).transpose()?.or(games.map(|column| column.name.clone())),
            fold,
            ..Draw::default()
        };
        Ok(Split { sharing: Sharing::Chance(draw), weightless })
    }
}
