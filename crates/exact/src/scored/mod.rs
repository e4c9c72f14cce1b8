//! Queens and rooks on a board of scores.

mod assignment;
mod beam;
mod belief;
mod certify;
mod costs;
mod improve;
mod labels;
mod lists;
mod moments;
mod optimum;
mod permutation;
mod repair;
mod small;
mod solver;
mod steps;

use std::path::Path;

use queens_board::{
    Answer, Board, Cells, Decimal, Error, Goal, Placement, Result, Scores, bail, check_side, plural,
};
use queens_job::Control;

pub use self::lists::Top;

/// The longest side of a board of scores.
pub const MAX_SIDE: usize = Scores::MAX_SIDE;

/// One piece in each row and column of a board, so that the scores under them add up to the best
/// total. Some are queens, which share no diagonal with any piece; the rest are rooks.
///
/// There may also be fewer pieces than rows, and some may be fixed. As an [`Enumerable`](queens_job::Enumerable) it has
/// the best placements.
///
/// ```
/// use queens_board::{Board, Scores, Status};
/// use queens_exact::scored::Problem;
/// use queens_job::Control;
///
/// let scores = Scores::from_rows([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]])?;
/// let answer = Problem::new(Board::square(4)?.with_scores(scores)?, 2)?.solve(&Control::new())?;
/// assert_eq!((answer.status, answer.score()), (Status::Optimal, Some(34.into())));
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// The board, and the pieces that must stay.
    fixed: Placement,
    scores: Scores,
    queens: usize,
    rooks: usize,
    goal: Goal,
}

impl Problem {
    /// The most that this many queens, and rooks in the other rows, can score on the board.
    pub fn new(board: Board, queens: usize) -> Result<Self> {
        let side = board.side();
        check_side(side, MAX_SIDE)?;
        let scores = board.scores().filter(|_| !board.is_torus()).cloned();
        let scores =
            scores.ok_or_else(|| Error::input("the board must be a square with scores"))?;
        if queens > side {
            bail!("{queens} queens are more than the board's {side} rows");
        }
        let fixed = Placement::empty(board);
        Ok(Self { fixed, scores, queens, rooks: side - queens, goal: Goal::Maximize })
    }

    /// The same problem with this many rooks. Any rows that are left stay empty.
    pub fn with_rooks(self, rooks: usize) -> Result<Self> {
        let (side, queens) = (self.board().side(), self.queens);
        if rooks > side - queens {
            bail!("{queens} queens and {rooks} rooks are more than the board's {side} rows");
        }
        Self { rooks, ..self }.with_room_for_fixed()
    }

    /// The same problem with pieces that must stay. They are some of its queens and rooks, and must
    /// be legal; the error names a pair that attack each other.
    pub fn with_fixed(self, queens: Cells, rooks: Cells) -> Result<Self> {
        let fixed = Placement::new(self.fixed.board, queens).with_rooks(rooks);
        fixed.check().map_err(|fault| Error::input("the fixed ").and_fault(fault))?;
        Self { fixed, ..self }.with_room_for_fixed()
    }

    fn with_room_for_fixed(self) -> Result<Self> {
        let Placement { queens, rooks, .. } = &self.fixed;
        for (name, fixed, all) in
            [("queen", queens.len(), self.queens), ("rook", rooks.len(), self.rooks)]
        {
            if fixed > all {
                let fixed = plural(fixed, name);
                bail!("{fixed} cannot be fixed: the problem has {all}");
            }
        }
        Ok(self)
    }

    /// The pieces that must stay, on the board.
    pub fn fixed(&self) -> &Placement {
        &self.fixed
    }

    /// The same problem with another goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.fixed.board
    }

    /// The number of queens.
    pub fn queens(&self) -> usize {
        self.queens
    }

    /// The number of rooks.
    pub fn rooks(&self) -> usize {
        self.rooks
    }

    /// Which way the total should go.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Finds a best placement and proves it. The proved answer, placement included, is the same
    /// for any threads and back end. If stopped, it has the best placement so far and a bound.
    pub fn solve(&self, control: &Control) -> Result<Answer> {
        solver::solve(self, None, control)
    }

    /// The same, and writes `NAME.opb` and a proof of the answer for VeriPB, `NAME.pbp`.
    pub fn solve_with_proof(&self, name: &Path, control: &Control) -> Result<Answer> {
        solver::solve(self, Some(name), control)
    }

    /// The gate between the search and its caller: the placement, if it answers the problem with
    /// this score.
    fn checked(&self, placement: Placement, score: Decimal) -> Result<Placement> {
        let placement = placement.checked(self.queens, self.rooks)?;
        let keeps =
            |all: &Cells, fixed: &Cells| fixed.iter().all(|cell| all.iter().any(|own| own == cell));
        if !keeps(&placement.queens, &self.fixed.queens)
            || !keeps(&placement.rooks, &self.fixed.rooks)
        {
            bail!(SelfCheck, "a placement lacks a fixed piece");
        } else if placement.score() != Some(score) {
            bail!(SelfCheck, "a placement's score is not the one that was searched for");
        }
        Ok(placement)
    }
}
