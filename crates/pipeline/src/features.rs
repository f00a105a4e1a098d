//! Working out the features of a data set that holds positions.

use makool_arena::selfplay::RowWriter;
use makool_engine::cost::{self, CostFeatures};
use makool_engine::features::{FeatureSet, Learnable};
use makool_engine::move_features::{self, MoveLookahead};
use makool_engine::{MAX_DEPTH, ValueNetwork};
use makool_model::{Column, DataSet, Kind, Origin, Values};
use makool_rules::History;
use makool_rules::cpu::Portable;

use crate::Error;
use crate::data::feature_columns;

/// Which features to work out.
pub enum Wanted<G: Learnable> {
    /// Those of each position.
    Positions(&'static FeatureSet<G>),
    /// Those of the move in the column `move`, or else of every legal move, by this evaluation.
    Moves(Option<ValueNetwork<G>>),
    /// Those of a cold search to the depth in the column `depth`, with this evaluation.
    Resources(Option<ValueNetwork<G>>),
}

/// The positions of a data set: its column `position`, or its only column. In a file that has no
/// header, the first of them was taken for one.
fn positions<G: Learnable>(game: &G, data_set: &DataSet) -> Result<Vec<String>, Error> {
    Ok(match &data_set.columns[..] {
        [only] => game
            .parse_position(&only.name)
            .is_ok()
            .then(|| only.name.clone())
            .into_iter()
            .chain(only.values.labels())
            .collect(),
        _ => data_set.column("position")?.values.labels().collect(),
    })
}

/// A data set of the positions, what else identifies a row, and the features.
pub fn of<G: Learnable>(game: G, data_set: &DataSet, mut wanted: Wanted<G>) -> Result<DataSet, Error> {
    let mut writer = RowWriter::default();
    let columns = match &wanted {
        Wanted::Positions(set) => set.columns(&game),
        Wanted::Moves(_) => move_features::columns(),
        Wanted::Resources(_) => cost::columns(),
    };
    for (row, text) in positions(&game, data_set)?.into_iter().enumerate() {
        let refuse = |reason| Error::BadRow { row: row + 1, reason };
        let position = game.parse_position(&text).map_err(|error| refuse(error.to_string()))?;
        match &mut wanted {
            Wanted::Positions(set) => {
                writer.start_row(text);
                writer.features(&columns, |row| (set.write)(&game, &position, row));
            }
            Wanted::Moves(evaluator) => {
                let legal = History::new(game, position).legal_text();
                let mut room = G::per_move(MoveLookahead::default());
                let given = data_set.find("move").map(|column| column.values.label(row).unwrap_or_default());
                if let Some(given) = given.as_ref().filter(|given| !legal.iter().any(|mv| mv == *given)) {
                    return Err(refuse(format!(
                        "{given:?} is not legal in {text}; the legal moves are {}",
                        legal.join(" ")
                    )));
                }
                let lookaheads = MoveLookahead::at_all(Portable, &game, evaluator, &position, room.as_mut());
                for (index, mv) in legal
                    .into_iter()
                    .enumerate()
                    .filter(|(_, mv)| given.as_ref().is_none_or(|given| given == mv))
                {
                    writer.start_row(text.clone());
                    writer.text("move", mv);
                    writer.features(&columns, |row| {
                        move_features::write(lookaheads, index, game.material(&position), row)
                    });
                }
            }
            Wanted::Resources(evaluator) => {
                let depth = data_set
                    .column("depth")?
                    .numeric()?
                    .number(row)
                    .filter(|depth| (1.0..=MAX_DEPTH.into()).contains(depth));
                let depth =
                    depth.ok_or_else(|| refuse(format!("the depth must be from 1 to {MAX_DEPTH}")))?;
                let learned = evaluator.is_some();
                let cost_features = CostFeatures::new(&game, &position, evaluator, learned);
                writer.start_row(text);
                writer.features(&columns, |row| cost_features.write::<()>(depth as u8, &[], row));
            }
        }
    }
    Ok(writer.into_data_set())
}

/// The data set with the features of `set` in place of any that it had, ready for `train`.
pub fn replace<G: Learnable>(
    game: G,
    data_set: &DataSet,
    set: &'static FeatureSet<G>,
) -> Result<DataSet, Error> {
    let mut result = of(game, data_set, Wanted::Positions(set))?;
    let old = data_set.origin.as_ref().map(feature_columns).transpose()?.unwrap_or_default();
    let is_kept = |column: &&Column| {
        result.find(&column.name).is_none() && old.iter().all(|old| old.name != column.name)
    };
    let kept: Vec<Column> =
        data_set.columns.iter().filter(|_| data_set.columns.len() > 1).filter(is_kept).cloned().collect();
    result.columns.extend(kept);
    let game = game.base_rules().to_string();
    let features = set.name.into();
    Ok(DataSet {
        origin: Some(Origin { kind: Kind::Positions, game, features, network: None, label: None }),
        ..result
    })
}

/// A data set that holds one position.
pub fn single(position: String) -> DataSet {
    DataSet { columns: vec![Column::new("position", Values::Text(vec![position]))], origin: None }
}
