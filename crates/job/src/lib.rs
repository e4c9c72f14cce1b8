//! What every long search needs, whatever its problem: threads, progress, checkpoints and lists.
//!
//! - A [`Control`] steers and watches a running search.
//! - [`Options`] say where a job saves its progress, and which [`Shard`] of it this run does.
//! - A [`Workload`] runs a count as numbered units, which the problem and a named plan fix, and
//!   never the threads, the back end or the machine. [`saving::Job`] saves any other search.
//! - [`shards::Shards`] joins the checkpoints of a job's shards.
//! - [`Enumerable`] is a problem that [`count()`] and [`list()`] take.
//!
//! ```
//! use queens_job::{Control, Options, Subject, Tally, Workload, count::one_by_one};
//!
//! #[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize, strum::Display)]
//! enum Sum {
//!     OfSquares,
//! }
//! impl Subject for Sum {}
//!
//! let worker = |unit: u64, _: &Control| Ok(Some(Tally::of(u128::from(unit * unit))));
//! let even = Options::default().with_shard("0/2".parse()?);
//! let (workload, prepare) = (Workload::new("squares-1", 10, 0), || Ok(Some(one_by_one(worker))));
//! let record = workload.run(&Sum::OfSquares, &|_| Ok(()), &even, &Control::new(), &prepare)?;
//! assert_eq!(record.state.sum.count.0, 120);
//! # Ok::<(), queens_board::Error>(())
//! ```

pub mod bitmap;
pub mod checkpoint;
pub mod clock;
mod control;
pub mod count;
mod draft;
mod estimate;
mod list;
pub mod machine;
mod parts;
mod progress;
pub mod saving;
mod shard;
pub mod shards;
pub mod simd;
mod store;
pub mod threads;
mod unit_set;

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

pub use control::Control;
pub use count::{Tally, Workload};
pub use draft::Draft;
pub use estimate::{Estimate, Likely, Sampling, TimeSlice};
pub use list::{
    Batch, Batching, Enumerable, List, Notation, Outbox, Terms, Total, Visit, count, list,
};
pub use parts::Part;
pub use progress::{Progress, time_in_words};
use queens_board::{Error, Result, Setting};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
pub use shard::Shard;
pub use simd::Backend;

use self::unit_set::UnitSet;

/// All that this crate knows of a problem: a name to store, compare and show, and these facts.
pub trait Subject: Clone + PartialEq + Display + Serialize + DeserializeOwned {
    /// Reads it from a checkpoint. A problem that many crates use repeats this default and the next,
    /// so that serde's code is compiled once and not in each of them.
    fn from_json(json: &RawValue) -> serde_json::Result<Self> {
        serde_json::from_str(json.get())
    }

    /// Writes it for a checkpoint.
    fn to_json(&self) -> serde_json::Result<Box<RawValue>> {
        serde_json::value::to_raw_value(self)
    }

    /// Whether its state is a [`count::CountState`].
    fn is_count(&self) -> bool {
        true
    }

    /// The units' sum is the count times this.
    fn scale(&self) -> u128 {
        1
    }

    /// The setting that picks a plan, where a problem has several.
    fn setting_for(_plan: &str) -> Option<Setting> {
        None
    }

    /// Whether a user would ask for both with the same words.
    fn reads_as(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

/// Where a job saves its progress, and which part of it this run does.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Progress is saved here, and resumed from here when the file exists.
    pub checkpoint: Option<PathBuf>,
    /// The least time between two saves; the default is 30 s. A run also saves when it starts and
    /// when it ends.
    pub checkpoint_every: Option<Duration>,
    /// The part to do, of a count or of a first solution's hard column.
    pub shard: Shard,
    /// In an audit, the positions of the shard that are left out.
    audit: Option<UnitSet>,
    /// For an estimate: a count then does no unit but those of a sample, and its record has the
    /// estimate.
    #[doc(hidden)]
    pub sampling: Option<Sampling>,
    /// Without this, a job whose last save fails gives only that error. With it, the job gives its
    /// result all the same, and leaves the error here.
    #[doc(hidden)]
    pub unsaved: Option<Arc<OnceLock<Error>>>,
}

impl Options {
    /// Saves progress in this file, and resumes from it.
    #[must_use]
    pub fn with_checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Saves at most this often.
    #[must_use]
    pub fn with_checkpoint_every(self, checkpoint_every: Duration) -> Self {
        Self { checkpoint_every: Some(checkpoint_every), ..self }
    }

    /// Does only this part.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Whether the units are to be done along the plan's second path, if it has one.
    pub fn is_audit(&self) -> bool {
        self.audit.is_some()
    }

    /// For a search that is no count.
    pub fn refuse_estimate(&self) -> Result<()> {
        let error = Error::input("only a count that is a job takes ");
        self.sampling.map_or(Ok(()), |_| Err(error.and(Setting::named("estimate"))))
    }

    /// For one that has no shards either.
    pub fn refuse_shard(&self) -> Result<()> {
        self.refuse_estimate()?;
        if self.shard == Shard::WHOLE {
            return Ok(());
        }
        Err(Error::input("only a count or a first solution can be split into shards"))
    }
}

/// Locks a mutex. A worker's panic reaches the caller through its scope, so poison adds nothing.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
