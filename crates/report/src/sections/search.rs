//! The size of the game tree, and what searches of it cost.

use makool_data::text::exact;
use makool_selfplay::estimator::Trial;
use makool_solve::tree::{Branch, Growth};

use super::{figure, listings};
use crate::data::Data;
use crate::figure::{Chart, GREY, INK, Mark, Panel, Scale, colour, extent, thinned};
use crate::page::Block;

pub fn tree(growth: &[Growth], drawing: Option<&Branch>) -> Vec<Block> {
    let mut blocks = Vec::new();
    if !growth.is_empty() {
        let curve = |nodes: fn(&Growth) -> Option<f64>| {
            growth.iter().filter_map(move |row| Some([row.depth.into(), nodes(row)?]))
        };
        let series = vec![
            Mark::Line.series("minimax", colour(2), curve(|row| Some(row.minimax? as f64))),
            Mark::Line.series("textbook alpha-beta", colour(1), curve(|row| Some(row.alpha_beta? as f64))),
            Mark::Line.series("full search", colour(0), curve(|row| Some(row.full? as f64))),
            Mark::Dashed.series("b^l", INK, curve(|row| Some(row.b_l))),
            Mark::Dashed.series("b^(l/2)", GREY, curve(|row| Some(row.b_half_l))),
        ];
        let row = |row: &Growth| {
            let counts = [row.minimax, row.alpha_beta, row.full]
                .map(|nodes| nodes.map_or(String::new(), |nodes| nodes.to_string()));
            [row.depth.to_string()].into_iter().chain(counts).chain([row.b_l, row.b_half_l].map(exact))
        };
        let header = [
            "depth",
            "minimax_nodes",
            "alpha_beta_nodes",
            "full_search_nodes",
            "b_to_the_l",
            "b_to_the_half_l",
        ];
        let caption = "The lower a line, the less work that search needs. With b moves in a position and a \
            depth of l, minimax visits all b^l positions. Alpha-beta with perfect ordering would visit \
            about b^(l/2). The full search also reduces late moves, so it can grow more slowly still.";
        blocks.push(Block::Listing(listings::growth(growth)));
        blocks.push(figure(
            "tree-growth",
            caption,
            [Chart::panel(
                "Nodes by depth",
                Scale::Whole.axis("depth in plies"),
                Scale::Log.axis("nodes"),
                series,
            )
            .with_data(Data::new(&header, growth.iter().map(row)))],
        ));
    }
    let caption = "Each box has the move that leads to it and the value backed up to it, for the side to \
        move at the root. A heavy line is the move that gave the value. Minimax would search the grey \
        moves too.";
    blocks.extend(drawing.map(|root| figure("tree", caption, [Panel::Tree(root.clone())])));
    blocks
}

pub fn trials(trials: &[Trial]) -> Vec<Block> {
    if trials.is_empty() {
        return Vec::new();
    }
    let panel = |(place, name): (usize, &str)| {
        let points: Vec<[f64; 2]> =
            trials.iter().map(|trial| [trial.measured[place], trial.predicted[place]]).collect();
        let ends = extent(points.iter().map(|point| point[0]).filter(|&cost| cost > 0.0)).unwrap_or_default();
        let series = vec![
            Mark::Dots.series("searches", colour(place), thinned(&points, 1000)),
            Mark::Dashed.series("predicted = measured", GREY, ends.map(|end| [end; 2])),
        ];
        let rows =
            points.iter().map(|&[measured, predicted]| [name.into(), exact(measured), exact(predicted)]);
        Chart::panel(name, Scale::Log.axis("measured"), Scale::Log.axis("predicted"), series)
            .with_data(Data::new(&["cost", "measured", "predicted"], rows))
    };
    let caption = "Each dot is one search with an empty transposition table, estimated before it began. A \
        perfect estimate lies on the diagonal; a constant one would lie on a flat line.";
    vec![
        Block::Listing(listings::trials(trials)),
        figure("estimates", caption, listings::COSTS.into_iter().enumerate().map(panel)),
    ]
}
