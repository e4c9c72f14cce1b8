//! Orbits under the cube's symmetries, without a list of them: eight dimensions have ten million.

use std::collections::HashSet;

use itertools::Itertools;
use queens_board::Board;

use crate::space::{Point, Space};
use crate::symmetry::Motion;

/// The symmetries that fix each of some points.
///
/// Measure from the centre. Two axes may be exchanged when the points read the same along both,
/// up to one sign, and an axis may be reversed when they all read 0 along it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stabilizer {
    space: Space,
    /// For each axis, the first that it may be exchanged with.
    classes: [usize; Board::MAX_DIM],
    /// The sign of the first point that is off the centre along each axis, or 0.
    signs: [i32; Board::MAX_DIM],
}

impl Stabilizer {
    pub(super) fn of_nothing(space: Space) -> Self {
        Self { space, classes: Default::default(), signs: Default::default() }
    }

    /// Twice the distance from the centre, signed so that exchangeable axes agree.
    fn reading(&self, point: &Point, axis: usize) -> i32 {
        let offset = self.offset(point, axis);
        if self.signs[axis] == 0 { offset.abs() } else { offset * self.signs[axis] }
    }

    fn offset(&self, point: &Point, axis: usize) -> i32 {
        2 * point[axis] as i32 + 1 - self.space.side as i32
    }

    /// Two points have the same key exactly when a symmetry maps one to the other.
    pub(super) fn key(&self, point: &Point) -> [(usize, i32); Board::MAX_DIM] {
        let mut key = <[(usize, i32); Board::MAX_DIM]>::default();
        for (axis, entry) in key[..self.space.dim].iter_mut().enumerate() {
            *entry = (self.classes[axis], self.reading(point, axis));
        }
        key.sort_unstable();
        key
    }

    /// One of them that maps a point to another of its orbit.
    pub(super) fn motion(&self, from: &Point, to: &Point) -> Motion {
        // Axes that come at the same place in the two keys are exchanged.
        let in_order = |point: &Point| {
            let place = |&axis: &usize| (self.classes[axis], self.reading(point, axis));
            let is_reversed = |axis: usize| match self.signs[axis] {
                0 => self.offset(point, axis) < 0,
                sign => sign < 0,
            };
            Vec::from_iter(
                (0..self.space.dim).sorted_by_key(place).map(|axis| (axis, is_reversed(axis))),
            )
        };
        let mut motion = Motion::identity();
        for ((source, before), (target, after)) in in_order(from).into_iter().zip(in_order(to)) {
            motion.0[target] = (source as u8, before != after);
        }
        motion
    }

    /// The symmetries that fix this point too, unless only the identity does.
    pub(super) fn fixing(&self, point: &Point) -> Option<Self> {
        let (mut narrower, dim) = (*self, self.space.dim);
        let kind = |axis: usize| (self.classes[axis], self.reading(point, axis));
        for axis in 0..dim {
            narrower.classes[axis] = (0..axis).find(|&a| kind(a) == kind(axis)).unwrap_or(axis);
            if self.signs[axis] == 0 {
                narrower.signs[axis] = self.offset(point, axis).signum();
            }
        }
        (0..dim).any(|a| narrower.classes[a] != a || narrower.signs[a] == 0).then_some(narrower)
    }
}

/// Placements with all their images, each as its cells in order.
#[derive(Debug, Default)]
pub(super) struct Images(pub(super) HashSet<Box<[u16]>>);

impl Images {
    /// Adds a placement's images, but stops past `most` in all. It returns the first of them, if they
    /// are new.
    pub(super) fn insert(
        &mut self,
        space: &Space,
        queens: &[u32],
        most: usize,
    ) -> Option<Box<[u16]>> {
        // These three generate every symmetry.
        let mut motions = [Motion::identity(); 3];
        motions[0].0.swap(0, 1);
        motions[1].0[..space.dim].rotate_left(1);
        motions[2].0[0].1 = true;
        let image = |motion: &Motion, cells: &[u16]| -> Box<[u16]> {
            let moved = cells.iter().map(|&at| motion.apply(&space.point(at.into()), space.side));
            moved.map(|point| space.cell(&point) as u16).sorted_unstable().collect()
        };
        let own: Box<[u16]> = queens.iter().map(|&cell| cell as u16).sorted_unstable().collect();
        let (mut pending, mut first) = (vec![own], None);
        while let Some(placement) = pending.pop().filter(|_| self.0.len() <= most) {
            if self.0.contains(&placement) {
                continue;
            }
            pending.extend(motions.iter().map(|motion| image(motion, &placement)));
            if first.as_ref().is_none_or(|first| placement < *first) {
                first = Some(placement.clone());
            }
            self.0.insert(placement);
        }
        first
    }
}
