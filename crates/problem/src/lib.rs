//! The problems that run as jobs, as a checkpoint names them, and the result of a count.
//!
//! [`Problem`] is what a job is to answer, and prints as the command line that starts it. [`Method`]
//! picks among the ways to count one. [`Count`] is what a count gives, finished or not. The solvers
//! share these, so that any of them can tell a checkpoint of its own from another's.
//!
//! ```
//! use queens_problem::Problem;
//!
//! let stored = r#"{"kind": "cube-count", "side": 13, "unique": "shifts"}"#;
//! let problem: Problem = serde_json::from_str(stored)?;
//! assert_eq!(problem.to_string(), "cube count 13 --unique=shifts");
//! # Ok::<(), serde_json::Error>(())
//! ```

mod choices;
mod command;
mod count;
mod method;

use std::fmt::{self, Display};

pub use choices::{Ask, Group};
pub use count::Count;
pub use method::Method;
use queens_board::{Board, CustomBoard, Error, Placement, Result, Setting};
use queens_job::{Subject, checkpoint, shards};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// One of these problems, and how far its job has come.
pub type Record<State = Box<RawValue>> = checkpoint::Record<Problem, State>;
/// The checkpoint of one of these problems, read without its lock.
pub type Saved<State = Box<RawValue>> = shards::Saved<Problem, State>;
/// The checkpoints of one such job's shards.
pub type Shards<State> = shards::Shards<Problem, State>;

/// The problem that a checkpoint belongs to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Problem {
    /// Counting full cubes.
    CubeCount {
        /// The cube's side.
        side: usize,
        /// The group whose classes are counted, if any.
        unique: Option<Group>,
    },
    /// Proving the most queens in a cube.
    CubeMax {
        /// The cube's side.
        side: usize,
        /// The number of dimensions.
        dim: usize,
        /// Whether the largest placements are counted or listed too.
        #[serde(rename = "aim", with = "choices::StoredAsk")]
        ask: Ask,
    },
    /// Counting the solutions of the square.
    SquareCount {
        /// The square's side.
        side: usize,
        /// Whether classes under the 8 symmetries are counted.
        unique: bool,
        /// Whether the diagonals wrap round.
        torus: bool,
        /// How many of the pieces are rooks.
        rooks: usize,
    },
    /// Counting placements on the triangle.
    TriangleCount {
        /// The triangle's side.
        side: usize,
        /// The number of queens.
        pieces: usize,
        /// Whether classes under the 6 symmetries are counted.
        unique: bool,
    },
    /// Counting placements on any flat board.
    BoardCount {
        /// The board, and the queens that must stay.
        given: Box<Placement>,
        /// The number of all pieces.
        pieces: usize,
        /// How many of them are rooks.
        rooks: usize,
        /// Whether classes under the symmetries are counted.
        unique: bool,
    },
    /// Counting placements on a board that a user of the library defines.
    RulesCount {
        /// That board.
        rules: Box<CustomBoard>,
    },
    /// Finding the lexicographically first solution of the square.
    SquareFirst {
        /// The square's side.
        side: usize,
    },
    /// Searching for a large placement in a cube.
    CubePlace {
        /// The cube's side.
        side: usize,
        /// The number of dimensions.
        dim: usize,
        /// What seeds the search.
        seed: u64,
    },
    /// Counting the full cubes whose lines wrap round.
    ToroidalCount {
        /// The cube's side.
        side: usize,
        /// Whether only those that a shift fixes are counted.
        periodic: bool,
        /// The group whose classes are counted, if any.
        unique: Option<Group>,
    },
    /// Counting the full cubes that keep some queens, or finding one.
    CubeComplete {
        /// The board, and the queens that must stay.
        given: Box<Placement>,
    },
}

impl Problem {
    /// The board that the problem is on.
    pub fn board(&self) -> Result<Board> {
        match *self {
            Self::CubeCount { side, .. } => Board::cube(side, 3),
            Self::ToroidalCount { side, .. } => Board::toroidal_cube(side, 3),
            Self::CubeMax { side, dim, .. } | Self::CubePlace { side, dim, .. } => {
                Board::cube(side, dim)
            }
            Self::SquareCount { side, torus: true, .. } => Board::torus(side),
            Self::SquareCount { side, .. } | Self::SquareFirst { side } => Board::square(side),
            Self::TriangleCount { side, .. } => Board::triangle(side),
            Self::BoardCount { ref given, .. } | Self::CubeComplete { ref given } => {
                Ok(given.board.clone())
            }
            Self::RulesCount { .. } => Err(Error::input("a board of cells and lines has no shape")),
        }
    }
}

impl Subject for Problem {
    fn from_json(json: &RawValue) -> serde_json::Result<Self> {
        serde_json::from_str(json.get())
    }

    fn to_json(&self) -> serde_json::Result<Box<RawValue>> {
        serde_json::value::to_raw_value(self)
    }

    fn is_count(&self) -> bool {
        match self {
            Self::CubeCount { .. } | Self::SquareCount { .. } | Self::TriangleCount { .. } => true,
            Self::BoardCount { .. } | Self::RulesCount { .. } => true,
            Self::ToroidalCount { .. } | Self::CubeComplete { .. } => true,
            Self::CubeMax { .. } | Self::CubePlace { .. } | Self::SquareFirst { .. } => false,
        }
    }

    /// A unit of the triangle holds parts of classes, so it adds their sixths.
    fn scale(&self) -> u128 {
        if matches!(self, Self::TriangleCount { unique: true, .. }) { 6 } else { 1 }
    }

    fn setting_for(plan: &str) -> Option<Setting> {
        Method::of_plan(plan).map(Method::setting)
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flag = |name, is_set: &bool| if *is_set { name } else { "" };
        match self {
            Self::SquareCount { side, unique, torus, rooks } => {
                write!(
                    f,
                    "square count {side}{}{}",
                    flag(" --unique", unique),
                    flag(" --torus", torus)
                )?;
                if *rooks > 0 { write!(f, " --rooks {rooks}") } else { Ok(()) }
            }
            Self::TriangleCount { side, pieces, unique } => {
                write!(f, "triangle count {side} --pieces {pieces}{}", flag(" --unique", unique))
            }
            Self::CubeMax { side, dim, ask } => {
                let (count, list) = (&(*ask == Ask::Count), &(*ask == Ask::List));
                write!(
                    f,
                    "cube max {side} --dim {dim}{}{}",
                    flag(" --count", count),
                    flag(" --list", list)
                )
            }
            Self::BoardCount { given, pieces, rooks, unique } => {
                command::write_count(f, given, *pieces, *rooks, *unique)
            }
            Self::CubeComplete { given } => {
                let (side, digest) = (given.board.side(), command::digest(given));
                write!(f, "cube complete FILE (side {side}, board {digest})")
            }
            Self::RulesCount { rules } => {
                write!(f, "count of {} cells, board {}", rules.cells, command::digest(rules))
            }
            Self::CubePlace { side, dim, seed } => {
                write!(f, "cube place {side} --dim {dim} --seed {seed}")
            }
            Self::SquareFirst { side } => write!(f, "square first {side}"),
            Self::ToroidalCount { side, periodic, unique } => {
                write!(
                    f,
                    "cube count {side} {}",
                    if *periodic { "--periodic" } else { "--torus" }
                )?;
                unique.map_or(Ok(()), |group| write!(f, " --unique={group}"))
            }
            Self::CubeCount { side, unique: None } => write!(f, "cube count {side}"),
            Self::CubeCount { side, unique: Some(group) } => {
                write!(f, "cube count {side} --unique={group}")
            }
        }
    }
}
