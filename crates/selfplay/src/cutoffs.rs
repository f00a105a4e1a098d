//! The cutoff classifier: whether a move that is not the first will raise alpha.

use makool_data::text::percent;
use makool_data::{DataError, DataSet, Field, Rng};
use makool_engine::features::{Feature, Learnable};
use makool_engine::{LateMove, Parameters, Trace, cutoffs};
use makool_model::assessment::{Assessment, Classification, Parts, Steering, Verdicts};
use makool_model::metrics::{self, Judged};
use makool_model::{Body, Division, Fitting, LearnedModel, Model, Odds};
use makool_players::{AgentFactory, GameModel, PlayerError};
use makool_rules::with_game;
use rand::prelude::*;

use crate::{Effort, GameRows, Recorder, Request, SelfPlayError, Size, draw_positions, shallow_depth};

/// `good` for a move that raises alpha when it is searched to its full depth, and otherwise `bad`.
const LABEL: Field<String> = Field::new("label");
/// The plies that were still to search.
const DEPTH: Field<i64> = Field::new("depth");
/// The positions searched in one game.
const POSITIONS: usize = 4;
/// Of the late moves at depth d, d in this many become rows. Deep ones are few, but matter most.
const SAMPLING: u32 = 120;

/// See the [module](self).
pub struct Cutoffs;

impl GameRows for Cutoffs {
    fn suits<G: Learnable>() -> bool {
        G::LONGEST.is_none()
    }

    fn effort<G: Learnable>(game: &G, size: Size) -> Effort {
        match size {
            Size::Smoke => Effort { rows: 12_000, depth: shallow_depth(game) + 4, epochs: 0 },
            Size::Quick => Effort { rows: 100_000, depth: game.usual_depth() + 4, epochs: 0 },
        }
    }

    fn features<G: Learnable>(_: &G, _: Option<&str>) -> Result<(&'static str, Vec<Feature>), SelfPlayError> {
        Ok((cutoffs::NAME, cutoffs::columns()))
    }

    /// A row's position is the root of its search.
    fn recorder<G: Learnable>(
        agent: AgentFactory<G>,
        _: &Request<G>,
    ) -> Result<Recorder<'static>, SelfPlayError> {
        let mut searcher = agent.searcher().ok_or(PlayerError::NotSearching("data sets of cutoffs"))?;
        let columns = cutoffs::columns();
        Ok(Box::new(move |rng, writer| {
            for history in draw_positions(agent.game, &mut searcher, POSITIONS, rng)? {
                let mut sample = Sample { rng, moves: Vec::new() };
                searcher.trace(&history, agent.limits(), &mut sample);
                let root = agent.game.position_text(history.position());
                for (late, raised_alpha) in sample.moves {
                    writer.start_row(root.clone());
                    writer.integer(DEPTH, late.depth);
                    writer.features(&columns, |row| cutoffs::write(&late, row));
                    writer.text(LABEL, if raised_alpha { "good" } else { "bad" }.into());
                }
            }
            Ok(())
        }))
    }

    fn describe<G: Learnable>(_: G, _: &GameModel, _: &DataSet) -> Result<DataSet, SelfPlayError> {
        Err(SelfPlayError::NeedsSearch)
    }
}

impl LearnedModel for Cutoffs {
    fn target(&self) -> &'static str {
        LABEL.name
    }

    fn fitting(&self) -> Fitting {
        Fitting::Classifier
    }

    /// With one covariance for both classes, the search needs only a dot product.
    fn shrinkage(&self) -> Option<f64> {
        Some(1.0)
    }

    fn calibrate(&self, model: &mut Model, rows: &DataSet, division: &Division) -> Result<(), DataError> {
        model.card.odds = discriminants(model, rows, &division.parts[0])?.map(|rows| Odds::fit(&rows));
        Ok(())
    }

    fn add_figures(
        &self,
        assessment: &mut Assessment,
        model: &Model,
        rows: &DataSet,
        division: &Division,
    ) -> Result<(), DataError> {
        let [train, validation, test] =
            division.parts.each_ref().map(|part| discriminants(model, rows, part));
        let (Some(odds), Some(train), Some(validation), Some(test)) =
            (model.card.odds, train?, validation?, test?)
        else {
            return Ok(());
        };
        assessment.reliability = odds.reliability(&test);
        let threshold = threshold(model);
        let judge = |&(discriminant, is_good): &(f64, bool)| {
            let chance = odds.chance(discriminant);
            Judged {
                truth: is_good.into(),
                predicted: (chance >= threshold).into(),
                scores: vec![1.0 - chance, chance],
            }
        };
        let parts = Parts::joined([train, validation, test]).map(|part| {
            let rows: Vec<Judged> = part.iter().map(judge).collect();
            Verdicts { log_loss: metrics::log_loss(&rows), ..metrics::verdicts(2, &rows) }
        });
        let classes = model.card.coding.target.outputs().into();
        assessment.steering =
            Some(Steering { threshold, classification: Classification { classes, parts, seed_count: None } });
        Ok(())
    }

    fn headline(&self, assessment: &Assessment) -> Option<String> {
        let test = &assessment.judged_classes()?.parts.test;
        let [good, bad] = [test.recall(1), 1.0 - test.recall(0)].map(percent);
        Some(format!("trusts {good} of the good moves and {bad} of the bad ones; AUC {:.3}", test.auc))
    }
}

/// The chance below which the search of the model's game begins to take depth from a move.
fn threshold(model: &Model) -> f64 {
    fn parameters<G: Learnable>(_: G) -> Parameters {
        G::PARAMETERS
    }
    let game = model.card.origin.as_ref().map_or("", |origin| &origin.game);
    // Only the built-in games have tuned parameters.
    let Parameters { reduce_below, .. } = with_game!(game, parameters).unwrap_or(Parameters::SELECTIVE);
    1.0 / (1.0 + (-f64::from(reduce_below) / 100.0).exp())
}

/// For each of the rows its discriminant and whether it is good, if the model has a linear one.
fn discriminants(
    model: &Model,
    data_set: &DataSet,
    rows: &[usize],
) -> Result<Option<Vec<(f64, bool)>>, DataError> {
    let Body::Classifier(classifier) = &model.body else { return Ok(None) };
    let Some(weights) = classifier.discriminant() else { return Ok(None) };
    let samples = model.card.coding.encode(data_set, rows)?;
    let judged = |row| {
        let inputs = samples.dense(row).into_iter().chain([1.0]);
        (inputs.zip(&weights).map(|(input, weight)| input * weight).sum(), samples.targets(row)[1] > 0.0)
    };
    Ok(Some((0..samples.rows).map(judged).collect()))
}

/// The moves that were sampled in one search, with whether each raised alpha.
struct Sample<'a> {
    rng: &'a mut Rng,
    moves: Vec<(LateMove, bool)>,
}

impl Trace for Sample<'_> {
    fn samples(&mut self, late: &LateMove) -> bool {
        cutoffs::value_to_judge(late).is_some()
            && self.rng.random_ratio((late.depth as u32).min(SAMPLING), SAMPLING)
    }

    fn record(&mut self, late: &LateMove, raised_alpha: bool) {
        self.moves.push((*late, raised_alpha));
    }
}
