//! A data set that was read for fitting or measuring, and what a generated one says about itself.

use std::path::PathBuf;

use makool_data::{DataSet, GAME_ID, Origin, POSITION};
use makool_engine::cost;
use makool_frames::{Dialect, Form};
use makool_learn::selection::Selection;
use makool_learn::split::Division;
use makool_learned::{LearnedModel, inputs_of, with_model};
use makool_model::{Coding, Split};
use makool_work::Observer;

use crate::Error;

/// The rows of one or more files.
#[derive(Clone, Debug)]
pub struct Data {
    /// All rows, in the order of the files.
    pub data_set: DataSet,
    /// The files, as they were named.
    pub paths: Vec<PathBuf>,
}

/// How the user wants the rows divided. What is left open has a default.
#[derive(Clone, Debug, Default)]
pub struct SplitChoice {
    /// Training, validation and test: by default 70, 15 and 15.
    pub shares: Option<[f64; 3]>,
    /// The seed of the draw.
    pub seed: u64,
    /// A column whose equal rows stay together: in generated data, `game_id` by default.
    pub group: Option<String>,
    /// A column that names each row's part, in place of a draw.
    pub column: Option<String>,
}

impl Data {
    /// Reads the files, and passes on what the reader decided.
    pub fn read(paths: &[PathBuf], dialect: &Dialect, observer: &dyn Observer) -> Result<Data, Error> {
        Data::read_as(Form::Whole, paths, dialect, observer)
    }

    /// The same for fitting or measuring. Generated rows lose the text of their positions, unless
    /// that column may be among those that are `named`, by name or by number.
    pub fn read_to_fit<'a>(
        paths: &[PathBuf],
        dialect: &Dialect,
        named: impl IntoIterator<Item = &'a str>,
        observer: &dyn Observer,
    ) -> Result<Data, Error> {
        let may_be_position = |name: &str| {
            name.trim().eq_ignore_ascii_case(POSITION.name) || name.trim().parse::<usize>().is_ok()
        };
        let form = if named.into_iter().any(may_be_position) { Form::Whole } else { Form::Compact };
        Data::read_as(form, paths, dialect, observer)
    }

    fn read_as(
        form: Form,
        paths: &[PathBuf],
        dialect: &Dialect,
        observer: &dyn Observer,
    ) -> Result<Data, Error> {
        let reading = makool_frames::read_all(paths, dialect, form)?;
        reading.notes.into_iter().for_each(|note| observer.note(note));
        Ok(Data { data_set: reading.data_set, paths: paths.into() })
    }

    /// The split, with its columns by their own names.
    pub(crate) fn split(&self, choice: &SplitChoice) -> Result<Split, Error> {
        let name = |given: &String| self.data_set.pick(given).map(|column| column.name.clone());
        if let Some(column) = &choice.column {
            return Ok(Split::Column { name: name(column)? });
        }
        let by_game = self
            .data_set
            .schema
            .as_ref()
            .and(self.data_set.find(GAME_ID.name))
            .map(|column| column.name.clone());
        let group = choice.group.as_ref().map(name).transpose()?.or(by_game);
        Ok(Split::Chance { shares: choice.shares.unwrap_or([70.0, 15.0, 15.0]), seed: choice.seed, group })
    }

    /// Fills in what a generated data set knows and the user left open. Also gives the origin that
    /// the model may claim, which it may not if it predicts something else than its kind does.
    pub(crate) fn complete(&self, mut selection: Selection) -> Result<(Selection, Option<Origin>), Error> {
        let Some(schema) = &self.data_set.schema else { return Ok((selection, None)) };
        let kind = schema.origin.kind;
        let columns = inputs_of(schema)?;
        if selection.targets.is_empty() {
            selection.targets.push(with_model!(kind, |M| M::TARGET).into());
        }
        let targets = selection
            .targets
            .iter()
            .map(|name| Ok(self.data_set.pick(name)?.name.as_str()))
            .collect::<Result<Vec<_>, Error>>()?;
        if selection.inputs.is_empty() {
            selection.inputs = columns
                .iter()
                .map(|column| column.name.clone())
                .filter(|name| !targets.contains(&name.as_str()))
                .collect();
        }
        selection.counts =
            columns.into_iter().filter_map(|column| Some((column.name, column.levels?.into()))).collect();

        let in_kind = with_model!(kind, |M| M::claims(&targets, &mut selection));
        Ok((selection, in_kind.then(|| schema.origin.clone())))
    }

    /// The rows of each part that a model with this coding can read and has the truth for.
    pub(crate) fn divide_for(&self, coding: &Coding, split: &Split) -> Result<Division, Error> {
        let mut usable = vec![false; self.data_set.rows()];
        for readable in coding.readable_rows(&self.data_set)?.chunks(Coding::CHUNK_ROWS) {
            let truths = coding.target.truths(&self.data_set, readable)?;
            for (place, &row) in readable.iter().enumerate() {
                usable[row] = truths.iter().all(|truths| truths[place].is_finite());
            }
        }
        let mut division = Division::new(&self.data_set, split, &[])?;
        let before = division.rows();
        division.parts.iter_mut().for_each(|rows| rows.retain(|&row| usable[row]));
        division.incomplete += before - division.rows();
        if division.rows() == 0 { Err(Error::NoUsableRows) } else { Ok(division) }
    }

    /// A hash of all the columns that a model and its split read.
    pub(crate) fn fingerprint(&self, coding: &Coding, split: &Split) -> Result<String, Error> {
        Ok(self.data_set.fingerprint(coding.columns().chain(split.column()))?)
    }

    /// Fails if both the data and the model were generated, but not alike.
    pub(crate) fn check_origin(&self, model: Option<&Origin>, name: &str) -> Result<(), Error> {
        let text = |origin: &Origin| {
            format!("{} of {} with the features {}", origin.kind.name(), origin.game, origin.features)
        };
        let (Some(model), Some(data)) = (model, self.data_set.origin()) else { return Ok(()) };
        // Today's rows of search costs have all the columns of the first version.
        let is_superset = model.features == cost::FIRST_NAME && data.features == cost::NAME;
        if model.game == data.game && is_superset || text(model) == text(data) {
            Ok(())
        } else {
            Err(Error::OtherData { name: name.into(), model: text(model), data: text(data) })
        }
    }
}
