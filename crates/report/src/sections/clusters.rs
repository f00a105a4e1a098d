//! A classifier's classes as clouds in a plane.

use std::f64::consts::TAU;

use makool_data::text::exact;
use makool_model::assessment::{Cloud, ClusterView};
use plotters::style::RGBColor;

use super::figure;
use crate::data::Data;
use crate::figure::{Chart, INK, Mark, PALETTE, Scale, colour};
use crate::page::Block;

/// The points at this Mahalanobis distance from the centre: a circle through the Cholesky factor.
fn ellipse(cloud: &Cloud, distance: f64) -> impl Iterator<Item = [f64; 2]> {
    let [xx, yy, xy] = cloud.spread;
    let a = xx.sqrt();
    let b = xy / xx.sqrt();
    let c = (yy - b * b).max(0.0).sqrt();
    let [x, y] = cloud.centre;
    (0..=64)
        .map(|step| (TAU * f64::from(step) / 64.0).sin_cos())
        .map(move |(sin, cos)| [x + distance * a * cos, y + distance * (b * cos + c * sin)])
}

/// A row for each drawn row and for each centre. A centre also has the spread from which its ellipses are drawn.
fn data(view: &ClusterView) -> Data {
    let rows = view.clouds.iter().flat_map(|Cloud { class, points, centre, spread }| {
        let row = move |what: &str, place: [f64; 2], spread: [f64; 3]| {
            [class.clone(), what.into()].into_iter().chain(place.into_iter().chain(spread).map(exact))
        };
        [row("centre", *centre, *spread)]
            .into_iter()
            .chain(points.iter().map(move |&point| row("row", point, [f64::NAN; 3])))
    });
    let [x, y] = view.axes.clone().map(|axis| axis.replace(' ', "_"));
    Data::new(
        &["class", "point", &x, &y, &format!("variance_of_{x}"), &format!("variance_of_{y}"), "covariance"],
        rows,
    )
}

pub fn block(name: &str, view: &ClusterView) -> Block {
    if view.clouds.len() > PALETTE.len() {
        return Block::Text(format!(
            "The clusters are not drawn, since {} classes cannot be told apart in a plane.",
            view.clouds.len()
        ));
    }
    // Of two classes, the first is bad or negative, and so is the orange one.
    let clouds = || {
        view.clouds
            .iter()
            .enumerate()
            .map(|(class, cloud)| (colour(if view.clouds.len() == 2 { 2 - 2 * class } else { class }), cloud))
    };
    let mut series: Vec<_> = clouds()
        .map(|(colour, cloud)| Mark::Dots.series(&cloud.class, colour, cloud.points.clone()))
        .collect();
    for (RGBColor(red, green, blue), cloud) in clouds() {
        // A darker shade stands out from the dots.
        let colour = RGBColor(red / 2, green / 2, blue / 2);
        series.extend([
            Mark::Line.series("", colour, ellipse(cloud, 1.0)),
            Mark::Dashed.series("", colour, ellipse(cloud, 2.0)),
        ]);
    }
    series.push(Mark::Discs.series("centres", INK, view.clouds.iter().map(|cloud| cloud.centre)));
    let [x, y] = view.axes.clone().map(|label| Scale::Linear.axis(label));
    let caption = "Each dot is a row, in the colour of its class. The rows are seen along the direction \
        that best tells the classes apart, and the one that shows most of what is left, both in standard \
        deviations within a class. The ellipses lie one (solid) and two (dashed) standard deviations from \
        each centre. The less they overlap, the easier the classes are to tell apart.";
    figure(
        format!("{name}-clusters"),
        caption,
        [Chart::panel("Clusters", x, y, series).with_data(data(view))],
    )
}
