//! The native half of `pyqueens`. It carries requests to the task layer and reports back, and
//! knows no question by name. `pyqueens/_native.pyi` has its types.

mod arrays;
mod errors;
mod files;
mod report;
mod request;
mod search;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::sync::LazyLock;
    use std::time::{Duration, Instant};

    use pyo3::prelude::*;
    use queens::cube::Group;
    use queens::task::{self, Settings};
    use queens::{Backend, Control};

    #[pymodule_export]
    use crate::arrays::{Batch, Integers, board_json, placement_json};
    use crate::errors::raised;
    #[pymodule_export]
    use crate::files::{Pictures, picture_format};
    #[pymodule_export]
    use crate::report::{Note, Record, Report};
    use crate::request;
    #[pymodule_export]
    use crate::search::{Progress, Search};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const USUAL_SAMPLE_TIME: f64 = Settings::USUAL_ESTIMATE.as_secs_f64();

    /// The vector back ends of this processor, widest first.
    #[pyfunction]
    fn backends() -> Vec<String> {
        Backend::available().iter().map(Backend::to_string).collect()
    }

    /// Runs the command `queens` on the process's arguments, less the first `skipped`.
    #[pyfunction]
    fn run_command(skipped: usize) -> u8 {
        queens::cli::run(skipped)
    }

    /// Whether a row or a column with this heading sums up the others.
    #[pyfunction]
    fn is_total(heading: &str) -> bool {
        queens::format::scores::is_total(heading)
    }

    /// The symmetries of the cube that `unique=True` means.
    #[pyfunction]
    fn usual_group() -> String {
        Group::default().to_string()
    }

    /// The JSON and the text of a verdict that needs no search, found without the cost of a thread.
    /// `None` if there is more to it: a search, a note or an error.
    #[pyfunction]
    fn quick_verdict(request: &str) -> Option<(String, String)> {
        /// Whether there has been anything to hear.
        struct Heard(bool);
        impl task::Listener for Heard {
            fn search_begins(&mut self, _: bool) {
                self.0 = true;
            }

            fn note(&mut self, _: task::Note) {
                self.0 = true;
            }
        }
        // A new control asks the system for its number of cores, which takes longer than the verdict.
        static SETTINGS: LazyLock<Settings> =
            LazyLock::new(|| Control::new().with_threads(1).with_time_limit(Duration::ZERO).into());

        let mut heard = Heard(false);
        let report = task::run(&serde_json::from_str(request).ok()?, &SETTINGS, &mut heard).ok()?;
        report.outcome.verdicts().first().filter(|_| !heard.0).map(crate::report::written)
    }

    /// What `task::run` alone takes: the baseline for the cost of a call from Python.
    #[pyfunction]
    fn seconds_in_rust(request: &str, settings: &str) -> PyResult<f64> {
        let (request, settings) = request::read(request, settings).map_err(raised)?;
        let start = Instant::now();
        task::run(&request, &settings, &mut ()).map_err(raised)?;
        Ok(start.elapsed().as_secs_f64())
    }
}
