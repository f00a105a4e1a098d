//! The Awale paper's classifier: whether a move is good or bad, by a short look ahead.

use std::fmt;

use makool_data::{DataSet, Field, MOVE, Origin};
use makool_engine::features::{Feature, Learnable};
use makool_engine::move_features::{self, MoveLookahead};
use makool_engine::score::expected_result;
use makool_model::{Fitting, LearnedModel};
use makool_players::{Agent, AgentFactory, GameModel, Limits, MoveTimer, PlayerError};
use makool_rules::cpu::Portable;
use makool_rules::{History, with_cpu};

use crate::rows::positions;
use crate::{
    Effort, GameRows, Recorder, Request, RowWriter, SelfPlayError, Size, draw_positions, shallow_depth,
};

/// The expected result after the move, by the agent's search.
const SCORE: Field<f64> = Field::new("score");
/// `good` or `bad`.
const LABEL: Field<String> = Field::new("label");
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

impl Default for Label {
    fn default() -> Label {
        Label::Margin(move_features::GOOD_MARGIN)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Label::Margin(margin) => write!(f, "margin:{margin}"),
            Label::Outcome => f.write_str("outcome"),
        }
    }
}

/// See the [module](self).
pub struct Moves;

impl GameRows for Moves {
    fn effort<G: Learnable>(game: &G, size: Size) -> Effort {
        match size {
            Size::Smoke => Effort { rows: 3000, depth: shallow_depth(game), epochs: 0 },
            Size::Quick => {
                Effort { rows: 25_000 / game.row_cost(), depth: game.usual_depth() + 1, epochs: 0 }
            }
        }
    }

    fn features<G: Learnable>(_: &G, _: Option<&str>) -> Result<(&'static str, Vec<Feature>), SelfPlayError> {
        Ok((move_features::NAME, move_features::columns()))
    }

    fn recorder<G: Learnable>(
        agent: AgentFactory<G>,
        request: &Request<G>,
    ) -> Result<Recorder<'static>, SelfPlayError> {
        recorder(agent, request.label)
    }

    fn complete_origin<G: Learnable>(origin: &mut Origin, request: &Request<G>) {
        origin.label = Some(request.label.to_string());
    }

    /// Each row is about the move in its column `move`, or else gives a row for every legal move.
    fn describe<G: Learnable>(game: G, model: &GameModel, rows: &DataSet) -> Result<DataSet, SelfPlayError> {
        let mut evaluator = model.companion(&game, None)?;
        let mut writer = RowWriter::default();
        let columns = move_features::columns();
        for (row, (text, position)) in positions(&game, rows)?.into_iter().enumerate() {
            let legal = History::new(game, position).legal_text();
            let given = rows.field(MOVE).ok().map(|moves| moves.label(row).unwrap_or_default());
            let is_wanted = |mv: &String| given.as_ref().is_none_or(|given| given == mv);
            if let Some(given) = given.as_ref().filter(|_| !legal.iter().any(is_wanted)) {
                let reason =
                    format!("{given:?} is not legal in {text}; the legal moves are {}", legal.join(" "));
                return Err(SelfPlayError::BadRow { row: row + 1, reason });
            }
            let mut room = G::per_move(MoveLookahead::default());
            let lookaheads = MoveLookahead::at_all(Portable, &game, &mut evaluator, &position, room.as_mut());
            for (index, mv) in legal.into_iter().enumerate().filter(|(_, mv)| is_wanted(mv)) {
                writer.start_row(text.clone());
                writer.text(MOVE, mv);
                writer.features(&columns, |row| {
                    move_features::write(lookaheads, index, game.material(&position), row)
                });
            }
        }
        Ok(writer.into_data_set())
    }
}

impl LearnedModel for Moves {
    fn target(&self) -> &'static str {
        LABEL.name
    }

    fn fitting(&self) -> Fitting {
        Fitting::Classifier
    }
}

/// A row for each move of some positions of a game, but for positions whose moves are all alike.
fn recorder<G: Learnable>(
    factory: AgentFactory<G>,
    label: Label,
) -> Result<Recorder<'static>, SelfPlayError> {
    let mut searcher = factory.searcher().ok_or(PlayerError::NotSearching("data sets of moves"))?;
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
                writer.text(MOVE, text);
                writer.features(&columns, |row| {
                    move_features::write(lookaheads, index, game.material(position), row)
                });
                writer.real(SCORE, *value);
                writer.text(LABEL, if is_good(value) { "good" } else { "bad" }.into());
            }
        }
        Ok(())
    }))
}
