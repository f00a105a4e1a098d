//! Checking a table against nothing but the rules.
//!
//! Each entry must follow from those after its moves. Prizes alone could agree all round a cycle
//! and still be false; the distances, which must fall, rule that out.

use makool_data::Progress;
use makool_engine::endgame::{Endgame, EndgameEntry, EndgameTable};
use makool_rules::cpu::Portable;
use rayon::prelude::*;

use super::positions;

const BATCH: usize = 1 << 16;

/// Says what is wrong with the first entry that does not follow. `progress` counts positions.
pub fn verify<G: Endgame>(game: &G, table: &EndgameTable<G>, progress: Progress) -> Result<(), String> {
    let game = &game.table_rules();
    let count = positions(game, table.seeds());
    let fault = |index| {
        let position = game.position_at(index);
        let found = table.entry(index);
        let expected = implied(game, table, &position);
        (found != expected).then(|| {
            format!("{} has {found:?}, but its moves imply {expected:?}", game.position_text(&position))
        })
    };
    let batch = |first: usize| {
        progress(BATCH.min(count - first));
        (first..count.min(first + BATCH)).find_map(fault)
    };
    (0..count).into_par_iter().step_by(BATCH).find_map_first(batch).map_or(Ok(()), Err)
}

fn implied<G: Endgame>(game: &G, table: &EndgameTable<G>, position: &G::Position) -> EndgameEntry {
    // Each side's prize and the negated distance, which makes more better; then the estimate.
    let outcome = |mv| {
        let child = game.play(Portable, position, mv);
        let entry = table.entry(game.index(&child));
        let entry = if game.keeps_turn(position, &child) { entry } else { entry.turned() };
        let taken = game.taken(position, &child);
        let standing = |side: usize| {
            let nearness = if taken != [0; 2] { 0 } else { -1 - i32::from(entry.distance[side]) };
            (taken[side] + entry.forced[side], nearness)
        };
        (standing(0), standing(1), (taken[0] as i8 - taken[1] as i8).saturating_add(entry.estimate))
    };
    let best =
        game.moves(Portable, position).map(outcome).reduce(|a, b| (a.0.max(b.0), a.1.min(b.1), a.2.max(b.2)));
    let (own, other, estimate) = best.unwrap_or_else(|| {
        let [own, other] = game.last_prizes(position);
        ((own, 0), (other, 0), own as i8 - other as i8)
    });
    let distance = [own, other].map(|(prize, nearness)| if prize == 0 { 0 } else { -nearness as u16 });
    EndgameEntry { forced: [own.0, other.0], distance, estimate }
}
