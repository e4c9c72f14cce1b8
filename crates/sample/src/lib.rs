//! Uniform random solutions of the square, and estimates of their number, from one Markov chain.
//!
//! A [`Start`] is a square with given queens and blocked cells. [`Sampler::tune`] finds the
//! temperature and the spacing at which the chain mixes on it, if there are any. The [`Sampler`]
//! then draws solutions, or gives a [`CountEstimate`].
//!
//! ```
//! use queens_board::{Board, Cells, Placement};
//! use queens_job::Control;
//! use queens_sample::{Sampler, Start};
//!
//! let start = Start::new(&Placement::empty(Board::square(40)?))?;
//! let sampler = Sampler::tune(&start, 1, &Control::new())?.expect("the empty square mixes");
//! let mut drawn = 0;
//! sampler.draw(3, &Control::new(), &mut |batch| {
//!     drawn += batch.len();
//!     true
//! })?;
//! assert_eq!(drawn, 3);
//! # Ok::<(), queens_board::Error>(())
//! ```

mod chain;
mod estimate;
mod sampler;
mod start;
#[cfg(test)]
mod tests;
mod tune;

pub use estimate::CountEstimate;
pub use sampler::Sampler;
pub use start::Start;
