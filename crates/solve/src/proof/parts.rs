//! Cutting a win into parts that can be proved apart, and merged.

use makool_engine::features::Learnable;
use makool_engine::proof_cost::UNPROVABLE;
use makool_rules::History;

use super::replies::{Reply, weighed_replies};
use super::{Goal, Guides, Store, Tally};

/// At least `count` positions, if the proof has so many, whose wins together nearly prove that of the root. The
/// largest part is always the next to be cut, and they come largest first.
pub fn parts<G: Learnable>(
    goal: Goal,
    root: History<G>,
    count: usize,
    guides: &Guides<G>,
) -> Vec<G::Position> {
    let nothing = Store::default();
    let mut parts = vec![(root, 1.0)];
    // Forced lines add no part, so the cuts are limited too.
    for _ in 0..4 * count {
        if !(1..count).contains(&parts.len()) {
            break;
        }
        let (mut line, share) = parts.remove(0);
        while line.outcome().is_none() && line.game().to_move(line.position()) == goal.prover {
            line = guides.own().rank(goal, &line, &nothing, UNPROVABLE, share, &Tally::default())[0]
                .played(&line);
        }
        if line.outcome().is_some() {
            continue;
        }
        for Reply { line: reply, weight, .. } in weighed_replies(goal, &line, &nothing, guides) {
            if reply.outcome().is_none() && parts.iter().all(|part| part.0.position() != reply.position()) {
                parts.push((reply, share * weight));
            }
        }
        parts.sort_by(|first, second| second.1.total_cmp(&first.1));
    }
    parts.iter().map(|part| *part.0.position()).collect()
}
