//! One part of a job.

use std::fmt::{self, Display};
use std::str::FromStr;

use queens_board::{Error, Result, bail, quoted};
use serde::{Deserialize, Serialize};

/// Part I of M: the units whose number is I modulo M. So 3/4 is 3/8 plus 7/8.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u32,
    parts: u32,
}

impl Shard {
    /// All of the job.
    pub const WHOLE: Self = Self { index: 0, parts: 1 };

    /// Part `index` of `parts`, with `index` from 0.
    pub fn new(index: u32, parts: u32) -> Result<Self> {
        if index >= parts {
            bail!("shard {index}/{parts}: I counts from 0 and must be below M");
        }
        Ok(Self { index, parts })
    }

    /// I, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// M.
    pub fn parts(self) -> u32 {
        self.parts
    }

    /// How many of a job's `units` belong to this shard.
    pub fn size(self, units: u64) -> u64 {
        units.saturating_sub(self.index.into()).div_ceil(self.parts.into())
    }

    /// The job's number for this shard's unit at `position`.
    pub fn unit(self, position: u64) -> u64 {
        u64::from(self.index) + position * u64::from(self.parts)
    }

    /// The job's numbers for all of this shard's units.
    pub fn units(self, units: u64) -> impl Iterator<Item = u64> {
        (0..self.size(units)).map(move |position| self.unit(position))
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.parts)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(i, m)| i.parse().ok().zip(m.parse().ok()));
        let (index, parts) = numbers
            .ok_or_else(|| Error::input(format!("{} is not a shard such as 3/8", quoted(text))))?;
        Self::new(index, parts)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
