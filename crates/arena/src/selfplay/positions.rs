//! Positions and their values, for the value network.

use makool_engine::endgame::Endgame;
use makool_engine::features::FeatureSet;
use makool_engine::score::expected_result;
use makool_model::Kind;

use super::Recorder;
use super::game::{Played, sign};
use crate::ArenaError;
use crate::agents::Blueprint;

/// The share of the search's score in the target. The game's result has the rest.
const SCORE_SHARE: f32 = 0.6;

/// A row for each open position of a game. Where the agent's table has the position, the table
/// alone gives the target.
pub fn recorder<'a, G: Endgame>(
    blueprint: &'a Blueprint<G>,
    features: &'static FeatureSet<G>,
) -> Result<Recorder<'a>, ArenaError> {
    let (game, mut agent, columns) = (blueprint.game, blueprint.agent()?, features.columns(&blueprint.game));
    Ok(Box::new(move |rng, sheet| {
        let played = Played::new(game, &mut *agent, blueprint.limits(), rng)?;
        for &(ply, score) in &played.open {
            let position = &played.history.positions()[ply];
            let result = played.result * sign(game.to_move(position));
            let searched = score.map_or(result.into(), expected_result);
            let target = match blueprint.knowledge.table.as_ref().and_then(|table| table.probe(position)) {
                Some(record) => expected_result(
                    game.proof(position, record, 0).unwrap_or_else(|| game.appraisal(position, record, 0)),
                ),
                None => SCORE_SHARE * searched + (1.0 - SCORE_SHARE) * f32::from(result),
            };
            sheet.start_row(game.position_text(position));
            sheet.features(&columns, |row| (features.write)(&game, position, row));
            sheet.integer("lead", game.lead(position).into());
            sheet.real("score", searched);
            sheet.integer("result", result.into());
            sheet.real(Kind::Positions.target(), target);
        }
        Ok(())
    }))
}
