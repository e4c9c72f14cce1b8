//! Queens on a triangle, where row r has r cells.
//!
//! [`place`] constructs a largest placement, of [`most_queens`] queens. [`Placements`] counts or lists
//! all placements of any number of queens.
//!
//! ```
//! use queens_job::Control;
//! use queens_triangle::{Placements, most_queens, place};
//!
//! assert_eq!(place(8)?.queens.len(), most_queens(8));
//! assert_eq!(queens_job::count(&Placements::new(8)?, &Control::new())?.total(), Some(270));
//! # Ok::<(), queens_board::Error>(())
//! ```

mod budget;
mod count;
mod list;

use queens_board::{Board, Placement, Result, check_side};
use queens_problem::{Method, Problem};

pub use self::count::check_record;

/// The most queens that fit on a triangle: ⌊(2·side + 1) / 3⌋.
pub fn most_queens(side: usize) -> usize {
    side - (side / 3 + usize::from(side % 3 == 2))
}

/// A largest placement, built in linear time.
///
/// ```
/// assert_eq!(queens_triangle::place(14)?.queens.len(), 9);
/// # Ok::<(), queens_board::Error>(())
/// ```
pub fn place(side: usize) -> Result<Placement> {
    check_side(side, Board::MAX_PLACE_SIDE)?;
    let board = Board::triangle(side)?;
    let count = most_queens(side);
    // The queens fill the last rows in two runs of knight's moves: odd positions until the run
    // meets the right side, then even ones. Row minus position falls by one a row within a run,
    // and the second run's values all lie above the first's.
    let empty_rows = (side - count) as u32;
    let queens = (0..count as u32).map(|k| {
        let position = if k <= empty_rows { 2 * k + 1 } else { 2 * (k - empty_rows) };
        [empty_rows + 1 + k, position]
    });
    Placement::new(board, queens.collect()).checked(count, 0)
}

/// The longest side on which [`Placements`] lists, and counts any number of queens.
pub const MAX_COUNT_SIDE: usize = 32;

/// The longest side on which [`Placements`] counts the most queens.
pub const MAX_PARITY_SIDE: usize = 46;

/// All the ways to place a number of queens on a triangle.
///
/// ```
/// use queens_job::Control;
/// use queens_job as job;
/// use queens_triangle::Placements;
///
/// let (options, control) = (job::Options::default(), Control::new());
/// assert_eq!(Placements::new(8)?.count(&options, &control)?.total(), Some(270));
/// assert_eq!(Placements::new(8)?.with_queens(2).count(&options, &control)?.total(), Some(378));
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placements {
    side: usize,
    queens: usize,
    unique: bool,
    method: Option<Method>,
}

impl Placements {
    /// The placements of the most queens that fit, for a side up to [`MAX_PARITY_SIDE`].
    pub fn new(side: usize) -> Result<Self> {
        check_side(side, MAX_PARITY_SIDE)?;
        Ok(Self { side, queens: most_queens(side), unique: false, method: None })
    }

    /// The placements of this many queens instead.
    #[must_use]
    pub fn with_queens(self, queens: usize) -> Self {
        Self { queens, ..self }
    }

    /// Only the first placement of each class under the triangle's 6 symmetries.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Counts with [`Method::Halves`], or the most queens with [`Method::Parity`]. The default is the
    /// checkpoint's method, or else parity where it applies, which is faster.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    fn problem(&self) -> Problem {
        Problem::TriangleCount { side: self.side, pieces: self.queens, unique: self.unique }
    }
}
