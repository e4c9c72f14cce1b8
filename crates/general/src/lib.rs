//! One solver for any board: cells, lines that hold at most one or exactly one piece, and pairs of
//! cells that may not both be used.
//!
//! [`Placements`] puts any number of pieces on a flat [`Board`](queens_board::Board), with its columns,
//! moves, regions, blocked cells and given queens. [`Rules`] is a board of your own. The crates
//! `queens-square` and `queens-triangle` are much faster where they apply. [`join`] is the bit-sliced
//! join that those share with the cube, and [`set`] has the bit sets of the searches.
//!
//! ```
//! use queens_board::Board;
//! use queens_general::Placements;
//! use queens_job::Control;
//!
//! let five_queens = Placements::new(Board::square(8)?)?.with_pieces(5, 0)?;
//! assert_eq!(queens_job::count(&five_queens, &Control::new())?.total(), Some(46_736));
//! # Ok::<(), queens_board::Error>(())
//! ```

// `placements` and `custom` each build a `graph`. `solver` answers questions about one: it cuts a
// count by `plan`, and searches with `kernel`, or in an audit with `plain`.
mod custom;
mod geometry;
mod graph;
pub mod join;
mod kernel;
mod placements;
mod plain;
mod plan;
pub mod set;
mod solver;

pub use custom::Rules;
pub use placements::Placements;

/// The most cells that a piece may use. With rooks, each cell counts twice.
const MAX_CELLS: usize = 4096;
/// The most rows, or columns, of [`Placements`] that have no given queen.
const MAX_OPEN_LINES: usize = 256;
