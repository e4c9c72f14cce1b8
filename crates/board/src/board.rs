//! The board: its cells, and the lines through them.

use std::fmt::{self, Display};

use crate::error::{Error, Result, check_side};
use crate::{Cells, Moves, Scores, Shape, bail};

/// Cells, and lines through them that hold at most one queen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    pub(crate) shape: Shape,
    pub(crate) side: usize,
    pub(crate) columns: usize,
    pub(crate) dim: usize,
    pub(crate) torus: bool,
    pub(crate) moves: Moves,
    /// The number of each cell's region, row by row, or nothing.
    pub(crate) regions: Vec<u8>,
    pub(crate) stars: usize,
    pub(crate) scores: Option<Scores>,
    pub(crate) blocked: Cells,
}

impl Board {
    /// The longest side of any board.
    pub const MAX_SIDE: usize = 100_000_000;
    /// The longest side on which a placement is constructed or completed.
    pub const MAX_PLACE_SIDE: usize = 10_000_000;
    /// The most dimensions of a cube.
    pub const MAX_DIM: usize = 8;
    /// The most cells of a cube. With this limit a line's number fits in 64 bits.
    pub const MAX_CELLS: u64 = 10u64.pow(18);

    /// A board of any shape, with nothing on it.
    pub fn new(shape: Shape, side: usize, dim: usize) -> Result<Self> {
        if let Some(fixed) = shape.fixed_dim().filter(|&fixed| fixed != dim) {
            bail!("a {shape} has {fixed} dimensions, not {dim}");
        }
        Self::check_dim(dim)?;
        check_side(side, Self::MAX_SIDE)?;
        if (side as u64).checked_pow(dim as u32).is_none_or(|cells| cells > Self::MAX_CELLS) {
            bail!(Limit, "side {side} in {dim} dimensions is past the limit of 10^18 cells");
        }
        let (columns, moves, regions, blocked) = (side, Moves::Queen, Vec::new(), Cells::new(dim));
        let (torus, stars, scores) = (false, 1, None);
        Ok(Self { shape, side, columns, dim, torus, moves, regions, stars, scores, blocked })
    }

    /// This board as a torus, or not.
    pub fn wrapped(self, torus: bool) -> Result<Self> {
        if torus && !self.shape.definition().can_wrap {
            bail!("only a square or a cube can be a torus");
        }
        Self { torus, ..self }.fit_for_stars()
    }

    /// The triangle with `side` rows.
    pub fn triangle(side: usize) -> Result<Self> {
        Self::new(Shape::Triangle, side, 2)
    }

    /// The square with `side` rows.
    pub fn square(side: usize) -> Result<Self> {
        Self::new(Shape::Square, side, 2)
    }

    /// The square whose diagonals wrap round.
    pub fn torus(side: usize) -> Result<Self> {
        Self::square(side)?.wrapped(true)
    }

    /// The cube with `side` cells along each of `dim` axes.
    pub fn cube(side: usize, dim: usize) -> Result<Self> {
        Self::new(Shape::Cube, side, dim)
    }

    /// The cube whose lines all wrap round.
    pub fn toroidal_cube(side: usize, dim: usize) -> Result<Self> {
        Self::cube(side, dim)?.wrapped(true)
    }

    /// Refuses a number of dimensions that no board has.
    pub fn check_dim(dim: usize) -> Result<()> {
        if (2..=Self::MAX_DIM).contains(&dim) {
            return Ok(());
        }
        Err(Error::limit(format!("a cube has 2 to {} dimensions, not {dim}", Self::MAX_DIM)))
    }

    /// This square board with a score on each cell.
    pub fn with_scores(self, scores: Scores) -> Result<Self> {
        if self.is_variant() {
            bail!("a board of scores has no other columns, moves or regions");
        } else if !self.shape.definition().takes_scores || scores.side() != self.side {
            let side = scores.side();
            bail!("{side}×{side} scores do not fit the {self}");
        }
        Ok(Self { scores: Some(scores), ..self })
    }

    /// This board with cells that no piece may use. They do not stop an attack.
    pub fn with_blocked(self, blocked: Cells) -> Result<Self> {
        if let Some(cell) = blocked.iter().find(|cell| !self.contains(cell)) {
            bail!("blocked cell {cell:?} is off the {self}");
        }
        Ok(Self { blocked, ..self })
    }

    /// The kind of board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of cells along an edge; on a rectangle, its rows.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The number of coordinates of a cell.
    pub fn dim(&self) -> usize {
        self.dim
    }

    /// Whether the diagonals wrap round.
    pub fn is_torus(&self) -> bool {
        self.torus
    }

    /// The cells' scores, if the board has any.
    pub fn scores(&self) -> Option<&Scores> {
        self.scores.as_ref()
    }

    /// The cells that no piece may use.
    pub fn blocked(&self) -> &Cells {
        &self.blocked
    }

    /// Whether the cell, with coordinates from 1, is on the board.
    pub fn contains(&self, cell: &[u32]) -> bool {
        cell.len() == self.dim
            && cell.iter().all(|&x| (1..=self.side.max(self.columns)).contains(&(x as usize)))
            && cell[0] as usize <= self.side
            && cell[1] <= self.row_length(cell[0])
    }

    /// The pieces of a full placement, which no legal one exceeds: N on the square, the shorter
    /// side on a rectangle, N^(D − 1) in a cube, ⌊(2N + 1) / 3⌋ on the triangle, and K·N with K stars.
    /// Not every board has a full placement.
    ///
    /// ```
    /// assert_eq!(queens_board::Board::cube(13, 3)?.full_size(), 169);
    /// # Ok::<(), queens_board::Error>(())
    /// ```
    pub fn full_size(&self) -> u64 {
        let lines = self.side.min(self.columns) as u64;
        (self.shape.definition().full_size)(lines, self.dim as u32) * self.stars as u64
    }

    /// Whether only a full placement is called optimal. Otherwise the question is how many queens
    /// fit, and an answer's bound is a number of queens.
    pub fn optimum_is_full(&self) -> bool {
        self.shape.definition().optimum_is_full
    }

    /// Whether a placement may have rooks.
    pub fn takes_rooks(&self) -> bool {
        self.shape.definition().takes_rooks && self.stars == 1
    }
}

impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { side, columns, .. } = self;
        match (self.torus, self.shape.fixed_dim()) {
            (true, _) if columns != side => write!(f, "{side}×{columns} torus"),
            _ if columns != side => write!(f, "{side}×{columns} rectangle"),
            (true, None) => write!(f, "{}D torus of side {}", self.dim, self.side),
            (true, Some(_)) => write!(f, "torus of side {}", self.side),
            (_, None) => write!(f, "{}D {} of side {}", self.dim, self.shape, self.side),
            (_, Some(_)) => write!(f, "{} of side {}", self.shape, self.side),
        }
    }
}
