//! Positions and their values, for the value network.
//!
//! A game's result is a poor label for a position a hundred plies before it. So a target mixes
//! the position's own score with Sutton's λ-return: a mean of the later scores and the result
//! that weighs the nearest most.

use std::collections::HashMap;

use makool_engine::features::{FeatureSet, Learnable};
use makool_engine::score::expected_result;
use makool_engine::textbook::{Backup, Textbook};
use makool_engine::{HandWritten, NoClock, Root};
use makool_players::AgentFactory;
use makool_rules::History;

use super::{LEAD, RESULT, SCORE, TARGET};
use crate::{Recorder, SelfPlayError, SelfPlayGame, Turn};

/// The share of the position's own score in its target.
const SCORE_SHARE: f32 = 0.3;
/// λ: the factor by which the weight falls with each ply.
const DECAY: f32 = 0.95;

/// The mover's result under perfect play, in a game that is over within `plies`.
fn solve<G: Learnable>(history: &History<G>, plies: u8) -> i8 {
    let mut root = Root::of(history);
    let mut evaluator = HandWritten;
    let found = Textbook::new(&mut root, &mut evaluator, Backup::AlphaBeta, &NoClock).search(plies);
    found.map_or(0, |(_, score)| score.signum() as i8)
}

/// A row for each open position of a game. Where the agent's table has the position, the table
/// alone gives the target. In a game that a search can solve, result and target are exact.
pub(crate) fn recorder<G: Learnable>(
    factory: AgentFactory<G>,
    features: &'static FeatureSet<G>,
) -> Result<Recorder<'static>, SelfPlayError> {
    let game = factory.game;
    let mut agent = factory.agent()?;
    let columns = features.columns(&factory.game);
    let mut solved = HashMap::new();
    Ok(Box::new(move |rng, writer| {
        let played = SelfPlayGame::new(game, &mut *agent, factory.limits(), rng)?;
        let table = factory.knowledge.table.as_ref();
        let known = |position: &G::Position| {
            table
                .and_then(|table| table.prove(position, 0).or_else(|| table.appraise(position, 0)))
                .map(expected_result)
        };
        for (&Turn { ply, score, .. }, own) in played.open.iter().zip(played.returns(DECAY, known)) {
            let position = &played.history.positions()[ply];
            let mut result = played.result_in(position);
            let score = score.map_or(result.into(), expected_result);
            let mut target = known(position).unwrap_or(SCORE_SHARE * score + (1.0 - SCORE_SHARE) * own);
            if let Some(plies) = G::LONGEST {
                result = *solved
                    .entry(game.key(position))
                    .or_insert_with(|| solve(&played.history.until(ply), plies));
                target = result.into();
            }
            writer.start_row(game.position_text(position));
            writer.features(&columns, |row| (features.write)(&game, position, row));
            writer.integer(LEAD, game.lead(position));
            writer.real(SCORE, score);
            writer.integer(RESULT, result);
            writer.real(TARGET, target);
        }
        Ok(())
    }))
}
