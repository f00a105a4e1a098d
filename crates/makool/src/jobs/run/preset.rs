//! How much work a run does.

use makool_data::Kind;
use makool_engine::features::Learnable;
use makool_model::Activation;
use makool_players::Limits;
use makool_selfplay::CHUNK_ROWS;
use makool_selfplay::{Effort, Size, effort, shallow_depth};

use super::Pipeline;

/// A network with fewer inputs than this learns from a row sooner, and has so few weights that a long run needs more units.
const FEW_INPUTS: usize = 1000;

/// The sizes of run that users choose from, from the least up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Preset {
    /// Every stage in a few seconds
    Smoke,
    /// A good player, in a minute or two a game
    Quick,
    /// A better one, in about ten minutes a game
    Strong,
}

/// When learning ends: at the first of its limits, of which there is at least one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    /// The rows of self-play in all.
    pub rows: Option<usize>,
    /// The time of playing and learning in all.
    pub seconds: Option<f64>,
}

impl Goal {
    /// How much of the way lies behind a run that has come so far, from 0 to 1.
    pub fn progress(self, rows: usize, seconds: f64) -> f64 {
        let share = |done: f64, all: f64| if done >= all { 1.0 } else { done / all };
        let by_rows = self.rows.map_or(0.0, |all| share(rows as f64, all as f64));
        by_rows.max(self.seconds.map_or(0.0, |all| share(seconds, all)))
    }
}

/// The sizes of all stages.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(super) goal: Goal,
    /// The chunks of self-play in a round.
    pub round_chunks: usize,
    /// The rounds whose rows are the latest.
    pub window_rounds: usize,
    /// How often a row is learned from, on average.
    pub passes: usize,
    /// The rows behind each step.
    pub batch: usize,
    /// The games that measure a milestone.
    pub milestone_games: usize,
    /// The value network's hidden layers.
    pub hidden: Vec<usize>,
    /// Their function. A few clipped units learn less than smooth ones.
    pub activation: Activation,
    /// For each learned model, the data set that the finished value network's games give.
    efforts: Vec<Effort>,
    /// The most positions in the endgame table.
    pub table_positions: usize,
    /// The games in which the cutoff classifier is tried.
    pub trial_games: usize,
    /// Both players' limits in them.
    pub trial_limits: Limits,
    /// The games of the closing match.
    pub games: usize,
    /// Both players' limits in it.
    pub limits: Limits,
}

impl Plan {
    /// The preset's sizes for this game, but for those that the options give.
    pub fn new<G: Learnable>(game: &G, options: &Pipeline) -> Plan {
        let columns = options.feature_set(game).map(|set| set.columns(game)).unwrap_or_default();
        let is_small =
            columns.iter().map(|column| column.levels.map_or(1, usize::from)).sum::<usize>() < FEW_INPUTS;
        let mut plan = match (G::LONGEST, options.preset) {
            (Some(plies), _) => Plan::exact(game, plies, options.rows),
            (None, Preset::Smoke) => Plan::smoke(game),
            (None, Preset::Quick) => Plan::quick(game, is_small),
            (None, Preset::Strong) => Plan::strong(game, is_small),
        };
        if G::LONGEST.is_none() && (options.rows.is_some() || options.minutes.is_some()) {
            plan.goal = Goal { rows: options.rows, seconds: options.minutes.map(|minutes| 60.0 * minutes) };
        }
        if game.longest_lull().is_some() && options.preset != Preset::Smoke {
            // Games that can stall are twice as long.
            plan.milestone_games /= 2;
            plan.trial_games /= 2;
        }
        plan.hidden = options.hidden.clone().unwrap_or(plan.hidden);
        plan
    }

    fn efforts<G: Learnable>(game: &G, size: Size) -> Vec<Effort> {
        let mut efforts: Vec<Effort> =
            Kind::OF_PLAYERS.iter().map(|&kind| effort(game, kind, size)).collect();
        efforts[Kind::Positions as usize].depth = shallow_depth(game);
        efforts
    }

    fn smoke<G: Learnable>(game: &G) -> Plan {
        Plan {
            goal: Goal { rows: Some(300_000 / game.row_cost()), seconds: None },
            round_chunks: 1,
            batch: 256,
            milestone_games: 10,
            hidden: vec![8, 4],
            activation: Activation::Isru,
            efforts: Plan::efforts(game, Size::Smoke),
            table_positions: 10_000,
            trial_games: 20,
            games: 40,
            limits: Limits::depth(shallow_depth(game)),
            ..Plan::quick(game, true)
        }
    }

    fn quick<G: Learnable>(game: &G, is_small: bool) -> Plan {
        let rows = if is_small { 18_000_000 } else { 12_000_000 };
        Plan {
            goal: Goal { rows: Some(rows / game.row_cost()), seconds: None },
            round_chunks: 16,
            window_rounds: 4,
            passes: if G::NODE_COST > 1 { 4 } else { 2 },
            batch: 4096,
            milestone_games: 100,
            hidden: vec![128, 16],
            activation: Activation::Screlu,
            efforts: Plan::efforts(game, Size::Quick),
            table_positions: 3_000_000,
            trial_games: 300,
            trial_limits: Limits::ms(0.3 * G::NODE_COST as f64),
            games: 200,
            limits: Limits::ms(0.5 * G::NODE_COST as f64),
        }
    }

    fn strong<G: Learnable>(game: &G, is_small: bool) -> Plan {
        let larger = |effort: Effort| Effort { rows: 2 * effort.rows, ..effort };
        Plan {
            efforts: Plan::efforts(game, Size::Quick).into_iter().map(larger).collect(),
            goal: Goal { rows: Some(100_000_000 / game.row_cost()), seconds: None },
            milestone_games: 200,
            hidden: vec![if is_small { 256 } else { 128 }, 16],
            trial_games: 1000,
            ..Plan::quick(game, true)
        }
    }

    /// The one plan of a game that a search can solve. Its labels are exact, so one fit to one data set learns all
    /// there is. Its players look one move ahead, since deep ones would both be perfect.
    fn exact<G: Learnable>(game: &G, depth: u8, rows: Option<usize>) -> Plan {
        let effort = Effort { rows: 12_000, depth, epochs: 30 };
        let mut efforts = vec![effort; Kind::OF_PLAYERS.len()];
        efforts[Kind::Positions as usize].rows = rows.unwrap_or(effort.rows);
        Plan {
            goal: Goal { rows: rows.or(Some(effort.rows)), seconds: None },
            hidden: vec![10, 6],
            activation: Activation::Isru,
            efforts,
            table_positions: 0,
            limits: Limits::depth(1),
            ..Plan::quick(game, true)
        }
    }

    /// The rows of a round.
    pub fn round_rows(&self) -> usize {
        self.round_chunks * CHUNK_ROWS
    }

    /// The data set for a model, and the fit to it.
    pub fn effort(&self, kind: Kind) -> Effort {
        self.efforts[kind as usize]
    }
}
