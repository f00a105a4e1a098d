//! How the prediction moves with each important input.

use makool_model::Target;
use makool_model::assessment::Effect;

use super::figure;
use crate::figure::{Chart, GREY, Mark, PALETTE, Panel, Scale, Series, colour, extent};
use crate::page::Block;

/// The most ticks that show where the rows lie.
const MOST_TICKS: usize = 200;

pub fn blocks(name: &str, target: &Target, effects: &[Effect]) -> Vec<Block> {
    if effects.is_empty() {
        return Vec::new();
    }
    let caption = |what: &str| {
        format!(
            "{what} if one input is set to each value while the others stay as they are in the data, averaged over the rows. \
             The ticks at the foot show where the rows lie; where there are few, the curve is a guess. It shows what the \
             model does, which need not be cause and effect."
        )
    };
    let mut blocks = vec![Block::Subheading("How the prediction moves".into())];
    let Target::Numbers { columns, .. } = target else {
        let panels = effects.iter().map(|effect| of_classes(target.outputs(), effect));
        blocks.push(figure(format!("{name}-effects"), caption("The score of each class"), panels));
        return blocks;
    };
    for (output, column) in columns.iter().enumerate() {
        let stem = if columns.len() > 1 { format!("{name}-{column}") } else { name.into() };
        let panels = effects.iter().map(|effect| of_number(column, output, effect));
        blocks.push(figure(
            format!("{stem}-effects"),
            caption("The prediction, with its 90% interval,"),
            panels,
        ));
    }
    blocks
}

fn curve(effect: &Effect, output: usize, name: &str, shade: usize) -> Series {
    let mark = if effect.names.is_empty() { Mark::Line } else { Mark::Discs };
    mark.series(
        name,
        colour(shade),
        effect.values.iter().zip(&effect.predictions[output]).map(|(&x, &y)| [x, y]),
    )
}

fn of_number(target: &str, output: usize, effect: &Effect) -> Panel {
    let band = effect.bands.get(output).map(|band| {
        let mark = if effect.names.is_empty() { Mark::Band } else { Mark::Whiskers };
        let ends = effect.values.iter().zip(band).flat_map(|(&x, ends)| ends.map(|y| [x, y]));
        mark.series("90% interval", colour(0), ends)
    });
    panel(effect, target, band.into_iter().chain([curve(effect, output, "prediction", 0)]).collect())
}

/// Of two classes the second, and of many those that move the most.
fn of_classes(classes: &[String], effect: &Effect) -> Panel {
    let swing = |class: usize| {
        extent(effect.predictions[class].iter().copied()).map_or(0.0, |[low, high]| high - low)
    };
    let mut shown: Vec<usize> = (usize::from(classes.len() == 2)..classes.len()).collect();
    shown.sort_by(|&a, &b| swing(b).total_cmp(&swing(a)));
    shown.truncate(PALETTE.len());
    shown.sort_unstable();
    panel(
        effect,
        "score",
        shown.into_iter().map(|class| curve(effect, class, &classes[class], class)).collect(),
    )
}

fn panel(effect: &Effect, label: &str, mut series: Vec<Series>) -> Panel {
    let [low, high] =
        extent(series.iter().flat_map(|series| &series.points).map(|point| point[1])).unwrap_or_default();
    let foot = [0.08, 0.04].map(|depth| low - depth * (high - low));
    let ticks = effect.seen.iter().take(MOST_TICKS).flat_map(|&x| foot.map(|y| [x, y]));
    series.extend((!effect.seen.is_empty()).then(|| Mark::Whiskers.series("rows", GREY, ticks)));
    let scale = if effect.names.is_empty() { Scale::Linear } else { Scale::Names(effect.names.clone()) };
    Chart::panel(&effect.input, scale.axis(&effect.input), Scale::Linear.axis(label), series)
}
