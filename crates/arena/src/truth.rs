//! Positions in which the result of every move under perfect play is known.

use std::collections::HashMap;

use makool_data::{DataSet, Field, MOVE, POSITION, Places};
use makool_rules::{Game, History, Notation};

/// The moves that lead to a row's position.
const MOVES: Field<String> = Field::new("moves");
/// A number whose sign is the mover's result after the row's move.
const VALUE: Field<f64> = Field::new("value");

/// One position, with what each move there is worth.
#[derive(Clone, Debug)]
pub struct Question<G: Game> {
    /// The game so far, which is not over.
    pub history: History<G>,
    /// For each legal move, in their order: 1, 0 or -1, as the mover then wins, draws or loses.
    pub results: Vec<i8>,
}

/// A set of positions to hold an agent against.
#[derive(Clone, Debug)]
pub struct Truth<G: Game> {
    /// What reports call it.
    pub name: String,
    /// At least one.
    pub questions: Vec<Question<G>>,
}

/// The columns of true values that hold text.
pub const TEXT_COLUMNS: [&str; 3] = [POSITION.name, MOVES.name, MOVE.name];
/// The columns that true values always have.
pub const COLUMNS: [&str; 2] = [MOVE.name, VALUE.name];

/// A position whose rows are being gathered.
struct Draft<G: Game> {
    history: History<G>,
    first_row: usize,
    results: Vec<Option<i8>>,
}

/// The questions of a data set that has a row for each legal move of each position, in any order.
/// An error names its row by `places`.
pub fn questions<G: Notation>(game: G, rows: &DataSet, places: &Places) -> Result<Vec<Question<G>>, String> {
    let [positions, lines] = [POSITION, MOVES].map(|field| rows.field(field).ok());
    if positions.or(lines).is_none() {
        return Err(format!("it needs a column {:?} or {:?}", MOVES.name, POSITION.name));
    }
    let moves = rows.field(MOVE).map_err(|error| error.to_string())?;
    let values = rows.numeric(VALUE).map_err(|error| error.to_string())?;
    let mut drafts: Vec<Draft<G>> = Vec::new();
    let mut known = HashMap::new();
    for row in 0..rows.rows() {
        let fault = |reason: String| format!("{}: {reason}", places.name(row));
        let [position, line] = [positions, lines].map(|cells| cells.and_then(|cells| cells.label(row)));
        let history =
            History::parse(game, position.as_deref().map(str::trim), line.as_deref().unwrap_or_default())
                .map_err(|error| fault(error.to_string()))?;
        let mv = history
            .move_named(moves.label(row).unwrap_or_default().trim())
            .map_err(|error| fault(error.to_string()))?;
        let value = values.number(row).ok_or_else(|| fault("it has no value".into()))?;
        let result = i8::from(value > 0.0) - i8::from(value < 0.0);

        let legal = history.legal();
        let subject = (game.position_text(&history.positions()[0]), history.moves_text());
        let draft = *known.entry(subject).or_insert_with(|| {
            drafts.push(Draft { history, first_row: row, results: vec![None; legal.len()] });
            drafts.len() - 1
        });
        let place = legal.iter().position(|&other| other == mv).unwrap_or_default();
        if drafts[draft].results[place].replace(result).is_some_and(|earlier| earlier != result) {
            return Err(fault("an earlier row gives its move another result".into()));
        }
    }
    let finish =
        |Draft { history, first_row, results }: Draft<G>| match results.iter().position(Option::is_none) {
            Some(place) => Err(format!(
                "{}: its position has no row for the move {}, and every legal move needs one",
                places.name(first_row),
                history.legal_text()[place]
            )),
            None => Ok(Question { history, results: results.into_iter().flatten().collect() }),
        };
    drafts.into_iter().map(finish).collect()
}
