//! One queen in each row and column of the square.
//!
//! [`place()`] and [`place_random`] give some solution at once, [`first()`] gives the
//! lexicographically first, and [`Completion`] finds one that keeps given queens.

mod complete;
pub(crate) mod first;
mod local;
mod place;

pub use complete::Completion;
pub use first::{First, MAX_FIRST_SIDE, first};
pub use place::{MAX_PLACE_SIDE, place, place_random};
