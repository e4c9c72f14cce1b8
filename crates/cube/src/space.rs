//! The cells of a cube as numbers, and the cells that each attacks.

use std::collections::BTreeMap;

use itertools::Itertools;
use queens_board::{Board, Cells, Placement, Result};

/// Coordinates from 0. Those past the cube's dimensions are 0.
pub(super) type Point = [u32; Board::MAX_DIM];

/// A cube with fewer than 2³² cells. A cell's number has its coordinates as digits, the first
/// most significant, so numbers are in lexicographic order.
#[derive(Debug, Clone, Copy)]
pub(super) struct Space {
    pub(super) side: u32,
    pub(super) dim: usize,
    pub(super) cells: u32,
}

impl Space {
    /// `None` if the board has more than `max_cells`.
    pub(super) fn new(board: &Board, max_cells: u32) -> Option<Self> {
        let (side, dim) = (board.side() as u32, board.dim());
        let cells = side.checked_pow(dim as u32).filter(|&cells| cells <= max_cells)?;
        Some(Self { side, dim, cells })
    }

    pub(super) fn point(&self, mut cell: u32) -> Point {
        let mut point = Point::default();
        for coordinate in point[..self.dim].iter_mut().rev() {
            (*coordinate, cell) = (cell % self.side, cell / self.side);
        }
        point
    }

    pub(super) fn cell(&self, point: &Point) -> u32 {
        point[..self.dim].iter().fold(0, |cell, coordinate| cell * self.side + coordinate)
    }

    /// The cells that a queen on `cell` attacks, each once.
    pub(super) fn attacked<'a>(&self, cell: u32, scratch: &'a mut Vec<u32>) -> &'a [u32] {
        let point = self.point(cell);
        let reach = point[..self.dim].iter().map(|&x| x.max(self.side - 1 - x)).max().unwrap_or(0);
        scratch.resize(3usize.pow(self.dim as u32) * self.side as usize, 0);
        let mut len = 0;
        for distance in 1..=reach {
            // Each axis adds a copy, moved each way, of the cell and of what this distance has.
            let (start, mut step) = (len, distance);
            for &x in point[..self.dim].iter().rev() {
                let end = len;
                for (fits, step) in
                    [(x + distance < self.side, step), (x >= distance, step.wrapping_neg())]
                {
                    if fits {
                        let (earlier, rest) = scratch.split_at_mut(len);
                        rest[0] = cell.wrapping_add(step);
                        for (moved, other) in rest[1..].iter_mut().zip(&earlier[start..end]) {
                            *moved = other.wrapping_add(step);
                        }
                        len += 1 + end - start;
                    }
                }
                step = step.wrapping_mul(self.side);
            }
        }
        &scratch[..len]
    }

    pub(super) fn cells_of(&self, placement: &Placement) -> Vec<u32> {
        let number = |cell: &[u32]| cell.iter().fold(0, |number, x| number * self.side + x - 1);
        placement.queens.iter().map(number).collect()
    }

    /// The queens in order, once they have passed the checker.
    pub(super) fn placement(&self, queens: &[u32]) -> Result<Placement> {
        let mut cells = Cells::new(self.dim);
        for &cell in queens.iter().sorted_unstable() {
            cells.push(&self.point(cell).map(|x| x + 1)[..self.dim])?;
        }
        Placement::new(Board::cube(self.side as usize, self.dim)?, cells).checked(queens.len(), 0)
    }
}

/// The triples of numbers below `end`, in lexicographic order.
pub(super) fn triples(end: usize) -> impl Iterator<Item = [usize; 3]> + Clone {
    (0..end.pow(3)).map(move |code| [code / end / end, code / end % end, code % end])
}

/// Numbers keys from 0, equal keys alike, and says how many different ones there are.
pub(super) fn numbered<Key: Ord>(keys: impl Iterator<Item = Key>) -> (Vec<usize>, usize) {
    let mut numbers = BTreeMap::new();
    let number = |key| {
        let next = numbers.len();
        *numbers.entry(key).or_insert(next)
    };
    (keys.map(number).collect(), numbers.len())
}

/// Whether two different points share a line: every gap is 0 or equals the OR of all gaps. With no
/// branch and no maximum, this needs only the vector instructions that every processor has.
#[inline]
pub(super) fn share_line(a: &Point, b: &Point) -> bool {
    let gaps: Point =
        std::array::from_fn(|axis| (a[axis].wrapping_sub(b[axis]) as i32).unsigned_abs());
    let distance = gaps.iter().fold(0, |all, gap| all | gap);
    gaps.iter().fold(0, |odd, &gap| odd | if gap == 0 { 0 } else { gap ^ distance }) == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_attacked_cells_are_those_on_a_line() {
        for (side, dim) in [(1, 3), (9, 2), (6, 3), (4, 4), (3, 5), (2, 8)] {
            let space = Space::new(&Board::cube(side, dim).unwrap(), 256).unwrap();
            for cell in 0..space.cells {
                let mut attacked = space.attacked(cell, &mut Vec::new()).to_vec();
                attacked.sort_unstable();
                let is_on_line = |&other: &u32| {
                    other != cell && share_line(&space.point(cell), &space.point(other))
                };
                assert_eq!(attacked, (0..space.cells).filter(is_on_line).collect::<Vec<_>>());
            }
        }
    }
}
