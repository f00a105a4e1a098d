//! Any model as a short list of steps on vectors, which each export puts into its own language.
//!
//! Vector 0 holds the model's coded inputs, step n makes vector n, and the last vector holds the outputs.

use crate::{
    Activation, Body, Classifier, Cluster, Coding, Input, Loss, Member, Model, Network, Ramp, Range,
};

/// How one cell of vector 0 follows from the column at some place.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cell {
    /// 1 if the column is at this level, and otherwise 0.
    Level(usize),
    /// Its number, scaled.
    Number(Range),
    /// 1 if the column has a number, and -1 if it is missing.
    Flag,
}

/// What a layer does to each of its sums.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Function {
    Unit(Activation),
    Square,
    /// The logarithm, of no less than [`LEAST_SQUARE`].
    Log,
}

/// The least squared distance.
pub(super) const LEAST_SQUARE: f64 = Cluster::NEAREST * Cluster::NEAREST;
const PLAIN: Function = Function::Unit(Activation::Linear);

/// Weighted sums of some earlier vectors.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub sources: Vec<usize>,
    /// For each cell of the sources in turn, a weight for each unit.
    pub weights: Vec<f64>,
    pub biases: Vec<f64>,
    pub function: Function,
}

impl Layer {
    /// The weights of one unit.
    pub fn of_unit(&self, unit: usize) -> impl Iterator<Item = f64> {
        self.weights[unit..].iter().step_by(self.biases.len()).copied()
    }
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// Of vector 0.
    Ramps(Vec<Ramp>),
    Layer(Layer),
    /// The vector before, with no cell at these places below 0.
    Floor(Vec<usize>),
    /// Of the vector before.
    Softmax,
}

pub(super) struct Program {
    /// Vector 0, each cell with the place of its column.
    pub cells: Vec<(usize, Cell)>,
    /// Each with a few words on what it makes.
    pub steps: Vec<(Step, String)>,
    /// The length of each vector.
    pub lengths: Vec<usize>,
}

impl Program {
    pub fn new(model: &Model) -> Program {
        let cells = cells(&model.card.coding);
        let mut program = Program { lengths: vec![cells.len()], cells, steps: Vec::new() };
        match &model.body {
            Body::Classifier(classifier) => program.add_classifier(classifier, model.card.sized_scores),
            Body::Network(network) => {
                let member = Member { share: 1.0, ramps: Vec::new(), network: network.clone() };
                program.add_members(&[member], model);
            }
            Body::Committee(committee) => program.add_members(&committee.members, model),
        }
        program
    }

    /// Gives the number of the step's vector.
    fn add(&mut self, step: Step, title: impl Into<String>) -> usize {
        self.lengths.push(match &step {
            Step::Ramps(ramps) => ramps.len(),
            Step::Layer(layer) => layer.biases.len(),
            Step::Floor(_) | Step::Softmax => self.lengths[self.steps.len()],
        });
        self.steps.push((step, title.into()));
        self.steps.len()
    }

    fn add_network(&mut self, network: &Network, mut sources: Vec<usize>, name: &str) -> usize {
        for (number, layer) in (1..).zip(network.layers()) {
            let (weights, biases) = layer.split(&network.weights);
            let function = Function::Unit(layer.activation);
            let layer = Layer { sources, weights: weights.into(), biases: biases.into(), function };
            sources = vec![self.add(Step::Layer(layer), format!("{name}, layer {number}"))];
        }
        self.steps.len()
    }

    fn add_members(&mut self, members: &[Member], model: &Model) {
        let is_softmax = model.card.loss == Loss::CrossEntropy;
        let mut ranges = model.card.coding.target.ranges();
        if is_softmax {
            ranges.fill(Range::UNIT);
        }
        let (mut sources, mut weights) = (Vec::new(), Vec::new());
        for (number, member) in (1..).zip(members) {
            let name = format!("network {number}");
            let ramps = (!member.ramps.is_empty())
                .then(|| self.add(Step::Ramps(member.ramps.clone()), format!("{name}, ramps")));
            sources.push(self.add_network(&member.network, [0].into_iter().chain(ramps).collect(), &name));
            weights.extend(diagonal(ranges.iter().map(|range| member.share * range.radius()).collect()));
        }
        let biases = ranges.iter().map(|range| range.middle()).collect();
        let title = if is_softmax { "the log-odds" } else { "the outputs in their own units" };
        self.add(Step::Layer(Layer { sources, weights, biases, function: PLAIN }), title);
        if is_softmax {
            self.add(Step::Softmax, "the probabilities");
        } else if !model.card.never_negative.is_empty() {
            self.add(
                Step::Floor(model.card.never_negative.clone()),
                "the outputs, raised to 0 where they cannot be negative",
            );
        }
    }

    fn add_classifier(&mut self, Classifier { clusters, tails }: &Classifier, is_sized: bool) {
        let (width, classes) = (self.cells.len(), clusters.len());
        let axes =
            || clusters.iter().flat_map(|own| own.whitening.chunks(width).map(move |axis| (axis, own)));
        let bias =
            |(axis, own): (&[f64], &Cluster)| -axis.iter().zip(&own.centre).map(|(a, c)| a * c).sum::<f64>();
        let mut add = |weights: Vec<f64>, biases: Vec<f64>, function, title| {
            self.add(Step::Layer(Layer { sources: vec![self.steps.len()], weights, biases, function }), title)
        };
        add(
            (0..width).flat_map(|input| axes().map(move |(axis, _)| axis[input])).collect(),
            axes().map(bias).collect(),
            Function::Square,
            "the squared distances along the axes of each class",
        );
        // Without tails, the nearness 1/d is d² to the power of -1/2.
        let (offset, factor, power) =
            tails.map_or((0.0, 1.0, -0.5), |tails| (1.0, 1.0 / tails.freedom, tails.power));
        let is_own = |place: usize| place / classes / width == place % classes;
        add(
            (0..classes * width * classes).map(|place| factor * f64::from(is_own(place))).collect(),
            vec![offset; classes],
            Function::Log,
            "the logarithms of their sums",
        );
        let sizes = clusters.iter().map(|cluster| if is_sized { cluster.size.ln() } else { 0.0 });
        add(diagonal(vec![power; classes]), sizes.collect(), PLAIN, "the logarithms of the scores");
        self.add(Step::Softmax, "the scores");
    }
}

fn diagonal(cells: Vec<f64>) -> Vec<f64> {
    let side = cells.len();
    (0..side * side)
        .map(|place| if place / side == place % side { cells[place / side] } else { 0.0 })
        .collect()
}

fn cells(coding: &Coding) -> Vec<(usize, Cell)> {
    let columns = || coding.inputs.iter().enumerate();
    let levels = |(place, input): (usize, &Input)| {
        (0..input.levels().unwrap_or(0)).map(move |level| (place, Cell::Level(level)))
    };
    let numbers = columns().filter_map(|(place, input)| Some((place, Cell::Number(input.range()?))));
    let flags = columns().filter_map(|(place, input)| input.fill.map(|_| (place, Cell::Flag)));
    columns().flat_map(levels).chain(numbers).chain(flags).collect()
}
