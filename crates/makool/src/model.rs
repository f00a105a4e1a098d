//! A trained model, applied to rows of numbers.

use std::path::Path;

use makool_data::{Column, DataSet, Values};
use makool_model::InputKind;

use crate::Error;

/// A network or a classifier that `makool train` or `makool classify` has saved.
///
/// ```
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../models/awale/value.safetensors");
/// let model = makool::Model::load(path)?;
/// assert_eq!(model.inputs()[0], "pit_1");
/// // Twelve pits from the mover's first, then the mover's store and the opponent's.
/// let far_ahead = [2., 2., 2., 2., 2., 2., 2., 2., 2., 2., 2., 2., 22., 2.];
/// assert!(model.predict(&far_ahead)?[0] > 0.5);
/// # Ok::<(), makool::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model(makool_model::Model);

impl Model {
    /// Reads a `.safetensors` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Model, Error> {
        makool_model::Model::load(path.as_ref()).map(Model).map_err(Error::new)
    }

    /// The names of the input columns, in the order that [`Model::predict`] takes.
    pub fn inputs(&self) -> Vec<&str> {
        self.0.card.coding.inputs.iter().map(|input| input.name.as_str()).collect()
    }

    /// The names of the outputs: target columns, or classes.
    pub fn outputs(&self) -> &[String] {
        self.0.card.coding.target.outputs()
    }

    /// The outputs for one row, unscaled like the data set that the model was fitted to. As in the
    /// ONNX export, a category is given by its place among the column's names, from 0.
    pub fn predict(&self, row: &[f64]) -> Result<Vec<f64>, Error> {
        let coding = &self.0.card.coding;
        if row.len() != coding.inputs.len() {
            return Err(Error(format!("the model takes {} inputs, not {}", coding.inputs.len(), row.len())));
        }
        let mut data_set = DataSet::default();
        for (input, &value) in coding.inputs.iter().zip(row) {
            let cell = match &input.kind {
                InputKind::Category { names } => names
                    .get(value as usize)
                    .filter(|_| value >= 0.0)
                    .map(|name| Values::Text(vec![name.clone()])),
                _ => value.is_finite().then(|| Values::Real(vec![value])),
            };
            let cell = cell.ok_or_else(|| Error(format!("the input {:?} cannot be {value}", input.name)))?;
            data_set.columns.push(Column::new(&input.name, cell));
        }
        Ok(self.0.predict(&coding.encode_inputs(&data_set, &[0]).map_err(Error::new)?, 0))
    }
}
