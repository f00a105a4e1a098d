//! Searches and their costs, for the resource estimator.

use makool_engine::cost::{self, WARM_ITERATIONS};
use makool_engine::features::{Feature, Learnable};
use makool_players::{AgentFactory, Limits, MoveTimer, PlayerError, Searcher};
use makool_rules::History;
use makool_selfplay::{Recorder, RowWriter, SelfPlayError, draw_positions};
use rand::prelude::*;

use super::{BYTES_PER_NODE, LN_NODES};

/// The positions searched in one game.
const POSITIONS: usize = 2;
/// A search gives a cold row for one depth in this many. Its cold rows are much alike, and their
/// larger errors would take over the fit.
const COLD_STRIDE: u8 = 3;
/// The share of games with the agent's own rules and network. The others have the hand-written
/// evaluation, under any rules of the family.
const OWN_SHARE: f64 = 0.5;

/// Each search stops at a depth that is drawn beforehand, from half the agent's depth to all of
/// it. Stopping by cost instead would leave only cheap positions at the great depths.
pub fn recorder<G: Learnable>(factory: AgentFactory<G>) -> Result<Recorder<'static>, SelfPlayError> {
    let mut plain = factory.clone();
    plain.knowledge.value = None;
    plain.knowledge.table = None;
    plain.knowledge.classifier = None;
    let searchers = factory.searcher().zip(plain.searcher());
    let (mut own, mut plain) = searchers.ok_or(PlayerError::NotSearching("data sets of resources"))?;
    let family = factory.game.family();
    let columns = cost::columns();
    let limits = factory.limits();
    Ok(Box::new(move |rng, writer| {
        let (game, searcher) = match family.choose(rng) {
            Some(&game) if !rng.random_bool(OWN_SHARE) => (game, &mut plain),
            _ => (factory.game, &mut own),
        };
        for history in draw_positions(game, searcher, POSITIONS, rng)? {
            let depth = limits.depth.map(|depth| rng.random_range(depth.div_ceil(2)..=depth));
            record(
                searcher,
                &history,
                Limits { depth, ..limits },
                rng.random_range(0..COLD_STRIDE),
                &columns,
                writer,
            );
        }
        Ok(())
    }))
}

/// Searches from a clear table, and writes a warm row for each depth that has one, and a cold row
/// for each depth in this `phase` of the stride.
fn record<G: Learnable>(
    searcher: &mut Searcher<G>,
    history: &History<G>,
    limits: Limits,
    phase: u8,
    columns: &[Feature],
    writer: &mut RowWriter,
) {
    searcher.clear();
    let choice = searcher.search(history, &MoveTimer::start(limits), &mut |_| {});
    let bytes_per_node = searcher.bytes_used() as f64 / choice.counts.nodes.max(1) as f64;
    let cost_features = searcher.cost_features(history);
    let finished = searcher.finished();
    let Some(last) = finished.last() else { return };

    // A search that has solved its position costs no more at any greater depth.
    let solved = choice.counts == last.counts;
    for depth in 1..=limits.depth.filter(|_| solved).unwrap_or(last.depth) {
        let nodes = finished.get(usize::from(depth) - 1).unwrap_or(last).counts.nodes;
        let earlier = finished
            .get(..usize::from(depth) - 1)
            .filter(|earlier| earlier.len() >= WARM_ITERATIONS && depth <= last.depth);
        for known in [(depth % COLD_STRIDE == phase).then_some(&[][..]), earlier].into_iter().flatten() {
            writer.start_row(history.game().position_text(history.position()));
            writer.features(columns, |row| cost_features.write(depth, known, row));
            writer.real(BYTES_PER_NODE, bytes_per_node);
            writer.real(LN_NODES, (nodes as f64).ln());
        }
    }
}
