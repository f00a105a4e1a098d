//! Working out the features of a table that holds positions.

use makool_arena::selfplay::Sheet;
use makool_engine::cost::{self, Prospect};
use makool_engine::features::{FeatureSet, Learnable};
use makool_engine::move_features::{self, Glance};
use makool_engine::{Learned, MAX_DEPTH};
use makool_model::{Column, Kind, Origin, Table, Values};
use makool_rules::History;
use makool_rules::cpu::Portable;

use crate::Error;
use crate::data::feature_columns;

/// Which features to work out.
pub enum Wanted<G: Learnable> {
    /// Those of each position.
    Positions(&'static FeatureSet<G>),
    /// Those of the move in the column `move`, or else of every legal move, by this evaluation.
    Moves(Option<Learned<G>>),
    /// Those of a cold search to the depth in the column `depth`, with this evaluation.
    Resources(Option<Learned<G>>),
}

/// The positions of a table: its column `position`, or its only column. In a file that has no
/// header, the first of them was taken for one.
fn positions<G: Learnable>(game: &G, table: &Table) -> Result<Vec<String>, Error> {
    Ok(match &table.columns[..] {
        [only] => game
            .parse_position(&only.name)
            .is_ok()
            .then(|| only.name.clone())
            .into_iter()
            .chain(only.values.labels())
            .collect(),
        _ => table.column("position")?.values.labels().collect(),
    })
}

/// A table of the positions, what else identifies a row, and the features.
pub fn of<G: Learnable>(game: G, table: &Table, mut wanted: Wanted<G>) -> Result<Table, Error> {
    let mut sheet = Sheet::default();
    let columns = match &wanted {
        Wanted::Positions(set) => set.columns(&game),
        Wanted::Moves(_) => move_features::columns(),
        Wanted::Resources(_) => cost::columns(),
    };
    for (row, text) in positions(&game, table)?.into_iter().enumerate() {
        let refuse = |reason| Error::BadRow { row: row + 1, reason };
        let position = game.parse_position(&text).map_err(|error| refuse(error.to_string()))?;
        match &mut wanted {
            Wanted::Positions(set) => {
                sheet.start_row(text);
                sheet.features(&columns, |row| (set.write)(&game, &position, row));
            }
            Wanted::Moves(evaluator) => {
                let legal = History::new(game, position).legal_text();
                let mut room = G::per_move(Glance::default());
                let given = table.find("move").map(|column| column.values.label(row).unwrap_or_default());
                if let Some(given) = given.as_ref().filter(|given| !legal.iter().any(|mv| mv == *given)) {
                    return Err(refuse(format!(
                        "{given:?} is not legal in {text}; the legal moves are {}",
                        legal.join(" ")
                    )));
                }
                let glances = Glance::at_all(Portable, &game, evaluator, &position, room.as_mut());
                for (index, mv) in legal
                    .into_iter()
                    .enumerate()
                    .filter(|(_, mv)| given.as_ref().is_none_or(|given| given == mv))
                {
                    sheet.start_row(text.clone());
                    sheet.text("move", mv);
                    sheet.features(&columns, |row| {
                        move_features::write(glances, index, game.material(&position), row)
                    });
                }
            }
            Wanted::Resources(evaluator) => {
                let depth = table
                    .column("depth")?
                    .numeric()?
                    .number(row)
                    .filter(|depth| (1.0..=MAX_DEPTH.into()).contains(depth));
                let depth =
                    depth.ok_or_else(|| refuse(format!("the depth must be from 1 to {MAX_DEPTH}")))?;
                let learned = evaluator.is_some();
                let prospect = Prospect::new(&game, &position, evaluator, learned);
                sheet.start_row(text);
                sheet.features(&columns, |row| prospect.write::<()>(depth as u8, &[], row));
            }
        }
    }
    Ok(sheet.into_table())
}

/// The table with the features of `set` in place of any that it had, ready for `train`.
pub fn replace<G: Learnable>(game: G, table: &Table, set: &'static FeatureSet<G>) -> Result<Table, Error> {
    let mut result = of(game, table, Wanted::Positions(set))?;
    let old = table.origin.as_ref().map(feature_columns).transpose()?.unwrap_or_default();
    let is_kept = |column: &&Column| {
        result.find(&column.name).is_none() && old.iter().all(|old| old.name != column.name)
    };
    let kept: Vec<Column> =
        table.columns.iter().filter(|_| table.columns.len() > 1).filter(is_kept).cloned().collect();
    result.columns.extend(kept);
    let game = game.essence().to_string();
    let features = set.name.into();
    Ok(Table {
        origin: Some(Origin { kind: Kind::Positions, game, features, network: None, label: None }),
        ..result
    })
}

/// A table that holds one position.
pub fn single(position: String) -> Table {
    Table { columns: vec![Column::new("position", Values::Text(vec![position]))], origin: None }
}
