//! Lists the placements of a tip or a base on given values of y.
//!
//! The lower and the upper half of those values are placed apart, and grouped by their values of
//! x. Two groups that make up an allowed set of x are then joined on z.

use std::collections::HashMap;
use std::rc::Rc;

use queens_general::join::sift;
use queens_job::Control;
use queens_job::simd::{bits, vectorized};

use crate::budget::{Axis, between};

/// The sets of z of some placements, for each set of x.
type Groups = HashMap<u32, Vec<u64>>;

/// A tip or a base.
pub(super) struct Part<'a> {
    /// The sum of a cell's coordinates.
    last: i32,
    axes: [Axis; 2],
    /// How far x, and x and z together, may rise above their reserved values.
    slacks: [i32; 2],
    control: &'a Control,
    halves: HashMap<u32, Rc<Groups>>,
    joined: Vec<u64>,
}

impl<'a> Part<'a> {
    /// `axes` are x, with this part's least values reserved, and z.
    pub(super) fn new(
        side: usize,
        axes: [Axis; 2],
        slacks: [i32; 2],
        control: &'a Control,
    ) -> Self {
        let (halves, joined) = Default::default();
        Self { last: side as i32 - 1, axes, slacks, control, halves, joined }
    }

    /// Hands `take` the sets of z of the placements on `ys` and on one of `x_sets`. Some may be
    /// past the slack.
    pub(super) fn list(&mut self, ys: u32, x_sets: &[u32], mut take: impl FnMut(&[u64])) {
        let lower_ys: u32 = bits(ys).take(ys.count_ones() as usize / 2).map(|y| 1 << y).sum();
        let [lower, upper] = [lower_ys, ys ^ lower_ys].map(|ys| self.half(ys));
        vectorized!(self.control.engine, simd => {
            for (&upper_xs, upper) in upper.iter() {
                let x_sets = x_sets.iter().filter(|&xs| xs & upper_xs == upper_xs);
                for lower in x_sets.filter_map(|xs| lower.get(&(xs ^ upper_xs))) {
                    if self.joined.len() < upper.len() * lower.len() {
                        self.joined.resize(upper.len() * lower.len(), 0);
                    }
                    let mut len = 0;
                    for &zs in upper.iter().take_while(|&&zs| zs != u64::MAX) {
                        len += sift(simd, lower, [zs | 1 << 63, 0, zs], &mut self.joined[len..]);
                    }
                    take(&self.joined[..len]);
                }
            }
        });
    }

    fn half(&mut self, ys: u32) -> Rc<Groups> {
        if let Some(groups) = self.halves.get(&ys) {
            return Rc::clone(groups);
        }
        let mut placements = Vec::new();
        self.place(ys, self.axes, self.slacks, &mut placements);
        placements.sort_unstable_by_key(|&[xs, _]| xs);
        let group = |members: &[[u32; 2]]| {
            // Fillers, which fit nothing, make whole vectors.
            let z_sets = members.iter().map(|&[_, zs]| zs.into()).chain([u64::MAX; 3]);
            (members[0][0], z_sets.take(members.len().next_multiple_of(4)).collect())
        };
        let groups =
            placements.chunk_by(|first, second| first[0] == second[0]).map(group).collect();
        Rc::clone(self.halves.entry(ys).or_insert(Rc::new(groups)))
    }

    fn place(
        &self,
        ys: u32,
        [x, z]: [Axis; 2],
        [x_slack, slack]: [i32; 2],
        placements: &mut Vec<[u32; 2]>,
    ) {
        let Some(y) = ys.checked_ilog2() else { return placements.push([x.used, z.used]) };
        let (sum, least_x) = (self.last - y as i32, self.axes[0].reserved.trailing_zeros() as i32);
        let xs = between(least_x.max(sum - z.top() - slack), sum.min(x.top() + x_slack));
        let free = xs & !x.used & !(z.used.reverse_bits() >> (31 - sum));
        for value in bits(free).map(|value| value as i32) {
            let ((x, x_cost), (z, z_cost)) = (x.take(value), z.take(sum - value));
            if x_cost + z_cost <= slack {
                let slacks = [x_slack - x_cost, slack - x_cost - z_cost];
                self.place(ys ^ 1 << y, [x, z], slacks, placements);
            }
        }
    }
}
