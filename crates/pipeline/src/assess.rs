//! A model's figures, with those that only the game models have.

use makool_data::DataSet;
use makool_learn::split::Division;
use makool_learned::{LearnedModel, with_model};
use makool_model::assessment::Assessment;
use makool_model::{Model, Split};

use crate::Error;
use crate::data::Data;

/// Measures the model on these rows.
pub fn assess(model: &Model, data_set: &DataSet, division: &Division) -> Result<Assessment, Error> {
    let mut assessment = makool_learn::assess::assess(model, data_set, division)?;
    if let Some(kind) = model.kind() {
        with_model!(kind, |M| M::add_figures(&mut assessment, model, data_set, division))?;
    }
    Ok(assessment)
}

/// Measures a finished model. On the data that it was fitted to, each row has the part it had
/// then. Any other data count as test rows, and the second result says so.
pub fn assess_on(model: &Model, data: &Data, name: &str) -> Result<(Assessment, bool), Error> {
    let card = &model.card;
    data.check_origin(card.origin.as_ref(), name)?;
    let own = data
        .fingerprint(&card.coding, &card.recipe.split)
        .is_ok_and(|print| print == card.recipe.fingerprint);
    let all_test = Split::Chance { shares: [0.0, 0.0, 1.0], seed: 0, group: None };
    let division = data.divide_for(&card.coding, if own { &card.recipe.split } else { &all_test })?;
    Ok((assess(model, &data.data_set, &division)?, !own))
}
