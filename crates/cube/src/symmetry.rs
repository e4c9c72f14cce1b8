//! When two cubes count as the same.

use queens_board::Board;

use super::linear::multipliers;
use super::space::{Point, triples};
use super::{Cube, Group};

/// A symmetry of a cube. For each axis of the image: the axis that it reads, and whether in reverse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Motion<const DIM: usize = { Board::MAX_DIM }>(pub(super) [(u8, bool); DIM]);

impl<const DIM: usize> Motion<DIM> {
    pub(super) fn identity() -> Self {
        Self(std::array::from_fn(|axis| (axis as u8, false)))
    }

    #[inline]
    fn moved<T: Copy>(&self, point: &[T; DIM], reversed: impl Fn(T) -> T) -> [T; DIM] {
        self.0.map(|(axis, is_reversed)| {
            let x = point[usize::from(axis)];
            if is_reversed { reversed(x) } else { x }
        })
    }
}

impl Motion {
    pub(super) fn apply(&self, point: &Point, side: u32) -> Point {
        self.moved(point, |x| side - 1 - x)
    }
}

impl Motion<3> {
    /// All 48, the identity first. Each eight have one order of the axes, and the first three of
    /// those orders turn the cube about its long diagonal.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let orders = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [1, 0, 2], [2, 1, 0]].into_iter();
        orders.flat_map(|axes| {
            (0..8).map(move |flips| Self(axes.map(|at| (at, flips >> at & 1 == 1))))
        })
    }

    /// Those of them that are in a group.
    pub(super) fn of(group: Group) -> impl Iterator<Item = Self> {
        let is_rotation = |&Self([x, y, z]): &Self| ((x.0 + 1) % 3 == y.0) ^ x.1 ^ y.1 ^ z.1;
        Self::all().filter(move |motion| group != Group::Rotations || is_rotation(motion))
    }

    /// The image of a cell, with coordinates from 0.
    #[inline]
    pub(super) fn cell(self, side: usize, cell: [usize; 3]) -> [usize; 3] {
        self.moved(&cell, |x| side - 1 - x)
    }

    /// The image of a cyclic shift.
    #[inline]
    pub(super) fn shift(self, side: usize, shift: [usize; 3]) -> [usize; 3] {
        self.moved(&shift, |x| wrap(side - x, side))
    }
}

/// Reduces a number below twice the side.
#[inline(always)]
pub(super) fn wrap(number: usize, side: usize) -> usize {
    if number >= side { number - side } else { number }
}

/// These take a full cube.
impl Cube {
    pub(super) fn image(&self, motion: Motion<3>) -> Self {
        Self::from_cells(self.side, self.cells().map(|cell| motion.cell(self.side, cell)))
    }

    /// The images under all 48 symmetries.
    pub(super) fn images(&self) -> impl Iterator<Item = Self> {
        Motion::all().map(|motion| self.image(motion))
    }

    /// The images when all coordinates are multiplied by one number that is coprime to the side.
    pub(super) fn multiples(&self) -> impl Iterator<Item = Self> {
        multipliers(self.side).map(|factor| {
            let products: Vec<usize> = (0..self.side).map(|x| x * factor % self.side).collect();
            Self::from_cells(self.side, self.cells().map(|cell| cell.map(|x| products[x])))
        })
    }

    /// The grid once each queen has moved by `shift`. It is lazy, since two grids soon differ.
    pub(super) fn shifted_heights(&self, shift: [usize; 3]) -> impl Iterator<Item = u8> {
        let (side, [rows, columns, layers]) = (self.side, shift);
        let (mut row, mut column) = (0, 0);
        (0..side * side).map(move |_| {
            let source = wrap(row + side - rows, side) * side + wrap(column + side - columns, side);
            (row, column) = if column + 1 == side { (row + 1, 0) } else { (row, column + 1) };
            wrap(usize::from(self.heights[source]) - 1 + layers, side) as u8 + 1
        })
    }

    pub(super) fn shifted(&self, shift: [usize; 3]) -> Self {
        Self { side: self.side, heights: self.shifted_heights(shift).collect() }
    }

    /// Whether this is the first solution of its class. Each class has exactly one, so shards
    /// count classes without seeing each other's solutions.
    pub(super) fn leads_its_class(&self, group: Group) -> bool {
        // A shift can break a solution, and only solutions are members of a class.
        let has_earlier_shift = |image: Self| {
            triples(self.side).any(|shift| {
                image.shifted_heights(shift).lt(self.heights.iter().copied())
                    && image.shifted(shift).placement().check().is_ok()
            })
        };
        !Motion::of(group).map(|motion| self.image(motion)).any(|image| match group {
            Group::Rotations | Group::Mirrors => image < *self,
            Group::Shifts => has_earlier_shift(image),
            Group::Multipliers => image.multiples().any(has_earlier_shift),
        })
    }
}
