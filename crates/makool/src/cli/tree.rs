//! `tree`.

use std::path::PathBuf;

use clap::Args;
use makool_arena::tree;
use makool_engine::MAX_DEPTH;
use makool_engine::features::Learnable;
use makool_model::search::Branch;
use makool_report::Report;
use makool_report::sections::listings;
use serde_json::{Value, json};

use super::arguments::{Moment, within};
use super::switches::Switches;
use super::{Output, Result, wrong_call};

/// A drawing with more rows than this is of no use to anyone.
const MOST_LEAVES: usize = 600;

#[derive(Args)]
pub struct Tree {
    #[command(flatten)]
    pub at: Moment,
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

impl Tree {
    pub fn run<G: Learnable>(&self, game: G) -> Result<Output> {
        let history = self.at.open_history(game)?;
        let mut drawings: Vec<Branch> =
            tree::drawings(&history, MOST_LEAVES).take(self.draw.unwrap_or(2)).collect();
        if self.draw.is_some_and(|depth| depth > drawings.len()) {
            return wrong_call(format!(
                "the drawing would have more than {MOST_LEAVES} leaves; give --draw {} or less",
                drawings.len()
            ));
        }
        let drawing = drawings.pop();
        let paper = self.switches.run(game.into(), &self.at)?;
        let depth = self.depth.or(G::LONGEST).unwrap_or((4 * G::DEPTH).div_ceil(5));
        let growth = tree::growth(&history, depth, self.max_nodes);
        let mut output = Output {
            text: listings::growth(&growth).to_string(),
            json: json!({ "depths": growth, "tree": drawing }),
        };
        if let Some(root) = &drawing {
            let side = G::SIDES[game.to_move(history.position()) as usize];
            output.text += &format!(
                "\nValues backed up by alpha-beta, for {side}: {:+}\n{}",
                root.score.unwrap_or(0),
                sketch(root, "")
            );
        }
        if let Some(Output { json: Value::Object(keys), text }) = paper {
            keys.into_iter().for_each(|(key, value)| output.json[key] = value);
            output.text += &format!("\n{text}");
        }
        if let Some(out) = &self.out {
            Report { title: format!("The tree of {game}"), growth, tree: drawing, ..Report::default() }
                .write(out)?;
            output.text += &format!("\nThe plots are in {}", out.join("index.html").display());
        }
        Ok(output)
    }
}
