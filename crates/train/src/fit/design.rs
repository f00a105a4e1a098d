//! Choosing the columns and the rows of a fit.

use makool_data::options::BadOption;
use makool_data::text::grouped;
use makool_data::{Note, Observer, Remedy};
use makool_model::{Card, Division, Loss, Model, Recipe, Sharing, Sketch, Split, Target};

use super::Task;
use crate::selection::{LeftOut, Prepared, orientation};
use crate::split::keep_repeats_together;
use crate::{LearnError, TargetType, Training, extremes};

/// The columns and the rows of a model that is yet to be fitted.
pub(super) struct Design {
    pub card: Card,
    pub division: Division,
    pub left_out: Vec<LeftOut>,
}

impl Task<'_> {
    /// The split that the user asks for.
    pub(super) fn split(&self) -> Result<Split, LearnError> {
        self.selection.split_of(&self.data.data_set, self.fold)
    }

    /// Chooses the columns and the rows. A warm start brings its own columns.
    pub(super) fn design(
        &self,
        split: Split,
        start: Option<&Model>,
        observer: &dyn Observer,
    ) -> Result<Design, LearnError> {
        let data = self.data;
        let (prepared, keeps_origin) = match start {
            Some(Model { card, .. }) => (self.prepare_as(card, split)?, card.origin.is_some()),
            None => self.prepare(split)?,
        };
        let origin = data.data_set.origin().filter(|_| keeps_origin).cloned();
        let Prepared { coding, split, division, left_out, notes } = prepared;
        notes.into_iter().chain(LeftOut::notes(&left_out)).for_each(|note| observer.note(note));
        if let count @ 1.. = split.weightless.len() {
            observer.note(format!("{} rows are left out for a weight of 0", grouped(count)).into());
        }
        let keep = self.selection.keep_extremes.as_deref();
        if data.data_set.schema.is_none() && keep != Some(&[]) {
            let rows = division.parts.concat();
            let place = |row| data.places.name(row);
            let doubt = extremes::check(&data.data_set, &coding, &rows, keep.unwrap_or_default(), &place)?;
            doubt.into_iter().for_each(|note| observer.note(note));
        }

        let recipe = Recipe {
            version: env!("CARGO_PKG_VERSION").into(),
            command: self.command.clone(),
            data: data.paths.iter().map(|path| path.display().to_string()).collect(),
            folder: None,
            fingerprint: data.fingerprint(&coding, &split)?,
            seed: self.seed,
            split,
            warm_start: start.map(Model::hash),
            conventions: data.conventions.clone(),
            sketch: Some(Sketch::new(data.row_hashes(&coding, &division.parts[0])?, Sketch::SIZE)),
        };
        Ok(Design { card: Card::new(origin, coding, recipe), division, left_out })
    }

    /// Adds to the card of a network or a committee what its loss is, and which targets are never negative.
    pub(super) fn describe_targets(
        &self,
        Design { card, division, .. }: &mut Design,
        training: &Training,
        start: Option<&Model>,
    ) -> Result<(), LearnError> {
        let has_classes = matches!(card.coding.target, Target::Classes { .. });
        let usual = if has_classes { Loss::CrossEntropy } else { Loss::Squared };
        card.loss = start.map(|start| start.card.loss).or(training.loss).unwrap_or(usual);
        if training.loss.is_some_and(|loss| loss != card.loss) {
            return Err(BadOption(
                "the model to start from has the other loss, which cannot be changed".into(),
            )
            .into());
        } else if card.loss == Loss::CrossEntropy && !has_classes {
            let refusal =
                Note::new("cross-entropy is for classes, and the target is numbers", Remedy::Classes);
            return Err(LearnError::Unsuitable(refusal));
        }
        if !has_classes && card.origin.is_none() {
            let truths = card.coding.target.truths(&self.data.data_set, &division.parts.concat())?;
            let was_so =
                |target: &usize| start.is_none_or(|start| start.card.never_negative.contains(target));
            let is_so = |&target: &usize| truths[target].iter().all(|&truth| truth >= 0.0);
            card.never_negative = (0..truths.len()).filter(is_so).filter(was_so).collect();
        }
        Ok(())
    }

    /// The columns and rows for a fresh start, where the files fill in what the user left open.
    /// Also says whether the result will be the learned model that generated rows are for.
    fn prepare(&self, split: Split) -> Result<(Prepared, bool), LearnError> {
        let data = self.data;
        let mut selection = self.selection.clone();
        selection.exclude.extend(selection.weights.clone());
        if selection.target.is_empty() {
            selection.target = data.targets.clone();
        } else {
            // Targets that are not wanted now are still no inputs.
            let is_input = |name: &&String| selection.inputs.contains(name);
            selection.exclude.extend(data.targets.iter().filter(|name| !is_input(name)).cloned());
        }
        let Some((schema, learned)) = data.data_set.schema.as_ref().zip(self.learned) else {
            let is_oriented = data.conventions.dialect.transpose.is_some() || !data.targets.is_empty();
            let doubt = if is_oriented { None } else { orientation::check(&data.data_set)? };
            let mut prepared = selection.prepare(&data.data_set, split, self.target_type)?;
            prepared.notes.splice(0..0, doubt);
            return Ok((prepared, false));
        };

        if selection.target.is_empty() {
            selection.target.push(learned.target().into());
        }
        let directory = data.data_set.directory();
        let own_name = |name: &String| directory.pick(name).map(|column| column.name.as_str());
        let targets = selection.target.iter().map(own_name).collect::<Result<Vec<_>, _>>()?;
        if selection.inputs.is_empty() {
            let features = schema.inputs.iter().map(|column| column.name.clone());
            selection.inputs = features.filter(|name| !targets.contains(&name.as_str())).collect();
        }
        let is_claimed = learned.claims(&targets, self.target_type == TargetType::Classes);
        let mut prepared = selection.prepare(&data.data_set, split, self.target_type)?;
        if let Target::Numbers { ranges, .. } = &mut prepared.coding.target
            && let Some(range) = learned.target_range().filter(|_| is_claimed)
        {
            ranges.fill(range);
        }
        Ok((prepared, is_claimed))
    }

    /// The rows for a warm start from the model with this card.
    fn prepare_as(&self, card: &Card, mut split: Split) -> Result<Prepared, LearnError> {
        self.data.check_origin(card, "the model to start from")?;
        let data_set = &self.data.data_set;
        let coding = card.coding.clone();
        // On the model's own table, its test rows must stay test rows.
        let is_own = data_set.schema.is_none() && self.data.belongs_to(card);
        if let (Sharing::Chance(draw), Sharing::Chance(own)) =
            (&mut split.sharing, &card.recipe.split.sharing)
        {
            draw.strata.clone_from(&own.strata);
            if is_own {
                draw.alike.clone_from(&own.alike);
                split.weightless.clone_from(&card.recipe.split.weightless);
            }
        }
        let mut notes = Vec::new();
        if !is_own {
            notes.extend(keep_repeats_together(
                data_set,
                &mut split,
                coding.input_names(),
                &coding.categories(),
            )?);
        }
        let division = self.data.divide_for(&coding, &split)?;
        if division.parts[0].is_empty() {
            return Err(LearnError::TooFewRows { usable: 0, rows: data_set.rows(), gaps: "".into() });
        }
        Ok(Prepared { coding, split, division, left_out: Vec::new(), notes })
    }
}
