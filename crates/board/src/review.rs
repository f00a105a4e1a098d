//! What the analysis of a recorded game found, as `analyse` prints it and reports draw it.

use std::collections::BTreeMap;

use makool_rules::Side;
use serde::{Deserialize, Serialize};

use crate::view::{Cell, Look};

/// A move that gives away less than this, which would be written as 0.00, is nobody's worst.
pub(crate) const LEAST_SHOWN: f32 = 0.005;

/// How much of the expected result a move gave away.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "`Fault::LEAST_LOSS` says what each is")]
pub enum Fault {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Fault {
    /// From the worst down, on a scale on which a win is 1 and a loss -1.
    pub(crate) const LEAST_LOSS: [(Fault, f32); 3] =
        [(Fault::Blunder, 0.5), (Fault::Mistake, 0.25), (Fault::Inaccuracy, 0.12)];

    /// What a loss of that size counts as.
    pub fn of(loss: f32) -> Option<Fault> {
        Fault::LEAST_LOSS.into_iter().find(|pair| loss >= pair.1).map(|pair| pair.0)
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A move beside the best one. Values are expected results for the first player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Weighed {
    /// The value after it.
    pub value: f32,
    /// The best move, which is this one if none is better.
    pub best: String,
    /// The value after that.
    pub best_value: f32,
    /// What the difference counts as.
    pub fault: Option<Fault>,
}

impl Weighed {
    /// What the move gave away.
    pub fn loss(&self) -> f32 {
        (self.best_value - self.value).abs()
    }

    /// Turns values for the first side into those for `side`, and back.
    pub(crate) fn seen_by(self, side: Side) -> Weighed {
        // Adding zero turns -0 into 0.
        let turned = |value: f32| if side == Side::First { value } else { -value + 0.0 };
        Weighed { value: turned(self.value), best_value: turned(self.best_value), ..self }
    }
}

/// The board before a move that had a better one. Moves are the cells that a person would touch.
#[derive(Clone, Debug)]
pub struct Picture {
    /// What is on it.
    pub look: Look,
    /// None in a game that has no board to draw.
    pub cells: Vec<Cell>,
    /// The move that was played.
    pub played: Vec<usize>,
    /// The best move.
    pub better: Vec<usize>,
}

/// One move of the game.
#[derive(Clone, Debug, Serialize)]
pub struct Judgement {
    /// As in the record: `3.`, or `3...` for a reply.
    pub number: String,
    /// Who played it, as the game names its sides.
    pub side: &'static str,
    /// The move.
    #[serde(rename = "move")]
    pub mv: String,
    /// How it compares.
    #[serde(flatten)]
    pub weighed: Weighed,
    /// The depth of the search.
    pub depth: u8,
    /// The side that is proved to win after it.
    pub proved: Option<&'static str>,
    /// The position before it.
    pub position: String,
    /// The same as a board, if the move is a fault or its side's worst.
    #[serde(skip)]
    pub picture: Option<Picture>,
}

/// One game of a file.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Review {
    /// Its place among all games that were read, from 1.
    pub number: usize,
    /// Its file and its place in that.
    pub source: String,
    /// The game's spec; empty if the record could not be read.
    pub game: String,
    /// What the game calls its sides.
    pub sides: [&'static str; 2],
    /// Who had them.
    pub players: [String; 2],
    /// The record's tags.
    pub tags: Vec<(String, String)>,
    /// The moves, up to any that is illegal.
    pub moves: Vec<Judgement>,
    /// How many of the first of them a referee chose.
    pub opening_plies: usize,
    /// What is wrong with the record.
    pub error: Option<String>,
    /// What else there is to know of it.
    pub note: Option<String>,
    /// The annotated moves.
    pub text: String,
}

impl Review {
    /// The moves that have a fault, with it.
    pub fn faults(&self) -> impl Iterator<Item = (&Judgement, Fault)> {
        self.moves.iter().filter_map(|judged| Some((judged, judged.weighed.fault?)))
    }

    /// The ply of a side's worst move, if any gave something away.
    pub fn worst(&self, side: usize) -> Option<usize> {
        let loss = |ply: &usize| self.moves[*ply].weighed.loss();
        let own = (0..self.moves.len())
            .rev()
            .filter(|ply| self.moves[*ply].side == self.sides[side] && loss(ply) >= LEAST_SHOWN);
        own.max_by(|a, b| loss(a).total_cmp(&loss(b)))
    }

    /// Drops the boards of the moves that are neither a fault nor a side's worst.
    pub(crate) fn drop_other_pictures(&mut self) {
        let worst = [0, 1].map(|side| self.worst(side));
        for (ply, judged) in self.moves.iter_mut().enumerate() {
            if judged.weighed.fault.is_none() && !worst.contains(&Some(ply)) {
                judged.picture = None;
            }
        }
    }

    /// A sentence on the stretch of the game that a proof covers, if there is one.
    pub fn proof(&self) -> Option<String> {
        let start = self.moves.iter().position(|judged| judged.proved.is_some())?;
        let first = &self.moves[start];
        let last = self.moves[start..].iter().take_while(|judged| judged.proved == first.proved).last()?;
        let [from, to] = [first, last].map(|judged| format!("{} {}", judged.number, judged.mv));
        Some(format!(
            "{} has a proved win from {from} to {to}; later moves are judged by search alone.",
            first.proved?
        ))
    }

    /// Its number and its players.
    pub fn title(&self) -> String {
        match &self.players {
            [first, _] if first.is_empty() => format!("Game {}", self.number),
            [first, second] => format!("Game {}: {first} against {second}", self.number),
        }
    }
}

/// One agent's or person's own moves in several games.
#[derive(Clone, Debug, Default, Serialize)]
#[allow(missing_docs, reason = "the counts are of what they are named after")]
pub struct Total {
    /// The name that the games give.
    pub agent: String,
    pub games: usize,
    pub moves: usize,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
    /// What a move gave away on average.
    pub mean_loss: f64,
}

impl Total {
    /// One for each player that has a name, in the order of the names. A single game has none.
    pub fn of_each(reviews: &[Review]) -> Vec<Total> {
        let mut totals = BTreeMap::<&str, Total>::new();
        for review in reviews.iter().filter(|_| reviews.len() > 1) {
            for (player, side) in
                review.players.iter().zip(review.sides).filter(|(player, side)| player != side)
            {
                let total = totals
                    .entry(player)
                    .or_insert_with(|| Total { agent: player.clone(), ..Total::default() });
                total.games += 1;
                let chosen = review.moves.iter().skip(review.opening_plies);
                chosen.filter(|judged| judged.side == side).for_each(|judged| total.add(judged));
            }
        }
        totals.into_values().collect()
    }

    fn add(&mut self, judged: &Judgement) {
        self.moves += 1;
        self.mean_loss += (f64::from(judged.weighed.loss()) - self.mean_loss) / self.moves as f64;
        match judged.weighed.fault {
            Some(Fault::Inaccuracy) => self.inaccuracies += 1,
            Some(Fault::Mistake) => self.mistakes += 1,
            Some(Fault::Blunder) => self.blunders += 1,
            None => {}
        }
    }
}
