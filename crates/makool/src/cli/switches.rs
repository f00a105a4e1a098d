//! The part of `tree` that is for tic-tac-toe alone: the whole game, and the paper's searches.

use clap::Args;
use makool_arena::tree::tictactoe::Switch::{self, *};
use makool_arena::tree::tictactoe::{census, solve};
use makool_model::text::grouped;
use makool_report::Listing;
use makool_rules::AnyGame;
use serde_json::{Value, json};

use super::arguments::{Moment, within};
use super::{Output, Result, wrong_call};

/// The searches that are compared unless the user gives switches.
const COMPARED: [&[Switch]; 13] = [
    &[],
    &[StopAtWin],
    &[Forced],
    &[AlphaBeta],
    &[AlphaBeta, Random],
    &[AlphaBeta, Corners],
    &[AlphaBeta, StopAtWin],
    &[AlphaBeta, StopAtWin, Random],
    &[AlphaBeta, StopAtWin, Forced],
    &[AlphaBeta, StopAtWin, Forced, Random],
    &[AlphaBeta, StopAtWin, Forced, Corners],
    &[AlphaBeta, StopAtWin, Forced, Corners, Symmetry],
    &[AlphaBeta, StopAtWin, Forced, Corners, Symmetry, Hash],
];

#[derive(Args)]
#[command(next_help_heading = "Searches of tictactoe (they combine; without any, several are compared)")]
pub struct Switches {
    /// Leave out the moves that cannot change the value
    #[arg(long)]
    alpha_beta: bool,
    /// Try no more moves after one that wins
    #[arg(long)]
    stop_at_win: bool,
    /// Try only a move that wins now, or else one that blocks
    #[arg(long)]
    forced: bool,
    /// Try the corners first
    #[arg(long)]
    corners: bool,
    /// Try the moves in a random order
    #[arg(long)]
    random: bool,
    /// Try only one of the moves that lead to mirror images
    #[arg(long)]
    symmetry: bool,
    /// Remember the values of positions
    #[arg(long)]
    hash: bool,
    /// Take the mean of this many random orders
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = within(1..=1_000_000usize))]
    trials: usize,
    /// The seed of those orders
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

impl Switches {
    fn given(&self) -> Vec<Switch> {
        let flags = [
            (self.alpha_beta, AlphaBeta),
            (self.stop_at_win, StopAtWin),
            (self.forced, Forced),
            (self.corners, Corners),
            (self.random, Random),
            (self.symmetry, Symmetry),
            (self.hash, Hash),
        ];
        flags.into_iter().filter_map(|(on, switch)| on.then_some(switch)).collect()
    }

    /// The counts, if the game is tic-tac-toe.
    pub fn run(&self, game: AnyGame, at: &Moment) -> Result<Option<Output>> {
        let given = self.given();
        let root = match game {
            AnyGame::TicTacToe(game) => *at.open_history(game)?.position(),
            _ if given.is_empty() => return Ok(None),
            _ => return wrong_call("the switches that choose a search are for --game tictactoe"),
        };
        let [whole, merged] = [false, true].map(|symmetry| census(&root, symmetry));
        let sizes = [("as played", whole), ("mirror images as one", merged)].map(|(name, size)| {
            [name.into(), grouped(size.nodes), grouped(size.games), grouped(size.positions)]
        });

        let mut rows = Vec::new();
        let mut searches = Vec::new();
        for switches in if given.is_empty() { COMPARED.into() } else { vec![&[][..], &given] } {
            let (value, nodes) = solve(&root, switches, self.trials, self.seed);
            let search = json!({ "switches": switches, "nodes": nodes, "value": value });
            let names = search["switches"].as_array().into_iter().flatten().filter_map(Value::as_str);
            rows.push([
                names.fold("minimax".into(), |line, name| format!("{line} --{name}")),
                grouped(nodes.round()),
            ]);
            searches.push(search);
        }
        Ok(Some(Output {
            text: format!(
                "{}\n{}",
                Listing::new(["the whole tree", "nodes", "games", "positions"], sizes),
                Listing::new(["search", "nodes for this move"], rows)
            ),
            json: json!({ "census": whole, "census_by_symmetry": merged, "searches": searches }),
        }))
    }
}
