//! Reading the files of a data set: as they are, or in the way that a model remembers.

use std::path::PathBuf;

use makool_data::text::folded;
use makool_data::{Dialect, Note, Observer, POSITION};
use makool_formats::{Form, Precedent, Reader, Reading};
use makool_model::{Card, Target};

use super::Data;
use super::search::with_home;
use crate::jobs::{AnyGame, Error};

/// Files that have the same columns.
#[derive(Clone, Default)]
pub struct Source {
    /// The files.
    pub paths: Vec<PathBuf>,
    /// What the user says about them.
    pub dialect: Dialect,
    /// The game whose positions they may hold.
    pub game: Option<AnyGame>,
}

impl Source {
    /// Files about which nothing is said.
    pub fn plain(paths: Vec<PathBuf>) -> Source {
        Source { paths, ..Source::default() }
    }

    /// The files that a model was fitted to.
    pub fn of(card: &Card) -> Source {
        Source::plain(card.recipe.data.iter().map(with_home).collect())
    }

    /// Every file that is read.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.paths.iter().chain(&self.dialect.target_file)
    }

    /// Reads every cell, and passes on what the reader decided.
    pub fn read(&self, observer: &dyn Observer) -> Result<Data, Error> {
        self.noted(self.attempt(&self.dialect, Form::Whole, &[], None)?, observer)
    }

    /// The same for fitting or measuring, in the way of any model that there is already. Generated rows lose the
    /// text of their positions, unless that column may be the model's or among those `named`.
    pub(crate) fn read_to_fit(
        &self,
        named: &[&str],
        card: Option<&Card>,
        observer: &dyn Observer,
    ) -> Result<Data, Error> {
        let may_be_position = |name: &str| {
            name.trim().eq_ignore_ascii_case(POSITION.name) || name.trim().parse::<usize>().is_ok()
        };
        let mut used = named.iter().copied().chain(card.into_iter().flat_map(Card::columns));
        let form = if used.any(may_be_position) { Form::Whole } else { Form::Compact };
        let reading = match card {
            Some(card) => self.attempt_for(card, form)?,
            None => self.attempt(&self.dialect, form, named, None)?,
        };
        self.noted(reading, observer)
    }

    /// Reads every cell in the way that the model's own table was read.
    pub(crate) fn read_for(&self, card: &Card, observer: &dyn Observer) -> Result<Data, Error> {
        self.noted(self.attempt_for(card, Form::Whole)?, observer)
    }

    fn attempt(
        &self,
        dialect: &Dialect,
        form: Form,
        named: &[&str],
        precedent: Option<&Precedent>,
    ) -> Result<Reading, Error> {
        self.dialect.check()?;
        let is_position = &|text: &str| self.game.as_ref().is_some_and(|game| game.is_position(text));
        Ok(Reader { dialect, form, named, texts: &[], precedent, is_position }.read(&self.paths)?)
    }

    fn attempt_for(&self, card: &Card, form: Form) -> Result<Reading, Error> {
        let conventions = &card.recipe.conventions;
        let inputs = card.coding.inputs.iter().map(|input| folded(&input.name)).collect();
        let named: Vec<&str> = card.columns().collect();
        let precedent = Precedent { inputs, conventions };
        let attempt = |dialect: &Dialect| {
            let mut reading = self.attempt(dialect, form, &named, Some(&precedent))?;
            check_width(card, &reading)?;
            let notes = check_units(card, &reading)?;
            reading.notes.extend(notes);
            Ok::<_, Error>(reading)
        };
        // How the model's own file was laid out may not hold for this one.
        let is_own = self.paths == Source::of(card).paths;
        let mut remembered = self.dialect.or(&conventions.dialect, is_own);
        remembered.target_file = remembered.target_file.map(with_home);
        let has_inputs = |reading: &Reading| card.coding.readable_rows(&reading.data_set).is_ok();
        let as_before = if remembered == self.dialect { None } else { attempt(&remembered).ok() };
        as_before.filter(has_inputs).map_or_else(|| attempt(&self.dialect), Ok)
    }

    fn noted(&self, reading: Reading, observer: &dyn Observer) -> Result<Data, Error> {
        let Reading { mut data_set, targets, gaps, places, conventions, notes } = reading;
        notes.into_iter().for_each(|note| observer.note(note));
        if let Some(schema) = &mut data_set.schema {
            schema.inputs = makool_selfplay::inputs_of(schema)?;
        }
        Ok(Data { data_set, paths: self.paths.clone(), targets, gaps, places, conventions })
    }
}

/// Columns without names go by their places, so none may be added, and only the last ones may be absent.
fn check_width(card: &Card, reading: &Reading) -> Result<(), Error> {
    let before = card.recipe.conventions.numbered_columns;
    let Some((before, now)) = before.zip(reading.conventions.numbered_columns) else { return Ok(()) };
    let is_within = |name: &String| name.parse().is_ok_and(|place: usize| place <= now);
    let has_shifted = now < before && card.coding.target.columns().iter().any(is_within);
    if now > before || has_shifted { Err(Error::OtherWidth { before, now }) } else { Ok(()) }
}

/// Fails for a number in another unit than the model's, and gives a note for one that has lost its unit.
fn check_units(card: &Card, reading: &Reading) -> Result<Vec<Note>, Error> {
    let inputs = card.coding.inputs.iter().filter(|input| input.range().is_some()).map(|input| &input.name);
    let targets = if let Target::Numbers { columns, .. } = &card.coding.target { &columns[..] } else { &[] };
    let directory = reading.data_set.directory();
    let mut notes = Vec::new();
    for (name, column) in inputs.chain(targets).filter_map(|name| Some((name, directory.find(name)?))) {
        let before = card.recipe.conventions.units.get(name);
        match (before.map(String::as_str), column.unit()) {
            (Some(unit), None) => {
                notes.push(
                    format!(
                        "column {name:?} has no unit, and is taken to be in {unit}, as it was in training"
                    )
                    .into(),
                );
            }
            (before, Some(now)) if before != Some(now) => {
                let before = before.map_or("had no unit".into(), |unit| format!("was in {unit}"));
                return Err(Error::OtherUnit { column: name.clone(), now: now.into(), before });
            }
            _ => {}
        }
    }
    Ok(notes)
}
