//! Counts any number of queens: the plan `triangle-loose-1`.
//!
//! A unit is the set of values that y takes in the tip. The tip's placements on that set are
//! tallied by their values of z, and summed over subsets. Each placement of the base then reads
//! how many tips fit it.

use queens_job::Control;
use queens_job::simd::{bits, vectorized};

use super::subsets::sum_over_subsets;
use crate::budget::{Axis, between};

pub(super) const PLAN: &str = "triangle-loose-1";

/// The most rows of a tip. Its table has a word for each set of them.
const MAX_TIP: usize = 22;

pub(super) struct Sparse {
    side: usize,
    queens: usize,
    /// The rows of the tip.
    pub(super) tip: usize,
}

impl Sparse {
    /// The cut balances the work of the two parts. A few queens do not repay a large table.
    pub(super) fn new(side: usize, queens: usize) -> Self {
        let tip = (side - side * 3 / 10).min(3 * queens.min(side) + 2).min(MAX_TIP);
        Self { side, queens, tip }
    }

    /// `None` stands for 0. The table is all zeros before and after.
    pub(super) fn count_unit(
        &self,
        tip_ys: u32,
        tips: &mut [u64],
        control: &Control,
    ) -> Option<u128> {
        let base_rows = self.side - self.tip;
        let in_tip = tip_ys.count_ones() as usize;
        let in_base = self.queens.checked_sub(in_tip).filter(|&queens| queens <= base_rows)?;
        let (base_x, tip_x) = (Axis::new(0, 0, in_base)?, Axis::new(0, base_rows, in_tip)?);
        let (y, z) = (Axis::new(tip_ys, 0, in_base)?, Axis::new(0, 0, self.queens)?);
        let least: i32 = [base_x, tip_x, y, z].into_iter().map(Axis::least_sum).sum();
        let slack = (self.queens * (self.side - 1)) as i32 - least;
        if slack < 0 {
            return None;
        }
        let last = self.side as i32 - 1;
        let mut search = BaseSearch { last, base_rows: base_rows as i32, tips, control, count: 0 };
        search.tip(tip_ys, tip_x, z, slack);
        if std::mem::take(&mut search.count) == 0 {
            return None;
        }
        vectorized!(control.engine, _simd => sum_over_subsets(search.tips));
        if in_base == 0 {
            search.count = search.tips_avoiding(0).into();
        } else {
            search.base(base_rows as i32, [base_x, y, z], slack);
        }
        search.tips.fill(0);
        Some(search.count)
    }
}

struct BaseSearch<'a> {
    /// The sum of a cell's coordinates.
    last: i32,
    base_rows: i32,
    /// The tip's placements by their set of z, and later by each set that holds theirs.
    tips: &'a mut [u64],
    control: &'a Control,
    count: u128,
}

impl BaseSearch<'_> {
    /// Places a queen on each of `ys`, the shortest line first.
    fn tip(&mut self, ys: u32, x: Axis, z: Axis, slack: i32) {
        let Some(y) = ys.checked_ilog2() else {
            self.tips[z.used as usize] += 1;
            return self.count += 1;
        };
        if ys.count_ones() >= 5 && self.control.is_stopped() {
            return;
        }
        let sum = self.last - y as i32;
        let xs = between(self.base_rows.max(sum - z.top() - slack), sum.min(x.top() + slack));
        for value in bits(xs & !x.used & !(z.used.reverse_bits() >> (31 - sum))) {
            let ((x, x_cost), (z, z_cost)) = (x.take(value as i32), z.take(sum - value as i32));
            if x_cost + z_cost <= slack {
                self.tip(ys ^ 1 << y, x, z, slack - x_cost - z_cost);
            }
        }
    }

    #[inline(always)]
    fn tips_avoiding(&self, zs: u32) -> u64 {
        self.tips[!zs as usize & (self.tips.len() - 1)]
    }

    /// Places the queens that `x` has reserved, at least one, in the rows below `above`.
    fn base(&mut self, above: i32, [x, y, z]: [Axis; 3], slack: i32) {
        if x.reserved.count_ones() >= 3 && self.control.is_stopped() {
            return;
        }
        vectorized!(self.control.engine, _simd => {
            let (is_last, reversed_zs) = (x.reserved == 1, z.used.reverse_bits());
            for row in x.top()..above.min(x.top() + slack + 1) {
                let (x, x_cost) = x.take(row);
                let (sum, slack) = (self.last - row, slack - x_cost);
                let ys = between(sum - z.top() - slack, sum.min(y.top() + slack));
                let ys = bits(ys & !y.used & !(reversed_zs >> (31 - sum))).map(|value| value as i32);
                if is_last {
                    self.count += u128::from(ys.map(|value| self.tips_avoiding(z.used | 1 << (sum - value))).sum::<u64>());
                    continue;
                }
                for value in ys {
                    let ((y, y_cost), (z, z_cost)) = (y.take(value), z.take(sum - value));
                    if y_cost + z_cost <= slack && self.tips_avoiding(z.used) > 0 {
                        self.base(row, [x, y, z], slack - y_cost - z_cost);
                    }
                }
            }
        });
    }
}
