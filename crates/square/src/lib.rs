//! Counts and lists of the ways to put one queen in each row and column of the square.
//!
//! [`Placements`] is the problem: with or without rooks, on the square or the torus, whole or by
//! classes. [`Blocked`] counts a square that has given queens or blocked cells, and [`place()`]
//! constructs one solution at once. The feature `gpu` adds a counter for graphics cards.
//!
//! ```
//! use queens_job::Control;
//! use queens_square::Placements;
//!
//! assert_eq!(queens_job::count(&Placements::new(8)?, &Control::new())?.total(), Some(92));
//! # Ok::<(), queens_board::Error>(())
//! ```

mod count;
#[cfg(feature = "gpu")]
pub mod gpu;
mod list;
mod place;
mod placements;
mod symmetry;

pub use count::Blocked;
#[cfg(feature = "gpu")]
pub use count::MAX_GPU_SIDE;
pub use count::torus::{has_solutions as torus_has_solutions, orbits as torus_orbits};
pub use place::place;
pub use placements::{MAX_COUNT_SIDE, Placements};
pub use symmetry::stabilizer_if_first;
