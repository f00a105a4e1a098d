//! The course of training: MATLAB's `plotperform` and `plottrainstate`.

use makool_data::text::{exact, significant};
use makool_model::Loss;
use makool_model::assessment::Assessment;
use makool_model::training::{Epoch, TrainingHistory};

use super::figure;
use crate::data::Data;
use crate::figure::{Chart, GREY, INK, Mark, Scale, colour, thinned};
use crate::page::Block;
use crate::{Listing, ModelEntry};

type Measure = fn(&Epoch) -> Option<f64>;

/// A reading against the epoch or the time.
fn curve(history: &TrainingHistory, across: fn(&Epoch) -> f64, reading: Measure) -> Vec<[f64; 2]> {
    thinned(
        &history.epochs.iter().filter_map(|epoch| Some([across(epoch), reading(epoch)?])).collect::<Vec<_>>(),
        2000,
    )
}

/// A row for each epoch, with a column for each reading.
fn data<'a>(history: &TrainingHistory, readings: impl Iterator<Item = (&'a str, Measure)>) -> Data {
    let (names, readings): (Vec<&str>, Vec<Measure>) = readings.unzip();
    let header: Vec<String> = ["epoch"].into_iter().chain(names).map(|name| name.replace(' ', "_")).collect();
    let rows = history.epochs.iter().map(|epoch| {
        let figures = readings.iter().map(|reading| reading(epoch).map(exact).unwrap_or_default());
        [epoch.epoch.to_string()].into_iter().chain(figures).collect::<Vec<_>>()
    });
    Data::new(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows).covering_figure()
}

fn error_name(loss: Loss) -> &'static str {
    match loss {
        Loss::Squared => "mean squared error",
        Loss::CrossEntropy => "log loss",
    }
}

const BY_EPOCH: fn(&Epoch) -> f64 = |epoch| epoch.epoch as f64;
/// What the best epoch is chosen by.
const MERIT: Measure = |epoch| epoch.validation.or(Some(epoch.train));

pub fn progress(
    name: &str,
    history: &TrainingHistory,
    loss: Loss,
    assessment: Option<&Assessment>,
) -> Vec<Block> {
    let errors: [(&str, Measure); 3] = [
        ("training", |epoch| Some(epoch.train)),
        ("validation", |epoch| epoch.validation),
        ("test", |epoch| epoch.test),
    ];
    let lines = errors
        .into_iter()
        .enumerate()
        .map(|(part, (name, error))| Mark::Line.series(name, colour(part), curve(history, BY_EPOCH, error)));
    let mut series: Vec<_> = lines.filter(|line| !line.points.is_empty()).collect();
    let best = history.epochs.get(history.best_epoch).and_then(MERIT).unwrap_or(f64::NAN);
    series.push(Mark::Discs.series("best epoch", INK, [[history.best_epoch as f64, best]]));
    if let Some([only]) = assessment.map(|assessment| &assessment.regressions[..]) {
        let ends = [0, history.length().0].map(|epoch| [epoch as f64, only.parts.all.baseline_mse]);
        series.push(Mark::Dashed.series("always the mean", GREY, ends));
    }
    let title = format!("Best error {} at epoch {}", significant(best), history.best_epoch);
    let columns = errors.map(|(part, _)| format!("{part} {}", error_name(loss)));
    let performance =
        Chart::panel(title, Scale::Whole.axis("epoch"), Scale::Log.axis(error_name(loss)), series)
            .with_data(data(history, columns.iter().map(String::as_str).zip(errors.map(|error| error.1))));

    let states: [(&str, Scale, Measure); 4] = [
        ("length of the gradient", Scale::Log, |epoch| epoch.step.gradient),
        ("damping", Scale::Log, |epoch| epoch.step.mu),
        ("validation checks", Scale::Whole, |epoch| epoch.validation.map(|_| epoch.failures as f64)),
        ("effective weights", Scale::Linear, |epoch| epoch.step.effective_weights),
    ];
    let readings = data(history, states.iter().map(|state| (state.0, state.2)));
    let state = |(label, scale, reading): (&str, Scale, Measure)| {
        let points = curve(history, BY_EPOCH, reading);
        // A reading that never changes makes no curve.
        let [epoch, last] = *points.last().filter(|last| points.iter().any(|point| point[1] != last[1]))?;
        let title = format!(
            "{label} = {} at epoch {epoch}",
            if scale == Scale::Whole { last.to_string() } else { significant(last) }
        );
        Some(
            Chart::panel(
                title,
                Scale::Whole.axis("epoch"),
                scale.axis(label),
                vec![Mark::Line.series("", colour(0), points)],
            )
            .with_data(readings.clone()),
        )
    };
    vec![
        Block::Subheading("Training".into()),
        figure(
            format!("{name}-performance"),
            "The error after each epoch, where lower is better. The weights of the marked epoch are kept. \
             Where validation rises while training falls, the network is learning noise.",
            [performance],
        ),
        figure(
            format!("{name}-state"),
            "The state of training, as far as it changed. A falling gradient means that a minimum is near. \
             A small damping means bold steps, and a large one cautious steps. Validation checks count the \
             epochs since the best one, and too many end the training.",
            states.into_iter().filter_map(state),
        ),
    ]
}

/// Networks that predict the same thing, against the clock and by epoch.
pub fn comparison(models: &[ModelEntry]) -> Vec<Block> {
    let trained: Vec<(&ModelEntry, &TrainingHistory)> =
        models.iter().filter_map(|entry| Some((entry, entry.model.card.history.as_ref()?))).collect();
    let alike = |a: &ModelEntry, b: &ModelEntry| {
        a.model.card.coding.target.columns() == b.model.card.coding.target.columns()
            && a.model.card.loss == b.model.card.loss
    };
    let mut blocks = Vec::new();
    for (place, (first, _)) in trained.iter().enumerate() {
        let group: Vec<_> = trained.iter().filter(|other| alike(first, other.0)).collect();
        if group.len() < 2 || trained[..place].iter().any(|earlier| alike(first, earlier.0)) {
            continue;
        }
        let row = |(entry, history): &&(&ModelEntry, &TrainingHistory)| {
            let best = history.epochs.get(history.best_epoch);
            let [validation, test] = best
                .map_or([None; 2], |best| [best.validation, best.test])
                .map(|error| significant(error.unwrap_or(f64::NAN)));
            [
                entry.name.clone(),
                history.method.clone(),
                history.length().0.to_string(),
                significant(history.length().1),
                validation,
                test,
            ]
        };
        blocks.push(Block::Listing(Listing::new(
            ["model", "method", "epochs", "seconds", "validation error", "test error"],
            group.iter().map(row),
        )));
        let epochs = group.iter().flat_map(|(entry, history)| {
            history.epochs.iter().map(|epoch| {
                let figures = [Some(epoch.seconds), Some(epoch.train), epoch.validation]
                    .map(|figure| figure.map(exact).unwrap_or_default());
                [entry.name.clone(), epoch.epoch.to_string()].into_iter().chain(figures)
            })
        });
        let data = Data::new(&["model", "epoch", "seconds", "training_error", "validation_error"], epochs)
            .covering_figure();
        let panel = |label: &str, across: fn(&Epoch) -> f64| {
            let line = |(number, (entry, history)): (usize, &&(&ModelEntry, &TrainingHistory))| {
                Mark::Line.series(&entry.name, colour(number), curve(history, across, MERIT))
            };
            let series = group.iter().enumerate().map(line).collect();
            Chart::panel(
                format!("Error against {label}"),
                Scale::Log.axis(label),
                Scale::Log.axis(error_name(first.model.card.loss)),
                series,
            )
            .with_data(data.clone())
        };
        let caption = "Validation error (training error where there are no validation rows). The curve \
            that gets down to a level first is the faster way to that error. Compare only models of the \
            same data and split.";
        blocks.push(figure(
            "comparison",
            caption,
            [panel("seconds", |epoch| epoch.seconds), panel("epochs", BY_EPOCH)],
        ));
    }
    blocks
}
