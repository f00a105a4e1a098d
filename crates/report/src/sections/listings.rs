//! Figures as small tables and sentences.

use makool_arena::{MatchSummary, Tournament};
use makool_data::text::{counted, grouped, percent, significant};
use makool_model::assessment::{
    Assessment, Classification, Cost, Coverage, Errors, Fit, Parts, Regression, Scoring, Steering, Verdicts,
};
use makool_model::training::{Refinement, Stop};
use makool_model::{Body, Committee, Election, Intervals, Model};
use makool_selfplay::estimator::Trial;
use makool_solve::tree::Growth;

use super::shown_parts;
use crate::Listing;

/// What the model is, and how its training went.
pub fn description(model: &Model) -> String {
    let of = model.card.origin.as_ref().map_or(String::new(), |origin| {
        let label = origin.label.as_ref().map_or(String::new(), |label| format!(" and the label {label}"));
        format!(" for {} with the features {}{label}", origin.game, origin.features)
    });
    let training = model.card.history.as_ref().map_or(String::new(), |history| {
        let (epochs, seconds) = history.length();
        format!(
            " Trained by {} for {epochs} epochs in {seconds:.2} s, until {}; epoch {} is kept.",
            history.method, history.stop, history.best_epoch
        )
    });
    match &model.body {
        Body::Network(network) => {
            format!(
                "A {} network of {} units{of}, with {} weights.{training}",
                network.shape(),
                network.activation.name(),
                grouped(network.weights.len())
            )
        }
        Body::Committee(Committee { members, election, .. }) => {
            let mut chosen: Vec<_> = election.trials.iter().filter(|trial| trial.share > 0.0).collect();
            chosen.sort_by(|a, b| b.share.total_cmp(&a.share));
            let chosen: Vec<_> =
                chosen.iter().map(|trial| format!("{:.0}% {}", 100.0 * trial.share, trial.name)).collect();
            let ending = if election.stop == Stop::Epochs {
                String::new()
            } else {
                format!(" It was cut short: {}.", election.stop)
            };
            format!(
                "A committee of {}, chosen by cross-validation in {:.1} s: {}.{ending}",
                counted(members.len(), "member"),
                election.seconds,
                chosen.join(", ")
            )
        }
        Body::Classifier(classifier) => {
            format!(
                "A Mahalanobis classifier{of}, with {} classes and {} inputs.",
                classifier.clusters.len(),
                model.card.coding.width()
            )
        }
    }
}

/// For a committee on its own data: which rows it has learned from, and where its figures come from.
pub fn scoring(model: &Model, assessment: &Assessment) -> Option<String> {
    let Body::Committee(Committee { election, held_out, .. }) = &model.body else { return None };
    let learned = match assessment.scoring() {
        Scoring::Direct => return None,
        _ if !election.is_whole => "Some of its members lack the rows of one fold",
        Scoring::CrossValidated => "It has learned from all rows",
        Scoring::CrossValidatedAndTested => "It has learned from all but the test rows",
    };
    Some(format!(
        "{learned}. For the figures, {} rows were each predicted by a committee that had not seen them.",
        grouped(held_out.len())
    ))
}

/// How each sort of member did.
pub fn election(election: &Election, has_classes: bool) -> Listing {
    let row = |trial: &makool_model::Trial| {
        [trial.name.clone(), trial.networks.to_string(), significant(trial.error), percent(trial.share)]
    };
    let error = if has_classes { "log loss" } else { "RMSE over the mean's" };
    Listing::new(["candidate", "networks", error, "share"], election.trials.iter().map(row))
}

/// How the usual intervals have held.
pub fn coverage(regression: &Regression) -> Option<String> {
    let Coverage { level, held, width } =
        regression.coverage.iter().find(|own| own.level == Intervals::LEVEL)?;
    Some(format!(
        "The {:.0}% intervals are ± {} on average, and held {} of the rows that were kept back to test them.",
        100.0 * level,
        significant(width / 2.0),
        percent(*held)
    ))
}

/// What probabilistic distance clustering did.
pub fn refinement(refinement: &Refinement) -> String {
    format!(
        "Validation accuracy: {} for the labelled classes, {} after {} steps of probabilistic distance clustering. The {} classes are kept.",
        percent(refinement.labelled_accuracy),
        percent(refinement.clustered_accuracy),
        refinement.joint_distance.len(),
        if refinement.kept { "clustered" } else { "labelled" }
    )
}

/// A regression's figures by part, and then those of its baselines on the rows that it is judged by.
pub fn fits(parts: &Parts<Fit>) -> Listing {
    let row = |name: &str, rows: usize, errors: Errors, more: &[f64]| {
        let figures = [errors.rmse, errors.mae].into_iter().chain(more.iter().copied()).map(significant);
        let mut row: Vec<String> = [name.into(), grouped(rows)].into_iter().chain(figures).collect();
        row.resize(8, String::new());
        row
    };
    let shown = shown_parts(parts, |fit| fit.rows).into_iter();
    let own = shown
        .map(|(_, name, fit)| row(name, fit.rows, fit.errors, &[fit.mse, fit.slope, fit.intercept, fit.r]));
    let (_, judged) = parts.judged(|fit| fit.rows);
    let baselines = judged
        .line
        .map(|line| ("a straight line", line))
        .into_iter()
        .chain([("always the mean", judged.mean)]);
    let baselines = baselines.map(|(name, errors)| row(name, judged.rows, errors, &[errors.rmse.powi(2)]));
    Listing::new(["", "rows", "RMSE", "MAE", "MSE", "m", "b", "R"], own.chain(baselines))
}

/// Says so if the figures are those of a sample.
pub fn sampling(assessment: &Assessment) -> Option<String> {
    let rows = grouped(assessment.sampled_rows?);
    Some(format!("A part of more than {rows} rows is measured on that many, drawn by chance."))
}

/// Warns if rows that count as test rows are ones that the model was trained on.
pub fn overlap(assessment: &Assessment) -> Option<String> {
    let share = percent(assessment.trained_share.filter(|&share| share > 0.0)?);
    Some(format!(
        "the model was trained on about {share} of these rows, which all count as test rows here, so the figures flatter it"
    ))
}

/// By what a cutoff classifier's moves are called good or bad.
pub fn threshold(steering: &Steering) -> String {
    format!(
        "These figures are for the search's threshold: a move is taken for good from a chance of {} up.",
        percent(steering.threshold)
    )
}

/// A classification's figures by part.
pub fn verdicts(classification: &Classification) -> Listing {
    let has_log_loss = classification.parts.all.log_loss.is_finite();
    let row = |(place, name, own): (usize, &str, &Verdicts)| {
        let mut row = vec![
            name.into(),
            grouped(own.rows),
            percent(own.accuracy),
            percent(own.majority),
            significant(own.auc),
        ];
        row.extend(has_log_loss.then(|| significant(own.log_loss)));
        row.extend(
            classification
                .seed_count
                .iter()
                .map(|parts| parts.named()[place].1)
                .flat_map(|seeds| [percent(seeds.accuracy), significant(seeds.auc)]),
        );
        row
    };
    let mut header = vec!["part", "rows", "accuracy", "majority class", "AUC"];
    header.extend(has_log_loss.then_some("log loss"));
    header.extend(classification.seed_count.iter().flat_map(|_| ["accuracy by material", "AUC by material"]));
    Listing::new(header, shown_parts(&classification.parts, |own| own.rows).into_iter().map(row))
}

/// A confusion matrix with its precision and recall.
pub fn confusion(classes: &[String], verdicts: &Verdicts) -> Listing {
    let framed =
        |first: &str, cells: Vec<String>, last: String| [vec![first.to_owned()], cells, vec![last]].concat();
    let row = |(class, name): (usize, &String)| {
        framed(name, verdicts.confusion[class].iter().map(grouped).collect(), percent(verdicts.recall(class)))
    };
    let precision = framed(
        "precision",
        (0..classes.len()).map(|class| percent(verdicts.precision(class))).collect(),
        String::new(),
    );
    Listing::new(
        framed("true \\ predicted", classes.into(), "recall".into()),
        classes.iter().enumerate().map(row).chain([precision]),
    )
}

/// A resource estimator's two cases.
pub fn costs(cost: &Cost) -> Listing {
    let row = |name: &str, figures: [f64; 3]| [&[name.to_owned()], &figures.map(significant)[..]].concat();
    let warm = row("warm", [cost.log_error, cost.baseline_log_error, cost.warm_r]);
    let cold = row("cold", [cost.cold_log_error, cost.cold_baseline_log_error, cost.cold_r]);
    Listing::new(["test rows", "error of ln(nodes)", "baseline's error", "R"], [warm, cold])
}

/// One row for each match.
pub fn matches(matches: &[MatchSummary]) -> Listing {
    let row = |met: &MatchSummary| {
        [
            format!("{} against {}", met.a, met.b),
            met.game.clone(),
            format!("+{} ={} -{}", met.wins, met.draws, met.losses),
            percent(met.score),
            met.elo.to_string(),
            met.pairs.map(|count| count.to_string()).join(" "),
            format!("{:.1}-{:.1}", met.seeds[0], met.seeds[1]),
            format!("{}-{}", met.forfeits[0], met.forfeits[1]),
        ]
    };
    Listing::new(
        [
            "match",
            "game",
            "results",
            "score",
            "Elo (95%)",
            "pairs, 0 to 2 points",
            "mean material",
            "forfeits",
        ],
        matches.iter().map(row),
    )
}

/// The ratings, with each agent's score against each other.
pub fn cross_table(tournament: &Tournament) -> Listing {
    let ratings = &tournament.ratings;
    let row = |(place, own): (usize, &makool_arena::Rating)| {
        let figures = [
            format!("{} {}", place + 1, own.agent),
            format!("{:+.0} ± {:.0}", own.elo, own.elo_error),
            percent(own.score),
        ];
        let against = ratings
            .iter()
            .map(|other| tournament.score(&own.agent, &other.agent).map_or("-".into(), percent));
        figures.into_iter().chain(against).collect::<Vec<_>>()
    };
    let header = ["agent", "Elo", "score"]
        .map(String::from)
        .into_iter()
        .chain((1..=ratings.len()).map(|place| format!("v {place}")));
    Listing::new(header, ratings.iter().enumerate().map(row))
}

/// Nodes by depth.
pub fn growth(rows: &[Growth]) -> Listing {
    let row = |row: &Growth| {
        let [minimax, alpha_beta, full] =
            [row.minimax, row.alpha_beta, row.full].map(|nodes| nodes.map_or("-".into(), grouped));
        let [all, root] = [row.b_l, row.b_half_l]
            .map(|nodes| if nodes < 1e12 { grouped(nodes.round()) } else { significant(nodes) });
        [row.depth.to_string(), all, minimax, alpha_beta, full, root]
    };
    Listing::new(["depth l", "b^l", "minimax", "alpha-beta", "full search", "b^(l/2)"], rows.iter().map(row))
}

/// What a [`Trial`] measures.
pub(super) const COSTS: [&str; 3] = ["nodes", "milliseconds", "bytes"];

/// How far cold estimates were from the measurements.
pub fn trials(trials: &[Trial]) -> Listing {
    let row = |(place, name): (usize, &str)| {
        let (factor, within) = Trial::accuracy(trials, place);
        [name.into(), significant(factor), percent(within)]
    };
    Listing::new(
        ["cost", "typically off by a factor of", "within the 90% interval"],
        COSTS.into_iter().enumerate().map(row),
    )
}
