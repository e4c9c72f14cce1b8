//! Pieces on a board.

use crate::error::{Error, Result};
use crate::{Board, Cells, Decimal, bail};

/// Pieces on a board. It may be illegal: [`Placement::check`] tells.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Placement {
    /// The board.
    pub board: Board,
    /// The queens' cells.
    pub queens: Cells,
    /// The rooks' cells. Only a square has rooks.
    pub rooks: Cells,
}

impl Placement {
    /// Queens on a board.
    pub fn new(board: Board, queens: Cells) -> Self {
        let rooks = Cells::new(board.dim());
        Self { board, queens, rooks }
    }

    /// A board with no piece on it.
    pub fn empty(board: Board) -> Self {
        let none = Cells::new(board.dim());
        Self::new(board, none)
    }

    /// This placement with rooks too.
    #[must_use]
    pub fn with_rooks(self, rooks: Cells) -> Self {
        Self { rooks, ..self }
    }

    /// A queen in each row of a square, given as each row's column, from 1.
    pub fn from_columns(columns: impl IntoIterator<Item = u32>) -> Result<Self> {
        let queens: Cells = (1..).zip(columns).map(|(row, column)| [row, column]).collect();
        Ok(Self::new(Board::square(queens.len())?, queens))
    }

    /// The cells of the queens, and then of the rooks.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = &[u32]> {
        self.queens.iter().chain(self.rooks.iter())
    }

    /// The sum of the scores under the pieces, if the board has scores and all pieces are on it.
    pub fn score(&self) -> Option<Decimal> {
        self.board.scores()?.total(self.cells())
    }

    /// The gate between a solver and its caller: the placement, if it is legal and this large.
    pub fn checked(self, queens: usize, rooks: usize) -> Result<Self> {
        self.check().map_err(Error::self_check)?;
        if (self.queens.len(), self.rooks.len()) != (queens, rooks) {
            bail!(SelfCheck, "a placement has the wrong number of pieces");
        }
        Ok(self)
    }
}
