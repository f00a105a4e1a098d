//! How much work a run does.

use makool_data::Kind;
use makool_engine::features::Learnable;
use makool_learned::{Effort, LearnedModel, Size, with_model};
use makool_players::Limits;
use makool_selfplay::shallow_depth;

use super::Options;

/// The sizes of run that users choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// Every stage in a few seconds, too small to learn much.
    Smoke,
    /// A player that clearly beats the hand-written one, in a few minutes.
    Quick,
    /// Generations of self-play for an hour.
    Strong,
}

/// The sizes of all stages.
#[derive(Clone, Debug)]
pub struct Plan {
    /// For a first value network, from the hand-written evaluation's games.
    pub first: Effort,
    /// For each learned model, from the games of a value network.
    efforts: Vec<Effort>,
    /// The value network's hidden layers, if not the default.
    pub hidden: Option<Vec<usize>>,
    /// The most positions in the endgame table.
    pub table_positions: usize,
    /// The games of the closing match.
    pub games: usize,
    /// Both players' limits in it.
    pub limits: Limits,
    /// If set, the value network is improved generation after generation for this long.
    pub minutes: Option<f64>,
    /// The most games of the match that gates a generation.
    pub gate_games: usize,
    /// Both players' limits in it.
    pub gate_limits: Limits,
}

impl Plan {
    /// The preset's sizes for this game, but for those that the options give.
    pub fn new<G: Learnable>(options: &Options) -> Plan {
        let mut plan = match (G::LONGEST, options.preset) {
            (Some(plies), _) => Plan::exact(plies),
            (None, Preset::Smoke) => Plan::smoke::<G>(),
            (None, Preset::Quick) => Plan::quick::<G>(),
            (None, Preset::Strong) => Plan::strong::<G>(),
        };
        plan.minutes = options.minutes.or(plan.minutes);
        plan.hidden = options.hidden.clone().or(plan.hidden);
        if let Some(rows) = options.rows {
            plan.efforts[Kind::Positions as usize].rows = rows;
        }
        plan
    }

    fn efforts<G: Learnable>(size: Size) -> Vec<Effort> {
        Kind::ALL.iter().map(|kind| with_model!(kind, |M| M::effort::<G>(size))).collect()
    }

    fn smoke<G: Learnable>() -> Plan {
        let depth = shallow_depth::<G>();
        Plan {
            first: Effort { rows: 10_000, depth, epochs: 5 },
            efforts: Plan::efforts::<G>(Size::Smoke),
            hidden: Some(vec![4, 4]),
            table_positions: 10_000,
            games: 40,
            limits: Limits::depth(depth),
            minutes: None,
            gate_games: 40,
            gate_limits: Limits::depth(depth),
        }
    }

    fn quick<G: Learnable>() -> Plan {
        Plan {
            first: Effort { rows: 400_000 / G::COST, depth: G::DEPTH, epochs: 14 },
            efforts: Plan::efforts::<G>(Size::Quick),
            hidden: None,
            table_positions: 3_000_000,
            games: 200,
            limits: Limits::ms(5.0),
            minutes: None,
            gate_games: 600,
            gate_limits: Limits::ms(0.5 * G::COST as f64),
        }
    }

    fn strong<G: Learnable>() -> Plan {
        let mut plan = Plan { hidden: Some(vec![32, 16]), minutes: Some(60.0), ..Plan::quick::<G>() };
        plan.efforts[Kind::Positions as usize].epochs = 6;
        plan
    }

    /// The one plan of a game that a search can solve. Its labels are exact, so more work would
    /// teach nothing more. Its players look one move ahead, since deep ones would both be perfect.
    fn exact(depth: u8) -> Plan {
        let effort = Effort { rows: 12_000, depth, epochs: 30 };
        Plan {
            first: effort,
            efforts: vec![effort; Kind::ALL.len()],
            hidden: Some(vec![10, 6]),
            table_positions: 0,
            games: 200,
            limits: Limits::depth(1),
            minutes: None,
            gate_games: 200,
            gate_limits: Limits::depth(1),
        }
    }

    /// `learned` says whether there is a value network to go on from.
    pub fn effort(&self, kind: Kind, learned: bool) -> Effort {
        if kind == Kind::Positions && !learned { self.first } else { self.efforts[kind as usize] }
    }
}
