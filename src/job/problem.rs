//! The problems that run as jobs, as a checkpoint names them.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::cube::Group;
use crate::error::Result;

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
    /// Finding the lexicographically first solution of the square.
    #[non_exhaustive]
    SquareFirst {
        /// The square's side.
        side: usize,
    },
}

impl Problem {
    /// The board that the problem is on.
    pub fn board(&self) -> Result<Board> {
        match *self {
            Self::CubeCount { side, .. } => Board::cube(side, 3),
            Self::SquareFirst { side } => Board::square(side),
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SquareFirst { side } => write!(f, "square first {side}"),
            Self::CubeCount { side, unique: None } => write!(f, "cube count {side}"),
            Self::CubeCount { side, unique: Some(group) } => {
                write!(f, "cube count {side} --unique={group}")
            }
        }
    }
}
