//! Pictures on their way to files.

use std::path::PathBuf;

use pyo3::prelude::*;
use queens::task::{Outcome, PictureFormat};

use crate::errors::raised;

/// The format that a file's name picks.
#[pyfunction]
pub fn picture_format(path: PathBuf) -> PyResult<String> {
    PictureFormat::of(&path, None).map(|format| format.to_string()).map_err(raised)
}

/// What a request drew.
#[pyclass(frozen, module = "pyqueens._native")]
#[derive(Clone)]
pub struct Pictures(pub Outcome);

#[pymethods]
impl Pictures {
    fn save(&self, py: Python, path: PathBuf) -> PyResult<bool> {
        py.detach(|| self.0.save(&path, None)).map_err(raised)
    }
}
