//! Fitting a network, a committee or a classifier to a data set.

mod committee;
mod design;
mod fitted;
mod folds;
mod network;
mod understood;

use design::Design;
pub use fitted::{Fitted, Restarts, Scatter};
use makool_data::Observer;
use makool_model::{Body, Card, Fold, LearnedModel, Model, Samples};
use understood::Understood;

use crate::assess::{assess_fully, explain};
use crate::classifier::{self, ClassifierSettings, Sizing};
use crate::{Data, LearnError, Selection, TargetType, intervals};

/// What every fit needs.
#[derive(Clone)]
pub struct Task<'a> {
    /// The rows.
    pub data: &'a Data,
    /// The columns and the split.
    pub selection: Selection,
    /// What the target holds.
    pub target_type: TargetType,
    /// The seed of the first run's starting weights; each restart takes the next.
    pub seed: u64,
    /// What the user typed, for the model's record.
    pub command: String,
    /// Whether to measure each input's importance, for a report.
    pub rates_inputs: bool,
    learned: Option<&'a dyn LearnedModel>,
    /// In cross-validation, the test rows.
    fold: Option<Fold>,
}

impl<'a> Task<'a> {
    /// A task that leaves every choice to its default. `learned` is the model that generated rows are for.
    pub fn new(
        data: &'a Data,
        learned: Option<&'a dyn LearnedModel>,
        seed: u64,
        command: String,
    ) -> Task<'a> {
        let (selection, target_type) = Default::default();
        Task { data, selection, target_type, seed, command, rates_inputs: false, learned, fold: None }
    }

    /// Fits the Mahalanobis classifier.
    pub fn classify(
        &self,
        settings: ClassifierSettings,
        observer: &dyn Observer,
    ) -> Result<Fitted, LearnError> {
        settings.check()?;
        let task = Task { target_type: TargetType::Classes, ..self.clone() };
        task.with_folds(observer, &|task, observer| task.fit_classifier(settings, observer))
    }

    fn fit_classifier(
        &self,
        mut settings: ClassifierSettings,
        observer: &dyn Observer,
    ) -> Result<Fitted, LearnError> {
        let design = self.design(self.split()?, None, observer)?;
        let learned = self.learned_as(&design.card);
        settings.shrinkage = settings.shrinkage.or(learned.and_then(LearnedModel::shrinkage));
        let [train, validation, _] = self.encode(&design)?;
        let sizing = if learned.is_some() { Sizing::Accuracy } else { Sizing::Likelihood };
        let (classifier, refinement) = classifier::fit(&train, &validation, settings, sizing, observer)?;
        let card = Card { refinement, sized_scores: learned.is_none(), ..design.card.clone() };
        self.finish(Model { body: Body::Classifier(classifier), card }, &design)
    }

    /// The learned model, unless this card is that of another fit to its rows.
    fn learned_as(&self, card: &Card) -> Option<&'a dyn LearnedModel> {
        self.learned.filter(|_| card.origin.is_some())
    }

    fn encode(&self, Design { card, division, .. }: &Design) -> Result<[Samples; 3], LearnError> {
        let [train, validation, test] = division.parts.each_ref().map(|rows| self.encode_rows(card, rows));
        Ok([train?, validation?, test?])
    }

    fn encode_rows(&self, card: &Card, rows: &[usize]) -> Result<Samples, LearnError> {
        let mut samples = card.coding.encode(&self.data.data_set, rows)?;
        self.selection.weigh(&mut samples, &self.data.data_set, rows, &card.coding.target)?;
        Ok(Samples { loss: card.loss, ..samples })
    }

    fn finish(&self, mut model: Model, design: &Design) -> Result<Fitted, LearnError> {
        let data_set = &self.data.data_set;
        let learned = self.learned_as(&design.card);
        if let Some(learned) = learned {
            learned.calibrate(&mut model, data_set, &design.division)?;
        } else {
            model.card.intervals = intervals::fit(&model, data_set, &design.division)?;
        }
        let mut assessment = assess_fully(&model, learned, data_set, &design.division)?;
        if self.rates_inputs {
            explain(&mut assessment, &model, data_set, &design.division)?;
        }
        Ok(Fitted { left_out: design.left_out.clone(), ..Fitted::new(model, assessment) })
    }
}
