//! Moves labelled good or bad, for the classifier.

use std::fmt;

use makool_engine::features::Learnable;
use makool_engine::move_features::{self, MoveLookahead};
use makool_engine::score::expected_result;
use makool_model::Kind;
use makool_rules::with_cpu;

use super::{Recorder, draw_positions};
use crate::ArenaError;
use crate::agents::{Agent, AgentFactory, Limits, MoveTimer};

/// The positions drawn from one game.
const POSITIONS: usize = 12;

/// What makes a move good, by the expected results that a search gives all moves of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    /// It is no further than this below the best.
    Margin(f32),
    /// It leads to a win, which is to say that a win is expected more than a loss.
    Outcome,
}

impl Label {
    /// The margin unless the user gives another.
    pub const DEFAULT_MARGIN: f32 = 0.1;
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Label::Margin(margin) => write!(f, "margin:{margin}"),
            Label::Outcome => f.write_str("outcome"),
        }
    }
}

/// A row for each move of some positions of a game, but for positions whose moves are all alike.
pub fn recorder<G: Learnable>(factory: &AgentFactory<G>, label: Label) -> Result<Recorder<'_>, ArenaError> {
    let mut searcher = factory.searcher().ok_or(ArenaError::NotSearching("data sets of moves"))?;
    let game = factory.game;
    let mut evaluator = factory.knowledge.value.clone();
    let columns = move_features::columns();
    Ok(Box::new(move |rng, writer| {
        for history in draw_positions(game, &mut searcher, POSITIONS, rng)? {
            let depth = searcher.search(&history, &MoveTimer::start(factory.limits()), &mut |_| {}).depth;
            let values: Vec<f32> = searcher
                .score_moves(&history, depth.max(1), &MoveTimer::start(Limits::default()))
                .into_iter()
                .flatten()
                .map(expected_result)
                .collect();
            let best = values.iter().copied().fold(-1.0, f32::max);
            let is_good = |value: &f32| match label {
                Label::Margin(margin) => best - value <= margin,
                Label::Outcome => *value > 0.0,
            };
            if values.iter().all(is_good) || !values.iter().any(is_good) {
                continue;
            }

            let position = history.position();
            let mut room = G::per_move(MoveLookahead::default());
            let lookaheads =
                with_cpu!(|cpu| MoveLookahead::at_all(cpu, &game, &mut evaluator, position, room.as_mut()));
            for (index, (text, value)) in history.legal_text().into_iter().zip(&values).enumerate() {
                writer.start_row(game.position_text(position));
                writer.text("move", text);
                writer.features(&columns, |row| {
                    move_features::write(lookaheads, index, game.material(position), row)
                });
                writer.real("score", *value);
                writer.text(Kind::Moves.target(), if is_good(value) { "good" } else { "bad" }.into());
            }
        }
        Ok(())
    }))
}
