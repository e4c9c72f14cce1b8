//! The part of a square that the chain may change.

use queens_board::{Board, Error, Placement, Result, bail, check_side};

/// A square with given queens and blocked cells. Its rows and columns count from 0 here.
#[derive(Debug, Clone)]
pub struct Start {
    pub(crate) board: Board,
    /// The row and the column of each given queen.
    pub(crate) given: Vec<[u16; 2]>,
    /// The rows and the columns that have no given queen.
    pub(crate) open: [Vec<u16>; 2],
    /// One bit for each cell, row by row. It is empty if no cell is blocked.
    pub(crate) blocked: Vec<u64>,
}

impl Start {
    /// The longest side. The chain numbers the diagonals of both kinds in 16 bits.
    pub const MAX_SIDE: usize = 10_000;

    /// The given queens must be legal; the error names a pair that attack each other.
    pub fn new(given: &Placement) -> Result<Self> {
        let Placement { board, queens, rooks } = given;
        if !board.is_plain_square() || board.scores().is_some() || !rooks.is_empty() {
            bail!("only queens on an ordinary square can be sampled");
        }
        let side = board.side();
        check_side(side, Self::MAX_SIDE)?;
        given.check().map_err(|fault| Error::input("the given ").and_fault(fault))?;
        let from_zero = |cell: &[u32]| [cell[0] as u16 - 1, cell[1] as u16 - 1];
        let given = Vec::from_iter(queens.iter().map(from_zero));
        let open = [0, 1].map(|axis| {
            let mut is_open = vec![true; side];
            given.iter().for_each(|cell| is_open[usize::from(cell[axis])] = false);
            (0..side as u16).filter(|&line| is_open[usize::from(line)]).collect()
        });
        let words = if board.blocked().is_empty() { 0 } else { (side * side).div_ceil(64) };
        let mut blocked = vec![0; words];
        for [row, column] in board.blocked().iter().map(from_zero) {
            let cell = usize::from(row) * side + usize::from(column);
            blocked[cell / 64] |= 1 << (cell % 64);
        }
        Ok(Self { board: board.clone(), given, open, blocked })
    }

    /// The number of rows that have no given queen.
    pub fn open_rows(&self) -> usize {
        self.open[0].len()
    }

    #[inline]
    pub(crate) fn is_blocked(&self, [row, column]: [u16; 2]) -> bool {
        !self.blocked.is_empty() && {
            let cell = usize::from(row) * self.board.side() + usize::from(column);
            self.blocked[cell / 64] >> (cell % 64) & 1 == 1
        }
    }

    /// The gate between the chain and its caller: each row's column from 1, with these queens beside
    /// the given ones, if that is a solution.
    pub(crate) fn solution(&self, queens: &[[u16; 2]]) -> Result<Vec<u32>> {
        let mut columns = vec![0; self.board.side()];
        for &[row, column] in self.given.iter().chain(queens) {
            columns[usize::from(row)] = u32::from(column) + 1;
        }
        let cells = (1..).zip(&columns).map(|(row, &column)| [row, column]).collect();
        Placement::new(self.board.clone(), cells).checked(columns.len(), 0)?;
        Ok(columns)
    }
}
