//! The proof-cost estimator: the size of a proof that the side which has just moved wins.

mod curve;
mod labels;
mod lessons;

use curve::SizeCurve;
pub use lessons::Lessons;
use makool_data::{DataError, DataSet, Field, Origin};
use makool_engine::features::{Feature, Learnable};
use makool_engine::proof_cost::{self, HIGHEST_LABEL};
use makool_model::assessment::{Assessment, Fit};
use makool_model::metrics::{self, mean};
use makool_model::{
    Activation, Division, Fitting, LearnedModel, MethodFamily, Model, Range, TrainingDefaults,
};
use makool_players::{AgentFactory, GameModel};
use makool_rules::cpu::Portable;

use crate::rows::positions;
use crate::value::Value;
use crate::{Effort, GameRows, Recorder, Request, RowWriter, SelfPlayError, Size};

/// ln(1 + the positions of the proof).
const COST: Field<f64> = Field::new("cost");
/// 1 if that is the count of a real proof, and 0 if it is backed up from estimates.
const PROVED: Field<i64> = Field::new("proved");

/// See the [module](self).
pub(crate) struct Proofs;

impl GameRows for Proofs {
    const CHUNK_ROWS: usize = 4096;

    fn effort<G: Learnable>(game: &G, size: Size) -> Effort {
        let rows = if size == Size::Smoke { 5000 } else { 500_000 / game.row_cost() };
        Effort { rows, depth: game.usual_depth(), epochs: 3 }
    }

    fn features<G: Learnable>(
        game: &G,
        _: Option<&str>,
    ) -> Result<(&'static str, Vec<Feature>), SelfPlayError> {
        Ok((proof_cost::NAME, proof_cost::columns(game)))
    }

    fn recorder<G: Learnable>(
        agent: AgentFactory<G>,
        _: &Request<G>,
    ) -> Result<Recorder<'static>, SelfPlayError> {
        labels::recorder(agent)
    }

    /// The features need no network, so the rows of any rounds can be mixed.
    fn complete_origin<G: Learnable>(origin: &mut Origin, _: &Request<G>) {
        origin.network = None;
    }

    fn describe<G: Learnable>(game: G, _: &GameModel, rows: &DataSet) -> Result<DataSet, SelfPlayError> {
        let mut writer = RowWriter::default();
        let columns = proof_cost::columns(&game);
        for (text, position) in positions(&game, rows)? {
            writer.start_row(text);
            writer.features(&columns, |row| proof_cost::write(Portable, &game, &position, row));
        }
        Ok(writer.into_data_set())
    }
}

impl LearnedModel for Proofs {
    fn target(&self) -> &'static str {
        COST.name
    }

    fn fitting(&self) -> Fitting {
        Fitting::Network(Activation::Linear)
    }

    fn claims(&self, targets: &[&str], as_classes: bool) -> bool {
        !as_classes && targets == [COST.name]
    }

    /// Every round has the same range, whatever costs it has met.
    fn target_range(&self) -> Option<Range> {
        Some(Range { min: 0.0, max: HIGHEST_LABEL.into() })
    }

    fn defaults(&self, family: MethodFamily) -> TrainingDefaults {
        Value.defaults(family)
    }

    fn add_figures(
        &self,
        assessment: &mut Assessment,
        _: &Model,
        rows: &DataSet,
        division: &Division,
    ) -> Result<(), DataError> {
        let (Some(regression), Ok(proved)) = (assessment.regressions.first(), rows.numeric(PROVED)) else {
            return Ok(());
        };
        let real = |&(fit, rows): &(&Fit, &Vec<usize>)| {
            let points = fit.points.iter().zip(rows).filter(|pair| proved.number(*pair.1) == Some(1.0));
            points.map(|pair| *pair.0).collect::<Vec<_>>()
        };
        let points = regression.parts.zip(&division.by_part()).map(real);
        let constant = mean(points.all.iter().map(|point| point[0]));
        let known = if points.train.is_empty() { &points.all } else { &points.train };
        let curve = SizeCurve::through(known.iter().map(|&[size, cost]| (cost, size)));
        let sizes =
            |points: &Vec<[f64; 2]>| points.iter().map(|&[size, cost]| [size, curve.size(cost)]).collect();
        assessment.real_proofs =
            (!points.all.is_empty()).then(|| points.map(|points| metrics::fit(sizes(points), constant)));
        Ok(())
    }

    fn headline(&self, assessment: &Assessment) -> Option<String> {
        let all = &assessment.regressions.first()?.parts.test;
        let real = assessment.real_proofs.as_ref().map(|parts| &parts.test);
        let on_real = real.map(|fit| format!("; on real proofs R {:.3}, error {:.2}", fit.r, fit.mse.sqrt()));
        Some(format!("R {:.3}, error {:.2}{}", all.r, all.mse.sqrt(), on_real.unwrap_or_default()))
    }
}
