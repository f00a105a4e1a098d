//! What earlier runs have left in the folder: a network to go on from, or work that a lesser run must not replace.
//!
//! The models themselves say which run made them.

use clap::ValueEnum;
use makool_data::text::grouped;
use makool_data::{Kind, Note, Remedy, Shell};
use makool_engine::features::Learnable;
use makool_model::Model;

use super::{Preset, Stages};
use crate::jobs::Error;

/// An option's value in the command that a model has on record.
fn option(model: &Model, name: &str) -> Option<String> {
    let command = Shell::OWN.words(&model.card.recipe.command);
    let words: Vec<&str> = command.iter().flat_map(|word| word.splitn(2, '=')).collect();
    let pair = words.windows(2).find(|pair| pair[0].strip_prefix("--") == Some(name))?;
    Some(pair[1].trim().replace('_', ""))
}

/// The preset that made a model. One that was fitted by hand counts as `quick`.
fn preset(model: &Model) -> Preset {
    option(model, "preset").and_then(|name| Preset::from_str(&name, false).ok()).unwrap_or(Preset::Quick)
}

impl<G: Learnable> Stages<'_, G> {
    /// The network to learn with: the folder's checkpoint if it began as `start` does, and otherwise `start`.
    /// Fails if the run would replace work that was greater than its own.
    pub(super) fn resume(&self, start: Model) -> Result<Model, Error> {
        let folder = self.folder;
        let checkpoint =
            folder.checkpoint().exists().then(|| Model::load(&folder.checkpoint())).transpose()?;
        let settings = |model: &Model| {
            let Model { card, .. } = model;
            let hidden = model.hidden().map(<[usize]>::to_vec);
            (preset(model), card.recipe.seed, card.recipe.warm_start.clone(), card.coding.clone(), hidden)
        };
        let (own, other): (Vec<Model>, Vec<Model>) = checkpoint.into_iter().partition(|checkpoint| {
            settings(checkpoint) == settings(&start) && folder.first_milestone().exists()
        });
        let mut model = own.into_iter().next().unwrap_or(start.clone());
        model.card.recipe.command = start.card.recipe.command;

        let finished = Kind::OF_PLAYERS.iter().filter_map(|&kind| Model::load(&folder.model(kind)).ok());
        for earlier in finished.chain(other) {
            if let Some((work, remedy)) = self.excess(&earlier, &model) {
                let folder = folder.0.display();
                let text = format!(
                    "the models in {folder} come from {work}, and this smaller run would replace them"
                );
                return Err(Error::WrongCall(Note::new(text, remedy)));
            }
        }
        Ok(model)
    }

    /// What the run that made an `earlier` model had, and one that goes on from `own` lacks. Nothing allows a lesser preset.
    fn excess(&self, earlier: &Model, own: &Model) -> Option<(String, Remedy)> {
        if preset(earlier) != self.options.preset {
            return (preset(earlier) > self.options.preset)
                .then(|| (format!("a {} run", preset(earlier)), Remedy::OtherOut));
        }
        let is_start = own.card.recipe.warm_start == Some(earlier.hash());
        if earlier.kind() != Some(Kind::Positions) || self.options.change || is_start {
            return None;
        }
        let own_rows = own.card.learning_curve.last().map_or(0, |last| last.rows);
        let goal = self.plan.goal;
        let given_rows = option(earlier, "rows").and_then(|rows| rows.parse().ok());
        let rows = match earlier.card.learning_curve.last() {
            // A run passes its goal by up to a round, and that must not count against the same goal.
            Some(last) => {
                let before_last_round = last.rows.saturating_sub(self.plan.round_rows());
                let seconds = last.seconds * before_last_round as f64 / last.rows.max(1) as f64;
                (own_rows < last.rows
                    && before_last_round > 0
                    && goal.progress(before_last_round, seconds) >= 1.0)
                    .then_some(last.rows)
            }
            None if G::LONGEST.is_some() => given_rows.filter(|&rows| Some(rows) > goal.rows),
            // Such a network does not say how much it has learned, and it may have taken hours.
            None if preset(earlier) == Preset::Strong
                || option(earlier, "minutes").is_some()
                || given_rows.is_some() =>
            {
                return Some(("a long run".into(), Remedy::StartFromModel));
            }
            None => None,
        };
        rows.map(|rows| (format!("a run with {} rows", grouped(rows)), Remedy::ChangeSettings))
    }
}
