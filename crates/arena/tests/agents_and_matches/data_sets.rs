//! Data sets repeat exactly, and hold what they should.

use std::collections::BTreeSet;
use std::sync::Arc;

use makool_data::{DataSet, Kind, Unobserved};
use makool_engine::endgame;
use makool_engine::features::Learnable;
use makool_players::AgentFactory;
use makool_rules::{Awale, Hawalees, Notation};
use makool_selfplay::Request;
use makool_solve::tables;

fn generate<G: Learnable>(agent: &AgentFactory<G>, kind: Kind, seed: u32, shard: &str) -> DataSet {
    let request =
        Request { shard: shard.parse().unwrap(), ..Request::new(kind, &G::FEATURE_SETS[0], 5000, seed) };
    let mut rows = DataSet::default();
    let mut keep = |batch| rows.append(batch).map_err(makool_selfplay::SelfPlayError::from);
    makool_selfplay::generate(agent, &request, &Unobserved, &mut keep).unwrap();
    rows
}

fn factory<G: Learnable>(game: G, spec: &str) -> AgentFactory<G> {
    AgentFactory::new(game, &spec.parse().unwrap()).unwrap()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn rows(table: &DataSet) -> Vec<Vec<String>> {
    let cells =
        |row| table.columns.iter().map(|column| column.values.label(row).unwrap().into_owned()).collect();
    (0..table.rows()).map(cells).collect()
}

fn numbers(table: &DataSet, name: &str) -> Vec<f64> {
    table.column(name).unwrap().values.numbers().collect()
}

#[test]
fn neither_threads_nor_shards_change_a_row() {
    for (kind, spec) in [
        (Kind::Positions, "net:depth=3"),
        (Kind::Resources, "net:depth=6"),
        (Kind::Moves, "alphabeta:nodes=300"),
        (Kind::Cutoffs, "net:depth=9"),
    ] {
        let agent = factory(Hawalees::default(), spec);
        let whole = on_threads(1, || generate(&agent, kind, 1, "1/1"));
        assert_eq!(whole.rows(), 5000);
        assert!(whole == on_threads(3, || generate(&agent, kind, 1, "1/1")));

        let mut all = rows(&whole);
        let mut shards = ["1/2", "2/2"].map(|shard| rows(&generate(&agent, kind, 1, shard))).concat();
        all.sort();
        shards.sort();
        assert!(all == shards);
        assert!(generate(&agent, kind, 1, "9/9").names().eq(whole.names()));
    }
}

#[test]
fn games_of_other_seeds_have_other_ids() {
    let agent = factory(Awale::default(), "greedy");
    let [first, second] = [1, 2].map(|seed| {
        rows(&generate(&agent, Kind::Positions, seed, "1/1"))
            .into_iter()
            .map(|row| row[0].clone())
            .collect::<BTreeSet<_>>()
    });
    assert!(first.len() > 10 && first.is_disjoint(&second));
}

#[test]
fn values_are_the_movers() {
    let table = generate(&factory(Hawalees::default(), "alphabeta:depth=4"), Kind::Positions, 1, "1/1");
    let [leads, results, scores, targets] =
        ["lead", "result", "score", "target"].map(|name| numbers(&table, name));
    let error = |guesses: &[f64]| {
        guesses.iter().zip(&results).map(|(guess, result)| (guess - result).powi(2)).sum::<f64>()
    };
    assert!(error(&targets) < 0.8 * error(&scores) && error(&scores) < 0.8 * error(&[0.0; 5000]));
    let far_ahead: Vec<f64> = (0..5000).filter(|&row| leads[row] >= 6.0).map(|row| results[row]).collect();
    assert!(far_ahead.iter().sum::<f64>() > 0.5 * far_ahead.len() as f64);
}

#[test]
fn a_table_labels_the_rows_that_it_holds() {
    let game = Hawalees::default();
    let mut agent = factory(Hawalees::default(), "greedy");
    let known = endgame::EndgameTable::new(game, 5, Arc::new(tables::build(&game, 5, &|_| {}).unwrap()));
    agent.knowledge.table = Some(known.clone().into());
    let table = generate(&agent, Kind::Positions, 1, "1/1");
    let records = table
        .column("position")
        .unwrap()
        .values
        .labels()
        .map(|text| known.probe(&game.parse_position(&text).unwrap()));
    let labelled: Vec<_> = records
        .zip(numbers(&table, "target"))
        .filter_map(|(record, target)| Some((record?.estimate, target)))
        .collect();
    assert!(labelled.len() > 100 && labelled.iter().all(|&(result, target)| f64::from(result) == target));
}

#[test]
fn a_move_is_good_within_the_margin_and_no_position_has_only_good_ones() {
    let table = generate(&factory(Awale::default(), "alphabeta:depth=4"), Kind::Moves, 1, "1/5");
    let rows = rows(&table);
    let scores = numbers(&table, "score");
    let moves: Vec<_> = rows
        .iter()
        .zip(scores)
        .map(|(row, score)| (&row[..2], score, row[row.len() - 1] == "good"))
        .collect();
    for position in moves.chunk_by(|a, b| a.0 == b.0).rev().skip(1) {
        let best = position.iter().map(|mv| mv.1).fold(-1.0, f64::max);
        assert!(
            position.iter().all(|&(_, score, good)| good == (best - score <= 0.1))
                && position.iter().any(|mv| !mv.2)
        );
    }
}
