//! What Makool's stages hand each other: tables, models and their files, and result summaries.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

pub mod assessment;
mod card;
mod classifier;
mod coding;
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
mod table;
pub mod text;
pub mod training;

pub use card::{Band, Calibration, Card, Recipe, Split};
pub use classifier::{Classifier, Cluster};
pub use coding::{Coding, Input, InputKind, Range, Target};
pub use model::{Body, Model};
pub use network::{Activation, Layer, Network};
pub use origin::{Kind, Origin};
pub use samples::Samples;
pub use storage::ModelError;
pub use table::{Column, Table, TableError, Values};
