//! Counts the most queens that fit: the plan `triangle-tight-1`.
//!
//! A cell is (x, y, z) with x + y + z = N − 1, and K queens take K different values on each axis.
//! The *slack* of an axis is the sum of its values, less the least possible, 0 + 1 + … + (K − 1).
//! So in every placement the three slacks add up to S = K(N − 1) − 3K(K − 1)/2. This plan is for
//! S ≤ K, which holds for the most queens:
//!
//! | N | K | S |
//! | --- | --- | --- |
//! | 3m | 2m | K/2 |
//! | 3m + 1 | 2m + 1 | 0 |
//! | 3m + 2 | 2m + 1 | K |
//!
//! **Order.** The triangle's 6 symmetries permute the axes, so every order of three given slacks
//! has equally many placements. Only those whose slacks are in the order y ≤ x ≤ z are counted: 6
//! times if all three differ, 3 times if two are equal, and once if all are. Then y has a slack of
//! at most S/3, and x of at most S/2.
//!
//! **Gaps.** If an axis lacks a value v < K, each of its K − v highest values is at least one above
//! the least that it can be. So its slack is at least K − v:
//!
//! ```text
//!     value    0 1 2 3 4 5 6
//!     least    ● ● ● ● ● ● ·     K = 6
//!     no 3     ● ● ● · ● ● ●     a slack of 6 − 3
//! ```
//!
//! Hence x takes every value below K − ⌊S/2⌋, and so each of the ⌈K/2⌉ rows of the base. And y takes
//! every value below K − ⌊S/3⌋, among which are the *low* ones. A unit is the set of low values that
//! y takes in the tip; the base has the others.
//!
//! **Matching.** For each set of y and each way to share it out, the tips and the bases are listed
//! apart. They differ in x and y already, so they fit if they differ in z. The tip's values of z are
//! below its number of rows, so a table with a word for each set of those tells how many bases fit
//! a tip. The slack of z needs no check: it is what the other two leave of S.

use std::collections::BTreeMap;

use queens_job::Control;
use queens_job::simd::{bits, vectorized};

use super::parts::Part;
use super::subsets::sum_over_subsets;
use crate::budget::{Axis, between};

pub(super) const PLAN: &str = "triangle-tight-1";

/// A unit tells this many low values apart, at most.
const MAX_LOW: usize = 14;

pub(super) struct Dense {
    side: usize,
    queens: usize,
    slack: i32,
    /// The rows of the tip, and the low values of y.
    pub(super) tip: usize,
    pub(super) low: usize,
    /// The sets of values of y, each with its slack.
    y_sets: Vec<(u32, i32)>,
    /// For each slack of x, its sets of values in the tip.
    tip_x_sets: Vec<Vec<u32>>,
}

/// A tip's placements on one set of y. For each slack of x, from the least that y can have with
/// that set: each set of z, and how many have it. A part has at most 11 queens, so that 32 bits hold
/// any number of its placements on given sets of x and y.
type Tips = Vec<Vec<(u32, u32)>>;

impl Dense {
    /// `None` unless the slack is that small.
    pub(super) fn new(side: usize, queens: usize) -> Option<Self> {
        let queens = Some(queens).filter(|queens| (1..=side).contains(queens))?;
        let slack = (queens * (side - 1))
            .checked_sub(3 * queens * (queens - 1) / 2)
            .filter(|&slack| slack <= queens)?;
        let tip = side - queens.div_ceil(2);
        let low = (queens - slack / 3).min(tip).min(MAX_LOW);
        let sets = |most_slack| {
            let mut sets = Vec::new();
            raise(queens, side, most_slack, 0, &mut sets);
            sets.into_iter()
                .map(|set| (set, (bits(set).sum::<usize>() - queens * (queens - 1) / 2) as i32))
        };
        let mut tip_x_sets = vec![Vec::new(); slack / 2 + 1];
        for (set, x_slack) in sets(slack / 2) {
            tip_x_sets[x_slack as usize].push(set & !between(0, (side - tip) as i32 - 1));
        }
        let y_sets = sets(slack / 3).collect();
        Some(Self { side, queens, slack: slack as i32, tip, low, y_sets, tip_x_sets })
    }

    fn base_rows(&self) -> usize {
        self.side - self.tip
    }

    /// The number means nothing if the control has stopped.
    pub(super) fn count_unit(&self, low_ys: u32, table: &mut [u32], control: &Control) -> u128 {
        // For each set of y in the base, the sets in the tip that go with it, and the slack of y.
        let mut partners: BTreeMap<u32, Vec<(u32, i32)>> = BTreeMap::new();
        let mut least_slacks: BTreeMap<u32, i32> = BTreeMap::new();
        for &(ys, y_slack) in &self.y_sets {
            let high = ys & between(self.low as i32, self.tip as i32 - 1);
            let subsets = std::iter::successors(Some(high), |&subset| {
                subset.checked_sub(1).map(|less| less & high)
            });
            let in_tip = self.queens - self.base_rows();
            let tip_sets = subsets.map(|subset| subset | low_ys);
            for tip_ys in tip_sets.filter(|ys| ys.count_ones() as usize == in_tip) {
                partners.entry(ys ^ tip_ys).or_default().push((tip_ys, y_slack));
                let least = least_slacks.entry(tip_ys).or_insert(y_slack);
                *least = y_slack.min(*least);
            }
        }
        let (rows, z) = (self.base_rows(), Axis::lowest(0, self.queens));
        let axes = [Axis::lowest(rows, self.queens - rows), z];
        let mut tip = Part::new(self.side, axes, [self.slack / 2, self.slack], control);
        let wanted = least_slacks.iter().take_while(|_| !control.is_stopped());
        let tips: BTreeMap<u32, Tips> =
            wanted.map(|(&ys, &y_slack)| (ys, self.tips(&mut tip, ys, y_slack, table))).collect();
        drop(tip);
        let mut base = Part::new(self.side, [Axis::lowest(0, rows), z], [0, self.slack], control);
        let mut count = 0;
        for (base_ys, mut partners) in partners.into_iter().take_while(|_| !control.is_stopped()) {
            partners.retain(|(tip_ys, _)| tips[tip_ys].iter().any(|tips| !tips.is_empty()));
            if partners.is_empty() || !self.tally_bases(&mut base, base_ys, table, control) {
                continue;
            }
            for (tip_ys, y_slack) in partners {
                for (x_slack, tips) in (least_slacks[&tip_ys]..).zip(&tips[&tip_ys]) {
                    let fitting = |&(zs, tips): &(u32, u32)| {
                        u64::from(tips) * u64::from(table[!zs as usize & (table.len() - 1)])
                    };
                    let images = images([y_slack, x_slack, self.slack - x_slack - y_slack]);
                    if images > 0 {
                        count += images * u128::from(tips.iter().map(fitting).sum::<u64>());
                    }
                }
            }
            table.fill(0);
        }
        count
    }

    /// The placements of the tip, when y has at least this slack.
    fn tips(&self, part: &mut Part, ys: u32, y_slack: i32, table: &mut [u32]) -> Tips {
        let mut found = Vec::new();
        let tips_on = |x_sets: &Vec<u32>| {
            let mut len = 0;
            part.list(ys, x_sets, |z_sets| {
                found.resize(found.len().max(len + z_sets.len()), 0);
                for &zs in z_sets {
                    found[len] = zs as u32;
                    len += usize::from(table[zs as usize] == 0);
                    table[zs as usize] += 1;
                }
            });
            found[..len].iter().map(|&zs| (zs, std::mem::take(&mut table[zs as usize]))).collect()
        };
        // x has at least the slack of y, and at most that of z.
        let x_sets = &self.tip_x_sets[..=(self.slack - y_slack) as usize / 2];
        x_sets.iter().skip(y_slack as usize).map(tips_on).collect()
    }

    /// Puts in the table how many bases have their low z within each set. False if there are none.
    fn tally_bases(&self, part: &mut Part, ys: u32, table: &mut [u32], control: &Control) -> bool {
        let (low_zs, mut has_any) = (table.len() - 1, false);
        part.list(ys, &[between(0, self.base_rows() as i32 - 1)], |z_sets| {
            has_any |= !z_sets.is_empty();
            z_sets.iter().for_each(|&zs| table[zs as usize & low_zs] += 1);
        });
        if has_any {
            vectorized!(control.engine, _simd => sum_over_subsets(table));
        }
        has_any
    }
}

/// How many orders of the axes give these slacks, if they are in order.
fn images([y, x, z]: [i32; 3]) -> u128 {
    if y <= x && x <= z { [6, 3, 1][usize::from(y == x) + usize::from(x == z)] } else { 0 }
}

/// Adds `chosen` with each set of `size` values below `end` that has at most this slack.
fn raise(size: usize, end: usize, slack: usize, chosen: u32, sets: &mut Vec<u32>) {
    let Some(least) = size.checked_sub(1) else { return sets.push(chosen) };
    for highest in least..end.min(least + slack + 1) {
        raise(least, highest, slack - (highest - least), chosen | 1 << highest, sets);
    }
}
