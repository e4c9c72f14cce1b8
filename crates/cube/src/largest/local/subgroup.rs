//! Symmetries to impose on a placement. They shrink the search, and good placements often have one.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Random;
use crate::lattice::Lattice;
use crate::space::{Space, share_line};
use crate::symmetry::Motion;

/// The most elements of an imposed group.
const MAX_ORDER: usize = 32;

impl Motion {
    /// A random power of a random motion, so that small orders are common.
    fn random(dim: usize, random: &mut Random) -> Self {
        let mut motion = Self::identity();
        motion.0[..dim].shuffle(random);
        motion.0[..dim].iter_mut().for_each(|(_, is_reversed)| *is_reversed = random.random());
        (0..random.random_range(0..6)).fold(motion, |power, _| power.after(&motion))
    }

    fn after(&self, first: &Self) -> Self {
        Self(self.0.map(|(axis, is_reversed)| {
            let (source, was_reversed) = first.0[usize::from(axis)];
            (source, is_reversed != was_reversed)
        }))
    }

    /// Whether it reverses one axis or swaps two, which puts each cell on a line with its image.
    fn is_mirror(&self) -> bool {
        let moved = self.0.iter().zip(Self::identity().0).filter(|(own, still)| *own != still);
        match moved.collect::<Vec<_>>()[..] {
            [_] => true,
            [(first, still), (second, _)] => first.0 != still.0 && first.1 == second.1,
            _ => false,
        }
    }
}

/// A group of motions, the identity first.
#[derive(Debug, Clone)]
pub(super) struct Subgroup(Vec<Motion>);

impl Subgroup {
    pub(super) fn none() -> Self {
        Self(vec![Motion::identity()])
    }

    /// `None` if the group is too large or has a mirror.
    fn generated(generators: &[Motion]) -> Option<Self> {
        let (mut group, mut done) = (vec![Motion::identity()], 0);
        while let Some(&element) = group.get(done) {
            for product in generators.iter().map(|generator| generator.after(&element)) {
                if group.contains(&product) {
                    continue;
                } else if group.len() == MAX_ORDER || product.is_mirror() {
                    return None;
                }
                group.push(product);
            }
            done += 1;
        }
        Some(Self(group))
    }

    /// A group with one or two random generators.
    pub(super) fn random(dim: usize, random: &mut Random) -> Self {
        let count = random.random_range(1..=2);
        loop {
            let generators: Vec<Motion> = (0..count).map(|_| Motion::random(dim, random)).collect();
            if let Some(group) = Self::generated(&generators) {
                return group;
            }
        }
    }

    /// A random cyclic group that keeps the lattice if that is centred. Its generator multiplies
    /// the slopes by a number that permutes them, up to their signs, as −1 always does.
    pub(super) fn of_lattice(lattice: &Lattice, random: &mut Random) -> Self {
        let Lattice { modulus, slopes, .. } = lattice;
        let motion = |factor: u32| {
            let mut motion = Motion::identity();
            for (axis, slope) in slopes.iter().enumerate() {
                let image = slope * factor % modulus;
                let source = slopes.iter().position(|&s| s == image || s == modulus - image)?;
                motion.0[axis] = (source as u8, slopes[source] != image);
            }
            let is_onto = (0..slopes.len() as u8).all(|axis| motion.0.iter().any(|m| m.0 == axis));
            Self::generated(&[is_onto.then_some(motion)?])
        };
        // The last slope is 1, so the factor is a slope or its negative.
        let factors = slopes.iter().flat_map(|&slope| [slope, modulus - slope]);
        let mut groups: Vec<Self> = factors.filter(|&f| f != 1).filter_map(motion).collect();
        groups.shuffle(random);
        groups.pop().unwrap_or_else(Self::none)
    }

    pub(super) fn order(&self) -> usize {
        self.0.len()
    }

    /// Puts the cell's images into `orbit`, each once. False if two of them share a line.
    pub(super) fn orbit(&self, space: &Space, cell: u32, orbit: &mut Vec<u32>) -> bool {
        orbit.clear();
        orbit.push(cell);
        let (point, mut is_legal) = (space.point(cell), true);
        for motion in &self.0[1..] {
            let image = motion.apply(&point, space.side);
            if !orbit.contains(&space.cell(&image)) {
                orbit.push(space.cell(&image));
                is_legal &= !share_line(&point, &image);
            }
        }
        is_legal
    }
}
