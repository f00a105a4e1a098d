//! The single jobs. Those that depend on a game are also methods of [`AnyGame`](crate::AnyGame).

pub mod analyse;
pub mod bench;
pub mod estimate;
pub mod explain;
pub mod export;
pub mod features;
pub mod generate;
pub mod matches;
pub mod position;
pub mod predict;
pub mod proof;
pub mod proof_cost;
pub mod report;
pub mod tables;
pub mod tree;
pub mod tune;
pub mod uci;

use std::path::{Path, PathBuf};

use makool_data::files;

pub use position::Moment;

use crate::Error;

/// Fails if `out` is one of the files that a job reads.
pub fn check_not_input<'a>(out: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), Error> {
    if inputs.into_iter().any(|input| files::are_same(input, out)) {
        let out = out.display();
        return Err(Error::wrong_call(format!(
            "{out} would overwrite a file that this command reads; give another name"
        )));
    }
    Ok(())
}
