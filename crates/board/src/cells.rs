//! A compact list of cells.

use crate::bail;
use crate::error::Result;

/// Cells of one dimension, with coordinates from 1.
///
/// ```
/// let cells: queens_board::Cells = [[1, 2], [2, 4]].into_iter().collect();
/// assert_eq!(cells.get(1), Some(&[2, 4][..]));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cells {
    dim: usize,
    coordinates: Vec<u32>,
}

impl Cells {
    /// An empty list for cells of `dim` coordinates, at least one.
    pub fn new(dim: usize) -> Self {
        Self { dim: dim.max(1), coordinates: Vec::new() }
    }

    /// Adds a cell. It must have as many coordinates as the others.
    pub fn push(&mut self, cell: &[u32]) -> Result<()> {
        if cell.len() != self.dim {
            bail!("cell {cell:?} needs {} coordinates", self.dim);
        }
        self.coordinates.extend_from_slice(cell);
        Ok(())
    }

    /// Cells of `dim` coordinates each, from their coordinates in one run.
    ///
    /// ```
    /// let cells = queens_board::Cells::from_flat(2, vec![1, 2, 2, 4])?;
    /// assert_eq!((cells.len(), cells.dim(), cells.as_flat()), (2, 2, &[1, 2, 2, 4][..]));
    /// # Ok::<(), queens_board::Error>(())
    /// ```
    pub fn from_flat(dim: usize, coordinates: Vec<u32>) -> Result<Self> {
        if coordinates.len().checked_rem(dim) != Some(0) {
            let count = coordinates.len();
            bail!("{count} coordinates do not make cells of {dim}");
        }
        Ok(Self { dim, coordinates })
    }

    /// All the coordinates, cell after cell: a row-major array of [`len`](Self::len) rows and
    /// [`dim`](Self::dim) columns.
    pub fn as_flat(&self) -> &[u32] {
        &self.coordinates
    }

    /// The number of coordinates of a cell.
    pub fn dim(&self) -> usize {
        self.dim
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.coordinates.len() / self.dim
    }

    /// Whether there is no cell.
    pub fn is_empty(&self) -> bool {
        self.coordinates.is_empty()
    }

    /// The cell at `index`, from 0.
    pub fn get(&self, index: usize) -> Option<&[u32]> {
        self.iter().nth(index)
    }

    /// The cells in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.coordinates.chunks_exact(self.dim)
    }
}

impl<const DIM: usize> FromIterator<[u32; DIM]> for Cells {
    fn from_iter<I: IntoIterator<Item = [u32; DIM]>>(cells: I) -> Self {
        let cells: Vec<[u32; DIM]> = cells.into_iter().collect();
        Self { dim: DIM.max(1), coordinates: cells.into_flattened() }
    }
}
