//! Fitting models, using them, and taking networks in from elsewhere.

use std::path::PathBuf;

use makool::jobs::{Content, report};
use makool_data::{Column, DataSet, Values};
use makool_model::{Activation, Network, Vote};
use makool_rules::with_game;
use makool_selfplay::{feature_set, value};
use makool_train::classifier::ClassifierSettings;
use makool_train::{Data, Selection, TargetType, Task, Training};
use pyo3::prelude::*;
use pyo3::types::PyType;
use serde::Deserialize;
use serde_json::json;

use crate::columns::{self, Incoming};
use crate::job::{self, Watch};
use crate::{parse, raise, refuse};

/// A network or a classifier. It is pickled as the bytes of its file.
#[pyclass(frozen, module = "makool._native")]
pub struct Model(makool_model::Model);

#[pymethods]
impl Model {
    #[new]
    fn new(file: &[u8]) -> PyResult<Model> {
        makool_model::Model::from_bytes(file, "the pickle").map(Model).map_err(raise)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Vec<u8>,))> {
        Ok((py.get_type::<Model>(), (self.0.to_bytes()?,)))
    }

    /// What its file says besides the weights, as JSON.
    fn card(&self) -> String {
        json!(self.0.card).to_string()
    }

    /// The outputs, row by row.
    fn predict<'py>(
        &self,
        py: Python<'py>,
        columns: Vec<Incoming>,
        watch: Watch,
    ) -> PyResult<Bound<'py, PyAny>> {
        let data_set = columns::incoming(columns)?;
        let rows: Vec<usize> = (0..data_set.rows()).collect();
        let outputs = job::run(py, &watch, |_| Ok(self.0.predict_rows(&data_set, &rows)?))?;
        Ok(columns::bytes(py, outputs.into_iter().flatten().map(f64::to_ne_bytes)))
    }

    /// For each row and target, the two ends of the interval for that share of rows.
    fn intervals<'py>(
        &self,
        py: Python<'py>,
        columns: Vec<Incoming>,
        level: f64,
        watch: Watch,
    ) -> PyResult<Bound<'py, PyAny>> {
        let card = &self.0.card;
        if card.intervals.is_empty() {
            return Err(refuse("the model was fitted without held-out rows, so it has no intervals"));
        }
        let data_set = columns::incoming(columns)?;
        let rows: Vec<usize> = (0..data_set.rows()).collect();
        let votes = job::run(py, &watch, |_| Ok(self.0.votes(&data_set, &rows)?))?;
        let of_row = |vote: Vote| {
            (0..card.intervals.len())
                .filter_map(move |target| card.interval(target, vote.guess(target), level))
        };
        Ok(columns::bytes(py, votes.into_iter().flat_map(of_row).flatten().map(f64::to_ne_bytes)))
    }

    /// For each row, the inputs that lie well beyond the training rows.
    fn outside(&self, columns: Vec<Incoming>) -> PyResult<Vec<Vec<&str>>> {
        let data_set = columns::incoming(columns)?;
        self.0.card.coding.outside(&data_set, &(0..data_set.rows()).collect::<Vec<_>>()).map_err(raise)
    }

    /// The first output for one row, without the cost of a job.
    fn predict_one(&self, cells: Vec<f64>) -> PyResult<f64> {
        let coding = &self.0.card.coding;
        let named = coding.inputs.iter().zip(cells);
        let columns = named.map(|(input, cell)| Column::new(&input.name, Values::Real(vec![cell]))).collect();
        let samples = coding.encode_inputs(&DataSet { columns, schema: None }, &[0]).map_err(raise)?;
        Ok(self.0.predict(&samples, 0)[0])
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        Content::Model.check(&path).map_err(raise)?;
        self.0.save(&path).map_err(raise)
    }

    /// Writes the report, and gives its summary as JSON.
    fn report(
        &self,
        py: Python,
        out: PathBuf,
        columns: Vec<Incoming>,
        style: &str,
        watch: Watch,
    ) -> PyResult<String> {
        let data = Data { data_set: columns::incoming(columns)?, ..Data::default() };
        let data = Some(&data).filter(|data| data.data_set.rows() > 0);
        let style = parse(style)?;
        job::run(py, &watch, |_| {
            Ok(report::of_model("model", &self.0, data, style, &out)?.summary().to_string())
        })
    }
}

/// A request for either sort of model.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Network(Box<Training>),
    Classifier(ClassifierSettings),
}

/// The options of `network` and of `classifier` with their defaults, as JSON. They become the estimators' parameters.
#[pyfunction]
pub fn fit_options() -> String {
    json!({ "network": Training::default(), "classifier": ClassifierSettings::default() }).to_string()
}

/// The model, and the JSON that `train` or `classify` would print.
#[pyfunction]
pub fn fit(
    py: Python,
    columns: Vec<Incoming>,
    selection: &str,
    request: &str,
    seed: u64,
    command: String,
    watch: Watch,
) -> PyResult<(Model, String)> {
    let selection: Selection = parse(selection)?;
    let request = parse(request)?;
    let data =
        Data { data_set: columns::incoming(columns)?, targets: selection.target.clone(), ..Data::default() };
    let mut task = Task::new(&data, None, seed, command);
    task.target_type =
        if selection.categories.is_empty() { TargetType::Numbers } else { TargetType::Classes };
    task.selection = selection;
    let fitted = job::run(py, &watch, |job| match request {
        Request::Network(training) => Ok(task.train(&training, None, &**job)?),
        Request::Classifier(settings) => Ok(task.classify(settings, &**job)?),
    })?;
    let summary = json!(fitted).to_string();
    Ok((Model(fitted.model), summary))
}

#[derive(Deserialize)]
struct Shape {
    features: Option<String>,
    sizes: Vec<usize>,
    activation: Activation,
    output: Activation,
    source: String,
}

#[pyfunction]
pub fn save_value_network(path: PathBuf, game: &str, shape: &str, weights: Bound<PyAny>) -> PyResult<()> {
    let Shape { features, sizes, activation, output, source } = parse(shape)?;
    let network = Network { sizes, activation, output, weights: columns::numbers(&weights)? };
    let model = with_game!(game, |game| {
        feature_set(&game, features.as_deref()).and_then(|set| value::adopt(game, set, network, &source))
    })
    .map_err(refuse)?;
    Content::Model.check(&path).map_err(raise)?;
    model.map_err(raise)?.save(&path).map_err(raise)
}
