//! What a member is trained on: standardised numbers and targets, and ramps between the numbers' quantiles.
//!
//! Ramps are the piecewise-linear encoding of Gorishniy, Rubachev and Babenko (2022). When training is over, all
//! centring and scaling moves into the network's own weights.

use makool_model::metrics::mean;
use makool_model::{Layer, Loss, Member, Network, Ramp, Range, Samples};
use rand::prelude::*;

use super::recipe::Plan;

/// The most rows that quantiles, means and deviations are taken from.
const SAMPLE: usize = 20_000;
/// No number is divided by less than this, of its range of 2. A column that is nearly constant would otherwise make
/// its rare values huge.
const LEAST_DEVIATION: f64 = 0.3;
/// A rescaling shrinks no input by more than this.
const LEAST_RELEVANCE: f64 = 0.05;

/// A value less its mean, times a factor.
#[derive(Clone, Copy)]
struct Standard {
    mean: f64,
    factor: f64,
}

/// The plain inputs of one member: the numbers, and then the ramps.
pub(super) struct Features {
    one_hot_inputs: usize,
    ramps: Vec<Ramp>,
    inputs: Vec<Standard>,
    /// Empty for classes.
    targets: Vec<Standard>,
}

/// The mean and the standard deviation.
pub(super) fn moments(values: &[f64]) -> (f64, f64) {
    let middle = mean(values.iter().copied());
    (middle, mean(values.iter().map(|value| (value - middle).powi(2))).sqrt())
}

impl Features {
    /// From the first of these `rows`. Each member has its ramps at other places, which smooths their mean.
    pub fn new(samples: &Samples, rows: &[usize], plan: &Plan, rng: &mut impl Rng) -> Features {
        let rows = &rows[..rows.len().min(SAMPLE)];
        let one_hot_inputs = samples.one_hot_inputs;
        let (mut numbers, mut of_ramps, mut ramps) = (Vec::new(), Vec::new(), Vec::new());
        for column in 0..samples.inputs() - one_hot_inputs {
            let mut values: Vec<f64> = rows.iter().map(|&row| samples.numbers(row)[column]).collect();
            let (middle, deviation) = moments(&values);
            numbers.push(Standard {
                mean: middle,
                factor: plan.recipe.number_scale / deviation.max(LEAST_DEVIATION),
            });
            if plan.ramps > 0 {
                values.sort_by(f64::total_cmp);
                for range in between_quantiles(&values, plan.ramps, rng.random_range(-0.5..0.5)) {
                    let ramp = Ramp { input: one_hot_inputs + column, range };
                    of_ramps.push(Standard {
                        mean: mean(values.iter().map(|&value| ramp.at(value))),
                        factor: 0.5,
                    });
                    ramps.push(ramp);
                }
            }
        }
        let target = |output: usize| {
            let (mean, deviation) =
                moments(&rows.iter().map(|&row| samples.targets(row)[output]).collect::<Vec<_>>());
            Standard { mean, factor: 1.0 / deviation.max(1e-6) }
        };
        let targets = (0..samples.outputs()).filter(|_| samples.loss == Loss::Squared).map(target).collect();
        Features { one_hot_inputs, ramps, inputs: [numbers, of_ramps].concat(), targets }
    }

    /// These rows, as the member sees them in training.
    pub fn encode(&self, samples: &Samples, rows: &[usize]) -> Samples {
        let mut encoded = samples.pick(rows);
        encoded.numbers = Vec::with_capacity(rows.len() * self.inputs.len());
        for &row in rows {
            let numbers = samples.numbers(row);
            let ramps = self.ramps.iter().map(|ramp| ramp.at(numbers[ramp.input - self.one_hot_inputs]));
            let values = numbers.iter().copied().chain(ramps).zip(&self.inputs);
            encoded.numbers.extend(values.map(|(value, standard)| (value - standard.mean) * standard.factor));
        }
        for (target, standard) in encoded.targets.iter_mut().zip(self.targets.iter().cycle()) {
            *target = (*target - standard.mean) * standard.factor;
        }
        encoded
    }

    /// The first layer's weights of each plain input.
    fn weights_of<'a>(
        &self,
        layer: &Layer,
        weights: &'a mut [f64],
    ) -> impl Iterator<Item = &'a mut [f64]> + use<'a> {
        weights[self.one_hot_inputs * layer.units..layer.inputs * layer.units].chunks_exact_mut(layer.units)
    }

    /// Makes inputs with large weights larger and their weights smaller, and the reverse, which changes no output.
    /// Weight decay then spares the relevant inputs and silences the others. A number's ramps are scaled together.
    pub fn rescale(&mut self, network: &mut Network, encoded: &mut Samples, power: f64) {
        let layer = network.layers()[0];
        let numbers = self.inputs.len() - self.ramps.len();
        let of_ramps = self.ramps.iter().map(|ramp| numbers + ramp.input - self.one_hot_inputs);
        let groups: Vec<usize> = (0..numbers).chain(of_ramps).collect();
        let mut squares = vec![0.0; 2 * numbers];
        for (weights, &group) in self.weights_of(&layer, &mut network.weights).zip(&groups) {
            squares[group] += weights.iter().map(|weight| weight * weight).sum::<f64>();
        }
        let usual = mean(squares.iter().copied().filter(|&square| square > 0.0));
        let factors: Vec<f64> =
            groups.iter().map(|&group| (squares[group] / usual).powf(power).max(LEAST_RELEVANCE)).collect();
        for (weights, factor) in self.weights_of(&layer, &mut network.weights).zip(&factors) {
            weights.iter_mut().for_each(|weight| *weight /= factor);
        }
        self.inputs.iter_mut().zip(&factors).for_each(|(standard, factor)| standard.factor *= factor);
        encoded.numbers.iter_mut().zip(factors.iter().cycle()).for_each(|(value, factor)| *value *= factor);
    }

    /// The member that does on the model's own inputs what this network does on these features.
    pub fn into_member(self, mut network: Network) -> Member {
        let layers = network.layers();
        let (first, last) = (layers[0], layers[layers.len() - 1]);
        let (weights, biases) = network.weights[first.weights()].split_at_mut(first.inputs * first.units);
        for (weights, standard) in self.weights_of(&first, weights).zip(&self.inputs) {
            for (weight, bias) in weights.iter_mut().zip(biases.iter_mut()) {
                *weight *= standard.factor;
                *bias -= *weight * standard.mean;
            }
        }
        let weights = &mut network.weights[last.weights()];
        weights
            .iter_mut()
            .zip(self.targets.iter().cycle())
            .for_each(|(weight, standard)| *weight /= standard.factor);
        let biases = &mut weights[last.inputs * last.units..];
        biases.iter_mut().zip(&self.targets).for_each(|(bias, standard)| *bias += standard.mean);
        Member { share: 1.0, ramps: self.ramps, network }
    }
}

/// Up to `count` ranges that cover the sorted values and hold about as many each, with their inner ends moved by
/// `shift` of a range. None, if one would be all.
fn between_quantiles(sorted: &[f64], count: usize, shift: f64) -> Vec<Range> {
    let last = sorted.len() - 1;
    let inner = (1..count).map(|knot| ((knot as f64 + shift) / count as f64 * last as f64) as usize);
    let mut knots: Vec<f64> = [0].into_iter().chain(inner).chain([last]).map(|place| sorted[place]).collect();
    knots.dedup_by(|next, kept| *next - *kept < 1e-9);
    let ranges = knots.windows(2).map(|ends| Range { min: ends[0], max: ends[1] });
    ranges.filter(|_| knots.len() > 2).collect()
}
