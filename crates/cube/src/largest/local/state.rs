//! What a search for a large placement knows, as its checkpoint holds it.
//!
//! The schedule is not stored. It follows from the seed and from what each heat reached, so a
//! resumed search replays it, and runs only the heats that are left.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use queens_board::{Answer, Result};
use queens_job::Control;
use queens_job::checkpoint::{self, damaged};
use queens_problem::{Problem, Record};
use serde::{Deserialize, Serialize};

use super::MAX_CELLS;
use crate::largest::cover::Cover;
use crate::largest::{Largest, judged};
use crate::space::Space;

/// The name under which checkpoints store a [`State`]. It fixes the schedule.
pub(super) const PLAN: &str = "cube-place-1";

/// A placement, and the steps within which the seed leads to it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(in crate::largest) struct Found {
    pub(in crate::largest) queens: Vec<u32>,
    pub(in crate::largest) steps: u64,
}

impl Found {
    /// Takes the other if it is larger, or as large and from no later heat. So the order in which
    /// heats end changes nothing.
    pub(super) fn offer(&mut self, other: &Self) {
        let rank = |found: &Self| (found.queens.len(), Reverse(found.steps));
        if rank(other) >= rank(self) {
            self.clone_from(other);
        }
    }
}

/// Cells are numbered as in [`Space`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct State {
    /// The largest placement known, which may be from a heat that is unfinished.
    pub(super) best: Found,
    pub(super) bound: usize,
    /// The queens of the first placement, which fix the length of a trial.
    pub(super) first: u32,
    /// The caller's placement.
    pub(super) given: Option<Vec<u32>>,
    /// The queens that each finished heat reached, by its number.
    pub(super) heats: BTreeMap<usize, usize>,
    /// The rounds that are over.
    pub(super) rounds: u8,
    /// The best placement of those rounds, from which the heats of the next start.
    pub(super) base: Vec<u32>,
    /// The best placement of all finished heats.
    pub(super) leader: Found,
}

impl State {
    pub(super) fn new(queens: Vec<u32>, bound: usize, given: Option<Vec<u32>>) -> Self {
        let best = Found { queens, steps: 0 };
        let (first, base, leader) = (best.queens.len() as u32, best.queens.clone(), best.clone());
        Self { best, bound, first, given, heats: BTreeMap::new(), rounds: 0, base, leader }
    }

    /// The least moves of a trial. A shorter one would spend most of its time on making its patch.
    pub(super) fn shortest_trial(&self) -> u64 {
        (8 * u64::from(self.first)).max(2048)
    }

    fn job(problem: &Problem) -> Result<(Largest, Space)> {
        match (problem, Space::new(&problem.board()?, MAX_CELLS)) {
            (&Problem::CubePlace { side, dim, .. }, Some(space)) => {
                Ok((Largest::new(side, dim)?, space))
            }
            _ => Err(damaged("it is not a search for a large placement in a cube")),
        }
    }

    /// The best placement so far, once it has passed the checker. A bound that the checkpoint owes to
    /// the cliques or to a quick proof is proved again.
    pub(crate) fn answer(Record { problem, state, .. }: &Record<Self>) -> Result<Answer> {
        let ((largest, space), best) = (Self::job(problem)?, &state.best);
        let mut bound = largest.bound();
        if state.bound != bound {
            let known;
            (known, bound) = largest.quick_proof(space, best.queens.clone(), &Control::new())?;
            if known.len() > state.bound {
                return Err(damaged("a placement has more queens than its bound"));
            }
        }
        Ok(Answer { steps: Some(best.steps), ..judged(space.placement(&best.queens)?, bound) })
    }
}

impl checkpoint::State<Problem> for State {
    const OTHER: &str = "no search for a large placement that this release knows";

    fn is_for(_: &Problem, plan: &str) -> bool {
        plan == PLAN
    }

    fn check(Record { problem, state, .. }: &Record<Self>) -> Result<()> {
        let Self { best, bound, first, given, heats, base, leader, .. } = state;
        let (largest, space) = Self::job(problem)?;
        let all = [&best.queens, base, &leader.queens].into_iter().chain(given);
        let sizes = [*first as usize, base.len(), leader.queens.len(), best.queens.len(), *bound];
        Err(damaged(if all.flatten().any(|&cell| cell >= space.cells) {
            "a cell is off the board"
        } else if space.placement(&best.queens).is_err() {
            "its queens attack each other"
        } else if *bound > largest.bound() || *bound < largest.bound() && !Cover::suits(&space) {
            "its bound is not that of its cube"
        } else if *first == 0 || !sizes.is_sorted() || heats.values().any(|&heat| heat > sizes[2]) {
            "the sizes of its placements and its bound do not agree"
        } else {
            return Ok(());
        }))
    }
}
