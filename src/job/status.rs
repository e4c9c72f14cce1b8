//! What a checkpoint says, without running anything.

use std::path::Path;

use super::checkpoint::Record;
use super::count::{Count, CountState};
use crate::error::Result;

/// The progress that a checkpoint holds.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Summary {
    /// A count, or one shard of it.
    Count(Count),
}

/// Reads a checkpoint's progress. The job may be running.
pub fn status(checkpoint: impl AsRef<Path>) -> Result<Summary> {
    Ok(Summary::Count(Record::<CountState>::read_count(checkpoint.as_ref())?.count()))
}
