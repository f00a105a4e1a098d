//! Fitting networks and classifiers to data sets, and measuring them. It knows no game.
//!
//! A [`Task`] has the rows and their [`Selection`]. It trains a network or a committee as a [`Training`] asks, or fits the classifier.
//!
//! Internal to Makool, but for [`solver`], which the `makool` crate makes public.

mod assess;
#[cfg(feature = "burn")]
mod backprop;
mod blend;
pub mod classifier;
mod committee;
mod curvature;
mod data;
mod effects;
mod error;
mod extremes;
mod fit;
mod importance;
mod intervals;
pub mod kronecker;
pub mod lm;
mod loss;
pub mod network;
mod selection;
mod setup;
mod simd;
mod single;
pub mod solver;
mod split;
mod spread;
pub mod supervise;
mod training;

pub use curvature::Curvature;
pub use data::Data;
pub use error::LearnError;
pub use fit::{Fitted, Restarts, Scatter, Task};
pub use selection::{Selection, TargetType};
pub use setup::Setup;
pub use spread::Spread;
pub use training::{Method, Training};
