//! The largest placements on the sides with slack, row by row.
//!
//! The K values of an axis add up to at least 0 + 1 + … + (K − 1), and the excess is that axis's
//! *slack*. The three slacks have a fixed sum. Each way to spend it would be one more count by parity
//! classes, half a million of them at side 32. A sweep shares all those with one slack of x.
//!
//! It takes the values of x from the highest down, which are the rows from the tip. A *layer* counts
//! the placements in the rows so far by their sets of y and of z. Those sets add up to little, since x
//! is high, and few sets do that. The more slack x has, the less they add up to.
//!
//! # Symmetry
//!
//! A unit is the placements whose greatest slack is a given one. Only those are counted in which x
//! has it. The turns permute the axes, so if m axes have the slack of x, then m of a placement's three
//! images are counted. So each has the weight 3 / m. The same holds if x is to have the least slack,
//! which is the second path.

mod layer;
mod outline;
#[cfg(test)]
mod tests;

use queens_board::{Result, bail};
use queens_job::{Control, Tally};

use self::layer::{Entry, Layer};
use self::outline::{Rules, least_sum};
use crate::most_queens;

pub(super) const PLAN: &str = "triangle-sweep-1";

/// The slacks of x, y and z.
type Slacks = [usize; 3];

pub(super) struct Sweep {
    side: usize,
    queens: usize,
    /// Of the three axes together.
    slack: usize,
    is_second_path: bool,
}

impl Sweep {
    /// On the second path a unit takes several sweeps, and larger ones.
    pub(super) fn new(side: usize, is_second_path: bool) -> Self {
        let queens = most_queens(side);
        Self { side, queens, slack: queens * (side - 1) - 3 * least_sum(queens), is_second_path }
    }

    /// In unit u, the greatest slack is all but u.
    pub(super) fn units(&self) -> u64 {
        (self.slack - self.slack.div_ceil(3) + 1) as u64
    }

    /// The most bytes that a unit takes.
    pub(super) fn memory(&self, unit: u64) -> u64 {
        self.x_slacks(unit).map(|x_slack| self.rules(x_slack).bytes()).max().unwrap_or(0)
    }

    /// The placements of a unit. `None` if it is stopped.
    pub(super) fn count_unit(&self, unit: u64, control: &Control) -> Result<Option<Tally>> {
        let mut counts = Vec::new();
        for x_slack in self.x_slacks(unit) {
            let Some(more) = self.count_by_slacks(x_slack, control)? else { return Ok(None) };
            counts.extend(more);
        }
        let path = self.is_second_path.then_some("sweeps along the axis with the least slack");
        Ok(Some(Tally { path, ..Tally::of(self.weigh(unit, &counts)) }))
    }

    fn x_slacks(&self, unit: u64) -> impl Iterator<Item = usize> {
        let (rest, greatest) = (unit as usize, self.slack - unit as usize);
        if self.is_second_path {
            rest.saturating_sub(greatest)..=rest / 2
        } else {
            greatest..=greatest
        }
    }

    /// Swapping y and z keeps the unit and m, and changes the slacks if m is 2. So the sum is whole.
    fn weigh(&self, unit: u64, counts: &[(Slacks, u128)]) -> u128 {
        let halves = counts.iter().map(|&(slacks @ [x, y, z], count)| {
            let (least, greatest) = (x.min(y).min(z), x.max(y).max(z));
            let is_counted = greatest + unit as usize == self.slack
                && x == if self.is_second_path { least } else { greatest };
            let alike = slacks.iter().filter(|&&slack| slack == x).count() as u128;
            u128::from(is_counted) * 6 / alike * count
        });
        halves.sum::<u128>() / 2
    }

    fn rules(&self, x_slack: usize) -> Rules {
        Rules { side: self.side, queens: self.queens, x_slack }
    }

    /// All placements in which x has this slack. `None` if it is stopped.
    fn count_by_slacks(
        &self,
        x_slack: usize,
        control: &Control,
    ) -> Result<Option<Vec<(Slacks, u128)>>> {
        let rules = self.rules(x_slack);
        let first = Layer::<u32>::first(rules.outline(rules.rows()));
        let Some(narrow) = add_rows(first, control)? else { return Ok(None) };
        let Some(last) = add_rows(narrow.widened(), control)? else { return Ok(None) };
        if last.outline.row > 0 {
            bail!(Limit, "a count of partial placements is past 64 bits");
        }
        let slack = |sum: usize| sum - least_sum(self.queens);
        Ok(Some(
            last.totals().map(|([y, z], count)| ([x_slack, slack(y), slack(z)], count)).collect(),
        ))
    }
}

/// Adds rows until none is left, or until an entry might overflow. An entry is the sum of at most
/// K + 1 of the layer before: one for each of its values of y, and one for an empty row.
fn add_rows<T: Entry>(mut layer: Layer<T>, control: &Control) -> Result<Option<Layer<T>>> {
    let rules = layer.outline.rules;
    while layer.outline.row > 0 && layer.greatest <= T::MAX / (rules.queens as u64 + 1) {
        let outline = rules.outline(layer.outline.row - 1);
        // The job was admitted with narrow entries, since only the last, small layers need wide ones.
        let bytes = layer.outline.bytes(size_of::<T>()) + outline.bytes(size_of::<T>());
        control.spare_memory(bytes, "a row of the sweep")?;
        let Some(next) = layer.next(outline, control)? else { return Ok(None) };
        layer = next;
    }
    Ok(Some(layer))
}
