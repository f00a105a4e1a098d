//! The engine's fast forms of the models against the plain ones that the trainer measures.

use makool_arena::openings;
use makool_data::{Column, DataSet, Kind, Values};
use makool_engine::cost::{self, CostFeatures};
use makool_engine::features::{self, Learnable, Row};
use makool_engine::move_features::{self, MoveLookahead};
use makool_engine::{Evaluator, HandWritten, LateMove, cutoffs};
use makool_model::*;
use makool_players::GameModel;
use makool_players::estimator::Estimator;
use makool_rules::cpu::Portable;
use makool_rules::{Awale, Hawalees, Loa, TicTacToe, with_cpu};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

/// The model's outputs for the row that `write` fills.
fn plainly(model: &Model, columns: &[features::Feature], write: impl FnOnce(&mut Row)) -> Vec<f64> {
    let mut row = Row::default();
    write(&mut row);
    let (counts, numbers) = row.values();
    let cells = counts.iter().map(|&count| count.into()).chain(numbers.iter().map(|&number| number.into()));
    let columns = columns
        .iter()
        .zip(cells)
        .map(|(column, cell)| Column::new(&column.name, Values::Real(vec![cell])))
        .collect();
    model.predict(&model.card.coding.encode_inputs(&DataSet { columns, schema: None }, &[0]).unwrap(), 0)
}

fn positions<G: Learnable>(game: G) -> Vec<G::Position> {
    openings::random(game, 100, Some(G::LONGEST.map_or(15, |_| 4)), 1)
        .unwrap()
        .iter()
        .map(|history| *history.position())
        .collect()
}

fn check_value<G: Learnable>(game: G, value: &GameModel) {
    let mut engine = value.evaluator(&game).unwrap();
    let mut vectorised = engine.clone();
    let set = value.feature_set(&game).unwrap();
    for position in positions(game) {
        let score = engine.evaluate(Portable, &game, &position);
        assert_eq!(score, with_cpu!(|cpu| vectorised.evaluate(cpu, &game, &position)));
        assert_eq!(score, engine.evaluate(Portable, &game, &position), "as it is remembered");
        let expected =
            plainly(&value.model, &set.columns(&game), |row| (set.write)(&game, &position, row))[0];
        // A score is a whole number of thousandths, and whole weights are rounded too.
        let tolerance = if engine.is_quantised() { 0.03 } else { 1.1e-3 };
        assert!(((f64::from(score) / 1000.0).tanh() - expected).abs() < tolerance, "{score} for {expected}");
    }
}

fn check_shipped<G: Learnable>(game: G) {
    let [value, resources, moves] = [Kind::Positions, Kind::Resources, Kind::Moves]
        .map(|kind| GameModel::open(&game, kind, None).unwrap());
    check_value(game, &value);
    for other in [&resources, &moves] {
        assert_eq!(other.model.card.origin.as_ref().unwrap().network, Some(value.model.hash()));
    }

    let mut estimator = Estimator::new(&resources).unwrap();
    let mut classifier = moves.classifier(&game, None).unwrap();
    // Beyond the depths that it has learned from, the estimator extrapolates.
    let mut evaluator = value.evaluator(&game).unwrap();
    let depth = game.usual_depth() - 1;
    for position in positions(game) {
        let cost_features = CostFeatures::new(&game, &position, &mut HandWritten, false);
        let expected =
            plainly(&resources.model, &cost::columns(), |row| cost_features.write::<()>(depth, &[], row))[0];
        assert!((estimator.nodes::<()>(&cost_features, depth, &[]).value.ln() - expected).abs() < 1e-3);

        let mut room = G::per_move(MoveLookahead::default());
        let mut ratings = with_cpu!(|cpu| classifier.rate(cpu, &game, &position));
        let lookaheads = MoveLookahead::at_all(Portable, &game, &mut evaluator, &position, room.as_mut());
        for index in 0..lookaheads.len() {
            let expected = plainly(&moves.model, &move_features::columns(), |row| {
                move_features::write(lookaheads, index, game.material(&position), row)
            })[1];
            assert!((f64::from(ratings.as_mut()[index]) - expected).abs() < 1e-4);
        }
    }
}

#[test]
fn the_shipped_sets_run_in_the_engine_as_they_were_trained() {
    check_shipped(Awale::default());
    check_shipped(Hawalees::default());
    check_shipped(Loa::default());
    check_shipped(TicTacToe);
}

#[test]
fn every_board_of_al_hawalees_has_a_network_in_integers() {
    for game in Hawalees::default().family() {
        let value = GameModel::open(&game, Kind::Positions, None).unwrap();
        assert!(value.evaluator(&game).unwrap().is_quantised());
        check_value(game, &value);
    }
}

/// Random networks of several shapes on each feature set, with one of its columns left out.
fn check_shapes<G: Learnable>(game: G) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let shapes: [(&[usize], _); 5] = [
        (&[70, 18], Activation::Screlu),
        (&[9, 5], Activation::Relu),
        (&[5], Activation::Tanh),
        (&[40, 17], Activation::Isru),
        (&[7, 33, 3], Activation::Logistic),
    ];
    for (set, (hidden, activation)) in G::FEATURE_SETS.iter().flat_map(|set| shapes.map(|shape| (set, shape)))
    {
        let mut card = GameModel::open(&game, Kind::Positions, None).unwrap().model.card;
        let kind = |levels: Option<u8>| {
            levels.map_or(InputKind::Number(Range { min: -1.0, max: 9.0 }), |levels| InputKind::Count {
                levels: levels.into(),
            })
        };
        card.coding.inputs = set
            .columns(&game)
            .into_iter()
            .skip(1)
            .map(|column| Input { name: column.name, kind: kind(column.levels), fill: None })
            .collect();
        card.origin.as_mut().unwrap().features = set.name.into();
        let mut network = Network {
            sizes: [&[card.coding.width()], hidden, &[1]].concat(),
            activation,
            output: Activation::Tanh,
            weights: Vec::new(),
        };
        network.weights = (0..network.weight_count()).map(|_| rng.random_range(-0.6..0.6)).collect();
        check_value(
            game,
            &GameModel::new(&game, Kind::Positions, Model { body: Body::Network(network), card }, None)
                .unwrap(),
        );
    }
}

#[test]
fn any_shape_and_feature_set_runs_in_the_engine() {
    check_shapes(Awale::default());
    check_shapes(Hawalees::default());
    check_shapes(Loa::default());
    check_shapes(TicTacToe);
}

#[test]
fn the_cutoff_classifiers_dot_product_is_the_log_odds_of_its_clusters() {
    let stored = GameModel::open(&Awale::default(), Kind::Cutoffs, None).unwrap();
    let Body::Classifier(clusters) = &stored.model.body else { panic!("it is a network") };
    let odds = stored.model.card.odds.unwrap();
    for (depth, value) in [(2, -300), (5, 40), (11, -1500)] {
        let late = LateMove { depth, place: 2, alpha: 25, value: Some(value), ..LateMove::default() };
        let mut row = Row::default();
        cutoffs::write(&late, &mut row);
        let cells = cutoffs::columns().into_iter().zip(row.values().1);
        let columns =
            cells.map(|(column, &cell)| Column::new(column.name, Values::Real(vec![cell.into()]))).collect();
        let point = stored
            .model
            .card
            .coding
            .encode_inputs(&DataSet { columns, schema: None }, &[0])
            .unwrap()
            .dense(0);
        let [bad, good] = [0, 1].map(|class| clusters.clusters[class].distance(&point).powi(2));
        let found = stored.cutoff_classifier().unwrap().log_odds(&late, value);
        assert!((f64::from(found) - (odds.slope * (bad - good) + odds.intercept)).abs() < 1e-3);
    }
}

#[test]
fn the_first_cost_features_are_opened_as_a_part_of_todays() {
    let schema: makool_data::Schema = "makool-1 resources awale cost-1".parse().unwrap();
    let today = cost::columns();
    assert_eq!(schema.origin.features, cost::NAME);
    assert!(
        schema
            .inputs
            .iter()
            .map(|input| &input.name)
            .eq(today[..today.len() - 4].iter().map(|own| &own.name))
    );

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../makool/tests/formats/1/resources.safetensors");
    let model = GameModel::open(&Awale::default(), Kind::Resources, Some(path.as_ref())).unwrap();
    assert_eq!(model.model.card.origin.as_ref().unwrap().features, cost::NAME);
    Estimator::new(&model).unwrap();
}
