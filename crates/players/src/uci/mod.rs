//! UCI, in the dialect of the Aualé GUI: being an engine, and playing one from outside.

mod command;
mod engine;
mod pipes;
mod serve;
mod worker;

pub(crate) use engine::{Launch, UciEngine};
pub use serve::{Say, serve};
