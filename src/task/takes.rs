//! Which settings a request honours, and the refusals of those that mean nothing to it.

use queens_board::{Error, Message, Result, Setting};
use queens_job::{Backend, Shard};
use queens_problem::{Ask, Method};

use super::Settings;

bitflags::bitflags! {
    /// The [`Settings`] that a request honours.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Takes: u8 {
        /// Threads and a time limit. They are upper bounds, so a request that does not search keeps
        /// to them too.
        const SEARCH = 1;
        /// A back end for its vector kernel.
        const BACKEND = 1 << 1;
        /// A memory limit.
        const MEMORY = 1 << 2;
        /// A checkpoint, and how often to save it.
        const CHECKPOINT = 1 << 3;
        /// A shard.
        const SHARD = 1 << 4;
        /// An estimate in place of the count.
        const ESTIMATE = 1 << 5;
        /// A graphics card.
        const GPU = 1 << 6;
    }
}

impl Takes {
    /// What a search with a vector kernel takes.
    pub(super) const KERNEL: Self = Self::SEARCH.union(Self::BACKEND);
    /// What a count that is a job takes.
    pub(super) const COUNT: Self = Self::all().difference(Self::GPU);

    /// For a request whose count is a job, and whose other answers come from plain searches.
    pub(super) fn of(ask: Ask) -> Self {
        if ask == Ask::Count { Self::COUNT } else { Self::KERNEL }
    }

    /// Refuses the setting of this name, unless the request takes its `kind`.
    pub fn require(self, kind: Self, name: &'static str) -> Result<()> {
        let reason = match kind {
            _ if self.contains(kind) => return Ok(()),
            _ if !self.contains(Self::SEARCH) => "this does not search",
            Self::MEMORY => "this search builds no large tables",
            Self::CHECKPOINT => "this search has nothing to save",
            Self::SHARD => "this search cannot be split into shards",
            Self::ESTIMATE => "this runs no count that is a job",
            _ => "this search has no such kernel",
        };
        Err(Error::input(format!("{reason}, so it takes no ")).and(Setting::named(name)))
    }

    /// Refuses any setting that would go unused.
    pub(super) fn check(self, settings: &Settings) -> Result<()> {
        let Settings { control, backend, adapter, job, estimate, .. } = settings;
        let given = [
            (control.has_memory_limit(), Self::MEMORY, "memory"),
            (job.shard != Shard::WHOLE, Self::SHARD, "shard"),
            (job.checkpoint.is_some(), Self::CHECKPOINT, "checkpoint"),
            (job.checkpoint_every.is_some(), Self::CHECKPOINT, "checkpoint_every"),
            (estimate.is_some(), Self::ESTIMATE, "estimate"),
            (adapter.is_some(), Self::GPU, "adapter"),
        ];
        let mut given = given.into_iter().filter(|&(is_given, ..)| is_given);
        given.try_for_each(|(_, kind, name)| self.require(kind, name))?;
        if job.checkpoint_every.is_some() && job.checkpoint.is_none() {
            Err(refusal("`checkpoint_every` needs `checkpoint`"))
        } else if adapter.is_some() && *backend != Some(Backend::Gpu) {
            Err(needs("adapter", Setting::new("backend", Backend::Gpu)))
        } else {
            Ok(())
        }
    }
}

/// The error of an option that means nothing without another.
pub(super) fn needs(name: &'static str, other: Setting) -> Error {
    Error::input("").and(Setting::named(name)).and(" needs ").and(other)
}

/// The error of a question that asks for a proof of what has none.
pub(super) fn unprovable(setting: &'static str) -> Error {
    refusal("a proof is of one answer, so `proof` takes no ").and(Setting::named(setting))
}

/// Refuses a limit on anything but a list, and a method for anything but a count.
pub(super) fn check_ask(ask: Ask, limit: Option<usize>, method: Option<Method>) -> Result<()> {
    match (limit, method) {
        (Some(_), _) if ask != Ask::List => Err(refusal("only a list takes `limit`")),
        (_, Some(_)) if ask != Ask::Count => Err(refusal("only a count takes `method`")),
        _ => Ok(()),
    }
}

/// What the counting or the listing one of a pair of requests asks for.
pub(super) const fn count_or_list(lists: bool) -> Ask {
    if lists { Ask::List } else { Ask::Count }
}

/// An error of input, in which each word between backticks is a setting.
pub(super) fn refusal(text: &'static str) -> Error {
    let part =
        |(at, part)| if at % 2 == 1 { Setting::named(part).into() } else { Message::from(part) };
    text.split('`').enumerate().map(part).fold(Error::input(""), Error::and)
}
