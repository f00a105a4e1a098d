//! How a model's outputs move with each input: its partial dependence (Friedman, 2001).

use makool_data::{DataSet, Values};
use makool_model::assessment::{Effect, Importance};
use makool_model::metrics::mean;
use makool_model::{Input, InputKind, Intervals, Model};

use crate::LearnError;

/// The most inputs that are shown, and the most categories of one.
const INPUTS: usize = 6;
const CATEGORIES: usize = 20;
/// The values that a number is tried at.
const STEPS: usize = 33;
/// The rows that are averaged over: as many as take about [`PRODUCTS`] multiplications, within these bounds.
const ROWS: [usize; 2] = [20, 200];
const PRODUCTS: usize = 1_500_000_000;

/// The effects of the most important inputs, over a `sample` that has the model's columns, in their order.
pub(crate) fn effects(
    model: &Model,
    sample: &DataSet,
    ranking: &[Importance],
) -> Result<Vec<Effect>, LearnError> {
    let inputs = &model.card.coding.inputs;
    let rank = |input: &Input| ranking.iter().position(|own| own.input == input.name);
    let mut places: Vec<usize> =
        (0..inputs.len()).filter(|&place| inputs.len() == 1 || rank(&inputs[place]).is_some()).collect();
    places.sort_by_key(|&place| rank(&inputs[place]));
    let rows = (PRODUCTS / (INPUTS * STEPS * model.products())).clamp(ROWS[0], ROWS[1]).min(sample.rows());
    places.into_iter().take(INPUTS).map(|place| effect(model, sample, place, rows)).collect()
}

fn effect(model: &Model, sample: &DataSet, place: usize, rows: usize) -> Result<Effect, LearnError> {
    let card = &model.card;
    let input = &card.coding.inputs[place];
    let cells = &sample.columns[place].values;
    let (names, values, seen): (Vec<String>, Vec<f64>, Vec<f64>) = match &input.kind {
        InputKind::Number(range) => {
            let values = (0..STEPS).map(|step| range.unscale(2.0 * step as f64 / (STEPS - 1) as f64 - 1.0));
            (Vec::new(), values.collect(), cells.numbers().filter(|number| number.is_finite()).collect())
        }
        InputKind::Category { names } => {
            let names = &names[..names.len().min(CATEGORIES)];
            (names.into(), (0..names.len()).map(|place| place as f64).collect(), Vec::new())
        }
        _ => (
            Vec::new(),
            (0..input.levels().unwrap_or(0)).map(|level| level as f64).collect(),
            cells.numbers().collect(),
        ),
    };

    let outputs = card.coding.target.outputs().len();
    let mut effect = Effect {
        input: input.name.clone(),
        predictions: vec![Vec::new(); outputs],
        bands: vec![Vec::new(); card.intervals.len()],
        names,
        values,
        seen,
    };
    let mut altered = sample.clone();
    for (step, &value) in effect.values.iter().enumerate() {
        altered.columns[place].values = match effect.names.get(step) {
            Some(name) => Values::Text(vec![name.clone(); sample.rows()]),
            None => Values::Real(vec![value; sample.rows()]),
        };
        let votes = model.votes(&altered, &(0..rows).collect::<Vec<_>>())?;
        for (output, predictions) in effect.predictions.iter_mut().enumerate() {
            predictions.push(mean(votes.iter().map(|vote| vote.outputs[output])));
        }
        for (target, band) in effect.bands.iter_mut().enumerate() {
            let intervals = || {
                votes.iter().filter_map(|vote| card.interval(target, vote.guess(target), Intervals::LEVEL))
            };
            band.push([0, 1].map(|end| mean(intervals().map(|interval| interval[end]))));
        }
    }
    Ok(effect)
}
