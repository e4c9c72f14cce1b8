//! The choice of a graphics card, in builds with and without the feature.

use queens_board::Result;
use serde::{Deserialize, Serialize};

pub(super) use self::build::count;
use super::{Context, Question, Report};

/// The adapters that the back end `gpu` can use. To have none is an error, which says what to do.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ListAdapters {}

impl Question for ListAdapters {
    fn answer(&self, _: &mut Context) -> Result<Report> {
        build::adapters()
    }
}

#[cfg(feature = "gpu")]
mod build {
    use queens_board::{Result, Status};
    use queens_problem::{Count, Method};
    use serde_json::json;

    use crate::gpu::{self, Adapter, Gpu};
    use crate::square::Placements;
    use crate::task::{Context, Note, Report};

    pub(super) fn adapters() -> Result<Report> {
        let adapters = gpu::adapters();
        if adapters.is_empty() {
            // The error says what to install.
            Gpu::open(0)?;
        }
        let describe = |Adapter { index, name, interface, is_software, .. }: &Adapter| json!({"index": index, "name": name, "interface": interface, "software": is_software});
        let json = json!({"adapters": Vec::from_iter(adapters.iter().map(describe))});
        let text = adapters.iter().map(|adapter| format!("{adapter}\n")).collect();
        Ok(Report::summary(Status::Complete, text, json))
    }

    pub(in crate::task) fn count(placements: &Placements, context: &mut Context) -> Result<Count> {
        if placements.choose_method(&context.settings.job)? == Some(Method::Join) {
            let note =
                "this count is by the join, which has no GPU kernel, so it runs on the processor";
            context.listener.note(Note::warning(note));
            return context.job(|options, control| placements.count(options, control));
        }
        let gpu = context.settings.adapter.map_or_else(Gpu::open_default, Gpu::open)?;
        let note = Note::new(format!("adapter {}", gpu.adapter()));
        // Even a quiet run must not pass for one on a GPU.
        context.listener.note(Note { is_warning: gpu.adapter().is_software, ..note });
        context.job(|options, control| placements.count_on(&gpu, options, control))
    }
}

#[cfg(not(feature = "gpu"))]
mod build {
    use queens_board::{Error, Result};
    use queens_problem::Count;

    use crate::square::Placements;
    use crate::task::{Context, Report};

    fn missing() -> Error {
        Error::input(
            "this build has no gpu back end: in the source folder of queens, run \
             `cargo install --locked --path . --features gpu`",
        )
    }

    pub(super) fn adapters() -> Result<Report> {
        Err(missing())
    }

    pub(in crate::task) fn count(_: &Placements, _: &mut Context) -> Result<Count> {
        Err(missing())
    }
}
