//! Queens on a triangle, where row r has r cells.

use crate::board::{Board, Placement};
use crate::error::{Result, check_side};

/// The longest side of [`place`].
pub const MAX_SIDE: usize = 10_000_000;

/// The most queens that fit on a triangle: ⌊(2·side + 1) / 3⌋.
pub fn most_queens(side: usize) -> usize {
    side - (side / 3 + usize::from(side % 3 == 2))
}

/// A largest placement, built in linear time.
///
/// ```
/// assert_eq!(queens::triangle::place(14)?.queens.len(), 9);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn place(side: usize) -> Result<Placement> {
    check_side(side, MAX_SIDE)?;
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
    Placement::new(board, queens.collect()).certified(count, 0)
}
