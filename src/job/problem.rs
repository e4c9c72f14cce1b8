//! The problems that run as jobs, as a checkpoint names them.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::cube::Group;

/// The problem that a checkpoint belongs to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Problem {
    /// Counting full cubes.
    #[non_exhaustive]
    CubeCount {
        /// The cube's side.
        side: usize,
        /// The group whose classes are counted, if any.
        unique: Option<Group>,
    },
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CubeCount { side, unique: None } => write!(f, "cube count {side}"),
            Self::CubeCount { side, unique: Some(group) } => {
                write!(f, "cube count {side} --unique={group}")
            }
        }
    }
}
