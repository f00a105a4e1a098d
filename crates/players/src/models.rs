//! From a model's file to the form in which the engine runs it.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use makool_data::{Kind, Origin};
use makool_engine::cutoffs::{self, CutoffClassifier};
use makool_engine::features::{Feature, FeatureSet, Learnable};
use makool_engine::inference::{self, LayerWeights};
use makool_engine::proof_cost::{self, ProofCostEstimator};
use makool_engine::{MoveClassifier, ValueNetwork, Whitening, move_features};
use makool_model::{Activation, Body, Classifier, Cluster, InputKind, Model, Range};

use crate::{PlayerError, Source, shipped};

/// What choosing a model needs to know of a game. With it, that code is compiled once for all games.
pub trait AnyRules: Display {
    /// The game's name, without options.
    fn game_name(&self) -> &'static str;

    /// Whether a model of that kind serves these rules, given the rules that it was made for.
    fn accepts(&self, kind: Kind, made_for: &str) -> bool;
}

impl<G: Learnable> AnyRules for G {
    fn game_name(&self) -> &'static str {
        G::NAME
    }

    fn accepts(&self, kind: Kind, made_for: &str) -> bool {
        let is_of_search = matches!(kind, Kind::Resources | Kind::Cutoffs);
        let covered = if is_of_search { self.family() } else { vec![self.base_rules()] };
        covered.iter().any(|rules| rules.to_string() == made_for)
    }
}

/// A model that is known to be of one kind and to cover one game.
#[derive(Clone, Debug)]
pub struct GameModel {
    /// The model itself.
    pub model: Model,
    origin: Origin,
    /// `None` for a shipped model.
    path: Option<PathBuf>,
}

impl GameModel {
    /// Reads the model at `path`, or else takes the shipped one.
    pub fn open(game: &dyn AnyRules, kind: Kind, path: Option<&Path>) -> Result<GameModel, PlayerError> {
        let Some(path) = path else {
            let covering = shipped::models(game.game_name(), kind)
                .find_map(|model| GameModel::new(game, kind, model, None).ok());
            return covering.ok_or_else(|| PlayerError::NotShipped { kind, game: game.to_string() });
        };
        GameModel::new(game, kind, Model::load(path)?, Some(path))
    }

    /// The model that an option of a spec names, if it names one.
    pub(crate) fn named(
        game: &dyn AnyRules,
        kind: Kind,
        source: &Source,
    ) -> Result<Option<Self>, PlayerError> {
        match source {
            Source::Unnamed | Source::None => Ok(None),
            Source::Shipped => GameModel::open(game, kind, None).map(Some),
            Source::File(path) => GameModel::open(game, kind, Some(path)).map(Some),
        }
    }

    /// Checks a model that has been read from `path`.
    pub fn new(
        game: &dyn AnyRules,
        kind: Kind,
        model: Model,
        path: Option<&Path>,
    ) -> Result<Self, PlayerError> {
        let reason = match model.card.origin.clone() {
            None => "it was not fitted to a data set from `generate`".into(),
            Some(origin) if origin.kind != kind => format!("it is a {}", origin.kind.model()),
            Some(origin) if !game.accepts(kind, &origin.game) => format!("it was made for {}", origin.game),
            Some(origin) => return Ok(GameModel { model, origin, path: path.map(Path::to_owned) }),
        };
        Err(PlayerError::WrongModel { name: name(path), kind, game: game.to_string(), reason })
    }

    pub(crate) fn refusal(&self, reason: impl Into<String>) -> PlayerError {
        let kind = self.origin.kind;
        let game = self.origin.game.clone();
        PlayerError::WrongModel { name: name(self.path.as_deref()), kind, game, reason: reason.into() }
    }

    /// Fails unless the model was fitted to this version of the features.
    pub(crate) fn check_features(&self, name: &str) -> Result<(), PlayerError> {
        if self.origin.features == name { Ok(()) } else { Err(self.unknown_features()) }
    }

    /// The model of that kind in this value network's folder, if it was made with this network.
    pub(crate) fn sibling(&self, game: &dyn AnyRules, kind: Kind) -> Option<GameModel> {
        let path = self.path.as_ref()?.with_file_name(kind.file_name());
        GameModel::open(game, kind, Some(&path))
            .ok()
            .filter(|sibling| sibling.origin.network == Some(self.model.hash()))
    }

    fn unknown_features(&self) -> PlayerError {
        self.refusal(format!("this Makool lacks its feature set {:?}", self.origin.features))
    }

    /// The feature set of a value network.
    pub fn feature_set<G: Learnable>(&self, game: &G) -> Result<&'static FeatureSet<G>, PlayerError> {
        FeatureSet::find(game, &self.origin.features).ok_or_else(|| self.unknown_features())
    }

    /// A value network as an evaluator.
    pub fn evaluator<G: Learnable>(&self, game: &G) -> Result<ValueNetwork<G>, PlayerError> {
        let features = self.feature_set(game)?;
        Ok(ValueNetwork::new(features, self.network(&features.columns(game))?))
    }

    /// A proof-cost estimator, ready to run.
    pub fn proof_cost_estimator<G: Learnable>(&self, game: &G) -> Result<ProofCostEstimator, PlayerError> {
        self.check_features(proof_cost::NAME)?;
        Ok(ProofCostEstimator::new(self.network(&proof_cost::columns(game))?))
    }

    /// The network on the unscaled values of `columns`. A linear output is in the target's units.
    pub(crate) fn network(&self, columns: &[Feature]) -> Result<inference::Network, PlayerError> {
        let coding = &self.model.card.coding;
        let (Body::Network(network), &[range]) = (&self.model.body, coding.target.ranges().as_slice()) else {
            return Err(self.refusal("it is not a network with one output"));
        };
        let mut layers = Vec::new();
        for layer in network.layers() {
            let mut weights = network.weights[layer.weights()].to_vec();
            if layer.start > 0 && layer.activation == Activation::Linear {
                weights.iter_mut().for_each(|weight| *weight *= range.radius());
                weights[layer.inputs] += range.middle();
            }
            let weights = if layer.start == 0 {
                self.unscaled(columns, &weights, layer.units)?
            } else {
                narrow(&weights)
            };
            layers.push(LayerWeights { units: layer.units, weights });
        }
        let activation = match network.activation {
            Activation::Isru => inference::UnitFunction::Isru,
            Activation::Screlu => inference::UnitFunction::Screlu,
            Activation::Relu => inference::UnitFunction::Relu,
            Activation::Logistic => inference::UnitFunction::Logistic,
            Activation::Tanh | Activation::Linear => inference::UnitFunction::Tanh,
        };
        let (hidden, output) = layers.split_at(layers.len() - 1);
        Ok(inference::Network::new(columns, activation, hidden, &output[0].weights))
    }

    /// The value network that a classifier's features were made with, if any. It is looked for in
    /// `own`, then beside the classifier's file, then among the shipped models.
    pub fn companion<G: Learnable>(
        &self,
        game: &G,
        own: Option<&GameModel>,
    ) -> Result<Option<ValueNetwork<G>>, PlayerError> {
        let Some(hash) = &self.origin.network else { return Ok(None) };
        let beside = self.path.as_ref().map(|path| path.with_file_name(Kind::Positions.file_name()));
        let others = [beside, None]
            .into_iter()
            .filter_map(|path| GameModel::open(game, Kind::Positions, path.as_deref()).ok());
        let found = own.cloned().into_iter().chain(others).find(|value| value.model.hash() == *hash);
        let missing = format!(
            "its features come from the value network {hash}; name that as model=PATH, or put it beside this file as {}",
            Kind::Positions.file_name()
        );
        found.ok_or_else(|| self.refusal(missing))?.evaluator(game).map(Some)
    }

    fn bad_and_good(&self) -> Result<&Classifier, PlayerError> {
        match &self.model.body {
            Body::Classifier(classifier) if self.model.card.coding.target.outputs() == ["bad", "good"] => {
                Ok(classifier)
            }
            _ => Err(self.refusal("it is not a Mahalanobis classifier of the labels bad and good")),
        }
    }

    /// A cutoff classifier, as the one dot product that gives its log-odds.
    pub fn cutoff_classifier(&self) -> Result<CutoffClassifier, PlayerError> {
        self.check_features(cutoffs::NAME)?;
        let Some((mut weights, odds)) = self.bad_and_good()?.discriminant().zip(self.model.card.odds) else {
            return Err(self.refusal("its classes do not share one covariance; fit it with a shrinkage of 1"));
        };
        weights.iter_mut().for_each(|weight| *weight *= odds.slope);
        weights[self.model.card.coding.width()] += odds.intercept;
        Ok(CutoffClassifier::new(&self.unscaled(&cutoffs::columns(), &weights, 1)?))
    }

    /// A move classifier, ready to rate moves. For `own`, see [`GameModel::companion`].
    pub fn classifier<G: Learnable>(
        &self,
        game: &G,
        own: Option<&GameModel>,
    ) -> Result<MoveClassifier<G>, PlayerError> {
        let classes = self.whitenings()?;
        Ok(MoveClassifier::new(self.companion(game, own)?, classes))
    }

    /// The classes bad and good of a move classifier.
    fn whitenings(&self) -> Result<[Whitening; 2], PlayerError> {
        self.check_features(move_features::NAME)?;
        let coding = &self.model.card.coding;
        let clusters = &self.bad_and_good()?.clusters;
        let whitening = |cluster: &Cluster| {
            let axis = |weights: &[f64]| {
                let bias =
                    -weights.iter().zip(&cluster.centre).map(|(weight, centre)| weight * centre).sum::<f64>();
                self.unscaled(&move_features::columns(), &[weights, &[bias]].concat(), 1)
            };
            cluster.whitening.chunks(coding.width()).map(axis).collect::<Result<Whitening, PlayerError>>()
        };
        Ok([whitening(&clusters[0])?, whitening(&clusters[1])?])
    }

    /// Rewrites a first layer, which takes the model's scaled inputs, to take `columns` as they
    /// are. A column that the model does not use gets weights of zero.
    fn unscaled(&self, columns: &[Feature], weights: &[f64], units: usize) -> Result<Vec<f32>, PlayerError> {
        let coding = &self.model.card.coding;
        let width = |column: &Feature| units * column.levels.map_or(1, usize::from);
        let mut result = vec![0.0; columns.iter().map(width).sum()];
        let (mut one_hot, rest) = weights.split_at(coding.one_hot_inputs() * units);
        let (mut plain, biases) = rest.split_at(rest.len() - units);
        let mut biases = biases.to_vec();

        for input in coding.inputs.iter().filter(|input| input.kind != InputKind::Constant) {
            let foreign =
                || self.refusal(format!("its input {:?} is not as the feature set has it", input.name));
            let place = columns.iter().position(|column| column.name == input.name).ok_or_else(foreign)?;
            let (source, range) = match (&input.kind, columns[place].levels) {
                (InputKind::Count { levels }, Some(own)) if *levels == u32::from(own) => {
                    (&mut one_hot, Range::UNIT)
                }
                (InputKind::Number(range), None) => (&mut plain, *range),
                _ => return Err(foreign()),
            };
            let own = source.split_off(..width(&columns[place])).ok_or_else(foreign)?;
            let start: usize = columns[..place].iter().map(width).sum();
            for (at, weight) in own.iter().enumerate() {
                result[start + at] = weight / range.radius();
                biases[at % units] += weight * range.scale(0.0);
            }
        }
        Ok(narrow(&[result, biases].concat()))
    }
}

fn narrow(weights: &[f64]) -> Vec<f32> {
    weights.iter().map(|&weight| weight as f32).collect()
}

fn name(path: Option<&Path>) -> String {
    path.map_or("the shipped model".into(), |path| path.display().to_string())
}
