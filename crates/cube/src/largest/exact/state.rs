//! What a search for the maximum knows, as its checkpoint holds it.

use queens_board::Result;
use queens_job::bitmap;
use queens_job::checkpoint::damaged;
use serde::{Deserialize, Serialize};

use super::fraction::Fraction;
use crate::space::Space;

/// The placements that have these queens, and at least one more, all on the free cells.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Open {
    /// In the order in which they were chosen, which fixes the orbit that each stands for.
    pub(super) queens: Vec<u32>,
    pub(super) free: String,
    /// None of the placements has more queens.
    pub(super) bound: usize,
}

/// Cells are numbered as in [`Space`].
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct State {
    /// The largest placement known.
    pub(super) best: Vec<u32>,
    /// The placements of that size outside the frontier, unless the ask is only to prove.
    pub(super) count: Fraction,
    /// For a list: placements of that size, at least one from each class that has been met.
    pub(super) classes: Vec<Vec<u32>>,
    pub(super) frontier: Vec<Open>,
    pub(super) nodes: u64,
}

impl State {
    /// Nothing is searched yet; no placement has more than `bound` queens.
    pub(super) fn new(space: &Space, best: Vec<u32>, bound: usize) -> Self {
        let free = bitmap::encode(0..space.cells, space.cells as usize);
        Self { best, frontier: vec![Open { queens: Vec::new(), free, bound }], ..Self::default() }
    }

    /// Takes a placement if it is larger. All others of its size are still in the frontier.
    pub(super) fn offer(&mut self, queens: &[u32]) {
        if queens.len() > self.best.len() {
            (self.best, self.count, self.classes) =
                (queens.to_vec(), Fraction::default(), Vec::new());
        }
    }

    pub(super) fn bound(&self) -> usize {
        self.frontier.iter().map(|open| open.bound).fold(self.best.len(), usize::max)
    }

    pub(super) fn check_cells(&self, space: &Space) -> Result<()> {
        let placements = self.frontier.iter().map(|open| &open.queens).chain(&self.classes);
        let is_illegal = |queens: &[u32]| space.placement(queens).is_err();
        Err(damaged(if placements.chain([&self.best]).flatten().any(|&cell| cell >= space.cells) {
            "a cell is off the board"
        } else if self.best.is_empty() {
            "its best placement has no queen"
        } else if self.frontier.iter().any(|open| is_illegal(&open.queens)) {
            "the queens of an open node attack each other"
        } else if self.classes.iter().any(|one| one.len() != self.best.len() || is_illegal(one)) {
            "a listed placement is illegal, or not as large as its best"
        } else {
            return Ok(());
        }))
    }
}
