//! The page holds a game as a record and the ply that it shows. A step changes those two, and the
//! answer is a scene: everything that the page draws for them.

use makool_rules::{History, Side};
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::{Api, Refusal, unopened};
use super::state::view;
use crate::Level;
use crate::analysis::{judge, judging, write_fault};
use crate::record::{Record, Replay, Seats, move_number};
use crate::review::Weighed;
use crate::view::BoardView;

/// Where a new game starts, and who plays it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub(super) game: String,
    position: Option<String>,
    /// The moves that have been played from there.
    #[serde(default)]
    moves: String,
    /// Each cell's value on a board that a person has set up. It takes the place of `position`.
    #[serde(default)]
    cells: Vec<u8>,
    /// Whose turn it is on that board.
    #[serde(default)]
    second_to_move: bool,
    seats: Seats,
}

/// A game, and what is to happen to it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// The record's text, which comes back as it is unless it changes.
    pub(super) record: String,
    /// The plies that are shown: by default all.
    ply: Option<usize>,
    change: Option<Change>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    /// Plays this move in place of any later ones.
    Move(String),
    /// Lets the opponent move, in place of any later moves.
    Reply,
    /// Drops the later moves.
    Cut,
    /// Gives the person this side and this opponent.
    Seats(Seats),
    /// Writes the faults among these moves into the record.
    Annotate(Vec<Option<Weighed>>),
    /// Changes nothing, and answers with the judgement of the next move instead of a scene.
    Judge,
    /// Changes nothing, and answers with the values of all legal moves.
    Weigh,
}

impl Api<'_> {
    /// The scene of a new game.
    pub(crate) fn begin<G: BoardView>(&mut self, game: G, start: Start) -> Result<Value, Refusal> {
        let mut position = start.position;
        if !start.cells.is_empty() {
            let to_move = if start.second_to_move { Side::Second } else { Side::First };
            let arranged = G::arranged(&start.cells, to_move);
            position = Some(arranged.ok_or("this game is set up by a position's text")?);
        }
        let history = History::parse(game, position.as_deref(), &start.moves)?;
        let mut record = Record::of(&history, ["?"; 2]);
        let note = self.seat(game, &mut record, start.seats);
        Ok(self.scene(&record, record.to_string(), &history, history.moves().len(), note))
    }

    pub(crate) fn step<G: BoardView>(
        &mut self,
        game: G,
        mut record: Record,
        step: Step,
    ) -> Result<Value, Refusal> {
        let Replay { mut history, flaw, mut note } = record.replay(game)?;
        flaw.map_or(Ok(()), |flaw| Err(unopened(flaw)))?;
        if !G::ALTERNATES {
            record.line.respell(&history.until(0));
        }
        let plies = history.moves().len();
        let ply = step.ply.map_or(plies, |ply| ply.min(plies));
        let Some(change) = step.change else {
            return Ok(self.scene(&record, step.record, &history, ply, note));
        };
        match change {
            Change::Judge if ply == plies => return Err("there is no move to judge".into()),
            Change::Judge => {
                let factory = judging(game, self.roster, None)?;
                let is_given = ply < record.opening_plies();
                return Ok(json!(judge(&history, ply, is_given, &mut *factory.agent()?, &factory)?));
            }
            Change::Weigh => return self.weigh(&shown(&history, ply)),
            Change::Seats(seats) => note = self.seat(game, &mut record, seats),
            Change::Annotate(moves) => {
                for ((ply, weighed), written) in moves.iter().enumerate().zip(&mut record.line.plies) {
                    weighed.iter().for_each(|weighed| write_fault(&history, ply, weighed, written));
                }
            }
            Change::Move(_) | Change::Reply | Change::Cut => {
                history = shown(&history, ply);
                match (change, self.seats_in(game, &record).0.opponent) {
                    (Change::Move(text), _) => history.play_text(&text)?,
                    (Change::Reply, opponent) => {
                        history.play(self.reply(&history, &opponent.unwrap_or_default())?)
                    }
                    _ => {}
                }
                record.follow(&history, ply);
                return Ok(self.scene(&record, record.to_string(), &history, history.moves().len(), None));
            }
        }
        record.state_rules(&history);
        Ok(self.scene(&record, record.to_string(), &history, ply, note))
    }

    /// Writes the seats into the record. Gives a note if the opponent had to be replaced.
    fn seat<G: BoardView>(&mut self, game: G, record: &mut Record, seats: Seats) -> Option<String> {
        let (seats, note) = with_able_opponent(seats, self.able_opponents(game));
        record.seat::<G>(&seats);
        note
    }

    /// In a record from another program people have both sides, so that opening it adds no move.
    fn seats_in<G: BoardView>(&mut self, game: G, record: &Record) -> (Seats, Option<String>) {
        let seats = record.seats::<G>().unwrap_or(Seats { side: Side::First, opponent: None });
        with_able_opponent(seats, self.able_opponents(game))
    }

    fn scene<G: BoardView>(
        &mut self,
        record: &Record,
        text: String,
        history: &History<G>,
        ply: usize,
        note: Option<String>,
    ) -> Value {
        let game = *history.game();
        let (seats, unable) = self.seats_in(game, record);
        let played = history.positions().iter().zip(history.moves()).zip(&record.line.plies).enumerate();
        let line = played.map(|(number, ((position, &mv), written))| {
            json!({
                "number": move_number(history, number),
                "move": game.move_text(position, mv),
                "marks": written.marks,
                "side": game.to_move(position) as usize,
                "comments": written.comments,
                "variations": record.variations_at(number),
            })
        });
        json!({
            "view": view(&shown(history, ply)),
            "record": text,
            "ply": ply,
            "title": title(record, record.players::<G>()),
            "names": record.players::<G>(),
            "side": seats.side as usize,
            "opponent": seats.opponent,
            "opponents": self.able_opponents(game),
            "comments": record.line.comments,
            "line": line.collect::<Vec<_>>(),
            "is_set_up": history.positions()[0] != game.start(),
            "is_finished": history.outcome().is_some() || stated_result(record).is_some(),
            "result": stated_result(record),
            "note": note.or(unable),
        })
    }
}

/// Puts the easy level in place of an opponent that is not among the `able` ones, and says so in a note.
fn with_able_opponent(seats: Seats, able: &[&str]) -> (Seats, Option<String>) {
    let Some(name) = seats.opponent.as_deref().filter(|name| !able.contains(name)) else {
        return (seats, None);
    };
    let easy = Level::Easy.name();
    let note = format!("{name} cannot play here, so the opponent is {easy}");
    (Seats { opponent: Some(easy.into()), ..seats }, Some(note))
}

/// The game after that many plies. A repetition does not end it where the record goes on.
fn shown<G: BoardView>(history: &History<G>, ply: usize) -> History<G> {
    let mut shown = history.until(ply);
    if ply < history.moves().len() {
        shown.go_on();
    }
    shown
}

fn stated_result(record: &Record) -> Option<&str> {
    record.tag("Result").filter(|&result| result != "*")
}

/// The line by which a game is shown in a list.
pub fn title(record: &Record, players: [Option<String>; 2]) -> String {
    let players = players
        .iter()
        .any(Option::is_some)
        .then(|| players.map(|name| name.unwrap_or("?".into())).join(" – "));
    let tags =
        [record.tag("Event"), record.tag("Date"), stated_result(record)].map(|tag| tag.map(String::from));
    let plies = format!("{} plies", record.line.plies.len());
    [players].into_iter().chain(tags).flatten().chain([plies]).collect::<Vec<_>>().join(", ")
}
