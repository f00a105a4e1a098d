//! Measuring a model on the parts of a data set.

use makool_data::DataSet;
use makool_model::assessment::{Assessment, Classification, Fit, Parts, Regression, Scoring, Verdicts};
use makool_model::metrics::{self, Judged, mean};
use makool_model::{Body, Committee, Division, LearnedModel, Model, Sharing, Sketch, Split, Target, Vote};

use crate::classifier::view::view;
use crate::effects::effects;
use crate::importance::{importance, sample};
use crate::split::repeated_test_rows;
use crate::{Data, LearnError, intervals};

/// A committee is measured on at most this many of the rows that it has learned from.
const LEARNED_ROWS: usize = 10_000;
/// Of a larger part of generated rows, a network is measured on this many. Their order is that of
/// the draw, so the first are a fair sample.
const MEASURED_ROWS: usize = 250_000;

impl Data {
    /// Measures a finished model, which errors call `name`. On the data that it was fitted to, each row has the
    /// part it had then. Any other data count as test rows, and the second result says so. They are then
    /// searched for the model's `training_rows`.
    pub fn assess(
        &self,
        model: &Model,
        learned: Option<&dyn LearnedModel>,
        name: &str,
        training_rows: &dyn Fn() -> Option<Sketch>,
    ) -> Result<(Assessment, bool), LearnError> {
        let card = &model.card;
        self.check_origin(card, name)?;
        let own = self.belongs_to(card);
        let all_test = Split::all_test();
        let division = self.divide_for(&card.coding, if own { &card.recipe.split } else { &all_test })?;
        let mut assessment = assess_fully(model, learned, &self.data_set, &division)?;
        explain(&mut assessment, model, &self.data_set, &division)?;
        if !own && let Some(sketch) = training_rows() {
            assessment.trained_share = sketch.share_of(self.row_hashes(&card.coding, &division.parts[2])?);
        }
        Ok((assessment, !own))
    }

    /// The name and the value of the error on the test rows of a model that was fitted to these data.
    pub fn test_error(&self, model: &Model) -> Result<(&'static str, f64), LearnError> {
        let division = self.divide_for(&model.card.coding, &model.card.recipe.split)?;
        let [train, _, test] = division.truncated(MEASURED_ROWS).parts;
        // One training row shows that these are the model's own data.
        let division =
            Division { parts: [train.into_iter().take(1).collect(), Vec::new(), test], ..division };
        Ok(assess(model, &self.data_set, &division)?.test_error())
    }
}

/// Adds each input's importance, and for a model of a user's own data the effects of the most important.
pub(crate) fn explain(
    assessment: &mut Assessment,
    model: &Model,
    data_set: &DataSet,
    division: &Division,
) -> Result<(), LearnError> {
    let sample = sample(model, data_set, division)?;
    assessment.importance = importance(model, sample.clone())?;
    if model.kind().is_none() && sample.rows() > 0 {
        assessment.effects = effects(model, &sample, &assessment.importance)?;
    }
    Ok(())
}

/// The figures of [`assess`], with those of a learned model and those about the split.
pub(crate) fn assess_fully(
    model: &Model,
    learned: Option<&dyn LearnedModel>,
    data_set: &DataSet,
    division: &Division,
) -> Result<Assessment, LearnError> {
    let is_sampled = data_set.schema.is_some()
        && matches!(model.card.coding.target, Target::Numbers { .. })
        && matches!(model.card.recipe.split.sharing, Sharing::Chance(_))
        && division.parts.iter().any(|rows| rows.len() > MEASURED_ROWS);
    let measured = if is_sampled { &division.truncated(MEASURED_ROWS) } else { division };
    let mut assessment = assess(model, data_set, measured)?;
    if let Some(learned) = learned {
        learned.add_figures(&mut assessment, model, data_set, measured)?;
    }
    if let Some(committee) = own_committee(model, division).filter(|_| division.parts[2].is_empty()) {
        assessment.repeated_test_rows = committee.election.repeated_rows;
    } else if data_set.schema.is_none() {
        assessment.repeated_test_rows =
            repeated_test_rows(division, data_set, &model.card.coding.input_names())?;
    }
    assessment.sampled_rows = is_sampled.then_some(MEASURED_ROWS);
    for Regression { parts, .. } in &mut assessment.regressions {
        if parts.scoring != Scoring::Direct {
            parts.train.rows = division.parts[0].len();
            continue;
        }
        [parts.train.rows, parts.validation.rows, parts.test.rows] = division.parts.each_ref().map(Vec::len);
        parts.all.rows = division.rows();
    }
    Ok(assessment)
}

/// The model as a committee, if these rows are the ones that it has learned from.
fn own_committee<'a>(model: &'a Model, division: &Division) -> Option<&'a Committee> {
    let Body::Committee(committee) = &model.body else { return None };
    (!division.parts[0].is_empty()).then_some(committee)
}

/// The rows that a committee's cross-validation has held out of its own data, and the votes on them.
pub(crate) fn held_out_votes(
    model: &Model,
    committee: &Committee,
    data_set: &DataSet,
) -> (Vec<usize>, Vec<Vote>) {
    let held_out = committee.held_out.iter().filter(|own| own.row < data_set.rows());
    held_out.map(|own| (own.row, model.card.read(own.vote.clone()))).unzip()
}

/// Some rows as a model has answered them.
struct Answered {
    rows: Vec<usize>,
    votes: Vec<Vote>,
    /// For a committee: the outputs of its straight line.
    line: Vec<Vec<f64>>,
    /// For each output, the truth of each row.
    truths: Vec<Vec<f64>>,
    /// The places among them of each part's rows.
    places: Parts<Vec<usize>>,
}

impl Answered {
    /// A committee's held-out rows stand as its validation rows, or if it has no test rows, as those.
    fn new(model: &Model, data_set: &DataSet, division: &Division) -> Result<Answered, LearnError> {
        let coding = &model.card.coding;
        let committee = own_committee(model, division);
        let mut lengths = division.parts.each_ref().map(Vec::len);
        lengths[0] = lengths[0].min(if committee.is_some() { LEARNED_ROWS } else { usize::MAX });
        let mut rows = [&division.parts[0][..lengths[0]], &division.parts[1], &division.parts[2]].concat();
        let mut votes = model.votes(data_set, &rows)?;
        let read = |outputs: Vec<f64>| model.card.read(Vote::alone(outputs)).outputs;
        let mut line = Vec::new();
        if let Body::Committee(committee) = &model.body {
            let samples = coding.encode_inputs(data_set, &rows)?;
            line.extend((0..samples.rows).map(|row| read(committee.line.run(&samples.dense(row)))));
        }

        let mut next = 0..;
        let mut places =
            Parts::joined(lengths.map(|length| next.by_ref().take(length).collect::<Vec<usize>>()));
        if let Some(committee) = committee {
            let (held_out, their_votes) = held_out_votes(model, committee, data_set);
            places.validation = next.take(held_out.len()).collect();
            places.scoring = Scoring::CrossValidatedAndTested;
            if places.test.is_empty() {
                places.test = std::mem::take(&mut places.validation);
                places.scoring = Scoring::CrossValidated;
            }
            places.all = [&places.validation[..], &places.test].concat();
            rows.extend(held_out);
            votes.extend(their_votes);
            line.extend(committee.held_out.iter().map(|own| read(own.line.clone())));
        }
        Ok(Answered { truths: coding.target.truths(data_set, &rows)?, rows, votes, line, places })
    }

    fn regression(&self, model: &Model, output: usize, target: &str) -> Regression {
        let Answered { votes, line, places, .. } = self;
        let truths = &self.truths[output];
        let known = if places.train.is_empty() { &places.all } else { &places.train };
        let constant = mean(known.iter().map(|&place| truths[place]));
        let parts = places.map(|places| {
            let points = places.iter().map(|&place| [truths[place], votes[place].outputs[output]]);
            let of_line = || metrics::errors(places.iter().map(|&place| line[place][output] - truths[place]));
            Fit { line: (!line.is_empty()).then(of_line), ..metrics::fit(points.collect(), constant) }
        });

        let guesses = |places: &[usize]| -> Vec<_> {
            places.iter().map(|&place| (votes[place].guess(output), truths[place])).collect()
        };
        let had_no_say = places.train.is_empty() || places.scoring == Scoring::CrossValidatedAndTested;
        let coverage = match model.card.intervals.get(output) {
            Some(own) if had_no_say => intervals::coverage(own, &guesses(&places.test)),
            Some(_) => {
                intervals::crossed_coverage(&guesses(&[&places.validation[..], &places.test].concat()))
            }
            None => Vec::new(),
        };
        Regression { target: target.into(), parts, coverage }
    }

    fn class(&self, place: usize) -> usize {
        self.truths.iter().position(|members| members[place] == 1.0).unwrap_or(0)
    }

    fn judged(&self, model: &Model, places: &[usize]) -> Vec<Judged> {
        let judge = |&place: &usize| {
            let scores = self.votes[place].outputs.clone();
            Judged { truth: self.class(place), predicted: model.class(&scores), scores }
        };
        places.iter().map(judge).collect()
    }
}

/// The figures that apply to any model. Each fit keeps its points in the order of its rows.
pub fn assess(model: &Model, data_set: &DataSet, division: &Division) -> Result<Assessment, LearnError> {
    let coding = &model.card.coding;
    let answered = Answered::new(model, data_set, division)?;
    let mut assessment = Assessment {
        incomplete_rows: division.incomplete,
        seen_rows: division.seen,
        ..Assessment::default()
    };
    let Target::Classes { names, .. } = &coding.target else {
        let targets = coding.target.outputs().iter().enumerate();
        assessment.regressions =
            targets.map(|(output, target)| answered.regression(model, output, target)).collect();
        return Ok(assessment);
    };

    let parts = answered.places.map(|places| {
        let rows = answered.judged(model, places);
        let log_loss = if model.gives_probabilities() { metrics::log_loss(&rows) } else { f64::NAN };
        Verdicts { log_loss, ..metrics::verdicts(names.len(), &rows) }
    });
    assessment.classification = Some(Classification { classes: names.clone(), parts, seed_count: None });
    if model.gives_probabilities() {
        let chance = |row: Judged| {
            let class = if names.len() == 2 { 1 } else { row.predicted };
            (row.scores[class], row.truth == class)
        };
        assessment.reliability = metrics::reliability(
            answered.judged(model, &answered.places.test).into_iter().map(chance).collect(),
        );
    }
    if let Body::Classifier(classifier) = &model.body {
        let labelled: Vec<_> =
            answered.rows.iter().enumerate().map(|(place, &row)| (row, answered.class(place))).collect();
        assessment.clusters = view(classifier, coding, data_set, &labelled);
    }
    Ok(assessment)
}
