//! What Makool's stages hand each other: data sets, models and their files, and result summaries.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

pub mod assessment;
mod card;
mod classifier;
mod coding;
mod data_set;
pub mod export;
pub mod files;
pub mod matches;
pub mod memory;
mod model;
mod network;
mod origin;
pub mod review;
mod samples;
pub mod search;
pub mod shipped;
mod storage;
pub mod text;
pub mod training;

pub use card::{Band, Calibration, Card, Recipe, Split};
pub use classifier::{Classifier, Cluster};
pub use coding::{Coding, Input, InputKind, Range, Target};
pub use data_set::{Column, DataError, DataSet, Values};
pub use model::{Body, Model};
pub use network::{Activation, Layer, Network};
pub use origin::{Kind, Origin};
pub use samples::Samples;
pub use storage::ModelError;
