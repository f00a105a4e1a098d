//! The method `auto`: a committee of networks, chosen by cross-validation.
//!
//! Each recipe is tried on the folds, and so becomes a *candidate*. The candidates get the shares under which their
//! mean does best on the held-out rows. Those that get any are then fitted again, to all rows.

mod ballot;
mod budget;
mod features;
mod member;
mod recipe;

use ballot::{Answers, Ballot};
use budget::Budget;
use makool_data::{Observer, Remedy};
use makool_model::training::Stop;
use makool_model::{Committee, Election, Loss, Member, Samples, Trial};
use member::Lesson;
use rayon::prelude::*;
use recipe::{LINE, Plan};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::LearnError;

/// The bounds of the share of the variance that is taken for noise.
const NOISE: [f64; 2] = [1e-5, 1.0];

/// The rows of one fold, as places among the samples.
pub(crate) struct FoldRows {
    pub trained: Vec<usize>,
    pub held_out: Vec<usize>,
}

/// All that a committee is made from.
pub(crate) struct CommitteeFit<'a> {
    /// In a random order.
    pub samples: &'a Samples,
    /// For each sample, its row in the data set.
    pub rows: &'a [usize],
    /// The folds that are tried, which of many rows are only the first few.
    pub folds: &'a [FoldRows],
    /// The members of an earlier committee, which has seen none of these rows. They stand as one more candidate.
    pub incumbents: &'a [Member],
    pub seed: u64,
    /// The time allowed.
    pub seconds: Option<f64>,
    pub observer: &'a dyn Observer,
}

struct Candidate {
    name: String,
    /// How to fit it again, and the noise that it assumed; `None` for incumbents.
    plan: Option<(Plan, f64)>,
    /// Those of the first fold, until they are fitted again.
    members: Vec<Member>,
    answers: Answers,
    error: f64,
}

impl CommitteeFit<'_> {
    /// The committee. Its election lacks what only the maker of the folds knows.
    pub fn elect(&self) -> Committee {
        let mut budget = Budget::new(self.seconds);
        let held_out: Vec<usize> = self.folds.iter().flat_map(|fold| &fold.held_out).copied().collect();
        let truths = self.samples.pick(&held_out);
        let (mut candidates, mut stop) = self.try_recipes(&truths, &mut budget);
        if !self.incumbents.is_empty() {
            let answers =
                self.incumbents.iter().map(|member| (member.share, self.answers(member, &held_out)));
            let answers = Answers::new(answers.collect());
            let (name, members) = ("the earlier committee".into(), self.incumbents.into());
            candidates.push(Candidate { name, plan: None, members, error: answers.error(&truths), answers });
        }
        let ballot =
            Ballot { truths: &truths, candidates: candidates.iter().map(|own| &own.answers).collect() };
        let weights = ballot.weights(|_| true);
        let held_out = ballot.held_out(&held_out.iter().map(|&place| self.rows[place]).collect::<Vec<_>>());

        let is_whole = self.refit(&mut candidates, &weights, &budget);
        if !is_whole {
            stop = self.reason_to_stop(&budget).unwrap_or(stop);
        }
        let total: f64 = weights.iter().sum();
        let (mut members, mut trials) = (Vec::new(), Vec::new());
        for (candidate, weight) in candidates.iter().zip(weights) {
            let share = weight / total;
            for mut member in candidate.members.iter().filter(|_| share > 0.0).cloned() {
                member.share *= share;
                member.network.amplify(total);
                members.push(member);
            }
            trials.push(Trial {
                name: candidate.name.clone(),
                networks: candidate.members.len(),
                epochs: candidate.plan.map_or(0, |(plan, _)| plan.epochs),
                error: if truths.loss == Loss::Squared { candidate.error.sqrt() } else { candidate.error },
                share,
            });
        }
        let election =
            Election { trials, folds: 0, repeated_rows: 0, is_whole, stop, seconds: budget.elapsed() };
        Committee {
            members,
            line: candidates.swap_remove(0).members.swap_remove(0).network,
            election,
            held_out,
        }
    }

    /// Fails unless there is room for a copy of the rows with their ramps, and for Kronecker factors or a dual form.
    pub fn check_memory(&self) -> Result<(), LearnError> {
        let samples = self.samples;
        let inputs = samples.inputs() as f64;
        let side = inputs.min((samples.rows * samples.outputs()) as f64);
        let copies = 8.0 * 3.0 * (samples.numbers.len() + 64 * samples.rows) as f64;
        LearnError::check_memory(64.0 * inputs, copies + 32.0 * side * inputs, Remedy::FewerColumns)
    }

    fn reason_to_stop(&self, budget: &Budget) -> Option<Stop> {
        if self.observer.interrupted() {
            Some(Stop::Interrupted)
        } else {
            budget.is_spent().then_some(Stop::Time)
        }
    }

    /// The candidates, with the line first, and what has cut any of them short.
    fn try_recipes(&self, truths: &Samples, budget: &mut Budget) -> (Vec<Candidate>, Stop) {
        let trial_fits: f64 =
            self.folds.iter().map(|fold| fold.trained.len() as f64 / self.samples.rows as f64).sum();
        let recipes = recipe::for_rows(self.samples);
        let allowed = budget.affordable() / recipes.len() as f64;
        let mut plans = vec![LINE.plan(self.samples, trial_fits, f64::INFINITY)];
        plans.extend(recipes.iter().map(|recipe| recipe.plan(self.samples, trial_fits, allowed)));
        let epochs: usize = plans.iter().map(|plan| plan.epochs * plan.networks).sum();
        self.observer.begin("cross-validating the recipes", epochs * self.folds.len());

        let is_hurried =
            |plan: &Plan| plan.work() != plan.recipe.plan(self.samples, trial_fits, f64::INFINITY).work();
        let mut stop = if plans.iter().any(is_hurried) { Stop::Time } else { Stop::Epochs };
        let mut candidates = Vec::<Candidate>::new();
        for (number, plan) in plans.iter().enumerate() {
            let refits: f64 = candidates.iter().filter_map(|own| own.plan).map(|(plan, _)| plan.work()).sum();
            let ahead = plans[number..].iter().map(Plan::work).sum::<f64>() * (1.0 + trial_fits);
            let share = if number == 0 { 1.0 } else { (budget.affordable() - refits).max(0.0) / ahead };
            if share < 1.0 {
                stop = Stop::Time;
            }
            let Some(plan) = plan.cut(share) else { continue };
            let noise = candidates.iter().map(|own| own.error).fold(NOISE[1], f64::min).max(NOISE[0]);
            match self.try_plan(plan, noise, truths, budget) {
                Some(candidate) => candidates.push(candidate),
                None if let Some(reason) = self.reason_to_stop(budget) => return (candidates, reason),
                None => {}
            }
            budget.count(plan.work() * trial_fits);
        }
        (candidates, stop)
    }

    /// `None` if its training was stopped, or if its answers are not finite.
    fn try_plan(&self, plan: Plan, noise: f64, truths: &Samples, budget: &Budget) -> Option<Candidate> {
        let name = plan.name(truths.loss);
        self.observer.status(&name);
        let fitted = self.folds.par_iter().enumerate().with_max_len(1).map(|(number, fold)| {
            let members = self.fit(&plan, noise, &fold.trained, number + 1, budget)?;
            let answers: Vec<_> = members.iter().map(|member| self.answers(member, &fold.held_out)).collect();
            Some((members, answers))
        });
        let (mut members, answers): (Vec<_>, Vec<_>) = fitted.collect::<Option<_>>()?;
        let network = |place: usize| {
            (members[0][place].share, answers.iter().flat_map(|fold| &fold[place]).copied().collect())
        };
        let answers = Answers::new((0..plan.networks).map(network).collect());
        let error = answers.error(truths);
        let candidate =
            Candidate { name, plan: Some((plan, noise)), members: members.swap_remove(0), answers, error };
        (error.is_finite() || plan.recipe.hidden.is_empty()).then_some(candidate)
    }

    /// Fits the line and each candidate that has a weight to all rows, and says whether all of them were done.
    fn refit(&self, candidates: &mut [Candidate], weights: &[f64], budget: &Budget) -> bool {
        let all: Vec<usize> = (0..self.samples.rows).collect();
        let chosen =
            candidates.iter_mut().enumerate().filter(|(number, _)| *number == 0 || weights[*number] > 0.0);
        let mut chosen: Vec<_> = chosen.filter_map(|(_, own)| Some((own.plan?, &mut own.members))).collect();
        let epochs = chosen.iter().map(|((plan, _), _)| plan.epochs * plan.networks).sum();
        self.observer.begin("fitting the committee to all rows", epochs);
        let refit = |((plan, noise), members): &mut ((Plan, f64), &mut Vec<Member>)| {
            self.fit(plan, *noise, &all, 0, budget).map(|fitted| **members = fitted).is_some()
        };
        // Many rows keep the threads busy within each fit, and would take much memory side by side.
        let at_once = if self.folds.len() > 1 { chosen.len() } else { 1 };
        let done =
            chosen.chunks_mut(at_once).flat_map(|some| some.par_iter_mut().map(refit).collect::<Vec<_>>());
        done.filter(|is_done| !is_done).count() == 0
    }

    /// The networks of a plan for these rows; `None` if they were stopped. The line never is, so that there is a model.
    fn fit(
        &self,
        plan: &Plan,
        noise: f64,
        rows: &[usize],
        fold: usize,
        budget: &Budget,
    ) -> Option<Vec<Member>> {
        let may_go_on = || plan.recipe.hidden.is_empty() || self.reason_to_stop(budget).is_none();
        let network = |number: usize| {
            let name = format!("{} {} {fold} {number}", plan.shape(self.samples.loss), plan.recipe.start);
            let lesson = Lesson {
                samples: self.samples,
                rows,
                noise,
                seed: xxh3_64_with_seed(name.as_bytes(), self.seed),
            };
            let after_epoch = || {
                self.observer.advance(1);
                may_go_on()
            };
            let (member, is_whole) = may_go_on().then(|| member::fit(plan, &lesson, &after_epoch))?;
            is_whole.then_some(Member { share: 1.0 / plan.networks as f64, ..member })
        };
        (0..plan.networks).into_par_iter().with_max_len(1).map(network).collect()
    }

    fn answers(&self, member: &Member, rows: &[usize]) -> Vec<f64> {
        rows.par_iter().flat_map_iter(|&row| member.run(&self.samples.dense(row))).collect()
    }
}
