//! Comparing the searches by their nodes, and drawing a small game tree.

mod whole;

use std::any::Any;
use std::fmt;
use std::path::PathBuf;

use makool_engine::MAX_DEPTH;
use makool_engine::features::Learnable;
use makool_report::sections::listings;
use makool_report::{Destination, Report};
use makool_solve::tree::{self, Branch, Growth};
use serde::Serialize;
use whole::{Switches, WholeTree};

use super::arguments::within;
use super::output::plots_line;
use crate::jobs::{Context, Error, Moment};

/// A drawing with more rows than this is of no use to anyone.
const MOST_LEAVES: usize = 600;
/// The depth of a drawing, unless the user gives one or it would be too wide.
const USUAL_DRAWING: usize = 2;

/// What to count and to draw.
#[derive(clap::Args)]
pub struct Tree {
    #[command(flatten)]
    moment: Moment,
    /// Count the nodes of each depth up to this [default: 8; in loa 4, in tictactoe 9]
    #[arg(long, value_name = "D", value_parser = within(1..=MAX_DEPTH))]
    depth: Option<u8>,
    /// Give a search up at this many nodes
    #[arg(long, value_name = "N", default_value_t = 100_000_000)]
    max_nodes: u64,
    /// Draw the tree to this depth; 0 draws none [default: 2, or 1 if that is too wide]
    #[arg(long, value_name = "D", value_parser = within(0..=8usize))]
    draw: Option<usize>,
    /// Also plot both in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    switches: Switches,
}

/// What was counted and drawn.
#[derive(Serialize)]
pub struct Measured {
    depths: Vec<Growth>,
    tree: Option<Branch>,
    #[serde(flatten)]
    whole: Option<WholeTree>,
    /// What the game calls the side to move at the root.
    #[serde(skip)]
    mover: &'static str,
    #[serde(skip)]
    plots: Option<PathBuf>,
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", listings::growth(&self.depths))?;
        if let Some(root) = &self.tree {
            let score = root.score.unwrap_or(0);
            write!(
                f,
                "\nValues backed up by alpha-beta, for {}: {score:+}\n{}",
                self.mover,
                sketch(root, "")
            )?;
        }
        if let Some(whole) = &self.whole {
            write!(f, "\n{whole}")?;
        }
        f.write_str(&plots_line(self.plots.as_deref()))
    }
}

/// The children of a branch, a line each. Moves that are cut share one.
fn sketch(branch: &Branch, margin: &str) -> String {
    let cut: Vec<&str> =
        branch.children.iter().filter(|child| child.score.is_none()).map(|child| child.mv.as_str()).collect();
    let searched = branch
        .children
        .iter()
        .filter_map(|child| Some((format!("{} {:+}", child.mv, child.score?), Some(child))));
    let lines: Vec<_> =
        searched.chain((!cut.is_empty()).then(|| (format!("cut: {}", cut.join(" ")), None))).collect();
    let draw = |(place, (label, child)): (usize, &(String, Option<&Branch>))| {
        let (fork, stem) = if place + 1 == lines.len() { ("└─", "   ") } else { ("├─", "│  ") };
        format!(
            "{margin}{fork} {label}\n{}",
            child.map_or(String::new(), |child| sketch(child, &format!("{margin}{stem}")))
        )
    };
    lines.iter().enumerate().map(draw).collect()
}

/// Counts, draws and plots.
pub fn run<G: Learnable>(game: G, request: &Tree, context: &Context) -> Result<Measured, Error> {
    let history = request.moment.open_history(game)?;
    let title = format!("The tree of {game}");
    let destination = request.out.as_ref().map(|out| Destination::claim(out, &title, &[])).transpose()?;
    let mut drawings: Vec<Branch> =
        tree::drawings(&history, MOST_LEAVES).take(request.draw.unwrap_or(USUAL_DRAWING)).collect();
    if request.draw.is_some_and(|depth| depth > drawings.len()) {
        let most = drawings.len();
        return Err(Error::wrong_call(format!(
            "the drawing would have more than {MOST_LEAVES} leaves; draw it to depth {most} or less"
        )));
    }
    let whole = (history.position() as &dyn Any)
        .downcast_ref()
        .map(|root| WholeTree::measure(root, &request.switches));
    if whole.is_none() && !request.switches.given().is_empty() {
        return Err(Error::wrong_call("the switches that choose a search are for the game tictactoe"));
    }
    let depth = request.depth.or(G::LONGEST).unwrap_or((4 * game.usual_depth()).div_ceil(5));
    let growth = tree::growth(&history, depth, request.max_nodes, context.observer);
    let report = Report { title, growth, tree: drawings.pop(), ..Report::default() };
    destination.into_iter().try_for_each(|destination| destination.publish(&report, &[]))?;
    let mover = G::SIDES[game.to_move(history.position()) as usize];
    Ok(Measured { depths: report.growth, tree: report.tree, whole, mover, plots: request.out.clone() })
}
