//! Networks, committees and classifiers, with their files, their exports and their figures.
//!
//! Internal to Makool: the stable Rust API is the `makool` crate's.

mod active;
pub mod assessment;
mod card;
mod classifier;
mod coding;
mod committee;
pub mod export;
mod intervals;
mod learned;
mod learning;
mod loss;
pub mod metrics;
mod model;
mod network;
mod odds;
mod samples;
mod sketch;
mod split;
mod storage;
mod summary;
pub mod training;
mod warnings;

pub use active::Active;
pub use card::{Band, Calibration, Card, Correction, FoldScore, Recipe};
pub use classifier::{Classifier, Cluster, Tails};
pub use coding::{Coding, Input, InputKind, Range, Target};
pub use committee::{Committee, Election, HeldOut, Member, Ramp, Trial, Vote};
pub use intervals::{Guess, Intervals};
pub use learned::{Fitting, LearnedModel, MethodFamily, TrainingDefaults};
pub use learning::{ErrorRate, Gain, Milestone};
pub use loss::{Loss, softmax};
pub use model::{Body, Model};
pub use network::{Activation, Layer, Network};
pub use odds::Odds;
pub use samples::Samples;
pub use sketch::Sketch;
pub use split::{Division, Draw, Fold, Sharing, Split};
pub use storage::ModelError;
