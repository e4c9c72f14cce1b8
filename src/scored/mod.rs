//! Queens and rooks on a board of scores.

mod assignment;
mod improve;
mod permutation;
mod proof;
mod repair;
mod small;
mod solver;

use serde::{Deserialize, Serialize};

use crate::answer::Answer;
use crate::board::{Board, Scores};
use crate::error::{Error, Result, check_side};
use crate::job::Control;

/// The longest side of a board of scores.
pub const MAX_SIDE: usize = 256;

/// Which way the total should go.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// As large as it can be.
    #[default]
    Maximize,
    /// As small as it can be.
    Minimize,
}

/// One piece in each row and column of a board, so that the scores under them add up to the best
/// total. Some are queens, which share no diagonal with any piece; the rest are rooks.
///
/// ```
/// use queens::{Board, Control, Scores, Status, scored::Problem};
///
/// let scores = Scores::from_rows([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]])?;
/// let answer = Problem::new(Board::square(4)?.with_scores(scores)?, 2)?.solve(&Control::new())?;
/// assert_eq!((answer.status, answer.score()), (Status::Optimal, Some(34.into())));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    board: Board,
    scores: Scores,
    queens: usize,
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
            return Err(Error::input(format!(
                "{queens} queens are more than the board's {side} rows"
            )));
        }
        Ok(Self { board, scores, queens, goal: Goal::Maximize })
    }

    /// The same problem with another goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of queens.
    pub fn queens(&self) -> usize {
        self.queens
    }

    /// The number of rooks.
    pub fn rooks(&self) -> usize {
        self.board.side() - self.queens
    }

    /// Which way the total should go.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Finds a best placement and proves it. The proved answer, placement included, is the same
    /// for any threads and back end. If stopped, it has the best placement so far and a bound.
    pub fn solve(&self, control: &Control) -> Result<Answer> {
        solver::solve(self, control)
    }
}
