//! A model as a safetensors file: f64 tensors, with the description as JSON in the metadata.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use makool_data::files::{self, FileError};
use makool_data::{Conventions, Dialect};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Body, Card, HeldOut, Input, Intervals, Model, Network, Target, Vote};

/// The version of the model format. The second has added committees, softmax, floors and intervals.
const FORMAT: u32 = 2;
const FORMAT_KEY: &str = "makool_format";
const MODEL_KEY: &str = "model";
/// The tensor with a row for each [`HeldOut`]: its place, its outputs, their spreads, and the line's outputs.
pub(crate) const HELD_OUT: &str = "held_out";
const CHECKSUM_KEY: &str = "checksum";

/// A model that cannot be read.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum ModelError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{name} is not a usable Makool model: {reason}")]
    Unusable { name: String, reason: String },
}

/// A named array of a model.
pub(crate) struct Tensor<'a> {
    pub name: String,
    pub shape: Vec<usize>,
    pub values: Cow<'a, [f64]>,
}

fn layer_tensors<'a>(prefix: &str, network: &'a Network) -> Vec<Tensor<'a>> {
    let mut tensors = Vec::new();
    for (number, layer) in (1..).zip(network.layers()) {
        let (weights, biases) = layer.split(&network.weights);
        tensors.push(Tensor::new(
            format!("{prefix}layer{number}.weight"),
            &[layer.inputs, layer.units],
            weights,
        ));
        tensors.push(Tensor::new(format!("{prefix}layer{number}.bias"), &[layer.units], biases));
    }
    tensors
}

impl<'a> Tensor<'a> {
    fn new(name: String, shape: &[usize], values: &'a [f64]) -> Tensor<'a> {
        Tensor { name, shape: shape.into(), values: values.into() }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.values.iter().flat_map(|value| value.to_le_bytes()).collect()
    }
}

impl Model {
    /// Reads a model's file.
    pub fn load(path: &Path) -> Result<Model, ModelError> {
        Model::from_bytes(&files::read(path)?, &path.display().to_string())
    }

    /// Reads the bytes of a model's file, which errors call `name`.
    pub fn from_bytes(bytes: &[u8], name: &str) -> Result<Model, ModelError> {
        parse(bytes).map_err(|reason| ModelError::Unusable { name: name.into(), reason })
    }

    /// Writes the model's file, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        files::write(path, self.to_bytes().map_err(FileError::writing(path))?)
    }

    /// The bytes of the model's file.
    pub fn to_bytes(&self) -> std::io::Result<Vec<u8>> {
        let description = serde_json::to_string(self)?;
        let metadata = HashMap::from([
            (FORMAT_KEY.into(), FORMAT.to_string()),
            (CHECKSUM_KEY.into(), self.checksum(&description)),
            (MODEL_KEY.into(), description),
        ]);
        let tensors: Vec<_> = self.tensors().into_iter().map(|tensor| (tensor.bytes(), tensor)).collect();
        let views = tensors.iter().map(|(bytes, tensor)| {
            TensorView::new(Dtype::F64, tensor.shape.clone(), bytes).map(|view| (&tensor.name, view))
        });
        let views = views.collect::<Result<Vec<_>, _>>();
        views.and_then(|views| safetensors::serialize(views, Some(metadata))).map_err(std::io::Error::other)
    }

    /// The arrays, in a fixed order.
    pub(crate) fn tensors(&self) -> Vec<Tensor<'_>> {
        let mut tensors = Vec::new();
        match &self.body {
            Body::Network(network) => tensors.extend(layer_tensors("", network)),
            Body::Committee(committee) => {
                for (number, member) in (1..).zip(&committee.members) {
                    tensors.extend(layer_tensors(&format!("member{number}."), &member.network));
                }
                tensors.extend(layer_tensors("line.", &committee.line));
                let cells = |HeldOut { row, vote, line }: &HeldOut| {
                    [&[*row as f64], &vote.outputs[..], &vote.spreads, line].concat()
                };
                tensors.push(Tensor {
                    name: HELD_OUT.into(),
                    shape: vec![committee.held_out.len(), 1 + 3 * self.card.coding.target.outputs().len()],
                    values: committee.held_out.iter().flat_map(cells).collect(),
                });
            }
            Body::Classifier(classifier) => {
                let width = self.card.coding.width();
                for (number, cluster) in (1..).zip(&classifier.clusters) {
                    tensors.extend([
                        Tensor::new(format!("class{number}.centre"), &[width], &cluster.centre),
                        Tensor::new(
                            format!("class{number}.covariance"),
                            &[width, width],
                            &cluster.covariance,
                        ),
                        Tensor::new(format!("class{number}.whitening"), &[width, width], &cluster.whitening),
                    ]);
                }
            }
        }
        tensors
    }

    fn checksum(&self, description: &str) -> String {
        format!("{:016x}", xxh3_64((hash_of(self.tensors().iter()) + description).as_bytes()))
    }

    /// Whether the description agrees with itself.
    fn is_consistent(&self) -> bool {
        let coding = &self.card.coding;
        let outputs = coding.target.outputs().len();
        let ranges = coding.target.ranges();
        let mut scalings = coding.inputs.iter().filter_map(Input::range).chain(ranges.iter().copied());
        let columns = scalings.all(|range| range.radius() > 0.0)
            && coding.inputs.iter().all(|input| input.levels() != Some(0))
            && coding.inputs.iter().all(|input| input.fill.is_none() || input.range().is_some())
            && coding.width() > 0
            && outputs > 0
            && ranges.len() == outputs
            && self.card.intervals.iter().all(Intervals::is_consistent);
        columns
            && match &self.body {
                Body::Network(network) => network.sizes.len() > 2 && network.fits(coding.width(), outputs),
                Body::Committee(committee) => {
                    !committee.members.is_empty()
                        && committee.members.iter().all(|member| member.fits(coding.width(), outputs))
                        && committee.line.fits(coding.width(), outputs)
                }
                Body::Classifier(classifier) => {
                    matches!(coding.target, Target::Classes { .. }) && classifier.clusters.len() == outputs
                }
            }
    }
}

/// How the first release read every table. Its files do not record that.
pub(crate) fn first_conventions() -> Conventions {
    Conventions {
        dialect: Dialect { missing: vec!["Na".into(), "Nan".into()], ..Dialect::default() },
        is_numbered: true,
        code_page: Some("windows-1252".into()),
        keeps_last_rows: true,
        trusts_points: true,
        ..Conventions::default()
    }
}

fn parse(bytes: &[u8]) -> Result<Model, String> {
    let damaged = |error| format!("it is cut off, or is no safetensors file ({error})");
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
    let entry = |key: &str| {
        let value = header.metadata().as_ref().and_then(|metadata| metadata.get(key));
        value.ok_or_else(|| format!("its metadata has no {key:?}, so another program wrote it"))
    };
    let version = entry(FORMAT_KEY)?.parse().ok().filter(|&version| version > 0);
    makool_data::files::check_format(version.ok_or("its format version is damaged")?, FORMAT)?;
    let description = entry(MODEL_KEY)?;
    let mut model: Model =
        serde_json::from_str(description).map_err(|error| format!("its description is damaged ({error})"))?;
    if !model.is_consistent() {
        return Err("its sizes and its columns do not agree".into());
    }
    // Only the inputs' names show whether a table of the first release had a header.
    let Card { coding, recipe, .. } = &mut model.card;
    recipe.conventions.is_numbered &= coding.inputs.iter().all(|input| input.name.parse::<usize>().is_ok());

    let tensors = SafeTensors::deserialize(bytes).map_err(damaged)?;
    let read = |name: String, shape: &[usize]| -> Result<Vec<f64>, String> {
        let view =
            tensors.tensor(&name).ok().filter(|view| view.dtype() == Dtype::F64 && view.shape() == shape);
        let view = view.ok_or_else(|| format!("it lacks the f64 tensor {name} of shape {shape:?}"))?;
        Ok(view.data().as_chunks().0.iter().copied().map(f64::from_le_bytes).collect())
    };
    let width = model.card.coding.width();
    let outputs = model.card.coding.target.outputs().len();
    let fill = |prefix: &str, network: &mut Network| {
        for (number, sizes) in (1..).zip(network.sizes.windows(2)) {
            network.weights.extend(read(format!("{prefix}layer{number}.weight"), sizes)?);
            network.weights.extend(read(format!("{prefix}layer{number}.bias"), &sizes[1..])?);
        }
        Ok::<_, String>(())
    };
    match &mut model.body {
        Body::Network(network) => fill("", network)?,
        Body::Committee(committee) => {
            for (number, member) in (1..).zip(&mut committee.members) {
                fill(&format!("member{number}."), &mut member.network)?;
            }
            fill("line.", &mut committee.line)?;
            let rows = tensors.tensor(HELD_OUT).ok().and_then(|view| view.shape().first().copied());
            for cells in read(HELD_OUT.into(), &[rows.unwrap_or(0), 1 + 3 * outputs])?.chunks(1 + 3 * outputs)
            {
                let [outputs, spreads, line] =
                    [0, 1, 2].map(|part| cells[1 + part * outputs..][..outputs].to_vec());
                committee.held_out.push(HeldOut {
                    row: cells[0] as usize,
                    vote: Vote { outputs, spreads },
                    line,
                });
            }
        }
        Body::Classifier(classifier) => {
            for (number, cluster) in (1..).zip(&mut classifier.clusters) {
                cluster.centre = read(format!("class{number}.centre"), &[width])?;
                cluster.covariance = read(format!("class{number}.covariance"), &[width, width])?;
                cluster.whitening = read(format!("class{number}.whitening"), &[width, width])?;
            }
        }
    }
    if *entry(CHECKSUM_KEY)? != model.checksum(description) {
        return Err("it was altered: its checksum does not match".into());
    }
    Ok(model)
}

pub(crate) fn hash_of<'a>(tensors: impl Iterator<Item = &'a Tensor<'a>>) -> String {
    format!("{:016x}", xxh3_64(&tensors.flat_map(Tensor::bytes).collect::<Vec<u8>>()))
}
