//! The games of matches in files: JSON, CSV or Parquet, with a row for each game.

use std::path::Path;

use makool_arena::{GameRow, elo, saved};
use makool_data::{Dialect, files};
use serde_json::{Value, json};

use crate::Error;

/// Fails now if [`save`] would fail for the file's name or place.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    match files::extension(path).as_str() {
        "json" | "csv" | "parquet" => Ok(files::check_writable(path)?),
        _ => Err(Error::Extension { path: path.into(), endings: ".json, .csv or .parquet" }),
    }
}

/// Writes the games. A JSON file also holds the result of each match.
pub fn save(games: &[GameRow], path: &Path) -> Result<(), Error> {
    if files::extension(path) != "json" {
        return Ok(makool_frames::write(&saved::to_data_set(games), path)?);
    }
    let results: Vec<_> = elo::by_match(games).map(elo::summary).collect();
    Ok(files::write(path, format!("{:#}\n", json!({ "matches": results, "games": games })))?)
}

/// Reads what [`save`] wrote.
pub fn load(path: &Path) -> Result<Vec<GameRow>, Error> {
    let games = if files::extension(path) == "json" {
        let bytes = files::read(path)?;
        let text = files::decode(&bytes).unwrap_or_default();
        let parsed = serde_json::from_str::<Value>(&text)
            .map_err(|error| format!("it is cut off, or is not JSON ({error})"));
        let list = parsed.and_then(|file| {
            file.get("games")
                .filter(|games| games.is_array())
                .cloned()
                .ok_or("it has no list of games; it was not saved by a match".into())
        });
        list.and_then(saved::from_json)
    } else {
        saved::from_data_set(&makool_frames::read(path, &Dialect::default())?.data_set)
    };
    let paired = |games: &[GameRow]| {
        games.chunks(2).all(|pair| matches!(pair, [first, second] if first.pair == second.pair))
    };
    let refuse = |reason| Error::BadGames { path: path.into(), reason };
    let games = games.map_err(refuse)?;
    if !elo::by_match(&games).all(paired) {
        return Err(refuse(
            "its games are not in pairs; it is cut off, filtered or sorted, or an agent's name was edited"
                .into(),
        ));
    }
    Ok(games)
}
