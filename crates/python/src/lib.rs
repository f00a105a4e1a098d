//! `makool._native`, on which the Python package is built. `python/makool/_native.pyi` describes it.
#![cfg(feature = "extension")]

mod agents;
mod columns;
mod job;
mod model;
mod play;
mod state;

use std::sync::LazyLock;

use makool::jobs::{AnyGame, Error, Games};
use makool_data::{Advice, Remedy};
use makool_report::ReportError;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

static GAMES: LazyLock<Games> = LazyLock::new(Games::default);

fn game_named(spec: &str) -> PyResult<AnyGame> {
    GAMES.find(spec).map_err(refuse)
}

/// The exception for one of Makool's errors.
fn raise(error: impl Into<Error>) -> PyErr {
    match error.into() {
        error @ (Error::File(_) | Error::Report(ReportError::File(_))) => {
            PyOSError::new_err(error.to_string())
        }
        error if error.remedy() == Some(Remedy::FarOut) => {
            refuse(format!("{error}; keep_extremes=True keeps it"))
        }
        error => refuse(error),
    }
}

fn refuse(reason: impl ToString) -> PyErr {
    PyValueError::new_err(reason.to_string())
}

/// Options come as JSON, and so are read just as those of an experiment's file are.
fn parse<T: serde::de::DeserializeOwned>(options: &str) -> PyResult<T> {
    serde_json::from_value(serde_json::from_str(options).map_err(refuse)?).map_err(refuse)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::model::{Model, fit, fit_options, save_value_network};
    #[pymodule_export]
    use crate::play::{duel, generate, grade, search};
    #[pymodule_export]
    use crate::state::State;
}
