//! Counts and lists, in one shape each for every problem.

mod batch;
mod lazy;
mod ordered;

pub use batch::{Batch, Notation, Terms};
pub use lazy::List;
pub use ordered::{Batching, Outbox};
use queens_board::{Result, Status};

use crate::Control;

/// Takes the batches of a list, and returns false when it has enough.
pub type Visit<'a> = &'a mut dyn FnMut(Batch) -> bool;

/// A problem whose placements can be counted and listed, with [`count`] and [`list()`].
pub trait Enumerable {
    /// Counts the placements.
    fn total(&self, control: &Control) -> Result<Total>;

    /// Hands `visit` the placements in their order, until it returns false. The status is
    /// [`Status::Complete`], or [`Status::Stopped`] if the control ended the list.
    fn each_batch(&self, control: &Control, visit: Visit) -> Result<Status>;
}

/// Counts the placements of any problem.
pub fn count(problem: &impl Enumerable, control: &Control) -> Result<Total> {
    problem.total(control)
}

/// Lists the placements of any problem, lazily.
pub fn list(problem: impl Enumerable + Send + 'static, control: &Control) -> List {
    List::new(control, move |control, visit| problem.each_batch(control, visit))
}

/// How many placements were found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Total {
    /// [`Status::Complete`] or [`Status::Stopped`].
    pub status: Status,
    /// The placements found. [`Total::total`] gives it only when it is the answer.
    pub partial: u128,
}

impl Total {
    /// `total` if the count finished, else what it `found`.
    pub fn new(total: Option<u128>, found: u128) -> Self {
        let status = if total.is_some() { Status::Complete } else { Status::Stopped };
        Self { status, partial: total.unwrap_or(found) }
    }

    /// The number of all placements, if the search finished.
    pub fn total(&self) -> Option<u128> {
        (self.status == Status::Complete).then_some(self.partial)
    }
}
