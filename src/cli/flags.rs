//! The flags that several commands share. A command gets those that its request can honour.

use std::any::TypeId;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use strum::VariantNames;

use crate::job::Shard;
use crate::task::{FileName, Input, Settings, Takes};
use crate::{Backend, Control};

/// The values of a command's flags.
#[derive(Clone, Copy)]
pub struct Flags<'a>(pub &'a ArgMatches);

pub fn with_shared(
    command: Command,
    takes: Takes,
    asks_for: Option<&str>,
    takes_json: bool,
) -> Command {
    let switch = |name, help: &str| {
        Arg::new(name).long(name).help(help.to_owned()).action(ArgAction::SetTrue)
    };
    let valued = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
    let (asks, things) = (asks_for.is_some(), asks_for.unwrap_or_default());
    let general = [
        (asks, switch("count", &format!("Count the {things}")).conflicts_with("list")),
        (asks, switch("list", &format!("Print all {things}"))),
        (takes_json, switch("json", "Print JSON; a list is one placement a line")),
    ];
    let threads = value_parser!(u16).range(1..=Control::MAX_THREADS as i64);
    let backends =
        PossibleValuesParser::new(Backend::VARIANTS).try_map(|name| name.parse::<Backend>());
    #[rustfmt::skip]
    let search = [
        (Takes::SEARCH, valued("threads", "T", "Threads to use [default: the cores that the process may use]")
            .value_parser(threads)),
        (Takes::SEARCH, valued("time-limit", "TIME", "Stop after this long, such as 90s, 5m or 8h, and report what is known")
            .value_parser(duration)),
        (Takes::SEARCH, switch("quiet", "Show no progress")),
        (Takes::BACKEND, valued("backend", "NAME", "What runs the kernel [default: auto]")
            .value_parser(backends)),
        (Takes::GPU, valued("adapter", "I", "With --backend gpu: which one, by its number in `queens adapters` [default: that of CUDA_VISIBLE_DEVICES, else 0]")
            .value_parser(value_parser!(usize))),
        (Takes::MEMORY, valued("memory", "SIZE", "Refuse a job that needs more memory, such as 3G or 500M [default: what is available]")
            .value_parser(bytes)),
    ];
    #[rustfmt::skip]
    let long_runs = [
        (Takes::CHECKPOINT, valued("checkpoint", "FILE", "Save progress here, and resume from here when the file exists")
            .value_parser(value_parser!(PathBuf))),
        (Takes::CHECKPOINT, valued("checkpoint-every", "TIME", "Save at most this often [default: 30s]")
            .value_parser(duration)),
        (Takes::SHARD, valued("shard", "I/M", "Do part I of M, with I from 0")
            .value_parser(value_parser!(Shard)).requires("checkpoint")),
        (Takes::ESTIMATE, valued("estimate", "TIME", "Do not count: run a sample of 3s or this long, and print what the whole would take")
            .value_parser(duration).num_args(0..=1).require_equals(true).default_missing_value("3s")),
    ];
    let taken = |(kind, flag): (Takes, Arg)| takes.contains(kind).then_some(flag);
    command
        .mut_args(complete_as_path)
        .next_help_heading(None)
        .args(general.into_iter().filter_map(|(is_taken, flag)| is_taken.then_some(flag)))
        .next_help_heading("Search")
        .args(search.into_iter().filter_map(taken))
        .next_help_heading("Long runs")
        .args(long_runs.into_iter().filter_map(taken))
}

fn complete_as_path(flag: Arg) -> Arg {
    let kind = flag.get_value_parser().type_id();
    let is_path = kind == TypeId::of::<Input>() || kind == TypeId::of::<FileName>();
    if is_path { flag.value_hint(ValueHint::AnyPath) } else { flag }
}

impl Flags<'_> {
    /// `None` too if the command has no such flag.
    pub fn get<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<T> {
        self.0.try_get_one(name).ok().flatten().cloned()
    }

    pub fn has(&self, switch: &str) -> bool {
        self.get(switch) == Some(true)
    }

    /// The settings of a request that `takes` these. The library refuses what it would not honour,
    /// but cannot tell that threads, a time limit or a back end were asked for in vain.
    pub fn settings(&self, takes: Takes) -> crate::Result<Settings> {
        let bounds = [
            ("threads", Takes::SEARCH),
            ("time-limit", Takes::SEARCH),
            ("backend", Takes::BACKEND),
        ];
        for (name, kind) in bounds {
            if self.0.try_contains_id(name).unwrap_or(false) {
                takes.require(kind, name)?;
            }
        }
        let threads = self.get::<u16>("threads").map(usize::from);
        let control = threads.into_iter().fold(Control::new().with_helper(), Control::with_threads);
        let control = self.get("memory").into_iter().fold(control, Control::with_memory_limit);
        let mut settings = Settings::from(control);
        settings.time_limit = self.get("time-limit");
        settings.backend = self.get("backend");
        settings.adapter = self.get("adapter");
        settings.estimate = self.get("estimate");
        settings.job.checkpoint = self.get("checkpoint");
        settings.job.checkpoint_every = self.get("checkpoint-every");
        settings.job.shard = self.get("shard").unwrap_or_default();
        settings.may_read_files = true;
        Ok(settings)
    }
}

/// A number of seconds, or a time such as 5m.
pub fn duration(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        // To `humantime` an M is a month, which nobody means here.
        _ => humantime::parse_duration(&text.to_ascii_lowercase()).map_err(|_| {
            "expected a number of seconds from 0, or a time such as 90s, 5m, 8h or 1h30m".into()
        }),
    }
}

fn bytes(text: &str) -> Result<u64, String> {
    let lower = text.to_ascii_lowercase();
    let short = lower.trim_end_matches('b').trim_end_matches('i');
    let units = [('k', 10), ('m', 20), ('g', 30), ('t', 40)];
    let size = units.into_iter().find_map(|(unit, shift)| {
        let number: f64 = short.strip_suffix(unit)?.trim().parse().ok()?;
        (number > 0.0).then_some((number * (1u64 << shift) as f64) as u64)
    });
    size.ok_or_else(|| "expected a size with a unit, such as 3G or 500M".into())
}
