//! The toroidal cubes of a prime side p that a shift fixes: the plan `cube-periodic-1`.
//!
//! Such a cube is p lines parallel to its *period*. Up to a symmetry the period is (1, a, b), and
//! the queen of row x and column y is in layer f(y − ax) + bx. Seen along the period, the cube is
//! the graph of f: p points of a plane, with one on each line of the 13 projected directions.
//! Two different periods make a cube linear, so any other cube has just one.
//!
//! Unit 0 has the linear cubes. Any other class has a first (a, b), and among its members with that
//! period a least pair
//!
//! ```text
//!     m = f(1) − f(0),    c = f(½) − f(0),
//! ```
//!
//! which name its unit. A shift and a multiplier take any two points to u = 0 and u = 1, so no two
//! points of such a member have a slope below m. Each slope that has been searched is thus one more
//! direction for the later ones, whose searches shrink fast. The half turn that swaps the first two
//! points takes c to m − c, so c is the lesser of these.

use std::collections::BTreeSet;

use queens_board::{Result, bail};
use queens_job::Control;
use queens_job::count::scattered;

use super::class::Class;
use super::plane::Plane;
use super::{Found, agreed};
use crate::Cube;
use crate::space::triples;
use crate::symmetry::Motion;

pub(super) const PLAN: &str = "cube-periodic-1";

pub(super) struct Plan {
    side: usize,
    inverses: Vec<usize>,
    seeds: Vec<Seed>,
}

#[derive(Debug, Clone, Copy)]
struct Seed {
    /// (a, b)
    period: [usize; 2],
    /// The slopes that no two points have, as bits.
    banned: u64,
    /// (m, c)
    rises: [usize; 2],
}

impl Plan {
    pub(super) fn new(side: usize) -> Self {
        let inverse = |x| (1..side).find(|y| x * y % side == 1).unwrap_or(0);
        let mut plan = Self { side, inverses: (0..side).map(inverse).collect(), seeds: Vec::new() };
        for period in (0..side * side).map(|code| [code / side, code % side]) {
            plan.add_seeds(period);
        }
        plan
    }

    pub(super) fn units(&self) -> u64 {
        self.seeds.len() as u64 + 1
    }

    /// The seeds, each thread's copies of the plane at every depth, and room for 4p² shapes of the
    /// classes that are found. No side up to 41 has half as many.
    pub(super) fn bytes(&self, threads: usize) -> u64 {
        let cells = self.side * self.side;
        (size_of_val(&self.seeds[..])
            + threads * size_of::<[u64; 64]>() * cells
            + 4 * cells * cells) as u64
    }

    /// The slope of a step, seen along the period, unless it is vertical.
    fn slope(&self, [a, b]: [usize; 2], [x, y, z]: [usize; 3]) -> Option<usize> {
        let side = self.side;
        let (u, w) = ((y + (side - a) * x) % side, (z + (side - b) * x) % side);
        (u != 0).then(|| w * self.inverses[u] % side)
    }

    fn add_seeds(&mut self, period @ [a, b]: [usize; 2]) {
        let side = self.side;
        let image = |symmetry: &Motion<3>| {
            let [x, y, z] = symmetry.shift(side, [1, a, b]);
            (x != 0).then(|| [y, z].map(|rest| rest * self.inverses[x] % side))
        };
        let unit_steps = [0, 1, side - 1];
        let is_line_of_attack = unit_steps.contains(&a) && unit_steps.contains(&b);
        if is_line_of_attack || Motion::all().any(|map| image(&map).is_some_and(|to| to < period)) {
            return;
        }
        let fixing = Vec::from_iter(Motion::all().filter(|map| image(map) == Some(period)));
        let steps = triples(3).map(|step| step.map(|at| unit_steps[at]));
        let mut banned = as_bits(steps.filter_map(|step| self.slope(period, step)));
        for m in 0..side {
            // Points that are not on one line have at least (p + 3)/2 of the p + 1 directions, by a
            // theorem of Rédei and Megyesi. The vertical is banned too.
            if side - (banned.count_ones() as usize) < (side + 3) / 2 {
                break;
            } else if banned >> m & 1 == 1 {
                continue;
            }
            // The slopes to (½, c) are 2c and 2(m − c).
            let is_open = |c: &usize| {
                let mirrored = (m + side - c) % side;
                *c <= mirrored && banned & as_bits([2 * c % side, 2 * mirrored % side]) == 0
            };
            let seed = |c| Seed { period, banned, rises: [m, c] };
            self.seeds.extend((0..side).filter(is_open).map(seed));
            // A class that has this slope has its images too, in other members.
            let images = fixing.iter().map(|map| map.shift(side, [0, 1, m]));
            banned |= as_bits(images.filter_map(|step| self.slope(period, step)));
        }
    }

    /// A unit's classes. An audit does its search along both paths.
    pub(super) fn unit(&self, unit: u64, is_audit: bool, control: &Control) -> Result<Found> {
        let side = self.side;
        let Some(index) = unit.checked_sub(1) else { return Ok(self.linear_cubes()) };
        let seed = self.seeds[scattered(index, self.seeds.len() as u64) as usize];
        let Seed { period: period @ [a, b], banned, rises: [m, c] } = seed;
        let plane = Plane { side, slopes: queens_job::simd::bits(banned).collect() };
        let points = [[0, 0], [1, m], [self.inverses[2], c]];
        let graphs = plane.search(&points, control);
        let mut found = Found::default().with(&[("nodes", graphs.nodes)]);
        if is_audit {
            found.tally.path =
                agreed(unit, &graphs, &plane.search_plainly(&points, |_| true, control))?;
        }
        let line: Vec<u8> = (0..side).map(|u| (m * u % side) as u8).collect();
        if 2 * c % side == m && !graphs.found.contains(&line) {
            bail!(SelfCheck, "the search missed a linear cube");
        }
        for graph in graphs.found.iter().filter(|&graph| *graph != line) {
            let layer = |x, y| usize::from(graph[(y + (side - a) * x) % side]) + b * x;
            let class = Class::of(&Cube::from_fn(side, layer).checked_on_torus()?);
            if self.least_rises(&class, period) == Some(seed.rises) {
                found.classes.insert(class);
            }
        }
        Ok(found)
    }

    fn linear_cubes(&self) -> Found {
        let mut classes = BTreeSet::<Class>::new();
        for cube in Cube::linear(self.side) {
            if !classes.iter().any(|class| class.shapes.contains(&cube)) {
                classes.insert(Class::of(&cube));
            }
        }
        Found { classes, ..Found::default() }
    }

    /// The least (m, c) of the members with this period. A cube's first row is its f.
    fn least_rises(&self, class: &Class, [a, b]: [usize; 2]) -> Option<[usize; 2]> {
        let side = self.side;
        let rises_at = |shape: &Cube, u: usize| {
            let f = |u: usize| usize::from(shape.heights[u % side]);
            [1, self.inverses[2]].map(|step| (f(u + step) + side - f(u)) % side)
        };
        let shapes = class.shapes.iter().filter(|shape| shape.is_fixed_by([1, a, b]));
        shapes.flat_map(|shape| (0..side).map(move |u| rises_at(shape, u))).min()
    }
}

fn as_bits(numbers: impl IntoIterator<Item = usize>) -> u64 {
    numbers.into_iter().fold(0, |set, number| set | 1 << number)
}
