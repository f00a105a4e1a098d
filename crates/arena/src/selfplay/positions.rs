//! Positions and their values, for the value network.
//!
//! A game's result is a poor label for a position a hundred plies before it. So a target mixes
//! the position's own score with Sutton's λ-return: a mean of the later scores and the result
//! that weighs the nearest most.

use makool_engine::endgame::Endgame;
use makool_engine::features::FeatureSet;
use makool_engine::score::expected_result;
use makool_model::Kind;

use super::Recorder;
use super::game::{Played, Turn, sign};
use crate::ArenaError;
use crate::agents::Blueprint;

/// The share of the position's own score in its target.
const SCORE_SHARE: f32 = 0.3;
/// λ: the factor by which the weight falls with each ply.
const DECAY: f32 = 0.95;

/// A row for each open position of a game. Where the agent's table has the position, the table
/// alone gives the target.
pub fn recorder<'a, G: Endgame>(
    blueprint: &'a Blueprint<G>,
    features: &'static FeatureSet<G>,
) -> Result<Recorder<'a>, ArenaError> {
    let (game, mut agent, columns) = (blueprint.game, blueprint.agent()?, features.columns(&blueprint.game));
    Ok(Box::new(move |rng, sheet| {
        let played = Played::new(game, &mut *agent, blueprint.limits(), rng)?;
        // The next position's λ-return, for its mover.
        let mut later: Option<f32> = None;
        let label = |&Turn { ply, score, followed }: &Turn| {
            let position = &played.history.positions()[ply];
            let result = played.result * sign(game.to_move(position));
            let score = score.map_or(result.into(), expected_result);
            let record = blueprint.knowledge.table.as_ref().and_then(|table| table.probe(position));
            let known = record.map(|record| {
                expected_result(
                    game.proof(position, record, 0).unwrap_or_else(|| game.appraisal(position, record, 0)),
                )
            });
            // What follows a random move says nothing about the position before it.
            let future = if followed { later.map_or(result.into(), |later| -later) } else { score };
            let own = known.unwrap_or((1.0 - DECAY) * score + DECAY * future);
            later = Some(own);
            (position, score, result, known.unwrap_or(SCORE_SHARE * score + (1.0 - SCORE_SHARE) * own))
        };
        let backwards: Vec<_> = played.open.iter().rev().map(label).collect();
        for (position, score, result, target) in backwards.into_iter().rev() {
            sheet.start_row(game.position_text(position));
            sheet.features(&columns, |row| (features.write)(&game, position, row));
            sheet.integer("lead", game.lead(position).into());
            sheet.real("score", score);
            sheet.integer("result", result.into());
            sheet.real(Kind::Positions.target(), target);
        }
        Ok(())
    }))
}
