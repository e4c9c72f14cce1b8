//! A toroidal cube with all its images: under the 48 symmetries, the shifts and the multipliers.
//!
//! A class can have millions of members, so it is kept as its *shapes*: the members up to shifts,
//! each as the first of its shifts. A member is a shape and a shift.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::symmetry::{Motion, wrap};
use crate::{Cube, Group};

/// Its shapes are in order, so classes are ordered by their first members.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Class {
    pub(super) shapes: Vec<Cube>,
}

#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    shape: &'a Cube,
    shift: [u8; 3],
}

impl Member<'_> {
    pub(crate) fn heights(&self) -> impl Iterator<Item = u8> {
        self.shape.shifted_heights(self.shift.map(usize::from))
    }

    pub(crate) fn cube(&self) -> Cube {
        self.shape.shifted(self.shift.map(usize::from))
    }
}

impl Class {
    pub(crate) fn of(cube: &Cube) -> Self {
        let mut shapes = BTreeSet::new();
        // A multiplier commutes with the symmetries, up to a shift.
        for multiple in cube.multiples() {
            if !shapes.contains(&multiple.shape()) {
                shapes.extend(multiple.images().map(|image| image.shape()));
            }
        }
        Self { shapes: shapes.into_iter().collect() }
    }

    pub(crate) fn first(&self) -> &Cube {
        &self.shapes[0]
    }

    pub(crate) fn is_linear(&self) -> bool {
        self.first().is_linear()
    }

    /// The number of members, or of their classes under a group.
    pub(crate) fn count(&self, unique: Option<Group>) -> u128 {
        let side = self.first().side;
        let count = match unique {
            None => self.shapes.len() * self.first().tile().iter().product::<usize>() * side,
            Some(_) => self.members(unique, 0..side).len(),
        };
        count as u128
    }

    /// The members, or the first of each class under a group, whose first queen is in these layers.
    pub(crate) fn members(&self, unique: Option<Group>, layers: Range<usize>) -> Vec<Member<'_>> {
        let mut members = Vec::new();
        for shape in &self.shapes {
            let side = shape.side;
            let shifts = layers.clone().flat_map(|layer| shape.shifts_with_first_queen_in(layer));
            let mut keep =
                |shift: [usize; 3]| members.push(Member { shape, shift: shift.map(|x| x as u8) });
            match unique {
                None => shifts.for_each(keep),
                Some(group @ (Group::Rotations | Group::Mirrors)) => {
                    let images =
                        Vec::from_iter(Motion::of(group).skip(1).map(|by| (by, shape.image(by))));
                    let is_first = |&shift: &[usize; 3]| {
                        images.iter().all(|(motion, image)| {
                            let image = image.shifted_heights(motion.shift(side, shift));
                            shape.shifted_heights(shift).le(image)
                        })
                    };
                    shifts.filter(is_first).for_each(keep);
                }
                // A shape's first queen is in layer 0.
                Some(_) if !layers.contains(&0) => {}
                Some(Group::Shifts) if shape.images().any(|image| image.shape() < *shape) => {}
                Some(Group::Multipliers) if shape != self.first() => {}
                Some(_) => keep([0; 3]),
            }
        }
        members
    }
}

impl Cube {
    /// The shift that takes the queen of a row and column to the first of a layer, all from 0.
    fn shift_to_corner(&self, [row, column]: [usize; 2], layer: usize) -> [usize; 3] {
        let height = usize::from(self.heights[row * self.side + column]) - 1;
        [self.side - row, self.side - column, self.side + layer - height]
            .map(|x| wrap(x, self.side))
    }

    /// Whether a full cube is fixed by a shift from its first queen to the next in its row, and by one
    /// to the next in its column.
    pub(crate) fn is_linear(&self) -> bool {
        self.tile() == [1, 1]
    }

    pub(super) fn is_fixed_by(&self, shift: [usize; 3]) -> bool {
        self.shifted_heights(shift).eq(self.heights.iter().copied())
    }

    /// The rows and columns of a corner of the grid that the shifts which fix the cube repeat to
    /// make the whole. These are the diagonal of the Hermite normal form of those shifts' lattice.
    fn tile(&self) -> [usize; 2] {
        let (side, layer) = (self.side, usize::from(self.heights[0]) - 1);
        let repeats_at = |row, column| self.is_fixed_by(self.shift_to_corner([row, column], layer));
        let columns = (1..side).find(|&column| repeats_at(0, column)).unwrap_or(side);
        let rows = (1..side).find(|&row| (0..columns).any(|column| repeats_at(row, column)));
        [rows.unwrap_or(side), columns]
    }

    /// One shift for each different cube that shifts make, with its first queen in this layer.
    fn shifts_with_first_queen_in(&self, layer: usize) -> impl Iterator<Item = [usize; 3]> {
        let [rows, columns] = self.tile();
        let cells = (0..rows).flat_map(move |row| (0..columns).map(move |column| [row, column]));
        cells.map(move |cell| self.shift_to_corner(cell, layer))
    }

    /// The first of its shifts.
    fn shape(&self) -> Self {
        let shifts = self.shifts_with_first_queen_in(0);
        let least = shifts.min_by(|&a, &b| self.shifted_heights(a).cmp(self.shifted_heights(b)));
        self.shifted(least.unwrap_or_default())
    }
}
