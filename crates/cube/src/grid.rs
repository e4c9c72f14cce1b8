//! A cube of queens, seen from above.

use queens_board::{Board, Error, Placement, Result, bail};

use super::linear::each_slopes;

const DIGITS: &str = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Queens in a three-dimensional cube: for each row and column, the layer of its queen.
///
/// Cubes are ordered by their grids.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cube {
    pub(super) side: usize,
    /// Row by row; layers count from 1.
    pub(super) heights: Vec<u8>,
}

impl Cube {
    /// From its queens, with coordinates from 0.
    pub(super) fn from_cells(side: usize, queens: impl Iterator<Item = [usize; 3]>) -> Self {
        let mut heights = vec![0; side * side];
        queens.for_each(|[row, column, layer]| heights[row * side + column] = layer as u8 + 1);
        Self { side, heights }
    }

    /// From each layer's columns, from 0. A column of `side` is an empty row.
    pub(super) fn from_layers(side: usize, layers: &[impl AsRef<[u8]>]) -> Self {
        let queens = layers.iter().enumerate().flat_map(|(height, layer)| {
            (0..side).zip(layer.as_ref()).map(move |(row, &column)| [row, column.into(), height])
        });
        Self::from_cells(side, queens.filter(|&[_, column, _]| column < side))
    }

    /// The full cube that has this layer, modulo the side, at each row and column. All count from 0.
    pub(super) fn from_fn(side: usize, layer: impl Fn(usize, usize) -> usize) -> Self {
        let height = |cell| (layer(cell / side, cell % side) % side) as u8 + 1;
        Self { side, heights: (0..side * side).map(height).collect() }
    }

    /// The linear cubes that have a queen on the first cell, in order.
    pub(super) fn linear(side: usize) -> impl Iterator<Item = Self> {
        each_slopes(side, 3, 0).map(move |by| Self::from_fn(side, |x, y| by[0] * x + by[1] * y))
    }

    /// Whether it has a queen on a cell of its board, with coordinates from 1.
    pub(super) fn holds(&self, cell: &[u32]) -> bool {
        let [row, column] = [0, 1].map(|axis| cell[axis] as usize - 1);
        u32::from(self.heights[row * self.side + column]) == cell[2]
    }

    /// The inverse of [`Self::from_layers`].
    pub(super) fn layers(&self) -> Vec<Vec<u8>> {
        let mut layers = vec![vec![self.side as u8; self.side]; self.side];
        self.cells().for_each(|[row, column, height]| layers[height][row] = column as u8);
        layers
    }

    /// The inverse of [`Self::from_cells`].
    pub(super) fn cells(&self) -> impl Iterator<Item = [usize; 3]> {
        self.heights.chunks_exact(self.side).enumerate().flat_map(|(row, heights)| {
            let filled = heights.iter().enumerate().filter(|&(_, &height)| height != 0);
            filled.map(move |(column, &height)| [row, column, usize::from(height) - 1])
        })
    }

    /// The number of cells along an edge.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The queens as `[row, column, layer]`, from 1.
    pub fn queens(&self) -> impl Iterator<Item = [u32; 3]> {
        self.cells().map(|cell| cell.map(|x| x as u32 + 1))
    }

    /// The same queens as a placement.
    pub fn placement(&self) -> Placement {
        let board = Board::cube(self.side, 3).expect("a cube's side is from 1 to 53");
        Placement::new(board, self.queens().collect())
    }

    /// A full cube on a given board, once it has passed the checker and has the given queens.
    pub(super) fn completing(&self, given: &Placement) -> Result<Placement> {
        if !given.queens.iter().all(|cell| self.holds(cell)) {
            bail!(SelfCheck, "a completion lacks a given queen");
        }
        Placement::new(given.board.clone(), self.queens().collect()).checked(self.heights.len(), 0)
    }

    pub(super) fn checked_on_torus(self) -> Result<Self> {
        let board = Board::toroidal_cube(self.side, 3)?;
        Placement::new(board, self.queens().collect()).checked(self.heights.len(), 0).map(|_| self)
    }

    /// As checkpoints store it: the grid, one of [`DIGITS`] a cell.
    pub(super) fn encode(&self) -> String {
        let digit = |&height: &u8| char::from(DIGITS.as_bytes()[usize::from(height)]);
        self.heights.iter().map(digit).collect()
    }

    /// The inverse of [`Self::encode`]. It is yet to be checked.
    pub(super) fn decode(side: usize, text: &str) -> Result<Self> {
        let heights: Option<Vec<u8>> =
            text.chars().map(|digit| Some(DIGITS.find(digit)? as u8)).collect();
        let heights = heights.filter(|heights| heights.len() == side * side);
        let error = || Error::self_check("a stored solution is not a grid of this side");
        Ok(Self { side, heights: heights.ok_or_else(error)? })
    }
}
