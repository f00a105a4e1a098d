//! The rows and the folds of a committee.

use makool_data::{Observer, rng_for};
use makool_model::{Body, Card, Committee, Division, Draw, Fold, Member, Model, Sharing, Split};
use rand::prelude::*;

use super::{Design, Fitted, Task};
use crate::committee::{CommitteeFit, FoldRows};
use crate::split::{divide, keep_repeats_together, repeated_test_rows};
use crate::{LearnError, Training};

/// The fewest folds.
const FOLDS: usize = 5;
/// Folds are tried until this many rows have been held out, and there are so many that none has more than the second.
const HELD_OUT_ROWS: [usize; 2] = [1400, 10_000];

/// The folds that are tried, of how many, and their rows that have the inputs of a row that is trained on.
struct Folds {
    tried: Vec<FoldRows>,
    count: usize,
    repeated_rows: usize,
}

impl Task<'_> {
    pub(super) fn fit_committee(
        &self,
        training: &Training,
        start: Option<&Model>,
        observer: &dyn Observer,
    ) -> Result<Fitted, LearnError> {
        let mut split = self.split()?;
        if let (Sharing::Chance(draw), None) = (&mut split.sharing, self.selection.split) {
            draw.shares = [1.0, 0.0, 0.0];
        }
        split.drop_validation();
        let mut design = self.design(split, start, observer)?;
        // No search can play by a committee, so it is none of the learned models.
        design.card.origin = None;
        self.describe_targets(&mut design, training, start)?;
        let mut rows = design.division.parts[0].clone();
        rows.shuffle(&mut rng_for(0, 0));
        let samples = self.encode_rows(&design.card, &rows)?;
        let folds = self.deal(&design, &rows)?;
        let incumbents = start.map(|start| self.incumbents(start, &rows, observer)).transpose()?;

        let fit = CommitteeFit {
            samples: &samples,
            rows: &rows,
            folds: &folds.tried,
            incumbents: incumbents.unwrap_or_default(),
            seed: self.seed,
            seconds: training.time,
            observer,
        };
        fit.check_memory()?;
        let mut committee = fit.elect();
        committee.election.folds = folds.count;
        committee.election.repeated_rows = folds.repeated_rows;
        self.finish(Model { body: Body::Committee(committee), card: design.card.clone() }, &design)
    }

    /// The members of the model to start from, unless it has learned from some of these rows.
    fn incumbents<'a>(
        &self,
        start: &'a Model,
        rows: &[usize],
        observer: &dyn Observer,
    ) -> Result<&'a [Member], LearnError> {
        let Body::Committee(Committee { members, .. }) = &start.body else {
            return Err(LearnError::WarmStart);
        };
        let hashes = self.data.row_hashes(&start.card.coding, rows)?;
        let known = start.card.recipe.sketch.as_ref().and_then(|sketch| sketch.share_of(hashes));
        if known.is_none_or(|share| share == 0.0) && !self.data.belongs_to(&start.card) {
            return Ok(members);
        }
        observer.note(
            "the committee to start from has learned from some of these rows, so only its columns are kept"
                .into(),
        );
        Ok(&[])
    }

    /// Deals the training `rows` into folds, by the rules of the split: groups and repeats stay together.
    fn deal(&self, design: &Design, rows: &[usize]) -> Result<Folds, LearnError> {
        let data_set = &self.data.data_set;
        let mut places = vec![None; data_set.rows()];
        rows.iter().enumerate().for_each(|(place, &row)| places[row] = Some(place));
        let draw = self.fold_draw(&design.card)?;
        let count = FOLDS.max(rows.len().div_ceil(HELD_OUT_ROWS[1]));

        let mut folds = Folds { tried: Vec::new(), count, repeated_rows: 0 };
        for number in 0..count {
            let sharing = Sharing::Chance(Draw { fold: Some(Fold { number, count }), ..draw.clone() });
            let split = Split { sharing, weightless: design.card.recipe.split.weightless.clone() };
            let mut division: Division = divide(data_set, &split, &[])?;
            division.parts.iter_mut().for_each(|part| part.retain(|&row| places[row].is_some()));
            let [mut trained, _, mut held_out] = division
                .parts
                .each_ref()
                .map(|part| part.iter().filter_map(|&row| places[row]).collect::<Vec<_>>());
            if trained.is_empty() || held_out.is_empty() {
                continue;
            }
            // The samples are in a random order.
            trained.sort_unstable();
            held_out.sort_unstable();
            held_out.truncate(2 * HELD_OUT_ROWS[1]);
            folds.repeated_rows +=
                repeated_test_rows(&division, data_set, &design.card.coding.input_names())?;
            folds.tried.push(FoldRows { trained, held_out });
            if folds.tried.iter().map(|fold| fold.held_out.len()).sum::<usize>() >= HELD_OUT_ROWS[0] {
                break;
            }
        }
        if folds.tried.is_empty() {
            return Err(LearnError::Unsuitable(
                "all training rows are of one group, so none can be held out".into(),
            ));
        }
        Ok(folds)
    }

    /// The draw of the split with another seed, so that its folds cut across those of any cross-validation around it.
    fn fold_draw(&self, card: &Card) -> Result<Draw, LearnError> {
        let mut split = card.recipe.split.clone();
        if let Sharing::Column { .. } = split.sharing {
            split.sharing = Sharing::Chance(Draw::default());
            keep_repeats_together(
                &self.data.data_set,
                &mut split,
                card.coding.input_names(),
                &card.coding.categories(),
            )?;
        }
        let Sharing::Chance(draw) = split.sharing else { return Ok(Draw::default()) };
        Ok(Draw { shares: [1.0, 0.0, 0.0], seed: draw.seed.wrapping_add(1), ..draw })
    }
}
