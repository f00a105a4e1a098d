//! What the page may ask. A request names games, positions, moves and opponents from a list:
//! never a file, a command or an agent's spec.

use std::collections::HashMap;

use makool_data::Kind;
use makool_engine::score::{expected_result, plies_to_end};
use makool_players::{AgentSpec, GameModel, Limits, PlayerError, Roster};
use makool_rules::History;
use makool_rules::cpu::Portable;
use serde_json::{Value, json};

use super::opponents::{KINDS, OWN_AGENT};
use super::scene::{Start, Step, title};
use crate::analysis::MoveScores;
use crate::record::{self, Record, RecordText};
use crate::review::Fault;
use crate::view::BoardView;
use crate::{AnyBoard, Boards};

/// The time for scoring all moves.
const HINT_MS: f64 = 300.0;

/// Answers the page.
pub struct Api<'a> {
    /// The games on offer.
    pub boards: &'a Boards,
    /// Where agents come from.
    pub roster: &'a Roster<'a>,
    /// A further opponent, which the page then offers first.
    pub agent: Option<&'a AgentSpec>,
    /// The game that the page opens with, if not the one that the browser had last.
    pub game: Option<AnyBoard>,
    /// The seed of the opponent's last move. Each reply adds one to it.
    pub seed: u64,
    /// For each game that has come up, the opponents that can play it. Empty at first.
    pub able: HashMap<String, Vec<&'static str>>,
}

/// Why a request cannot be granted.
pub type Refusal = Box<dyn std::error::Error>;

fn unopened(reason: String) -> Refusal {
    format!("cannot open the record: {reason}").into()
}

impl Api<'_> {
    /// Fails if the further opponent can play none of the games on offer.
    pub fn check_agent(&self) -> Result<(), PlayerError> {
        let Some(agent) = self.agent else { return Ok(()) };
        let games = self.game.clone().map_or_else(|| self.boards.all().collect(), |game| vec![game]);
        games
            .iter()
            .map(|game| game.check_agent(agent, self.roster))
            .reduce(|earlier, later| later.or(earlier))
            .unwrap_or(Ok(()))
    }

    /// The answer to a request for `/api/ROUTE`.
    pub fn answer(&mut self, route: &str, body: &[u8]) -> Result<Value, Refusal> {
        match route {
            "games" => Ok(json!({
                "games": self.boards.all().filter_map(|game| game.listing()).collect::<Vec<_>>(),
                "game": self.game.as_ref().map(|game| game.to_string()),
                "levels": self.levels(),
                "agents": KINDS,
                "opponent": self.agent.map(|_| OWN_AGENT),
            })),
            "contents" => self.contents(body).map_err(unopened),
            "step" => {
                let step: Step = serde_json::from_slice(body)?;
                let (game, record) = self.first_game(step.record.as_bytes()).map_err(unopened)?;
                game.step(self, record, step)
            }
            "begin" => {
                let start: Start = serde_json::from_slice(body)?;
                self.boards.parse(&start.game)?.first_scene(self, start)
            }
            _ => Err("there is no such route".into()),
        }
    }

    fn first_game(&self, bytes: &[u8]) -> Result<(AnyBoard, Record), String> {
        let record = record::read(bytes)?.swap_remove(0).record?;
        let game = record.game(self.boards, None)?;
        game.listing().ok_or("that game has no board to draw")?;
        Ok((game, record))
    }

    /// The games of a file, each with its text.
    fn contents(&self, bytes: &[u8]) -> Result<Value, String> {
        let entry = |RecordText { source, record }| {
            let named = |record: Record| {
                Ok::<_, String>(title(&record, record.game(self.boards, None)?.players(&record)))
            };
            json!({ "title": record.and_then(named).unwrap_or("cannot be read".into()), "record": source + "\n" })
        };
        Ok(record::read(bytes)?.into_iter().map(entry).collect())
    }

    /// Each move's value and grade by a search, and its class by the classifier if one covers the game.
    pub(super) fn weigh<G: BoardView>(&self, history: &History<G>) -> Result<Value, Refusal> {
        if history.outcome().is_some() {
            return Err("the game is over".into());
        }
        let game = history.game();
        let position = history.position();
        let limits = Limits::ms(HINT_MS);
        let mut adviser = self.roster.adviser(*game, limits)?;
        let mut scores = MoveScores::new(&mut *adviser, history, limits)?;

        let model = GameModel::open(game, Kind::Moves, None).ok();
        let mut ratings = model
            .as_ref()
            .and_then(|model| Some(model.classifier(game, None).ok()?.rate(Portable, game, position)));
        let book = self.roster.load(*game, None)?.book;
        let legal = history.legal();
        let best = expected_result(scores.moves[0].1);
        let proved = |mv| book.as_ref().and_then(|book| book.verdict(history, mv));
        // The page advises the first move, and a proof outranks a search.
        scores.moves.sort_by_key(|&(mv, _)| proved(mv) != Some("win"));
        let (advised, advised_score) = scores.moves[0];
        let grade = |mv, score| match proved(mv) {
            Some("win") => "best",
            _ if score == advised_score && proved(advised) != Some("win") => "best",
            _ => Fault::of(best - expected_result(score)).map_or("good", Fault::name),
        };
        let class = |is_good| if is_good { "good" } else { "bad" };
        let moves = scores.moves.iter().map(|&(mv, score)| {
            let d = legal.iter().position(|&other| other == mv).zip(ratings.as_mut()).map(|(place, all)| f64::from(all.as_mut()[place]));
            json!({
                "move": game.move_text(position, mv),
                "value": expected_result(score),
                "plies": plies_to_end(score),
                "proved": proved(mv),
                "grade": grade(mv, score),
                "d": d,
                "classifier": d.zip(model.as_ref()).map(|(d, model)| class(model.model.class(&[1.0 - d, d]) == 1)),
            })
        });
        Ok(json!({ "depth": scores.depth, "moves": moves.collect::<Vec<_>>() }))
    }
}
