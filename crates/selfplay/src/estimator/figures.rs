//! The resource estimator's intervals, and its errors against rules of thumb.

use std::collections::BTreeMap;

use makool_data::{DataError, DataSet};
use makool_model::assessment::{Cost, DepthCost, Fit, Parts, Regression};
use makool_model::metrics::{self, mean, quantile};
use makool_model::{Band, Body, Calibration, Division, Model};

use super::{BYTES_PER_NODE, DEPTH, EARLIER, LN_NODES, WARM};

/// One row of resource data, with the estimate for it. Costs are ln(nodes).
#[derive(Clone, Copy)]
struct Sample {
    warm: bool,
    depth: u8,
    /// The costs one, two and three iterations before.
    earlier: [f64; 3],
    cost: f64,
    estimate: f64,
}

fn searches(
    data_set: &DataSet,
    rows: &[usize],
    estimates: impl Iterator<Item = f64>,
) -> Result<Vec<Sample>, DataError> {
    let fields = [WARM, DEPTH].into_iter().chain(EARLIER).chain([LN_NODES]);
    let columns = fields.map(|field| data_set.numeric(field)).collect::<Result<Vec<_>, _>>()?;
    let search = |(&row, estimate)| {
        let [warm, depth, earlier @ .., cost]: [f64; 6] =
            std::array::from_fn(|place| columns[place].number(row).unwrap_or(0.0));
        Sample { warm: warm != 0.0, depth: depth as u8, earlier, cost, estimate }
    };
    Ok(rows.iter().zip(estimates).map(search).collect())
}

fn by_case(searches: &[Sample]) -> BTreeMap<(bool, u8), Vec<Sample>> {
    let mut cases = BTreeMap::<_, Vec<_>>::new();
    searches.iter().for_each(|search| cases.entry((search.warm, search.depth)).or_default().push(*search));
    cases
}

/// Centres the estimator and gives it the 90% band of each case and depth, by the validation
/// rows, or without any by the training rows.
///
/// Now and then an iteration changes its mind and costs far more. Least squares lets that lift
/// every estimate, so the output is shifted until half of the warm searches cost less.
pub fn calibrate(model: &mut Model, data_set: &DataSet, division: &Division) -> Result<(), DataError> {
    let rows = &division.parts[usize::from(!division.parts[1].is_empty())];
    let searches =
        searches(data_set, rows, model.predict_rows(data_set, rows)?.into_iter().map(|outputs| outputs[0]))?;
    let warm_errors: Vec<f64> =
        searches.iter().filter(|search| search.warm).map(|search| search.cost - search.estimate).collect();
    let shift = if warm_errors.is_empty() { 0.0 } else { quantile(&warm_errors, 0.5) };
    if let Body::Network(network) = &mut model.body
        && let Some(bias) = network.weights.last_mut()
    {
        *bias += shift / model.card.coding.target.ranges()[0].radius();
    }
    // One depth has too few rows to show its tails, so those of its neighbours count too.
    let band = |(warm, depth): (bool, u8)| {
        let near = searches.iter().filter(|search| search.warm == warm && search.depth.abs_diff(depth) <= 1);
        let errors: Vec<f64> = near.map(|search| search.cost - search.estimate - shift).collect();
        Band { warm, depth, low: quantile(&errors, 0.05), high: quantile(&errors, 0.95) }
    };
    let sizes = data_set.numeric(BYTES_PER_NODE)?;
    // Only a cold row is sure to be from a search that had the table to itself.
    let cold = rows.iter().zip(&searches).filter(|(_, search)| !search.warm);
    let sizes: Vec<f64> = cold.map(|(&row, _)| sizes.number(row).unwrap_or(0.0)).collect();
    let bands = by_case(&searches).into_keys().map(band).collect();
    let bytes_per_node = quantile(&sizes, 0.5).max(0.0);
    model.card.calibration = Some(Calibration { bands, bytes_per_node, corrections: Vec::new() });
    Ok(())
}

/// The rules of thumb, with their constants taken from the training rows.
struct Baselines {
    /// The median growth of ln(nodes) in one iteration.
    growth: f64,
    /// The mean cost of each depth.
    means: BTreeMap<u8, f64>,
}

impl Baselines {
    fn new(known: &[Sample]) -> Baselines {
        let steps: Vec<f64> =
            known.iter().filter(|search| search.warm).map(|search| search.cost - search.earlier[0]).collect();
        let cold = by_case(known).into_iter().filter(|case| !case.0.0);
        let means = cold
            .map(|((_, depth), searches)| (depth, mean(searches.iter().map(|search| search.cost))))
            .collect();
        Baselines { growth: quantile(&steps, 0.5), means }
    }

    /// The estimator's error and R on searches of one case, and the error of the best baseline.
    fn compare(&self, searches: &[Sample]) -> (f64, f64, f64) {
        let error = |guess: &dyn Fn(&Sample) -> f64| {
            mean(searches.iter().map(|search| (guess(search) - search.cost).abs()))
        };
        let baseline = if searches.first().is_some_and(|search| search.warm) {
            let same_parity = error(&|search| search.earlier[0] + search.earlier[1] - search.earlier[2]);
            same_parity.min(error(&|search| search.earlier[0] + self.growth))
        } else {
            error(&|search| self.means.get(&search.depth).copied().unwrap_or(f64::NAN))
        };
        let r = metrics::fit(searches.iter().map(|search| [search.cost, search.estimate]).collect(), 0.0).r;
        (error(&|search| search.estimate), r, baseline)
    }

    fn figures(&self, searches: &[Sample], calibration: Option<&Calibration>) -> Cost {
        let (warm, cold): (Vec<Sample>, Vec<Sample>) = searches.iter().partition(|search| search.warm);
        let (log_error, warm_r, baseline_log_error) = self.compare(&warm);
        let (cold_log_error, cold_r, cold_baseline_log_error) = self.compare(&cold);
        let held = |search: &Sample| {
            Some(
                calibration?
                    .band(search.warm, search.depth)
                    .map(|band| band.low..=band.high)?
                    .contains(&(search.cost - search.estimate)),
            )
        };
        let depth_cost = |((warm, depth), searches): ((bool, u8), Vec<Sample>)| {
            let (log_error, r, baseline_log_error) = self.compare(&searches);
            DepthCost { warm, depth, rows: searches.len(), r, log_error, baseline_log_error }
        };
        Cost {
            log_error,
            baseline_log_error,
            warm_r,
            cold_log_error,
            cold_baseline_log_error,
            cold_r,
            coverage: mean(searches.iter().filter_map(held).map(f64::from)),
            by_depth: by_case(searches).into_iter().map(depth_cost).collect(),
        }
    }
}

/// Gives each part of the regression its [`Cost`].
pub fn add_figures(
    regression: &mut Regression,
    model: &Model,
    data_set: &DataSet,
    rows: &Parts<Vec<usize>>,
) -> Result<(), DataError> {
    let read = |rows: &[usize], fit: &Fit| searches(data_set, rows, fit.points.iter().map(|point| point[1]));
    let Parts { train, validation, test, all, .. } = &mut regression.parts;
    let baselines = Baselines::new(&if rows.train.is_empty() {
        read(&rows.all, all)?
    } else {
        read(&rows.train, train)?
    });
    for (fit, (_, rows)) in [train, validation, test, all].into_iter().zip(rows.named()) {
        fit.cost = Some(baselines.figures(&read(rows, fit)?, model.card.calibration.as_ref()));
    }
    Ok(())
}
