//! The page holds a game as a record and the ply that it shows. A step changes those two, and the
//! answer is a scene: everything that the page draws for them.

use makool_rules::{History, Side};
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::{Api, Refusal};
use super::state::view;
use crate::analysis::{judge, judging};
use crate::record::{Record, Replay, Seats, move_number};
use crate::review::Weighed;
use crate::view::BoardView;
use crate::{Level, annotation};

/// Where a new game starts, and who plays it. No later step changes these.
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
    /// Writes these judgements of its first moves into the record.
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
        let (seats, note) = with_able_opponent(start.seats, self.able_opponents(game));
        record.seat::<G>(&seats);
        let plies = history.moves().len();
        Ok(self.scene(record.to_string(), record, Replay { history, flaw: None, note }, plies))
    }

    /// A record with an illegal move is played up to that move.
    pub(crate) fn step<G: BoardView>(
        &mut self,
        game: G,
        mut record: Record,
        step: Step,
    ) -> Result<Value, Refusal> {
        let replay = record.replay(game)?;
        let history = &replay.history;
        if !G::ALTERNATES {
            record.line.respell(&history.until(0));
        }
        let plies = history.moves().len();
        let ply = step.ply.map_or(plies, |ply| ply.min(plies));
        let Some(change) = step.change else {
            return Ok(self.scene(step.record, record, replay, ply));
        };
        match change {
            Change::Judge if ply == plies => Err("there is no move to judge".into()),
            Change::Judge => {
                let factory = judging(game, self.roster, None)?;
                let is_given = ply < record.opening_plies();
                Ok(json!(judge(history, ply, is_given, &mut *factory.agent()?, &factory)?))
            }
            Change::Weigh => self.weigh(&shown(history, ply)),
            Change::Annotate(moves) => {
                let played = history.positions()[..plies].iter().zip(&mut record.line.plies);
                for ((position, written), weighed) in played.zip(moves) {
                    if let Some(weighed) = weighed {
                        annotation::write(&game, position, &weighed, written);
                    }
                }
                record.state_rules(history);
                Ok(self.scene(record.to_string(), record, replay, ply))
            }
            Change::Move(_) | Change::Reply | Change::Cut => {
                let mut history = shown(history, ply);
                match (change, self.seats_in(game, &record).0.opponent) {
                    (Change::Move(text), _) => history.play_text(&text)?,
                    (Change::Reply, opponent) => {
                        history.play(self.reply(&history, &opponent.unwrap_or_default())?)
                    }
                    _ => {}
                }
                record.follow(&history, ply);
                let plies = history.moves().len();
                Ok(self.scene(record.to_string(), record, Replay { history, flaw: None, note: None }, plies))
            }
        }
    }

    /// In a record from another program people have both sides, so that opening it adds no move.
    fn seats_in<G: BoardView>(&mut self, game: G, record: &Record) -> (Seats, Option<String>) {
        let seats = record.seats::<G>().unwrap_or(Seats { side: Side::First, opponent: None });
        with_able_opponent(seats, self.able_opponents(game))
    }

    /// `text` is the record as the page is to keep it.
    fn scene<G: BoardView>(
        &mut self,
        text: String,
        mut record: Record,
        replay: Replay<G>,
        ply: usize,
    ) -> Value {
        let Replay { history, note, .. } = &replay;
        // The board shows the position and the legal moves, so the flaw is said without them.
        let flaw = record.line.plies.get(history.moves().len()).map(|illegal| illegal.flaw(history));
        let game = *history.game();
        let (seats, unable) = self.seats_in(game, &record);
        // The page shows an annotation as a judgement, and so not among the comments and the variations.
        let annotated = history.positions().iter().zip(&mut record.line.plies);
        let judgements: Vec<_> =
            annotated.map(|(position, written)| annotation::take(game.to_move(position), written)).collect();
        let played = history.positions().iter().zip(history.moves()).zip(&record.line.plies).enumerate();
        let line = played.map(|(number, ((position, &mv), written))| {
            json!({
                "number": move_number(history, number),
                "move": game.move_text(position, mv),
                "marks": written.marks,
                "side": game.to_move(position) as usize,
                "comments": written.comments,
                "variations": record.variations_at(number),
                "judgement": judgements[number],
            })
        });
        json!({
            "view": view(&shown(history, ply)),
            "record": text,
            "ply": ply,
            "title": title(&record, record.players::<G>()),
            "names": record.players::<G>(),
            "side": seats.side as usize,
            "opponent": seats.opponent,
            "opponents": self.able_opponents(game),
            "comments": record.line.comments,
            "line": line.collect::<Vec<_>>(),
            "is_set_up": history.positions()[0] != game.start(),
            "is_finished": history.ruling().is_some() || stated_result(&record).is_some() || flaw.is_some(),
            "result": stated_result(&record).filter(|_| flaw.is_none()),
            "flaw": flaw,
            "is_proved_lost": self.is_proved_lost(history, ply, &seats),
            "note": note.clone().or(unable),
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
    let plies = match record.line.plies.len() {
        1 => "1 ply".into(),
        plies => format!("{plies} plies"),
    };
    [players].into_iter().chain(tags).flatten().chain([plies]).collect::<Vec<_>>().join(", ")
}
