//! How well a model does: the figures that commands print, and the points that reports draw.
//!
//! A figure that is not defined, such as R on no rows, is NaN here and `null` in JSON.

use serde::Serialize;

/// Where the figures of the parts come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scoring {
    /// The model itself was run on each part.
    #[default]
    Direct,
    /// A committee has learned from all rows. The figures of `test` and `all` are those of its cross-validation.
    CrossValidated,
    /// A committee has left out the test rows. The figures of `validation` are those of its cross-validation.
    CrossValidatedAndTested,
}

/// One value for each part of the data.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Parts<T> {
    /// The rows that were fitted.
    pub train: T,
    /// The rows that chose when to stop.
    pub validation: T,
    /// The rows that had no say.
    pub test: T,
    /// The three together.
    pub all: T,
    /// Where they come from.
    #[serde(skip)]
    pub scoring: Scoring,
}

impl<T: Clone> Parts<Vec<T>> {
    /// The items of the three parts, and all of them together.
    pub fn joined([train, validation, test]: [Vec<T>; 3]) -> Parts<Vec<T>> {
        Parts {
            all: [&train[..], &validation, &test].concat(),
            train,
            validation,
            test,
            scoring: Scoring::Direct,
        }
    }
}

impl<T> Parts<T> {
    /// The values that are shown to people, each with the name of its part. A committee's fit to its own rows is not.
    pub fn named(&self) -> Vec<(&'static str, &T)> {
        let Parts { train, validation, test, all, scoring } = self;
        match scoring {
            Scoring::Direct => {
                vec![("training", train), ("validation", validation), ("test", test), ("all", all)]
            }
            Scoring::CrossValidated => vec![("cross-validation", test)],
            Scoring::CrossValidatedAndTested => vec![("cross-validation", validation), ("test", test)],
        }
    }

    /// Each value with the same part's value in `other`.
    pub fn zip<'a, U>(&'a self, other: &'a Parts<U>) -> Parts<(&'a T, &'a U)> {
        Parts {
            train: (&self.train, &other.train),
            validation: (&self.validation, &other.validation),
            test: (&self.test, &other.test),
            all: (&self.all, &other.all),
            scoring: self.scoring,
        }
    }

    /// Applies `f` to each value.
    pub fn map<U>(&self, mut f: impl FnMut(&T) -> U) -> Parts<U> {
        Parts {
            train: f(&self.train),
            validation: f(&self.validation),
            test: f(&self.test),
            all: f(&self.all),
            scoring: self.scoring,
        }
    }
}

/// The size of some errors. Both figures are known even where a square is too small for an `f64`.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Errors {
    /// The root of their mean square.
    pub rmse: f64,
    /// The mean of their absolute values.
    pub mae: f64,
}

/// How often the intervals of one level held the truth.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Coverage {
    /// The share of rows that they were meant to hold.
    pub level: f64,
    /// The share that they held.
    pub held: f64,
    /// Their mean width.
    pub width: f64,
}

/// Outputs against targets, as MATLAB's `postreg` gives them.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Fit {
    /// The number of rows.
    pub rows: usize,
    /// The mean squared error.
    pub mse: f64,
    /// The same for always answering with the mean of the training targets.
    pub baseline_mse: f64,
    /// The model's errors in the target's units.
    #[serde(flatten)]
    pub errors: Errors,
    /// Those of always answering with that mean.
    pub mean: Errors,
    /// For a committee: those of a straight line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Errors>,
    /// m in the least-squares line output = m·target + b.
    pub slope: f64,
    /// b in that line.
    pub intercept: f64,
    /// Pearson's correlation.
    pub r: f64,
    /// For a resource estimator: its errors against those of the baselines.
    #[serde(flatten)]
    pub cost: Option<Cost>,
    /// Each target and its output.
    #[serde(skip)]
    pub points: Vec<[f64; 2]>,
}

/// A resource estimator's figures. Errors are mean absolute errors of ln(nodes).
#[derive(Clone, Debug, Default, Serialize)]
pub struct Cost {
    /// The error of warm estimates.
    pub log_error: f64,
    /// The same for the better of the two rules of thumb.
    pub baseline_log_error: f64,
    /// R of warm estimates.
    pub warm_r: f64,
    /// The error of cold estimates.
    pub cold_log_error: f64,
    /// The same for the mean of each depth.
    pub cold_baseline_log_error: f64,
    /// R of cold estimates.
    pub cold_r: f64,
    /// The share of searches that fell in their 90% interval.
    pub coverage: f64,
    /// The figures within each depth.
    pub by_depth: Vec<DepthCost>,
}

/// The estimates of one case and depth.
#[derive(Clone, Debug, Serialize)]
pub struct DepthCost {
    /// Whether they had finished iterations to go by.
    pub warm: bool,
    /// The depth searched.
    pub depth: u8,
    /// How many there are.
    pub rows: usize,
    /// Pearson's correlation.
    pub r: f64,
    /// The mean absolute error of ln(nodes).
    pub log_error: f64,
    /// The same for the baseline.
    pub baseline_log_error: f64,
}

/// One class against the rest, for every threshold on its score.
#[derive(Clone, Debug, Default)]
pub struct Roc {
    /// The class that counts as positive.
    pub class: usize,
    /// False and true positive rates, from (0, 0) to (1, 1). Empty unless both kinds of row occur.
    pub points: Vec<[f64; 2]>,
    /// The area under the curve.
    pub auc: f64,
}

/// Predicted against true classes.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Verdicts {
    /// The number of rows.
    pub rows: usize,
    /// The share that got their true class.
    pub accuracy: f64,
    /// The share of the largest class: the accuracy of always naming it.
    pub majority: f64,
    /// The area under the ROC curve; with more than two classes, the mean over the classes.
    pub auc: f64,
    /// The mean of -ln p of the true class, if the scores are probabilities.
    pub log_loss: f64,
    /// Counts by true class, then by predicted class.
    pub confusion: Vec<Vec<usize>>,
    /// For the second of two classes, or for each of more.
    #[serde(skip)]
    pub curves: Vec<Roc>,
}

impl Verdicts {
    /// The share of the rows predicted as `class` that belong to it.
    pub fn precision(&self, class: usize) -> f64 {
        self.confusion[class][class] as f64
            / self.confusion.iter().map(|row| row[class]).sum::<usize>() as f64
    }

    /// The share of the rows of `class` that were predicted as such.
    pub fn recall(&self, class: usize) -> f64 {
        self.confusion[class][class] as f64 / self.confusion[class].iter().sum::<usize>() as f64
    }
}

/// The regression on one target.
#[derive(Clone, Debug, Serialize)]
pub struct Regression {
    /// The target's column.
    pub target: String,
    /// Its figures.
    #[serde(flatten)]
    pub parts: Parts<Fit>,
    /// How its intervals held on rows that had no say in them, from the lowest level up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub coverage: Vec<Coverage>,
}

/// A model as a classifier.
#[derive(Clone, Debug, Serialize)]
pub struct Classification {
    /// The names of the classes.
    pub classes: Vec<String>,
    /// Its figures.
    #[serde(flatten)]
    pub parts: Parts<Verdicts>,
    /// For the value network: the same when the seed count names the winner.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed_count: Option<Parts<Verdicts>>,
}

/// A cutoff classifier as the search uses it. Good moves are so rare that the likelier class is nearly always `bad`.
#[derive(Clone, Debug, Serialize)]
pub struct Steering {
    /// The chance of being good below which the search begins to take depth from a move.
    pub threshold: f64,
    /// The figures if a move counts as good from that chance up.
    #[serde(flatten)]
    pub classification: Classification,
}

/// A classifier's classes, seen along the discriminant and one more direction.
#[derive(Clone, Debug)]
pub struct ClusterView {
    /// What the two directions are.
    pub axes: [String; 2],
    /// One for each class.
    pub clouds: Vec<Cloud>,
}

/// One class in a [`ClusterView`], in pooled standard deviations.
#[derive(Clone, Debug)]
pub struct Cloud {
    /// Its name.
    pub class: String,
    /// Some of its rows.
    pub points: Vec<[f64; 2]>,
    /// Its centre.
    pub centre: [f64; 2],
    /// The variance along each axis, then the covariance.
    pub spread: [f64; 3],
}

/// Rows that got about the same chance: of the second of two classes, or of the likeliest of more.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct OddsBin {
    /// How many they are.
    pub rows: usize,
    /// Their mean chance.
    pub predicted: f64,
    /// The share of them that are of that class.
    pub observed: f64,
}

/// How much a model depends on one input.
#[derive(Clone, Debug, Serialize)]
pub struct Importance {
    /// The input's column.
    pub input: String,
    /// By how much the error grows when that column is shuffled: the mean squared error, or for classes the log loss.
    pub increase: f64,
    /// The standard deviation of that over the shuffles.
    pub deviation: f64,
}

/// How the outputs move with one input, on average over the values that the others have.
#[derive(Clone, Debug)]
pub struct Effect {
    /// The input's column.
    pub input: String,
    /// For a category: its names, whose places are its values.
    pub names: Vec<String>,
    /// The values that were tried.
    pub values: Vec<f64>,
    /// For each output and each of those, the mean prediction.
    pub predictions: Vec<Vec<f64>>,
    /// For each target that has intervals and each value, their mean ends.
    pub bands: Vec<Vec<[f64; 2]>>,
    /// The values that some rows have.
    pub seen: Vec<f64>,
}

/// All that is measured of one model on one data set.
#[derive(Clone, Debug, Default)]
pub struct Assessment {
    /// One for each numeric target.
    pub regressions: Vec<Regression>,
    /// For a proof-cost estimator: the regression on those of its rows whose proofs were really built.
    pub real_proofs: Option<Parts<Fit>>,
    /// For a model of classes, and for the value network as a predictor of the winner.
    pub classification: Option<Classification>,
    /// For a cutoff classifier: the same at the search's threshold.
    pub steering: Option<Steering>,
    /// For a model that gives probabilities or odds: how true they are on test rows.
    pub reliability: Vec<OddsBin>,
    /// For a classifier with at least two inputs.
    pub clusters: Option<ClusterView>,
    /// Rows that were left out for a missing cell.
    pub incomplete_rows: usize,
    /// Validation and test rows that were left out because their position is in a training row.
    pub seen_rows: usize,
    /// Test rows that have the inputs of a training row.
    pub repeated_test_rows: usize,
    /// For other data than the model's own: about what share of their rows it was trained on.
    pub trained_share: Option<f64>,
    /// If the figures of a larger part are those of a sample: its size.
    pub sampled_rows: Option<usize>,
    /// In a report: the inputs, from the most important down.
    pub importance: Vec<Importance>,
    /// In a report: how the most important of them act.
    pub effects: Vec<Effect>,
}
