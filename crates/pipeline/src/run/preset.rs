//! How much work a run does.

use makool_arena::agents::Limits;
use makool_arena::selfplay::{default_depth, shallow_depth};
use makool_engine::features::Learnable;
use makool_model::Kind;

/// The size of one data set, and of the fit to it.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Its rows.
    pub rows: usize,
    /// The depth of its searches.
    pub depth: u8,
    /// The most epochs of a network.
    pub epochs: usize,
}

/// The sizes of all stages.
#[derive(Clone, Debug)]
pub struct Preset {
    /// For a first value network, from the hand-written evaluation's games.
    pub first: Effort,
    /// For each later one, from the games of the one before.
    pub positions: Effort,
    /// For the resource estimator.
    pub resources: Effort,
    /// For the classifier.
    pub moves: Effort,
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

impl Preset {
    /// Every stage in a few seconds, too small to learn much.
    pub fn smoke<G: Learnable>() -> Preset {
        let effort = |rows, depth| Effort { rows, depth, epochs: 5 };
        let depth = shallow_depth::<G>();
        Preset::lesson::<G>().unwrap_or(Preset {
            first: effort(10_000, depth),
            positions: effort(20_000, depth),
            resources: effort(3000, 2 * depth),
            moves: effort(3000, depth),
            hidden: Some(vec![4, 4]),
            table_positions: 10_000,
            games: 40,
            limits: Limits::depth(depth),
            minutes: None,
            gate_games: 40,
            gate_limits: Limits::depth(depth),
        })
    }

    /// A player that clearly beats the hand-written one, in a few minutes.
    pub fn quick<G: Learnable>() -> Preset {
        let effort = |rows: usize, kind, epochs| Effort {
            rows: rows / G::COST,
            depth: default_depth::<G>(kind),
            epochs,
        };
        Preset::lesson::<G>().unwrap_or(Preset {
            first: effort(400_000, Kind::Positions, 14),
            positions: effort(1_500_000, Kind::Positions, 12),
            resources: effort(100_000, Kind::Resources, 60),
            moves: effort(120_000, Kind::Moves, 0),
            hidden: None,
            table_positions: 3_000_000,
            games: 200,
            limits: Limits::ms(5.0),
            minutes: None,
            gate_games: 600,
            gate_limits: Limits::ms(0.5 * G::COST as f64),
        })
    }

    /// Generations of self-play for an hour.
    pub fn strong<G: Learnable>() -> Preset {
        let quick = Preset::quick::<G>();
        Preset::lesson::<G>().unwrap_or(Preset {
            positions: Effort { epochs: 6, ..quick.positions },
            hidden: Some(vec![32, 16]),
            minutes: Some(60.0),
            ..quick
        })
    }

    /// The one preset of a game that a search can solve. Its labels are exact, so more work would
    /// teach nothing more. Its players look one move ahead, since deep ones would both be perfect.
    fn lesson<G: Learnable>() -> Option<Preset> {
        let depth = G::LONGEST?;
        let effort = Effort { rows: 12_000, depth, epochs: 30 };
        Some(Preset {
            first: effort,
            positions: effort,
            resources: effort,
            moves: effort,
            hidden: Some(vec![10, 6]),
            table_positions: 0,
            games: 200,
            limits: Limits::depth(1),
            minutes: None,
            gate_games: 200,
            gate_limits: Limits::depth(1),
        })
    }

    /// `learned` says whether there is a value network to go on from.
    pub(super) fn effort(&self, kind: Kind, learned: bool) -> Effort {
        match kind {
            Kind::Positions if !learned => self.first,
            Kind::Positions => self.positions,
            Kind::Resources => self.resources,
            Kind::Moves => self.moves,
        }
    }
}
