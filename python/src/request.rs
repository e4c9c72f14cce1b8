//! Reads a request and its settings from JSON. An error names the keyword at fault.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use queens::job::Shard;
use queens::task::{Request, Settings, Takes};
use queens::{Backend, Control, Error, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::errors::keyword;

pub fn read(request: &str, options: &str) -> Result<(Request, Settings)> {
    let request: Request = read_object(request)?;
    if matches!(request, Request::ListAdapters(_)) {
        require_gpu()?;
    }
    let options: Options = read_object(options)?;
    // Of the settings that it would not honour, this is the one that `task::run` lets pass.
    if options.backend.is_some() {
        request.takes().require(Takes::BACKEND, "backend")?;
    }
    Ok((request, options.settings()?))
}

/// The library's own advice is to rebuild the command.
fn require_gpu() -> Result<()> {
    let advice = "this build has no gpu back end: in the source folder of queens, run \
                  `pip install --force-reinstall . --config-settings=build-args=--features=gpu`";
    cfg!(feature = "gpu").then_some(()).ok_or_else(|| Error::input(advice))
}

/// The keywords that say how to work on a request.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    threads: Option<NonZeroUsize>,
    time_limit: Option<Time>,
    backend: Option<String>,
    adapter: Option<usize>,
    memory: Option<u64>,
    checkpoint: Option<PathBuf>,
    checkpoint_every: Option<Time>,
    shard: Option<Shard>,
    sample_time: Option<Time>,
}

impl Options {
    fn settings(self) -> Result<Settings> {
        let threads = self.threads.map(NonZeroUsize::get);
        if let Some(threads) = threads.filter(|&threads| threads > Control::MAX_THREADS) {
            let most = Control::MAX_THREADS;
            return Err(Error::input(format!("threads: {threads} is past the limit of {most}")));
        }
        let control = threads.into_iter().fold(Control::new().with_helper(), Control::with_threads);
        let mut settings =
            Settings::from(self.memory.into_iter().fold(control, Control::with_memory_limit));
        let backend = self.backend.map(|name| name.parse()).transpose();
        settings.backend = backend.map_err(|error: Error| error.at("backend"))?;
        if settings.backend == Some(Backend::Gpu) {
            require_gpu()?;
        }
        settings.may_read_files = true;
        settings.adapter = self.adapter;
        settings.time_limit = self.time_limit.map(|time| time.0);
        settings.estimate = self.sample_time.map(|time| time.0);
        let job = &mut settings.job;
        job.checkpoint = self.checkpoint;
        job.checkpoint_every = self.checkpoint_every.map(|time| time.0);
        job.shard = self.shard.unwrap_or(job.shard);
        Ok(settings)
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Time(Duration);

impl TryFrom<Value> for Time {
    type Error = String;

    fn try_from(time: Value) -> std::result::Result<Self, String> {
        let parsed = queens::cli::duration(time.to_string().trim_matches('"'));
        parsed
            .map(Self)
            .map_err(|_| format!("{time} is not a number of seconds from 0, or such as \"5m\""))
    }
}

pub fn read_object<T: DeserializeOwned>(json: &str) -> Result<T> {
    // By way of a value, an error names no line of a text that the user never saw.
    let fields: Map<String, Value> = serde_json::from_str(json).map_err(Error::input)?;
    T::deserialize(&fields).map_err(|error| blame::<T>(&fields).unwrap_or(Error::input(error)))
}

/// Serde loses the place within a tagged enum, so each field is tried alone.
fn blame<T: DeserializeOwned>(fields: &Map<String, Value>) -> Option<Error> {
    let try_alone = |name: &str, mut object: Value| {
        if let Some(task) = fields.get("task") {
            object["task"] = task.clone();
        }
        let cause = serde_json::from_value::<T>(object).err()?.to_string();
        let types = [("a nonzero usize", 1), ("a nonzero u64", 1), ("usize", 0), ("u64", 0)];
        let cause = types.iter().fold(cause, |cause, (name, least)| {
            cause.replace(name, &format!("a whole number from {least}"))
        });
        let cause = cause.replace("expected u8", "expected 0 or 1");
        (!cause.starts_with("missing field")).then(|| Error::input(cause).at(keyword(name)))
    };
    fields.iter().find_map(|(name, value)| match value {
        // Python passes the fields of this one as keywords too.
        Value::Object(inner) if name == "reading" => {
            inner.iter().find_map(|(key, value)| try_alone(key, json!({name: {key: value}})))
        }
        _ => try_alone(name, json!({name: value})),
    })
}
