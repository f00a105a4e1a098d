//! How the prediction moves with each important input.

use makool_data::text::exact;
use makool_model::Target;
use makool_model::assessment::Effect;

use super::figure;
use crate::data::Data;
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
            "{what} if one input is set to each value while the others stay as they are in the data, \
             averaged over the rows. The ticks at the foot show where the rows lie; where there are few, \
             the curve is a guess. It shows what the model does, which need not be cause and effect."
        )
    };
    let mut blocks = vec![Block::Subheading("How the prediction moves".into())];
    let Target::Numbers { columns, .. } = target else {
        let panels = effects.iter().map(|effect| of_classes(target.outputs(), effect));
        let what = if target.outputs().len() > PALETTE.len() {
            "The scores of the classes that move the most,"
        } else {
            "The score of each class"
        };
        blocks.push(figure(format!("{name}-effects"), caption(what), panels));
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
    let rows = tried(effect).enumerate().map(|(step, cells)| {
        let [low, high] = effect.bands.get(output).map_or([f64::NAN; 2], |band| band[step]);
        cells.into_iter().chain([effect.predictions[output][step], low, high].map(exact))
    });
    let data =
        Data::new(&["input", "value", "rows_nearest", "prediction", "interval_low", "interval_high"], rows);
    panel(effect, target, band.into_iter().chain([curve(effect, output, "prediction", 0)]).collect())
        .with_data(data)
}

/// For each value that was tried: the input, that value, and for a number the rows that lie nearest to it.
fn tried(effect: &Effect) -> impl Iterator<Item = [String; 3]> {
    let steps = || 0..effect.values.len();
    let distance = |step: usize, seen: f64| (effect.values[step] - seen).abs();
    let nearest = |&seen: &f64| steps().min_by(|&a, &b| distance(a, seen).total_cmp(&distance(b, seen)));
    let places: Vec<usize> = effect.seen.iter().filter_map(nearest).collect();
    steps().map(move |step| match effect.names.get(step) {
        Some(name) => [effect.input.clone(), name.clone(), String::new()],
        None => {
            let rows = places.iter().filter(|&&place| place == step).count();
            [effect.input.clone(), exact(effect.values[step]), rows.to_string()]
        }
    })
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
    let rows = tried(effect).enumerate().flat_map(|(step, cells)| {
        let scores = classes.iter().zip(&effect.predictions);
        scores
            .map(move |(class, scores)| cells.clone().into_iter().chain([class.clone(), exact(scores[step])]))
    });
    let series = shown.into_iter().enumerate().map(|(place, class)| {
        curve(effect, class, &classes[class], if classes.len() > PALETTE.len() { place } else { class })
    });
    panel(effect, "score", series.collect())
        .with_data(Data::new(&["input", "value", "rows_nearest", "class", "score"], rows))
}

fn panel(effect: &Effect, label: &str, mut series: Vec<Series>) -> Panel {
    let title = format!("The effect of {}", effect.input);
    if !effect.names.is_empty() {
        // Categories go down the upright axis, where each has room for its name.
        let last = effect.names.len() as f64 - 1.0;
        series
            .iter_mut()
            .flat_map(|series| &mut series.points)
            .for_each(|point| *point = [point[1], last - point[0]]);
        let names = Scale::Names(effect.names.iter().rev().cloned().collect());
        return Chart::panel(title, Scale::Linear.axis(label), names.axis(&effect.input), series);
    }
    let [low, high] =
        extent(series.iter().flat_map(|series| &series.points).map(|point| point[1])).unwrap_or_default();
    let foot = [0.08, 0.04].map(|depth| low - depth * (high - low));
    let ticks = effect.seen.iter().take(MOST_TICKS).flat_map(|&x| foot.map(|y| [x, y]));
    series.extend((!effect.seen.is_empty()).then(|| Mark::Whiskers.series("rows", GREY, ticks)));
    Chart::panel(title, Scale::Linear.axis(&effect.input), Scale::Linear.axis(label), series)
}
