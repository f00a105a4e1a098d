//! The defender's replies by the work that they are expected to take, and samples of them.

use makool_engine::features::Learnable;
use makool_rules::{Game, History};

use super::{Goal, Guides, Store, turns};

/// The positions of a large proof grow as exp of this times its cost.
const GROWTH: f32 = 0.5;

/// A whole turn of the defender's.
pub(super) struct Reply<G: Game> {
    /// The game after it.
    pub line: History<G>,
    /// Its part of the work.
    pub weight: f64,
    /// The chance that it had of being in a sample.
    pub chance: f64,
}

/// The replies, dearest first.
pub(super) fn weighed_replies<G: Learnable>(
    goal: Goal,
    line: &History<G>,
    proved: &Store,
    guides: &Guides<G>,
) -> Vec<Reply<G>> {
    let mut guide = guides.own();
    let weigh = |line: History<G>| {
        let is_done =
            line.outcome().is_some() || proved.place(&line.game().position_code(line.position())).is_some();
        let cost = if is_done { 0.0 } else { guide.glance(goal, &line, proved, 0.0)[0].cost };
        Reply { line, weight: f64::from(GROWTH * cost).exp(), chance: 1.0 }
    };
    let mut replies: Vec<_> = turns(line).into_iter().map(weigh).collect();
    let total: f64 = replies.iter().map(|reply| reply.weight).sum();
    replies.iter_mut().for_each(|reply| reply.weight /= total);
    replies.sort_by(|first, second| second.weight.total_cmp(&first.weight));
    replies
}

/// About `count` of the replies, by systematic sampling in proportion to their weights. The key of the position stands in
/// for chance. Where the game is over it takes no work to look, and a loss must not be missed.
pub(super) fn sampled<G: Game>(mut replies: Vec<Reply<G>>, count: f64, key: u64) -> Vec<Reply<G>> {
    let mut total = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 11) as f64 / (1u64 << 53) as f64;
    replies.retain_mut(|reply| {
        reply.chance = if reply.line.outcome().is_some() { 1.0 } else { (count * reply.weight).min(1.0) };
        let before = total;
        total += reply.chance;
        total.floor() > before.floor()
    });
    replies
}

#[cfg(test)]
mod tests {
    use makool_rules::Hawalees;

    use super::*;

    #[test]
    fn a_sample_stands_for_all_replies_without_bias() {
        let weights = [0.6, 0.2, 0.1, 0.05, 0.05];
        let replies = || {
            weights
                .map(|weight| Reply { line: History::start(Hawalees::default()), weight, chance: 1.0 })
                .into()
        };
        let mut counted = 0.0;
        for key in 0..1000 {
            let sample = sampled(replies(), 2.0, key);
            assert!(sample.len() <= 2 && sample[0].weight == 0.6 && sample[0].chance == 1.0);
            counted += sample.iter().map(|reply| 1.0 / reply.chance).sum::<f64>() / 1000.0;
        }
        assert!((counted - 5.0).abs() < 0.1, "{counted}");
    }
}
