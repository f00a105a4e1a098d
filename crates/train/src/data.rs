//! The rows that a model is fitted to or measured on.

use std::path::PathBuf;

use makool_data::{Conventions, DataSet, GAME_ID, Origin, Places, Values};
use makool_model::{Card, Coding, Division, Sketch, Split};

use crate::LearnError;
use crate::split::divide;

/// The rows of one or more files.
#[derive(Clone, Debug, Default)]
pub struct Data {
    /// All rows, in the order of the files.
    pub data_set: DataSet,
    /// The files, as they were named.
    pub paths: Vec<PathBuf>,
    /// The columns that came from a file or a variable of targets.
    pub targets: Vec<String>,
    /// For each row of the files that is no sample, being blank or a total, the samples before it.
    pub gaps: Vec<usize>,
    /// Where the rows stand in the files.
    pub places: Places,
    /// How the files were read.
    pub conventions: Conventions,
}

impl Data {
    /// The rows of each part that a model with this coding can read and has the truth for.
    pub fn divide_for(&self, coding: &Coding, split: &Split) -> Result<Division, LearnError> {
        let mut usable = vec![false; self.data_set.rows()];
        for readable in coding.readable_rows(&self.data_set)?.chunks(Coding::CHUNK_ROWS) {
            let truths = coding.target.truths(&self.data_set, readable)?;
            for (place, &row) in readable.iter().enumerate() {
                usable[row] = truths.iter().all(|truths| truths[place].is_finite());
            }
        }
        let mut division = divide(&self.data_set, split, &[])?;
        let before = division.rows();
        division.parts.iter_mut().for_each(|rows| rows.retain(|&row| usable[row]));
        division.incomplete += before - division.rows();
        if division.rows() == 0 {
            let faults = [vec!["no row can be used".into()], coding.faults(&self.data_set)?].concat();
            return Err(LearnError::Unsuitable(faults.join("; ").into()));
        }
        Ok(division)
    }

    /// A hash of all the columns that a model and its split read.
    pub(crate) fn fingerprint(&self, coding: &Coding, split: &Split) -> Result<String, LearnError> {
        let own = split.column().map(|name| self.data_set.column(name)).transpose()?;
        Ok(Values::fingerprint(
            coding.cells(&self.data_set)?.into_iter().chain(own.map(|column| &column.values)),
        ))
    }

    /// Records these rows as the ones to measure a model on. It has learned from others, so all are test rows.
    pub fn become_test_rows(&self, card: &mut Card) -> Result<(), LearnError> {
        card.recipe.split = Split::all_test();
        card.recipe.data = self.paths.iter().map(|path| path.display().to_string()).collect();
        card.recipe.fingerprint = self.fingerprint(&card.coding, &card.recipe.split)?;
        card.recipe.conventions = self.conventions.clone();
        Ok(())
    }

    /// Whether these are the rows that the model was fitted to, in the same order.
    pub fn belongs_to(&self, card: &Card) -> bool {
        self.fingerprint(&card.coding, &card.recipe.split).is_ok_and(|print| print == card.recipe.fingerprint)
    }

    /// A hash of each of `rows`, by which it is known in any other place or file.
    pub(crate) fn row_hashes<'a>(
        &'a self,
        coding: &'a Coding,
        rows: &[usize],
    ) -> Result<impl Iterator<Item = u64>, LearnError> {
        let cells = coding.cells(&self.data_set)?;
        let generated = self.data_set.subjects().zip(self.data_set.field(GAME_ID).ok());
        Ok(rows.iter().map(move |&row| match generated {
            Some((positions, games)) => (positions.digest(row) ^ games.digest(row)) as u64,
            None => Values::row_hash(&cells, row),
        }))
    }

    /// A sketch that keeps all training rows of a model that was fitted to these data.
    pub fn training_rows(&self, card: &Card) -> Result<Sketch, LearnError> {
        let division = self.divide_for(&card.coding, &card.recipe.split)?;
        Ok(Sketch::new(self.row_hashes(&card.coding, &division.parts[0])?, usize::MAX))
    }

    /// Fails if both the data and the model of that `name` were generated, but not alike.
    pub fn check_origin(&self, card: &Card, name: &str) -> Result<(), LearnError> {
        let (Some(model), Some(data)) = (&card.origin, self.data_set.origin()) else { return Ok(()) };
        if model.kind == data.kind && model.game == data.game && model.features == data.features {
            return Ok(());
        }
        let text = |origin: &Origin| {
            format!("{} of {} with the features {}", origin.kind.name(), origin.game, origin.features)
        };
        Err(LearnError::OtherData { name: name.into(), model: text(model), data: text(data) })
    }
}
