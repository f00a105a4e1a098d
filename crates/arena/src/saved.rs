//! The games of a match as they are saved.

use makool_data::{Column, DataSet, Values};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

/// The version of the format of saved games.
pub const FORMAT: u32 = 1;
/// If a file lacks this field, the sides of its games took turns.
const A_PLIES: &str = "a_plies";
/// The fields that a file may lack.
const OPTIONAL: [&str; 2] = [A_PLIES, "termination"];

/// One game between the agents a and b, with all that is needed to play it again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameRow {
    /// See [`FORMAT`].
    pub format: u32,
    /// The version of Makool.
    pub version: String,
    /// The game's spec.
    pub game: String,
    /// The match's seed.
    pub seed: u32,
    /// The first agent, as it was named.
    pub a: String,
    /// The second agent, likewise.
    pub b: String,
    /// The first agent with every option spelled out, and the hashes of its models and data set.
    pub a_full: String,
    /// The second agent, likewise.
    pub b_full: String,
    /// The number of the opening, which two games share.
    pub pair: u32,
    /// `a` or `b`: who has the side that moves first.
    pub first: String,
    /// The moves that were given.
    pub opening: String,
    /// All moves, those of the opening included.
    pub moves: String,
    /// The number of moves.
    pub plies: u32,
    /// Those of them that the first agent's side made.
    pub a_plies: u32,
    /// 1, ½ or 0: the first agent's points.
    pub score: f64,
    /// The first agent's seeds at the end.
    pub a_seeds: u32,
    /// The second agent's seeds at the end.
    pub b_seeds: u32,
    /// Why the loser forfeited the game, or nothing.
    pub forfeit: String,
    /// Why the referee called a draw, or nothing.
    pub termination: String,
}

impl GameRow {
    /// The forfeit of a game that was lost on time.
    pub(crate) const OUT_OF_TIME: &str = "it ran out of time";
}

/// The games as a data set with a column for each field.
pub fn to_data_set(games: &[GameRow]) -> DataSet {
    let rows: Vec<Value> = games.iter().map(|game| json!(game)).collect();
    let column = |(name, blank): (String, Value)| {
        let cells = rows.iter().map(|row| &row[&name]);
        let values = match blank {
            Value::String(_) => Values::Text(cells.filter_map(Value::as_str).map(String::from).collect()),
            _ if blank.is_f64() => Values::Real(cells.filter_map(Value::as_f64).collect()),
            _ => Values::Integer(cells.filter_map(Value::as_i64).collect()),
        };
        Column::new(name, values)
    };
    DataSet { columns: fields().map(column).collect(), schema: None }
}

/// The reverse of [`to_data_set`].
pub fn from_data_set(data_set: &DataSet) -> Result<Vec<GameRow>, String> {
    let mut rows = vec![Value::Null; data_set.rows()];
    for (name, _) in fields() {
        if OPTIONAL.contains(&name.as_str()) && data_set.find(&name).is_none() {
            continue;
        }
        let values = &data_set.column(&name).map_err(|error| error.to_string())?.values;
        rows.iter_mut().zip(values.labels()).for_each(|(row, cell)| row[&name] = cell.into());
    }
    from_json(rows)
}

/// Reads games that are JSON objects.
pub fn from_json(rows: Vec<Value>) -> Result<Vec<GameRow>, String> {
    let format = &rows.first().ok_or("it holds no games")?["format"];
    makool_data::files::check_format(text(format).parse().unwrap_or_default(), FORMAT)?;
    let fields: Vec<_> = fields().collect();
    let read = |(number, row)| game(row, &fields).map_err(|fault| format!("game {number} {fault}"));
    (1..).zip(rows).map(read).collect()
}

/// Gives each field its type first, since other programs save 1 as 1.0 or "1", and an empty text as null.
fn game(mut row: Value, fields: &[(String, Value)]) -> Result<GameRow, String> {
    let lacks_a_plies = row.get(A_PLIES).is_none();
    for (name, blank) in fields {
        if let Some(row) = row.as_object_mut().filter(|_| OPTIONAL.contains(&name.as_str())) {
            row.entry(name).or_insert(blank.clone());
        }
        let cell = row.get_mut(name).ok_or_else(|| format!("has no {name}"))?;
        let text = text(cell);
        let number = text.parse::<f64>().ok();
        *cell = match number {
            _ if blank.is_string() => text.into(),
            Some(number) if blank.is_f64() && [0.0, 0.5, 1.0].contains(&number) => number.into(),
            _ if blank.is_f64() => return Err(format!("has the score {text:?}, not 0, 0.5 or 1")),
            Some(number) if f64::from(number as u32) == number => (number as u32).into(),
            _ => return Err(format!("has {text:?} as its {name}, which is no whole number")),
        };
    }
    if !matches!(row["first"].as_str(), Some("a" | "b")) {
        return Err(format!("has {} as its first, not a or b", row["first"]));
    }
    let mut game: GameRow = serde_json::from_value(row).map_err(|error| error.to_string())?;
    if lacks_a_plies {
        game.a_plies = game.plies / 2 + u32::from(game.first == "a") * (game.plies % 2);
    }
    Ok(game)
}

fn text(cell: &Value) -> String {
    match cell {
        Value::String(text) => text.trim().nfc().collect(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// The name of each field, and an empty value of its type.
pub fn fields() -> impl Iterator<Item = (String, Value)> {
    json!(GameRow::default()).as_object().cloned().unwrap_or_default().into_iter()
}
