//! The resource estimator: what a search will cost, before it runs.

use makool_engine::cost::{self, CostFeatures, WARM_ITERATIONS};
use makool_engine::features::Row;
use makool_engine::inference::Network;
use makool_engine::{Iteration, MAX_DEPTH};
use makool_model::Calibration;
use makool_rules::cpu::Portable;
use serde::Serialize;

use crate::{GameModel, PlayerError};

/// An estimate with the ends of its 90% interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Interval {
    /// The likeliest value.
    pub value: f64,
    /// One search in twenty costs less.
    pub low: f64,
    /// One in twenty costs more.
    pub high: f64,
}

impl Interval {
    /// The same in other units.
    pub fn times(self, factor: f64) -> Interval {
        Interval { value: self.value * factor, low: self.low * factor, high: self.high * factor }
    }
}

/// What a search may use. Either may be infinite.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Nodes, which stand for time.
    pub nodes: f64,
    /// Hash memory.
    pub bytes: f64,
}

/// A resource estimator, ready to run.
#[derive(Clone, Debug)]
pub struct Estimator {
    network: Network,
    calibration: Calibration,
    row: Row,
}

impl Estimator {
    /// Fails unless the model is a calibrated network on features that this Makool has.
    pub fn new(model: &GameModel) -> Result<Estimator, PlayerError> {
        model.check_features(cost::NAME)?;
        let calibration =
            model.model.card.calibration.clone().filter(|calibration| !calibration.bands.is_empty());
        let calibration = calibration.ok_or_else(|| model.refusal("it was not fitted to ln_nodes"))?;
        Ok(Estimator { network: model.network(&cost::columns())?, calibration, row: Row::default() })
    }

    /// The deepest cold search that the estimator has learned from. Beyond it, it extrapolates.
    pub fn deepest(&self) -> u8 {
        self.calibration.bands.iter().filter(|band| !band.warm).map(|band| band.depth).fold(4, u8::max)
    }

    /// Its bands and corrections.
    pub fn calibration(&self) -> &Calibration {
        &self.calibration
    }

    /// The hash memory that a search fills for each node.
    pub fn bytes_per_node(&self) -> f64 {
        self.calibration.bytes_per_node
    }

    /// The nodes of all iterations up to `depth`. `finished` is empty, or holds all earlier ones.
    pub fn nodes<M: Copy + Default + Eq>(
        &mut self,
        cost_features: &CostFeatures,
        depth: u8,
        finished: &[Iteration<M>],
    ) -> Interval {
        let warm = finished.len() >= WARM_ITERATIONS;
        // Costs swing between odd and even depths, so depths are left out two at a time.
        let beyond = if warm { 0 } else { depth.saturating_sub(self.deepest()).div_ceil(2) };
        let mut ln_nodes = |depth| {
            self.row.clear();
            cost_features.write(depth, finished, &mut self.row);
            f64::from(self.network.run(Portable, &self.row))
        };
        let known = depth - 2 * beyond;
        let mut estimate = ln_nodes(known);
        if beyond > 0 {
            estimate += f64::from(beyond) * (estimate - ln_nodes(known - 2)).max(0.0);
        }
        let (low, high) = self.calibration.band(warm, depth).map_or((0.0, 0.0), |band| (band.low, band.high));
        Interval { value: estimate.exp(), low: (estimate + low).exp(), high: (estimate + high).exp() }
    }

    /// The factor by which one more iteration is expected to raise the nodes of the `finished` ones.
    pub fn growth<M: Copy + Default + Eq>(
        &mut self,
        features: &CostFeatures,
        finished: &[Iteration<M>],
    ) -> f64 {
        let Some(last) = finished.last() else { return 1.0 };
        self.row.clear();
        features.write(last.depth + 1, finished, &mut self.row);
        (f64::from(self.network.run(Portable, &self.row)).exp() / last.counts.nodes.max(1) as f64).max(1.0)
    }

    /// Whether that many nodes are within the budget.
    pub fn fits(&self, nodes: f64, budget: Budget) -> bool {
        nodes <= budget.nodes && nodes * self.bytes_per_node() <= budget.bytes
    }

    /// The deepest search that is likely to fit the budget, but at least depth 1.
    pub fn plan(&mut self, cost_features: &CostFeatures, budget: Budget) -> u8 {
        let fits = |&depth: &u8| {
            let nodes = self.nodes::<()>(cost_features, depth, &[]);
            self.fits(nodes.value, budget)
        };
        (2..=MAX_DEPTH).take_while(fits).last().unwrap_or(1)
    }

    /// A hash table in which a search of that many nodes has room to spare.
    pub fn hash_bytes(&self, nodes: Interval) -> usize {
        ((2.0 * nodes.high * self.bytes_per_node()).clamp(1024.0, 1e12) as usize).next_power_of_two()
    }
}
